import type { Step } from "../../sessions/recording.ts";

/**
 * A client may send rows of its own, such as the project's instructions, after its last breakpoint on the system prompt.
 * They look like a part of the fixed prompt, but a rewrite loses them. What the cache supplied just after a recorded
 * summary shows where that breakpoint is. Infinite if the session has no such request.
 */
export function markedTokensIn(steps: readonly Step[]): number {
  let marked = Number.POSITIVE_INFINITY;
  let summarised = false;
  for (const step of steps) {
    if (step.kind === "compaction") summarised = true;
    if (step.kind !== "request") continue;
    if (summarised && step.usage?.cacheRead) marked = Math.min(marked, step.usage.cacheRead);
    summarised = false;
  }
  return marked;
}
