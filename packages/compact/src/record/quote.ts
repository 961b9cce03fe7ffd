// Quotes a result within a budget, and marks each cut with the archived lines that it stands for.
import { sliceWhole } from "@se/text";
import stripAnsi from "strip-ansi";
import { indented } from "../markup.ts";
import type { Call, Result } from "../message.ts";
import { estimateTokens } from "../tokens.ts";
import { cite, type Place } from "../transcript.ts";
import { type Lines, withNewLines } from "./reruns.ts";

/** Lines of a text, or an excerpt that marks its own cuts, such as one of JSON. */
export type Chosen = Lines | string;

/** Chooses what to keep of a result that is too long. `text` is the result's, as a terminal would show it. */
export type Choose = (text: string, maxChars: number, from: { call: Call; result: Result }) => Chosen | undefined;

/** A cut must save more than its mark costs. */
const MARK_TOKENS = 25;
const SHOWN_GAP_CHARS = 90;
/** A line that decides something is of little use in part, so one of up to this length is never cut. */
const WHOLE_LINE_CHARS = 240;
const CUT_IN_LINE = /\[… \d+ chars …\]/g;

/** Without colours, and without what a carriage return drew over. Every line keeps its number. */
const asShown = (text: string): string =>
  text
    .split("\n")
    .map((line) => stripAnsi(line.trimEnd().split("\r").at(-1) ?? ""))
    .join("\n");

/** For a list, such as search hits or commits, whose start says most. */
export function firstLines(text: string, maxChars: number): Lines {
  const whole = text
    .slice(0, maxChars + 1)
    .split("\n")
    .slice(0, -1);
  return whole.map((line, index) => ({ line: index + 1, text: line }));
}

/** Inward from both ends, the last line first, since that is where an output most often says how it went. */
function bothEnds(lines: readonly string[], maxChars: number): Lines {
  const chosen: Lines[number][] = [];
  const most = Math.max(WHOLE_LINE_CHARS, Math.floor(maxChars / Math.min(2, lines.length)));
  let left = maxChars;
  for (let step = 0; step < lines.length && left > 0; step++) {
    const index = step % 2 === 0 ? lines.length - 1 - step / 2 : (step - 1) / 2;
    const whole = lines[index] ?? "";
    const text = whole.length > most ? `${sliceWhole(whole, 0, most)}[… ${whole.length - most} chars …]` : whole;
    left -= text.length + 1;
    if (left >= 0 || step === 0) chosen.push({ line: index + 1, text });
  }
  return chosen.sort((a, b) => a.line - b.line);
}

/** Gives cut lines their whole text, and makes room for that by leaving out later lines that were cut too. */
function fewerButWhole(lines: readonly string[], chosen: Lines, maxChars: number): Lines {
  let left = maxChars;
  return chosen.flatMap(({ line, text }) => {
    const whole = lines[line - 1] ?? text;
    if (text === whole || whole.length > WHOLE_LINE_CHARS) return { line, text };
    const fits = left > 0;
    left -= whole.length;
    return fits ? { line, text: whole } : [];
  });
}

function withMarks(lines: readonly string[], chosen: Lines, place: Place): string {
  const rangeOf = (from: number, to: number): string =>
    cite({ ...place, from: place.from + from - 1, to: place.from + to - 1 });
  const parts: string[] = [];
  let next = 1;
  for (const { line, text } of [...chosen, { line: lines.length + 1, text: "" }]) {
    const gap = lines.slice(next - 1, line - 1).join("\n");
    if (gap.trim().length > SHOWN_GAP_CHARS || gap.includes("[…")) parts.push(`[… ${rangeOf(next, line - 1)}]`);
    else if (gap.trim()) parts.push(indented(gap.replace(/^\n+|\n+$/g, "")));
    const shown = text === lines[line - 1] ? text : text.replace(CUT_IN_LINE, `[… ${rangeOf(line, line)}]`);
    if (shown.trim()) parts.push(indented(shown));
    next = line + 1;
  }
  return parts.join("\n");
}

/** Quotes in about `tokens`, and whole if it fits in `wholeTokens`. With none, a text that is not short is only a mark. */
export type Quote = (tokens: number, wholeTokens?: number) => string;

/** `earlier` is what the same call returned the time before. */
export function quoter(
  original: string,
  place: Place,
  choose: (text: string, maxChars: number) => Chosen | undefined = () => undefined,
  earlier?: string,
): Quote {
  const text = asShown(original).trimEnd();
  const size = estimateTokens(text);
  return (tokens, wholeTokens = tokens) => {
    if (size <= wholeTokens + MARK_TOKENS) return text && indented(text.replace(/^\n+/, ""));
    const lines = text.split("\n");
    const maxChars = Math.floor((text.length * tokens) / size);
    const chosen = tokens === 0 ? [] : (choose(text, maxChars) ?? bothEnds(lines, maxChars));
    if (typeof chosen === "string") {
      const ownMarks = /….*\blines? \d/.test(chosen) ? "; its own marks count from the first of these" : "";
      return `${indented(chosen.trimEnd())}\n[… excerpt of ${cite(place)}${ownMarks}]`;
    }
    const whole = fewerButWhole(lines, chosen, maxChars / 2);
    const all = earlier && tokens > 0 ? withNewLines(whole, lines, asShown(earlier).split("\n")) : whole;
    return withMarks(lines, all, place);
  };
}
