import type { HeadingOf } from "../blocks/headings.ts";
import { isProgress, type Line, printedLength } from "../lines/line.ts";
import { ESSENTIAL, LINE_LIMIT, NEEDED, USEFUL } from "../weigh/scale.ts";
import type { Budget } from "./budget.ts";
import { cutLine, MIN_CUT } from "./cut.ts";

/** What a gap's mark costs, in characters of log. Its digits make it dearer in tokens than its length suggests. */
const GAP_COST = 22;
/** No line takes more than this share of a small budget. */
const LINE_SHARE = 1 / 3;
/** What is first kept of each essential line, so that a long name cannot keep out the message or the totals. */
const ESSENTIAL_CHARS = 40;
/** Enough for a file, its suites and a test. Deeper nesting is that of data, whose outer levels say little. */
const MOST_HEADINGS = 6;

/** The lines of a log, with the worth and the heading of each. */
export interface Weighed {
  lines: readonly Line[];
  worth: Float32Array;
  headingOf: HeadingOf;
}

/** The quotes that fit the budget, by index into the lines. */
export function selectLines({ lines, worth, headingOf }: Weighed, budget: Budget): Map<number, string> {
  const order: number[] = [];
  for (let index = 0; index < worth.length; index++) if ((worth[index] ?? 0) >= USEFUL) order.push(index);
  order.sort((a, b) => (worth[b] ?? 0) - (worth[a] ?? 0) || a - b);
  const from = (least: number): number[] => order.filter((index) => (worth[index] ?? 0) >= least);

  const selection = createSelection(lines);
  const limitOf = (index: number): number => {
    const { role, text } = lines[index] as Line;
    const isBulk = role === "plain" && text.length > 4 * LINE_LIMIT.needed;
    const limit = LINE_LIMIT[(worth[index] ?? 0) >= NEEDED && !isBulk ? "needed" : "useful"];
    return Math.min(limit, Math.floor(budget.room * LINE_SHARE));
  };
  function takeWithHeadings(indexes: Iterable<number>, allowance: number): void {
    for (const index of indexes) {
      const group = [index];
      for (let at = headingOf(index); at !== undefined && group.length <= MOST_HEADINGS; at = headingOf(at))
        group.push(at);
      // Stop at the first line that does not fit. Skipping it would fill the budget with short lines that matter less.
      if (!selection.take(group, limitOf, allowance)) return;
    }
  }

  for (const index of from(ESSENTIAL)) selection.take([index], () => ESSENTIAL_CHARS, budget.room);
  selection.lengthenCuts(limitOf, budget.room);
  takeWithHeadings(from(NEEDED), budget.room);
  takeWithHeadings(order, Math.min(budget.room, Math.max(budget.context, selection.spent() + budget.leastContext)));
  takeWithHeadings(fromBothEnds(lines), budget.anything);
  selection.lengthenCuts(() => budget.anything, budget.anything);
  closeSmallGaps(lines, selection.chosen);
  return selection.chosen;
}

interface Selection {
  chosen: Map<number, string>;
  spent(): number;
  /** Takes all of these lines if the whole then stays within the allowance, or else none, and says which. */
  take(indexes: number[], limitOf: (index: number) => number, allowance: number): boolean;
  /** Gives what is left of the allowance to the lines that were cut, in the order in which they were taken. */
  lengthenCuts(limitOf: (index: number) => number, allowance: number): void;
}

function createSelection(lines: readonly Line[]): Selection {
  const chosen = new Map<number, string>();
  let spent = GAP_COST;
  const joins = (index: number, step: number): number =>
    Number(chosen.has(index + step) || (lines[index + step]?.role === "blank" && chosen.has(index + 2 * step)));
  const quoteOf = (index: number, limit: number): string =>
    cutLine((lines[index] as Line).text, limit, [lines[index - 1]?.text, lines[index + 1]?.text]);
  return {
    chosen,
    spent: () => spent,
    take(indexes, limitOf, allowance) {
      const added = indexes.filter((index) => !chosen.has(index));
      let cost = 0;
      for (const index of added) {
        const quote = quoteOf(index, limitOf(index));
        cost += quote.length - (lines[index] as Line).stamp + 1 + GAP_COST * (1 - joins(index, -1) - joins(index, 1));
        chosen.set(index, quote);
      }
      const fits = added.length === 0 || spent + cost <= allowance;
      if (fits) spent += cost;
      else for (const index of added) chosen.delete(index);
      return fits;
    },
    lengthenCuts(limitOf, allowance) {
      for (const [index, quote] of chosen) {
        if (spent >= allowance) return;
        const most = quote.length + allowance - spent;
        const wanted = quoteOf(index, limitOf(index));
        const longer = wanted.length <= most ? wanted : quoteOf(index, Math.max(0, most - MIN_CUT));
        if (longer.length <= quote.length || longer.length > most) continue;
        spent += longer.length - quote.length;
        chosen.set(index, longer);
      }
    },
  };
}

/** All lines but progress, inward from the two ends, so that what is left out is one piece from the middle. */
function* fromBothEnds(lines: readonly Line[]): Generator<number> {
  for (let step = 0; step < lines.length; step++) {
    const index = step % 2 === 0 ? lines.length - 1 - step / 2 : (step - 1) / 2;
    if (!isProgress(lines[index] as Line)) yield index;
  }
}

/** A gap that is shorter than its mark is shown instead. */
function closeSmallGaps(lines: readonly Line[], chosen: Map<number, string>): void {
  let from = 0;
  for (const to of [...[...chosen.keys()].sort((a, b) => a - b), lines.length]) {
    let size = 0;
    for (let index = from; index < to && size <= GAP_COST; index++) size += printedLength(lines[index] as Line) + 1;
    if (size <= GAP_COST)
      for (let index = from; index < to; index++) chosen.set(index, (lines[index] as Line).text.toWellFormed());
    from = to + 1;
  }
}
