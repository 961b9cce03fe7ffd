import { ownerOf } from "../../blocks/block.ts";
import { hashText } from "../../lines/fingerprint.ts";
import type { Line } from "../../lines/line.ts";
import type { Role } from "../../lines/roles.ts";
import { NEEDED, type Scale, USEFUL } from "../scale.ts";

/** The least that an error is worth the first time that it appears, and the most when it appears again. */
const FIRST = { stated: 0.66, logged: 0.5 };
const AGAIN = { named: NEEDED + 0.02, error: 0.3, context: 0.25 };
/** These are short, and tell where in the run the lines around them are. */
const GIVES_STRUCTURE: readonly Role[] = ["prompt", "verdict", "summary"];
/** What is left of that for each earlier error that differs only in its names and numbers. */
const SAME_KIND = 0.93;
/** Shorter lines, such as a closing brace, repeat without being redundant. */
const LEAST_CHARS = 20;
/** Bounds the work. No receipt has room for this many. */
const MAX_DISTINCT = 2000;

/**
 * Shows each distinct error once before any is shown twice. This runs after the rules that it corrects. A
 * line that repeats among the details of distinct failures, as `Expected: true` does, is left alone.
 */
export function weighDistinct(scale: Scale, worth: Float32Array): void {
  if (!scale.troubled) return;
  raiseFirstErrors(scale, worth);
  lowerRepeats(scale, worth);
}

const statesError = ({ role }: Line): boolean => role === "error" || role === "cause";

function raiseFirstErrors({ lines, blocks, steps, reported, raise }: Scale, worth: Float32Array): void {
  const best = new Map<number, { index: number; floor: number }>();
  const kinds = new Map<number, number>();
  for (const { head, last, severity, repeat } of blocks) {
    if (severity !== "failure" && severity !== "logged") continue;
    if (steps.at(head).weight < 1 || repeat > 0) continue;
    for (let index = head; index <= last; index++) {
      const line = lines[index] as Line;
      // The causes below a title are that failure's details, which have their own order.
      if (!statesError(line) || (line.role === "cause" && lines[head]?.role === "title")) continue;
      const known = best.get(line.wording);
      if (known && (worth[index] ?? 0) > (worth[known.index] ?? 0)) known.index = index;
      if (known || best.size >= MAX_DISTINCT) continue;
      const alike = kinds.get(line.template) ?? 0;
      kinds.set(line.template, alike + 1);
      const isAside = reported && (severity === "logged" || index > head);
      best.set(line.wording, { index, floor: FIRST[isAside ? "logged" : "stated"] * SAME_KIND ** alike });
    }
  }
  for (const { index, floor } of best.values()) raise(index, floor);
}

function lowerRepeats({ lines, blocks, hosted, steps }: Scale, worth: Float32Array): void {
  const order: number[] = [];
  for (let index = 0; index < worth.length; index++) if ((worth[index] ?? 0) >= USEFUL) order.push(index);
  order.sort((a, b) => (worth[b] ?? 0) - (worth[a] ?? 0) || a - b);
  const firstAt = new Map<number, number>();
  for (const index of order) {
    const line = lines[index] as Line;
    const key = statesError(line) && !line.located ? line.wording : hashText(line.body, 1) >> 2;
    const first = firstAt.get(key);
    if (first === undefined) firstAt.set(key, index);
    if (first === undefined || GIVES_STRUCTURE.includes(line.role)) continue;
    const owner = ownerOf(blocks, index);
    if (owner?.repeat === 0 && isOwnDetail(line, lines[owner.head] as Line)) continue;
    const isOtherJob = hosted && steps.at(first) !== steps.at(index);
    if (isOtherJob) worth[index] = line.role === "title" ? Math.min(worth[index] ?? 0, AGAIN.error) : 0;
    else if (line.body.length >= LEAST_CHARS) {
      const isNamed = owner && lines[owner.head]?.role === "title";
      const most = isNamed ? AGAIN.named : statesError(line) ? AGAIN.error : AGAIN.context;
      worth[index] = Math.min(worth[index] ?? 0, most);
    }
  }
}

/** Whether a line says something of this block, although another block has the same line. */
function isOwnDetail(line: Line, head: Line): boolean {
  return line === head || head.role === "title" || head.role === "finding" || !statesError(line);
}
