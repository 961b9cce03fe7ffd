import { countedUngrouped } from "@se/text";
import type { Block } from "../blocks/block.ts";
import { type Line, type Log, printedLength } from "../lines/line.ts";
import { type GapWording, gapDescriber } from "./gap-notes.ts";

export interface Quote {
  /** Its line in the original, from 1. */
  line: number;
  /** The line as a terminal shows it, less a CI service's timestamp. A long one has `[… N chars …]` where it was cut. */
  text: string;
}

export interface Receipt {
  /** All that the model sees. */
  text: string;
  /** The lines of the log that `text` holds, in order, without the blank ones. */
  quotes: Quote[];
}

export interface Wording extends GapWording {
  label: string;
  handle?: string;
  partial?: boolean;
  recallTool: string;
}

/** A single line is replaced by a mark only if that saves this many characters, since a mark's digits cost many tokens. */
const LONE_LINE_CHARS = 20;

export function render(
  log: Log,
  blocks: readonly Block[],
  chosen: ReadonlyMap<number, string>,
  wording: Wording,
): Receipt {
  const { lines, total } = log;
  const quotes: Quote[] = [];
  const body: string[] = [];
  let place = "";
  function quote({ number, columns }: Line, printed: string): void {
    // Only the first quote from each job and step names them.
    const text = printed && columns !== place ? columns.toWellFormed() + printed : printed;
    if (printed) place = columns;
    body.push(text);
    if (text) quotes.push({ line: number, text });
  }
  const describeGap = gapDescriber(lines, blocks, chosen, wording);
  let from = 0;
  let shown = 0;
  let example: string | undefined;
  for (const index of [...[...chosen.keys()].sort((a, b) => a - b), lines.length]) {
    const number = lines[index]?.number ?? total + 1;
    if (number > shown + 1) {
      const range = number === shown + 2 ? `${shown + 1}` : `${shown + 1}-${number - 1}`;
      const notes = describeGap(from, index, number - shown - 1);
      const mark = `[… ${number === shown + 2 ? "line" : "lines"} ${range}${notes}]`;
      const allRead = index - from === number - shown - 1;
      if (allRead && savesNothing(mark, lines, from, index)) {
        for (const line of lines.slice(from, index)) quote(line, line.text.toWellFormed());
      } else {
        body.push(mark);
        example ??= range;
      }
    }
    const text = chosen.get(index);
    if (text !== undefined) quote(lines[index] as Line, text);
    from = index + 1;
    shown = number;
  }
  return { text: [firstLine(log, wording, example), ...body].join("\n"), quotes };
}

function savesNothing(mark: string, lines: readonly Line[], from: number, to: number): boolean {
  let left = mark.length + (to - from === 1 ? LONE_LINE_CHARS : 0) + 1;
  for (let index = from; index < to && left >= 0; index++) left -= printedLength(lines[index] as Line) + 1;
  return left >= 0;
}

export function firstLine(
  { total, unread, trimmed }: Log,
  { label, handle, partial, recallTool, brief }: Wording,
  example = "1",
): string {
  const source = partial ? "output that was already shortened, not the full log" : "the log";
  const size = `${countedUngrouped(total, "line")}${trimmed ? ", timestamps left out" : ""}`;
  const recall = brief ? ` More: ${recallTool}.` : ` Read a gap with ${recallTool}(handle, lines: "${example}").`;
  return [
    `[Receipt${handle ? ` ${handle}` : ""}: ${label}.`,
    ` Excerpts from ${source} (${size})${brief ? "" : "; gaps are marked"}.`,
    unread ? ` Too large to scan whole: lines ${unread.first}-${unread.last} were not examined.` : "",
    handle ? recall : "",
    "]",
  ].join("");
}
