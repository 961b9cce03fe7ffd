// Inside a prompt a mod cannot start a compaction, but the client starts one if the history is over its threshold. So
// the threshold is lowered for a moment. It is one for the whole process: every loop meets it, not only the one that asked.
import type { Client } from "./client.ts";

/** A subagent's id, or nothing for the main conversation. */
type Loop = string | undefined;

/** A prompt may be stored and then start no request. */
const LONGEST_MS = 10_000;
/** The client counts a little differently. Should this mod be lost meanwhile, one summary still gets under such a threshold. */
const SHARE_OF_HISTORY = 0.5;

const waiting = new Map<Loop, { percent: number; window: number; timer: { cancel(): void } }>();
/** The user's own values, while ours stand in their place. */
let own: { percent?: string; window?: string } | undefined;
let changes = 0;
/** For each loop, `changes` when its last request ended. */
const changesAtReply = new Map<Loop, number>();
let lastChange: Promise<unknown> = Promise.resolve();

async function apply($: Client): Promise<void> {
  const [lowest] = [...waiting.values()].sort((a, b) => a.percent - b.percent);
  if (!lowest && !own) return;
  own ??= {
    percent: await $.env.get("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"),
    window: await $.env.get("CLAUDE_CODE_AUTO_COMPACT_WINDOW"),
  };
  changes++;
  await $.env.set("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", lowest ? String(lowest.percent) : own.percent);
  // With older models the client heeds the share only if the window is named too.
  await $.env.set("CLAUDE_CODE_AUTO_COMPACT_WINDOW", own.window ?? (lowest && String(lowest.window)));
  changes++;
  if (!lowest) own = undefined;
}

/** One change at a time, so that ours are never taken for the user's values. A refused one only means that no fold comes. */
function update($: Client): Promise<unknown> {
  lastChange = lastChange.then(() => apply($)).catch(() => {});
  return lastChange;
}

/** Returns whether the loop was waiting for a compaction. */
export async function restore($: Client, loop: Loop): Promise<boolean> {
  const asked = waiting.get(loop);
  if (!asked) return false;
  asked.timer.cancel();
  waiting.delete(loop);
  await update($);
  return true;
}

/** Has the client compact this loop before its next request, which would have `tokens`. */
export async function lower($: Client, loop: Loop, tokens: number, window: number): Promise<void> {
  waiting.get(loop)?.timer.cancel();
  const percent = Math.max(0.01, Math.floor((10_000 * SHARE_OF_HISTORY * tokens) / window) / 100);
  waiting.set(loop, { percent, window, timer: $.clock.after(LONGEST_MS, () => void restore($, loop)) });
  await update($);
}

/** While it is, the client's figures for its window are not its real ones. */
export const isLowered = (): boolean => waiting.size > 0 || !!own;

export function noteReply(loop: Loop): void {
  changesAtReply.set(loop, changes);
}

/** Whether a compaction of this loop may be due only to a lowered threshold, even one that has been restored since. */
export const mayHaveMet = (loop: Loop): boolean => isLowered() || changes !== (changesAtReply.get(loop) ?? 0);
