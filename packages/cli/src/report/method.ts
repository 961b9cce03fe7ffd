import { compact, counted } from "../format.ts";
import type { Total } from "../replay/figures.ts";
import type { Method } from "../replay/method.ts";

/** How to read the figures, a sentence or two for each point. Both reports end with it. */
export function methodNotes(method: Method, total: Total): string[] {
  const { fixedPrices, readsAt, coldRewrites, window, untilCompaction, betweenPrompts } = method;
  const plain = total.anchored
    ? "Plain figures are the usage that the provider recorded."
    : "Plain figures are the usage that the provider recorded, unless they are marked.";
  const bill =
    total.unit === "dollars"
      ? "Bills are at each model's own API prices, and include the replies."
      : "Bills are in uncached input tokens, as no model has a known price.";
  const unbilled = counted(total.unbilledSessions, "session");
  return [
    fixedPrices
      ? `All figures are estimates from the text. Bills are for input alone, in uncached tokens, with cache reads at ${fixedPrices.cacheRead} and writes at ${fixedPrices.cacheWrite}, under a cache that never expires.`
      : `${plain} Those with ~ are estimates. ${bill}`,
    total.unbilledSessions > 0 && `The total bill leaves out ${unbilled} with no known price, billed in tokens.`,
    readsAt && `Cache reads are priced at ${readsAt} of the input price, in place of each model's own price for them.`,
    coldRewrites && "A rewrite loses the cache for the whole history.",
    window && `The window is ${compact(window)} tokens.`,
    untilCompaction && "Each session stops at its first compaction.",
    betweenPrompts && "Folds are made only between prompts.",
    "Context is summed over all requests. The harness is charged for its own tools, for each rewrite of the cache, and for a recall at each miss: a call that uses a line, a file or a name declared in the session which is no longer in view.",
    "Answers kept is the share of the model's earlier answers to you that it still sees, word for word, at each of your prompts.",
    "The recorded model cannot react to what it is shown, so this measures cost, not whether a task gets solved.",
  ].filter((note) => typeof note === "string");
}
