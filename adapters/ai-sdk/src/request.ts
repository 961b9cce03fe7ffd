import { estimateTokens } from "@se/compact";
import type { RequestFacts } from "@se/harness";
import { fieldsOf, takesBreakpoints } from "@se/harness/plumbing";
import type { Model, Params } from "./history/prompt.ts";
import type { HarnessOptions } from "./options.ts";

const SERVER_SIDE_OPTIONS = ["previousResponseId", "conversation", "previousInteractionId"];

/** The thinking options that reach the provider. Bedrock's Converse API takes them only as raw fields. */
export function thinkingOf(
  { providerOptions = {} }: Params,
  { provider }: Model,
): { type?: unknown; onMismatch?: unknown } {
  const { anthropic, bedrock = providerOptions.amazonBedrock } = providerOptions;
  if (provider !== "amazon-bedrock") {
    const { type, blockBinding } = fieldsOf(anthropic?.thinking);
    return { type, onMismatch: fieldsOf(blockBinding).prefixMismatchBehavior };
  }
  const raw = fieldsOf(fieldsOf(bedrock?.additionalModelRequestFields).thinking);
  return {
    type: fieldsOf(bedrock?.reasoningConfig).type ?? raw.type,
    onMismatch: fieldsOf(raw.block_binding).prefix_mismatch_behavior,
  };
}

/** The number of system messages with which a prompt starts, and what the request holds besides its history. */
export function fixedPartOf({ prompt, tools = [] }: Params): { start: number; system: string; tools: string } {
  const first = prompt.findIndex(({ role }) => role !== "system");
  const start = Math.max(0, first);
  return {
    start,
    system: prompt
      .slice(0, start)
      .map(({ content }) => content)
      .join("\n"),
    tools: JSON.stringify(tools),
  };
}

export function factsOf(params: Params, model: Model, options: HarnessOptions): RequestFacts & { tools: string[] } {
  const { window, boundReasoning } = options;
  const { system, tools } = fixedPartOf(params);
  const { type = "default", onMismatch } = thinkingOf(params, model);
  return {
    tools: params.tools?.map(({ name }) => name) ?? [],
    fixedTokens: estimateTokens(system + tools),
    rewritesAll: options.cacheBreakpoints === false && !!params.providerOptions?.anthropic?.cacheControl,
    marksSettled: options.cacheBreakpoints !== false && takesBreakpoints(model.modelId),
    model: {
      id: model.modelId,
      window,
      boundReasoning,
      // It matters only for the room in the window, and a change in it has the history decided again.
      maxOutputTokens: window && params.maxOutputTokens,
      manualThinking: type === "enabled",
      dropsStaleReasoning: onMismatch === "drop_block" && (type === "default" || type === "adaptive"),
      serverHistory: Object.values(params.providerOptions ?? {}).some((o) =>
        SERVER_SIDE_OPTIONS.some((name) => o?.[name]),
      ),
    },
  };
}
