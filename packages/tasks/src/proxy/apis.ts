import { anthropicUsage, chatUsage, responsesUsage } from "@se/harness/plumbing";

/** Tokens as the provider reported them. `input` leaves out what was read from or written to the cache. */
export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export type Json = Record<string, unknown>;

export const API_NAMES = ["anthropic-messages", "openai-completions", "openai-responses"] as const;
export type ApiName = (typeof API_NAMES)[number];

/** What a reply has told of its usage so far. Until it is `final`, the output may still be growing. */
export interface Report {
  usage: Json;
  final: boolean;
}

interface Api {
  path: string;
  keyHeader(key: string): Record<string, string>;
  /** The fields that limit the output. The first is set if a request has none. */
  limitFields: [string, ...string[]];
  /** What one event of a stream, or a whole reply, reports. */
  reportIn(event: Json): Report | undefined;
  tokensIn(usage: Json): Tokens;
}

export const objectIn = (value: unknown): Json => (value && typeof value === "object" ? (value as Json) : {});
export const countIn = (value: unknown): number => (typeof value === "number" && value > 0 ? value : 0);
const report = (usage: unknown, final: boolean) => (usage ? { usage: objectIn(usage), final } : undefined);
const bearer = (key: string) => ({ authorization: `Bearer ${key}` });

export const APIS: Record<ApiName, Api> = {
  "anthropic-messages": {
    path: "/v1/messages",
    keyHeader: (key) => ({ "x-api-key": key }),
    limitFields: ["max_tokens"],
    reportIn: ({ type, usage, message }) =>
      type === "message_start" ? report(objectIn(message).usage, false) : report(usage, true),
    tokensIn: anthropicUsage,
  },
  "openai-completions": {
    path: "/chat/completions",
    keyHeader: bearer,
    limitFields: ["max_completion_tokens", "max_tokens"],
    reportIn({ usage, choices }) {
      // Some servers put a running count in every chunk.
      const choice = objectIn(objectIn(choices)[0]);
      return report(usage ?? choice.usage, !choice.delta || Boolean(choice.finish_reason));
    },
    tokensIn: chatUsage,
  },
  "openai-responses": {
    path: "/responses",
    keyHeader: bearer,
    limitFields: ["max_output_tokens"],
    reportIn(event) {
      const { usage, status } = objectIn(event.response ?? event);
      return report(usage, status !== "in_progress" && status !== "queued");
    },
    tokensIn: responsesUsage,
  },
};
