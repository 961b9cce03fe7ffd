/** What versions 2 to 4 of the AI SDK's model specification have in common, as far as the harness looks. */

export type ProviderOptions = Record<string, Record<string, unknown> | undefined>;

export interface Output {
  type: string;
  value?: unknown;
  reason?: string;
  providerOptions?: ProviderOptions;
}

export interface Part {
  type: string;
  text?: string;
  toolCallId?: string;
  toolName?: string;
  input?: unknown;
  output?: Output;
  providerExecuted?: boolean;
  data?: unknown;
  mediaType?: string;
  kind?: string;
  providerOptions?: ProviderOptions;
}

export interface SdkMessage {
  role: string;
  content: string | Part[];
  providerOptions?: ProviderOptions;
}

export interface Params {
  prompt: SdkMessage[];
  tools?: { type: string; name: string; providerOptions?: ProviderOptions }[];
  maxOutputTokens?: number;
  providerOptions?: ProviderOptions;
}

export interface Model {
  specificationVersion: string;
  modelId: string;
  provider?: string;
}

/** What the reading and writing of results depend on. The middleware keeps it up to date. */
export interface Provider {
  /** The version of the model's specification. */
  version: string;
  /** The names of the tools that the provider defines, whose results must keep their form. */
  fixedForm: Set<string>;
}

export const partsOf = ({ content }: SdkMessage): Part[] => (typeof content === "string" ? [] : content);
