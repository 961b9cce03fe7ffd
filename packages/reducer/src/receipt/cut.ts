import { BURIED_ERROR, splitsPair } from "@se/text";

/** Stands for the part of a line that was cut, and holds its length. */
export const CUT_MARK: RegExp = /\[… (\d+) chars …\]/g;

/** A cut must save more than its mark costs. Under a low limit, where every character counts, it may save less. */
export const MIN_CUT = 60;
const LONGEST_MARK = "[… 99999999 chars …]".length;

/** A line and its neighbour are two sides of a comparison if they agree on this much after their labels. */
const MIN_AGREEMENT = 40;
const LABEL = /^[^:]{0,30}: *|^[\sE]*[-+] */;

/**
 * Shortens a line to about `limit` characters. It keeps its start, its end, and between them the place where it first
 * differs from a neighbour that starts the same, or else an error.
 */
export function cutLine(text: string, limit: number, neighbours: readonly (string | undefined)[] = []): string {
  if (text.length <= limit + Math.min(MIN_CUT, Math.max(limit / 2, LONGEST_MARK))) return text.toWellFormed();
  const head = Math.floor(limit * 0.7);
  const tail = text.length - (limit - head);
  const focus =
    neighbours.map((other) => firstDifference(text, other)).find((at) => at >= 0) ?? text.search(BURIED_ERROR);
  const half = head >> 1;
  const lead = half >> 1;
  const from = focus - lead;
  const to = focus - lead + half;
  const isHidden = focus > head - MIN_CUT && from > half + MIN_CUT && from < tail;
  const kept = !isHidden ? [0, head, tail] : to + MIN_CUT < tail ? [0, half, from, to, tail] : [0, half, from];
  const edges = [...kept, text.length].map((at) => (splitsPair(text, at) ? at - 1 : at));
  let result = "";
  for (let index = 1; index < edges.length; index++) {
    const [start = 0, end = 0] = edges.slice(index - 1);
    result += index % 2 === 1 ? text.slice(start, end) : `[… ${end - start} chars …]`;
  }
  return result.toWellFormed();
}

function firstDifference(text: string, other = ""): number {
  const [start = 0, otherStart = 0] = [text, other].map((line) => LABEL.exec(line.slice(0, 40))?.[0].length);
  let same = 0;
  while (start + same < text.length && text.charCodeAt(start + same) === other.charCodeAt(otherStart + same)) same++;
  return same >= MIN_AGREEMENT && start + same < text.length ? start + same : -1;
}
