import { ratesAt } from "@se/compact";
import type { Meter } from "../accounting/meter.ts";
import type { RequestFacts } from "../providers/model.ts";
import type { DueFold } from "./conversation.ts";
import type { Edit, FoldEvent, FoldReport } from "./events.ts";
import type { Fold } from "./fold.ts";

/** The event for a fold that `meter` has just counted. */
export function foldEventFor(
  fold: Fold,
  edits: Edit[],
  request: RequestFacts,
  meter: Meter,
): FoldEvent & { report: FoldReport } {
  const { checkpoint, images, summary } = fold;
  const { tokensBefore } = fold;
  const quote = meter.quoteFold(tokensBefore, request.model.prices);
  return {
    type: "fold",
    checkpoint,
    ...(images.length > 0 && { images }),
    report: { turns: summary.putAway.turns, forced: fold.reason === "window", tokensBefore, ...quote, summary },
    edits,
  };
}

export function quoteOf({ tokensBefore, tokensAfter }: Fold, { model: { prices } }: RequestFacts): DueFold {
  const readCost = (tokens: number): number => (prices?.input ? (tokens * ratesAt(prices, tokens).read) / 1e6 : 0);
  return { tokensBefore, tokensAfter, saving: readCost(tokensBefore) - readCost(tokensAfter) };
}
