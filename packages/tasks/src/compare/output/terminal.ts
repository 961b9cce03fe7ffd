import Drawn from "cli-table3";
import { dollars } from "../figure.ts";
import type { Shown } from "../report.ts";
import { headlineOf } from "./headline.ts";
import { armLines, notesOn, summaryTables, type Table, taskTables } from "./tables.ts";

export function draw({ head, rows, notes }: Table): string {
  const drawn = new Drawn({ head, style: { head: [], border: [], compact: true } });
  drawn.push(...rows);
  return [drawn.toString(), ...notes].join("\n");
}

export function renderReport(report: Shown): string {
  const { stopped, chargedUsd } = report;
  const { label, verdict, reasons, table } = headlineOf(report);
  return [
    armLines(report).join("\n"),
    ...[...taskTables(report), ...summaryTables(report)].map(draw),
    ...notesOn(report),
    chargedUsd !== undefined && `Charged against the cap: ${dollars(chargedUsd)}`,
    stopped && `Stopped: ${stopped}\nThe same command resumes.`,
    draw(table),
    [`${label}: ${verdict}`, ...reasons].join("\n  "),
  ]
    .filter(Boolean)
    .join("\n\n");
}
