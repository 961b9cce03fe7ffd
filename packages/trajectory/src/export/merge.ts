import { existsSync, rmSync } from "node:fs";
import { startDraft } from "@se/node/drafts";
import { appenderTo, readTrajectories } from "../dataset.ts";
import type { Trajectory } from "../record.ts";
import { byFocus, conductOf } from "./rank.ts";

/** The first `most` records of each task. */
function bestOf(ranked: Trajectory[], most: number): Trajectory[] {
  const byTask = Map.groupBy(ranked, ({ source }) => source.task);
  return [...byTask.values()].flatMap((some) => some.slice(0, most));
}

/**
 * Rewrites the file with the more focused runs first, and returns the number of records. Existing records stay, except
 * those of the `reviewed` sessions, which stay only if they are among the `accepted` again.
 */
export function mergeInto(file: string, accepted: Trajectory[], reviewed: Set<string>, mostForATask: number): number {
  const rank = (records: Trajectory[]) => records.toSorted((a, b) => byFocus(conductOf(a), conductOf(b)));
  const others = existsSync(file)
    ? [...readTrajectories(file)].filter(({ sha256 }) => !reviewed.has(sha256.session))
    : [];
  const records = rank([...others, ...bestOf(rank(accepted), mostForATask)]);
  if (records.length === 0) {
    rmSync(file, { force: true });
    return 0;
  }
  const draft = startDraft(file);
  try {
    const count = records.filter(appenderTo(draft.path)).length;
    draft.keep();
    return count;
  } finally {
    draft.discard();
  }
}
