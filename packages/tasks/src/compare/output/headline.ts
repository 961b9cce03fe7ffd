// The one verdict that a report leads with, which depends on its purpose.
import type { Figure } from "../figure.ts";
import type { Shown } from "../report.ts";
import type { Table } from "./tables.ts";

export interface Headline {
  label: string;
  verdict: string;
  reasons: string[];
  /** What decided. */
  table: Table;
  /** The change in the solve rate, and the line that it must stay above, in points. */
  change?: { bounds: [number, number]; line: number; lineName: string; passesAs: string };
}

const tableOf = (figures: Figure[]): Table => ({
  head: ["What decided", "found", "needed", "met"],
  rows: figures.map(({ name, value, needed, met }) => [name, value, needed, met ? "yes" : "no"]),
  notes: [],
});

export function headlineOf({ purpose, answer, verdict, reasons = [], figures = [], bounds }: Shown): Headline {
  if (purpose === "promotion" && verdict) {
    const change = bounds && { bounds, line: 0, lineName: "no gain", passesAs: "better" };
    return { label: "Promotion", verdict, reasons, table: tableOf(figures), change };
  }
  const line = -(answer.acceptedPoints ?? 0);
  return {
    label: "Verdict",
    verdict: answer.verdict,
    reasons: answer.reasons,
    table: tableOf(answer.figures),
    change: answer.bounds && { bounds: answer.bounds, line, lineName: "margin", passesAs: "no worse" },
  };
}
