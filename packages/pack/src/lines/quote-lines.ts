import { fitsMostly, largestThatFits, sizeOf } from "../budget.ts";
import { range } from "../collections.ts";
import { gapMark } from "../wording.ts";
import { type Document, lineNumber } from "./document.ts";
import { shorten } from "./shorten.ts";

/** Shows most lines of code or of a log whole, while a few long ones cannot take the budget. */
const MIN_LINE_CHARS = 220;
/** What a line's number and a gap beside it may take. */
const FRAME_CHARS = 28;
/** After this many refusals in a row, the budget counts as spent. */
const MAX_REFUSALS = 30;

/** A selection of a document's lines. Shapes offer lines in order of worth, and it takes those that fit. */
export type Quotes = {
  /** Takes all of these lines or none, and says which. `share` is how much of the budget may be spent by then. */
  take(indexes: number[], share?: number): boolean;
  /** Takes whichever of these lines, or groups of lines, fit. */
  takeEach(groups: Iterable<number | number[]>, share?: number): void;
  has(index: number): boolean;
  /** Spends what is left on the document's two ends, evenly. */
  takeEnds(share?: number): void;
  /** The lines, with every gap marked. Each is given as `12: text`, unless most of the document fits. */
  rows(): string[];
};

export type QuoteOptions = {
  /** A long line is cut so that at least this many fit. */
  minLines?: number;
  /** Rewrites a line's row, to add a remark or to say the same more briefly. */
  restate?: (index: number, row: string) => string;
};

export function quoteLines(
  document: Document,
  budget: number,
  { minLines = 16, restate = (_, row) => row }: QuoteOptions = {},
): Quotes {
  const { lines } = document;
  // Where most lines fit, gaps are few and their marks place the lines. Numbers would take the room of whole lines.
  const isNumbered = document.unread !== undefined || !fitsMostly(sizeOf(lines), budget);
  const lineChars = lineAllowance(lines, budget, minLines, isNumbered ? FRAME_CHARS : 1);
  const taken: number[] = [];
  const quoted = new Map<number, string>();

  const row = (index: number): string => {
    const number = isNumbered ? `${lineNumber(document, index)}: ` : "";
    const text = quoted.get(index) ?? restate(index, number + shorten(lines[index] ?? "", lineChars));
    quoted.set(index, text);
    return text;
  };
  const gap = (before: number, after: number): string[] => {
    const first = lineNumber(document, before) + 1;
    const last = lineNumber(document, after) - 1;
    if (first > last) return [];
    const mark = gapMark(first, last);
    // A gap that is shorter than its mark is shown instead.
    const isTiny = last - first < 3 && last - first === after - before - 2;
    const hidden = isTiny ? range(before + 1, after).map(row) : [mark];
    return hidden.join("\n").length <= mark.length ? hidden : [mark];
  };
  const gapCost = (before: number, after: number): number =>
    gap(before, after).reduce((cost, text) => cost + text.length + 1, 0);

  const placeOf = (index: number): number => largestThatFits(taken.length, (n) => (taken[n - 1] ?? 0) < index);

  let spent = gapCost(-1, lines.length);

  function take(indexes: number[], share = 1): boolean {
    const spentBefore = spent;
    const added: number[] = [];
    for (const index of indexes) {
      const place = placeOf(index);
      if (index < 0 || index >= lines.length || taken[place] === index) continue;
      const before = taken[place - 1] ?? -1;
      const after = taken[place] ?? lines.length;
      spent += row(index).length + 1 + gapCost(before, index) + gapCost(index, after) - gapCost(before, after);
      taken.splice(place, 0, index);
      added.push(place);
      if (spent > budget + FRAME_CHARS * 2) break;
    }
    if (spent <= budget * share || added.length === 0) return true;
    for (const place of added.reverse()) taken.splice(place, 1);
    spent = spentBefore;
    return false;
  }

  return {
    take,
    takeEach(groups, share) {
      let refusals = 0;
      for (const group of groups) {
        refusals = take([group].flat(), share) ? 0 : refusals + 1;
        if (refusals >= MAX_REFUSALS) return;
      }
    },
    has: (index) => taken[placeOf(index)] === index,
    takeEnds(share) {
      let head = 0;
      let tail = lines.length - 1;
      for (let grew = true; grew && head <= tail; ) {
        const tookHead = take([head], share);
        const tookTail = take([tail], share);
        if (tookHead) head++;
        if (tookTail) tail--;
        grew = tookHead || tookTail;
      }
    },
    rows() {
      if (taken.length === 0) return [];
      const rows = taken.flatMap((index, place) => [...gap(taken[place - 1] ?? -1, index), row(index)]);
      return [...rows, ...gap(taken.at(-1) ?? -1, lines.length)];
    },
  };
}

/** How long a line may be: longer when there are so few that all of them then still fit. */
function lineAllowance(lines: string[], budget: number, minLines: number, frame: number): number {
  const usual = Math.floor(Math.max(budget / minLines, Math.min(MIN_LINE_CHARS, budget / 3 - FRAME_CHARS), 30));
  if (lines.length * frame > budget) return usual;
  const sizeAt = (chars: number): number =>
    lines.reduce((size, line) => size + Math.min(line.length, chars) + frame, 0);
  return Math.max(
    usual,
    largestThatFits(budget, (chars) => sizeAt(chars) <= budget),
  );
}
