import type { Config, Model } from "@opencode-ai/sdk/v2";
import type { ModelFacts } from "@se/harness";
import { KEPT_TOKENS, pricesOf } from "../model.ts";

/** What OpenCode keeps free of a model's input limit before it summarises, unless its settings say. */
const RESERVED_TOKENS = 20_000;

/** `params` are those of a request to this model. */
export function modelFacts(
  { api, cost, limit }: Model,
  params: { maxOutputTokens?: number; options: { thinking?: { type?: string }; reasoningConfig?: { type?: string } } },
  { compaction = {} }: Config,
): ModelFacts {
  const { maxOutputTokens = limit.output, options } = params;
  const reserved = compaction.reserved ?? Math.min(RESERVED_TOKENS, maxOutputTokens);
  const tiers =
    cost.tiers?.map((tier) => ({ ...pricesOf(tier), inputTokensAbove: tier.tier.size })) ??
    (cost.experimentalOver200K && [{ ...pricesOf(cost.experimentalOver200K), inputTokensAbove: 200_000 }]);
  return {
    id: api.id,
    prices: { ...pricesOf(cost), tiers },
    window: limit.input || limit.context,
    summary: {
      enabled: compaction.auto,
      reserveTokens: limit.input ? reserved : maxOutputTokens,
      keepRecentTokens: compaction.preserve_recent_tokens ?? KEPT_TOKENS,
    },
    manualThinking: (options.thinking ?? options.reasoningConfig)?.type === "enabled",
  };
}
