// What a live host would tell the harness.
import type { ModelFacts } from "@se/harness";
import type { ReportedUsage } from "@se/harness/internal";
import type { Request } from "../sessions/recording.ts";
import type { Load } from "./billing/anchor.ts";
import type { Tariff } from "./billing/prices.ts";
import type { Cache } from "./cache/lifetimes.ts";
import type { Method } from "./method.ts";

/** pi summarises when less than this is left of the window. */
const RESERVE_TOKENS = 16_384;

/** Fixed prices stand for no provider, so the model's id is then left out, and with it the provider's rules. */
export const modelFactsOf = ({ model }: Request, { prices, window }: Tariff, method: Method): ModelFacts => ({
  id: method.fixedPrices ? "" : model,
  mayBeClaude: false,
  prices,
  window: method.window ?? window,
  summary: { reserveTokens: RESERVE_TOKENS, enabled: false },
});

/** The usage that the provider would have reported for an arm's form of a recorded request. */
export function usageOf(load: Load, output: number, { usage }: Request, { isLonger }: Cache): ReportedUsage {
  const size = Math.round(load.size);
  const written = Math.min(size, Math.round(load.written));
  // Some providers report no writes, and count all that they did not read as input.
  const input = usage?.cacheWrite === 0 && !isLonger ? written : Math.min(written, usage?.input ?? 0);
  const cacheWrite = written - input;
  return { input, output, cacheRead: size - written, cacheWrite, cacheWrite1h: isLonger ? cacheWrite : 0 };
}
