import { counted, findAlarm, sliceWhole } from "@se/text";
import { MAX_CHARS } from "./document.ts";

/** The longest that a cut's mark can be. */
const MARK_CHARS = "[… 99,999,999 chars]".length;
/** A shorter allowance, split three ways, would leave nothing readable. */
const MIN_CHARS_FOR_MIDDLE = 180;

/** A long line as its start, its end and any word of trouble between them, with each cut marked and counted. */
export function shorten(line: string, maxChars: number): string {
  if (line.length <= maxChars) return line;
  const room = Math.max(0, maxChars - MARK_CHARS);
  const head = Math.ceil(room * 0.7);
  const tail = Math.floor(room * 0.3);
  const third = Math.floor((room - MARK_CHARS) / 3);
  const alarm = maxChars >= MIN_CHARS_FOR_MIDDLE && line.length <= MAX_CHARS ? findAlarm(line) : -1;
  const middle = alarm - Math.floor(third / 3);
  const isHidden = alarm > head && middle + third < line.length - third;
  const kept = isHidden
    ? [
        [0, third],
        [middle, middle + third],
        [line.length - third, line.length],
      ]
    : [
        [0, head],
        [line.length - tail, line.length],
      ];
  return kept
    .map(([start = 0, end], index) => {
      const skipped = start - (kept[index - 1]?.[1] ?? 0);
      return (skipped > 0 ? `[… ${counted(skipped, "char")}]` : "") + sliceWhole(line, start, end);
    })
    .join("");
}
