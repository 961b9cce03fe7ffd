import type { Split } from "@se/harness";
import { balanced, bySource, emptySplit, type Source } from "@se/harness/internal";
import type { Amount } from "../../format.ts";
import type { Arm } from "../arms/arm.ts";
import type { Block } from "../blocks.ts";
import type { Load } from "./anchor.ts";

/** One request, as the plain host and the harness would have sent it. */
export interface Pair {
  /** None if only the harness caused the request. */
  plain?: Load & { blocks: readonly Block[] };
  harness: Load;
  /** The harness's tools. */
  overhead: Load;
  /** The charge for a miss. */
  recall: Amount;
  /** Plain less harness. */
  net: Amount;
  hasFolded: boolean;
  /** The share of the history's size that the provider counted. */
  ratio: number;
  costOf(load: Load): number;
}

function without(load: Load, part: Load): Load {
  const size = Math.max(0, load.size - part.size);
  return { size, written: Math.min(size, Math.max(0, load.written - part.written)) };
}

/** What each mechanism took out of the plain request. The cache holds a prefix, so it is the end that is written. */
function removedFrom({ blocks, written }: NonNullable<Pair["plain"]>, arm: Arm, ratio: number): Record<Source, Load> {
  const removed = bySource(() => ({ size: 0, written: 0 }));
  let uncached = written;
  for (const { message, tokens } of blocks.toReversed()) {
    const shareWritten = Math.min(1, Math.max(0, uncached / (ratio * tokens)));
    uncached -= ratio * tokens;
    for (const change of arm.changesTo?.(message.id) ?? []) {
      removed[change.source].size += ratio * change.tokens;
      removed[change.source].written += ratio * change.tokens * shareWritten;
    }
  }
  return removed;
}

/**
 * Divides one request's net saving as the harness's own meter does. A shortened result is credited for as long as the
 * plain context holds it, and folds get what is left, which includes their rewrites of the cache.
 */
export function splitOf({ plain, harness, overhead, recall, net, hasFolded, ratio, costOf }: Pair, arm: Arm): Split {
  if (!plain) return balanced(emptySplit(), net, "tools");
  const removed = removedFrom(plain, arm, ratio);
  let left: Load = plain;
  const parts = bySource((source) => {
    const before = left;
    left = without(before, removed[source]);
    return { tokens: before.size - left.size, cost: costOf(before) - costOf(left) };
  });
  parts.tools.tokens -= overhead.size + recall.tokens;
  parts.tools.cost -= costOf(harness) - costOf(without(harness, overhead)) + recall.cost;
  return balanced(parts, net, hasFolded ? "folds" : undefined);
}
