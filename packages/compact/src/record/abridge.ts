import { countLines } from "../prose.ts";
import { estimateTokens } from "../tokens.ts";
import { cite, type Place } from "../transcript.ts";

/** Where a text may be cut, from best to worst: at a heading or an outer list item, a paragraph, a line, a sentence, a word. */
const BOUNDARIES = [/\n(?=#+ |\**\d+[.)] |[-*•] )/g, /\n(?=\n\S)/g, /\n/g, /(?<=[.!?。]) ?(?=\S)/g, / /g];
/** A better boundary is worth giving up this share of the room for. */
const SLACK = 0.5;
const MARK_TOKENS = 20;

/** The best place to cut a stretch of text, as near as may be to its start or its end. */
function boundaryIn(text: string, from: number, to: number, near: "start" | "end"): number {
  const stretch = text.slice(from, to);
  for (const boundary of BOUNDARIES) {
    const found = [...stretch.matchAll(boundary)].at(near === "start" ? 0 : -1);
    if (found) return from + found.index;
  }
  return near === "start" ? from : to;
}

/** Names the lines of a text, counted from 1, for a mark. */
export type Locate = (from: number, to: number) => string;

/** For a text that starts at the first line of this place. */
export const inPlace =
  ({ handle, from: first }: Place): Locate =>
  (from, to) =>
    cite({ handle, from: first + from - 1, to: first + to - 1 });

/** The start and the end of a text that is too long, with a mark that says where the rest is. */
export function abridge(text: string, tokens: number, locate: Locate, endShare = 0.3): string {
  const size = estimateTokens(text);
  if (size <= tokens + MARK_TOKENS) return text;
  const chars = (text.length * Math.max(0, tokens)) / size;
  const headChars = Math.floor(chars * (1 - endShare));
  const tailChars = Math.floor(chars * endShare);
  const head = text.slice(0, boundaryIn(text, Math.floor(headChars * SLACK), headChars, "end"));
  const tailFrom = boundaryIn(text, text.length - tailChars, text.length - Math.floor(tailChars * SLACK), "start");
  const first = countLines(head) + Number(text[head.length] === "\n");
  const mark = `[… left out: ${locate(first, Math.max(first, countLines(text.slice(0, tailFrom))))}]`;
  return [head, mark, text.slice(tailFrom).replace(/^\n+|^ /, "")].filter(Boolean).join("\n").toWellFormed();
}
