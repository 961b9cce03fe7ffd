import type { Effect } from "@se/compact";
import type { HostWording } from "../dialects/index.ts";

/** How `cat -n`, `nl` and readers of no known dialect number a line. */
const LINE_NUMBER = /^ *(\d+)(?:\t|→|\| ?|: |:?$)/;
/** A bare number and a tab may be the first column of a table, so only padding, an arrow or a colon shows a numbering. */
const STARTS_NUMBERED = /^ |^\d+(?:→|: .*\n)/;

/** The text without its line numbers, if every line has one and they count up. */
export function withoutNumbers(
  text: string,
  lineNumber: RegExp,
): { text: string; line: number; count: number } | undefined {
  const lines = text.replace(/\n$/, "").split("\n");
  const numberOf = (line = ""): number => Number(lineNumber.exec(line)?.[1]);
  const first = numberOf(lines[0]);
  if (!lines.every((line, index) => numberOf(line) === first + index)) return undefined;
  return { text: lines.map((line) => line.replace(lineNumber, "")).join("\n"), line: first, count: lines.length };
}

/** A read of `path`, with as much of the file's own text as `output` is sure to hold. */
export function readEffect(
  path: string,
  output: string,
  asked: { line?: number; whole: boolean },
  { partNotice, cutNotice, noText }: HostWording = {},
): Effect {
  if (noText?.test(output)) return { kind: "read", path };
  let text = output;
  for (const notice of [partNotice, cutNotice]) if (notice) text = text.replace(notice, "");
  const whole = asked.whole && text.length === output.length;
  const numbered = STARTS_NUMBERED.test(text) ? withoutNumbers(text, LINE_NUMBER) : undefined;
  return { kind: "read", path, text: numbered?.text ?? text, line: numbered?.line ?? asked.line, whole };
}

/** The lines that a search of one file printed, without their numbers. */
export const hitsEffect = (path: string, output: string): Effect => ({
  kind: "read",
  path,
  text: output.replace(/^(?:\S{1,200}?[:-])?\d+[:-]/gm, ""),
  scattered: true,
});
