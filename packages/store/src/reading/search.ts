import { sliceWhole } from "@se/text";

/** Where a line first matches, or -1. `undefined` once the search has run out of time. */
export type Matcher = (line: string) => number | undefined;

const MAX_PATTERN_CHARS = 300;
/** RE2's time is the text's length times the expression's size, and counted repeats make a short pattern large. */
const MAX_PROGRAM_SIZE = 2000;
/** That product for one step, which cannot be interrupted. A longer line is searched in overlapping pieces. */
const STEP = { work: 8_000_000, overlap: 1000 };
export const SEARCH_SECONDS = 3;
/** A longer line is shown around its match. */
const LINE_CHARS = 400;

async function compile(pattern: string) {
  if (!/[\\^$|*+?([{]/.test(pattern)) return undefined;
  const { RE2JS } = await import("re2js");
  try {
    return RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE);
  } catch {
    return undefined;
  }
}

/**
 * A pattern matches as plain text or as a regular expression, ignoring case, so that `a[0]` and `foo|bar` both do
 * what was meant. Expressions run on RE2, whose time is linear whatever the pattern.
 */
export async function createMatcher(pattern: string): Promise<Matcher> {
  if (pattern.length > MAX_PATTERN_CHARS) throw new Error(`A search is at most ${MAX_PATTERN_CHARS} characters.`);
  const lower = pattern.toLowerCase();
  const expression = await compile(pattern);
  const size = expression?.programSize() ?? 1;
  if (size > MAX_PROGRAM_SIZE) throw new Error("That expression is too large. Use smaller counts in its {n} repeats.");
  const pieceChars = Math.floor(STEP.work / size);
  const deadline = performance.now() + SEARCH_SECONDS * 1000;

  return (line) => {
    if (performance.now() > deadline) return undefined;
    const at = line.toLowerCase().indexOf(lower);
    if (at !== -1 || !expression) return at;
    for (let from = 0; performance.now() <= deadline; from += pieceChars - STEP.overlap) {
      const piece = line.slice(from, from + pieceChars);
      if (expression.test(piece)) {
        const matcher = expression.matcher(piece);
        return line.length > LINE_CHARS && matcher.find() ? from + matcher.start() : 0;
      }
      if (from + pieceChars >= line.length) return -1;
    }
    return undefined;
  };
}

function around(line: string, at: number): string {
  if (line.length <= LINE_CHARS) return line;
  const start = Math.max(0, at - LINE_CHARS / 4);
  const end = start + LINE_CHARS;
  return `${start > 0 ? "…" : ""}${sliceWhole(line, start, end)}${end < line.length ? "…" : ""}`;
}

function* linesOf(text: string): Generator<string> {
  let start = 0;
  do {
    const end = text.indexOf("\n", start);
    yield text.slice(start, end === -1 ? undefined : end);
    start = end + 1;
  } while (start > 0 && start < text.length);
}

export interface Hits {
  count: number;
  /** As grep prints them: `12:match`, `13-context`, and `--` between groups. */
  text: string;
  /** The line at which time ran out, if it did. */
  stoppedAt?: number;
}

/** Counts every matching line and shows the first `limit`. */
export function searchText(
  text: string,
  matcher: Matcher,
  { context, limit, firstLine = 1 }: { context: number; limit: number; firstLine?: number },
): Hits {
  const shown: string[] = [];
  const before: string[] = [];
  let count = 0;
  let number = firstLine;
  let lastShown = firstLine - 1;
  let after = 0;
  for (const line of linesOf(text)) {
    // `$` should match at the end of a Windows line too.
    const at = matcher(line.endsWith("\r") ? line.slice(0, -1) : line);
    if (at === undefined) return { count, text: shown.join("\n"), stoppedAt: number };
    if (at !== -1 && count++ < limit) {
      const first = number - before.length;
      if (context > 0 && shown.length > 0 && first > lastShown + 1) shown.push("--");
      shown.push(...before.splice(0).map((earlier, index) => `${first + index}-${around(earlier, 0)}`));
      shown.push(`${number}:${around(line, at)}`);
      lastShown = number;
      after = context;
    } else if (after-- > 0) {
      shown.push(`${number}-${around(line, 0)}`);
      lastShown = number;
    } else if (before.push(line) > context) before.shift();
    number++;
  }
  return { count, text: shown.join("\n") };
}
