import type { Split } from "@se/harness";
import { addSplits, sizeOf } from "@se/harness/internal";
import type { Usage } from "../sessions/recording.ts";
import { answerLinesIn } from "./answers.ts";
import type { Arm, Fold } from "./arms/arm.ts";
import { toolTokens } from "./arms/harness-arm.ts";
import { anchoredLoad, idealLoad, type Load, type Scale } from "./billing/anchor.ts";
import { costOf, paidFor, ratesOf, type Tariff } from "./billing/prices.ts";
import { splitOf } from "./billing/split.ts";
import type { Block, Sent } from "./blocks.ts";
import type { Tally } from "./figures.ts";
import { type MissFinder, type Quote, recallCharge } from "./misses.ts";

/** A fold, with the history just before and just after it. */
export interface Folded extends Fold {
  before: readonly Block[];
  after: readonly Block[];
}

/** One arm's share of one request. */
export interface Measure extends Load {
  sent: Sent;
  scale: Scale;
  /** With the recall, if there was a miss. */
  bill: number;
  /** The strings in the reply's calls that were out of view, and what recalling them costs. */
  missed: Quote[];
  recall: { context: number; bill: number };
  /** The fold that was made just before it. */
  fold?: Folded;
}

/** An arm, with what is counted of it. */
export interface Lane {
  name: string;
  arm: Arm;
  tally: Tally;
  findMisses: MissFinder;
  sent?: Sent;
  fold?: Folded;
  split: Split;
  /** How often the host would have summarised its history, beyond what was recorded. */
  summaries: number;
}

/** What one request is scored by. It is the same for every lane. */
export interface Terms {
  plain: Lane;
  /** The lane whose requests the provider saw. */
  basis: Lane;
  /** The lanes of the harness, whose saving is split by mechanism. */
  profiles: Lane[];
  usage: Usage | undefined;
  tariff: Tariff;
  scale: Scale;
  /** The size of the request before this one, if there was one. */
  lastSize: number | undefined;
  /** Set if the cache matches only at breakpoints: the most that it supplies of a request whose history has changed. */
  readAfterRewrite: number | undefined;
  /** The strings in the reply's calls that the model must have had in view. */
  quotes: Quote[];
  /** Whether the user has written since the last request. */
  prompted: boolean;
}

/** The tokens that the harness's tools add to an arm's request, or take from it, against the recorded one. */
export const extraOf = (arm: Arm, basis: Arm, scale: Scale): number =>
  (Number(arm.hasTools) - Number(basis.hasTools)) * toolTokens(scale);

/** The size of what a lane has just sent, and the part of it that the cache did not supply. */
export function loadOf(lane: Lane, own: Sent, { basis, usage, scale, lastSize, readAfterRewrite }: Terms): Load {
  if (usage && lane === basis) return { size: sizeOf(usage), written: sizeOf(usage) - usage.cacheRead };
  const asCached = (sent: Sent): Sent =>
    readAfterRewrite !== undefined && sent.rewritten ? { ...sent, shared: 0 } : sent;
  const extra = extraOf(lane.arm, basis.arm, scale);
  if (!usage || !basis.sent) return idealLoad(asCached(own), scale, extra, lastSize === undefined);
  const { size, written } = anchoredLoad(asCached(own), scale, extra, { usage, sent: asCached(basis.sent), lastSize });
  if (readAfterRewrite === undefined || !own.rewritten || basis.sent.rewritten) return { size, written };
  return { size, written: Math.min(size, Math.max(written, size - extra - readAfterRewrite)) };
}

function measure(lane: Lane, sent: Sent, terms: Terms): Measure {
  const { plain, basis, usage, tariff, scale, quotes } = terms;
  const load = loadOf(lane, sent, terms);
  const paid = usage && lane === basis ? paidFor(usage, tariff) : undefined;
  const missed = lane.findMisses(quotes, plain.sent?.blocks ?? [], sent.blocks);
  const recall = missed.length > 0 ? recallCharge(load.size, ratesOf(tariff, load.size)) : { context: 0, bill: 0 };
  const bill = (paid ? paid.input + paid.output : costOf(load, tariff, usage)) + recall.bill;
  return { ...load, sent, scale, bill, missed, recall, fold: lane.fold };
}

function divide(
  lane: Lane,
  own: Measure,
  alone: Measure | undefined,
  { usage, tariff, scale, lastSize }: Terms,
): Split {
  const { context: tokens, bill: cost } = own.recall;
  const isCold = lastSize === undefined || usage?.cacheRead === 0;
  return splitOf(
    {
      plain: alone && { ...alone, blocks: alone.sent.blocks },
      harness: own,
      overhead: { size: toolTokens(scale), written: isCold ? toolTokens(scale) : 0 },
      recall: { tokens, cost },
      net: { tokens: (alone?.size ?? 0) - own.size - tokens, cost: (alone?.bill ?? 0) - own.bill },
      hasFolded: lane.tally.folds > 0,
      ratio: scale.ratio,
      costOf: (load) => costOf(load, tariff, usage),
    },
    lane.arm,
  );
}

function addTo(tally: Tally, { size, bill, recall, sent, fold, missed }: Measure): void {
  tally.context += size + recall.context;
  tally.bill += bill;
  tally.peak = Math.max(tally.peak, size);
  tally.rewrites += Number(sent.rewritten);
  tally.folds += Number(!!fold);
  tally.misses += Number(missed.length > 0);
  tally.editMisses += Number(missed.some(({ replaced }) => replaced));
}

/** Measures what each lane has just sent, and adds it to the lane's totals. The plain lane must come first. */
export function score(lanes: Lane[], terms: Terms): Map<string, Measure> {
  const measures = new Map<string, Measure>();
  for (const lane of lanes) {
    if (!lane.sent) continue;
    const own = measure(lane, lane.sent, terms);
    measures.set(lane.name, own);
    addTo(lane.tally, own);
    const alone = measures.get(terms.plain.name);
    if (terms.prompted && alone) lane.tally.answerLines += answerLinesIn(alone.sent.blocks, own.sent.blocks);
    if (terms.profiles.includes(lane)) lane.split = addSplits(lane.split, divide(lane, own, alone, terms));
  }
  return measures;
}
