// The newest text of one file that the conversation has shown. A line that may be out of date is dropped, never kept.

export interface Line {
  text: string;
  /** The last turn that showed it. */
  turn: number;
  /** The model wrote it. */
  own?: boolean;
}

/** Consecutive lines. `start` is absent where their place in the file is not known. */
export interface Fragment {
  start?: number;
  lines: Line[];
}

type Source = Omit<Line, "text">;

/** Shorter lines, such as a closing brace, do not tell one place in a file from another. */
export const isDistinct = (text: string): boolean => text.trim().length >= 8;

const unixLines = (text: string): string => text.replaceAll("\r\n", "\n");

export const toLines = (text: string, source: Source): Line[] =>
  unixLines(text)
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => ({ text: line, ...source }));

/** Splits fragments around the lines that `drop` picks. */
export function without(fragments: Fragment[], drop: (line: Line, number?: number) => boolean): Fragment[] {
  return fragments.flatMap(({ start, lines }) => {
    const parts: Fragment[] = [];
    let open: Fragment | undefined;
    for (const [index, line] of lines.entries()) {
      const number = start === undefined ? undefined : start + index;
      if (drop(line, number)) open = undefined;
      else if (open) open.lines.push(line);
      else {
        open = { start: number, lines: [line] };
        parts.push(open);
      }
    }
    return parts;
  });
}

function joinAdjacent(fragments: Fragment[]): Fragment[] {
  const joined: Fragment[] = [];
  const place = ({ start }: Fragment): number => start ?? Number.MAX_SAFE_INTEGER;
  for (const next of fragments.toSorted((a, b) => place(a) - place(b))) {
    const last = joined.at(-1);
    if (last?.start !== undefined && last.start + last.lines.length === next.start) {
      joined[joined.length - 1] = { start: last.start, lines: last.lines.concat(next.lines) };
    } else joined.push(next);
  }
  return joined;
}

const lineAt = ({ start, lines }: Fragment, number?: number): Line | undefined =>
  start === undefined || number === undefined ? undefined : lines[number - start];

export const contradicts = (read: Fragment, known: Fragment[]): boolean =>
  known.some(
    ({ start, lines }) =>
      start !== undefined && lines.some(({ text }, index) => (lineAt(read, start + index)?.text ?? text) !== text),
  );

export function afterRead(known: Fragment[], read: Fragment): Fragment[] {
  const shown = new Set(read.lines.map(({ text }) => text));
  const rest = without(known, (_line, number) => lineAt(read, number) !== undefined);
  const isCopy = (part: Fragment): boolean =>
    part.start === undefined && part.lines.every(({ text }) => shown.has(text));
  return joinAdjacent([...rest.filter((part) => !isCopy(part)), read]);
}

/** The lines with new text between what stays of them. Those that it spans are marked as edited. */
function replaced(lines: Line[], [before, newText, after]: [string, string, string], source: Source): Line[] {
  const result = toLines(before + newText + after, source);
  const head = before.split("\n").length - 1;
  const tail = after.split("\n").length - 2;
  return result.map((line, index) => {
    const fromEnd = result.length - index;
    const own = index < head ? lines[index] : fromEnd <= tail ? lines.at(-fromEnd) : undefined;
    return own?.text === line.text ? own : line;
  });
}

/** A reader may number its lines, or return them all in one line of JSON. */
const NUMBERING = /^L?\d+[:|.→]?/;
const ENCODED_CHARS = 100;

/** Picks the lines that hold a part of a replaced text: the edit ran past a fragment's end, or matched loosely. */
function partOf(oldText: string): (line: Line) => boolean {
  const squeeze = (text: string): string => text.replace(/[\s\\]+/g, "");
  const old = unixLines(oldText).split("\n").map(squeeze).filter(Boolean);
  const oldLines = new Set(old);
  const first = old[0];
  const last = old.at(-1);
  const longest = old.reduce((a, b) => (b.length > a.length ? b : a), "");
  return ({ text }) => {
    const whole = squeeze(text);
    if (old.length === 1 || (whole.length > ENCODED_CHARS && /^[[{]/.test(whole))) return whole.includes(longest);
    return [whole, whole.replace(NUMBERING, "")].some(
      (line) => oldLines.has(line) || (!!first && line.endsWith(first)) || (!!last && line.startsWith(last)),
    );
  };
}

export const withoutText = (known: Fragment[], oldText: string): Fragment[] => without(known, partOf(oldText));

/** After every match of a text that lies within one line was replaced by another such text. */
function afterRenaming(known: Fragment[], oldText: string, newText: string, source: Source): Fragment[] {
  const renamed = (line: Line): Line =>
    line.text.includes(oldText) ? { text: line.text.split(oldText).join(newText), ...source } : line;
  return known.map(({ start, lines }) => ({ start, lines: lines.map(renamed) }));
}

export function afterEdit(
  known: Fragment[],
  edit: { oldText: string; newText: string; all?: boolean },
  turn: number,
): Fragment[] {
  const oldText = unixLines(edit.oldText);
  const newText = unixLines(edit.newText);
  const source: Source = { turn, own: true };
  if (edit.all && oldText && !(oldText + newText).includes("\n")) return afterRenaming(known, oldText, newText, source);
  const splits = known.map(({ lines }) =>
    oldText ? `${lines.map(({ text }) => text).join("\n")}\n`.split(oldText) : [],
  );
  const matches = splits.map(({ length }) => Math.max(0, length - 1));
  const placedMatches = matches.filter((count, index) => count > 0 && known[index]?.start !== undefined).length;
  // Some tools replace the first match and some replace all, so none of several can be trusted.
  const sure = placedMatches <= 1 && matches.every((count) => count <= 1);
  const edited = known.map(({ lines }, index) => {
    const [before, after] = splits[index] ?? [];
    return sure && after !== undefined ? replaced(lines, [before ?? "", newText, after], source) : undefined;
  });
  const placed = sure && placedMatches === 1;
  // Where every match was replaced, one that was never seen may have moved the lines.
  const numbersHold = (placed && !edit.all) || oldText.split("\n").length === newText.split("\n").length;
  const isOld = partOf(oldText);

  let shift = 0;
  const result = known.flatMap((fragment, index) => {
    const start = fragment.start === undefined || !numbersHold ? undefined : fragment.start + shift;
    const lines = edited[index];
    if (lines && start !== undefined) shift += lines.length - fragment.lines.length;
    if (lines) return [{ start, lines }];
    // An edit whose place is known cannot touch other lines whose place is known.
    return placed && start !== undefined ? [{ ...fragment, start }] : without([{ ...fragment, start }], isOld);
  });
  return edited.some(Boolean) || !newText ? result : [...result, { lines: toLines(newText, source) }];
}
