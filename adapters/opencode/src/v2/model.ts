import type { ModelInfo } from "@opencode/client";
import { fields } from "@se/clients/fields";
import type { ModelFacts } from "@se/harness";
import { KEPT_TOKENS, pricesOf } from "../model.ts";

/** What OpenCode keeps free of a window before it summarises. A plugin is not told if the user has set another. */
const RESERVED = { share: 0.15, leastTokens: 16_000 };

export function modelFacts({ modelID, cost, limit, settings, variants }: ModelInfo, variant?: string): ModelFacts {
  const window = Math.min(limit.input || limit.context, limit.context || Number.POSITIVE_INFINITY);
  const base = cost.find(({ tier }) => !tier);
  const tiers = cost.flatMap((one) => (one.tier ? { ...pricesOf(one), inputTokensAbove: one.tier.size } : []));
  const { thinking, reasoningConfig } = fields({ ...settings, ...variants.find(({ id }) => id === variant)?.settings });
  const least = window >= 2 * RESERVED.leastTokens ? RESERVED.leastTokens : 0;
  return {
    id: modelID,
    prices: base && { ...pricesOf(base), tiers },
    window,
    summary: { reserveTokens: Math.max(Math.floor(window * RESERVED.share), least), keepRecentTokens: KEPT_TOKENS },
    manualThinking: fields(thinking ?? reasoningConfig).type === "enabled",
  };
}
