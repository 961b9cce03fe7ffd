// A command that is run again is an experiment, and what changed in its output is the outcome.

/** Lines of a text, counted from 1 and in order. */
export type Lines = readonly { line: number; text: string }[];

/** If more than this is new, it is another output and not a change to the earlier one. */
const MOST_NEW_CHARS = 400;

/** Times and counts differ at every run. */
const formOf = (line: string): string => line.trim().replace(/\d+/g, "0");

/** The chosen lines of a text, and the few that the earlier run did not print. */
export function withNewLines(chosen: Lines, lines: readonly string[], earlier: readonly string[]): Lines {
  const known = new Set(earlier.map(formOf));
  const fresh = lines.flatMap((text, index) => (known.has(formOf(text)) ? [] : { line: index + 1, text }));
  if (fresh.reduce((sum, { text }) => sum + text.length + 1, 0) > MOST_NEW_CHARS) return chosen;
  const byLine = new Map([...chosen, ...fresh].map((one) => [one.line, one]));
  return [...byLine.values()].sort((a, b) => a.line - b.line);
}
