import { counted } from "@se/text";
import { sizeOf } from "../budget.ts";
import { range, roundRobin } from "../collections.ts";
import type { Body } from "../format.ts";
import type { Document } from "../lines/document.ts";
import { quoteLines } from "../lines/quote-lines.ts";
import { addCell, createColumn } from "./columns.ts";
import { profileRecords, summaryText } from "./records.ts";
import { readTable } from "./table-rows.ts";

/** What the summary of the columns may take from the rows. */
const SUMMARY_SHARE = 0.2;
/** Odd rows may fill the budget up to here; the rest shows what usual rows look like. */
const ODD_SHARE = 0.85;

/** A table: its header, a summary of its columns, its odd rows, and its first and last rows. */
export function table(document: Document): Body | undefined {
  const found = readTable(document.lines);
  if (!found) return undefined;
  const { header, rows, strays } = found;
  const linesOf = (row: number): number[] => range(rows[row]?.start ?? 0, rows[row]?.end ?? 0);
  return {
    format: "table",
    about: `a table of ${counted(rows.length, "row")} and ${counted(header.cells.length, "column")}`,
    render(budget) {
      const columns = header.cells.map((heading, place) => {
        const column = createColumn(heading || `column ${place + 1}`);
        for (let row = 0; row < rows.length; row++) addCell(column, row, rows[row]?.cells[place] ?? "");
        return column;
      });
      const { odd, summary } = profileRecords(columns, rows.length);
      const overview = summaryText(summary, budget * SUMMARY_SHARE);
      const notes = overview ? [`[All rows: ${overview}]`] : [];
      const quotes = quoteLines(document, budget - sizeOf(notes), { minLines: 8 });
      quotes.takeEach([header.start, linesOf(0), document.lines.length - 1]);
      quotes.takeEach(roundRobin([[...odd.keys()].map(linesOf), strays.map((index) => [index])]), ODD_SHARE);
      quotes.takeEnds();
      return [...notes, ...quotes.rows()];
    },
  };
}
