import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Split } from "@se/harness";
import { bySource } from "@se/harness/internal";
import { Option } from "commander";
import { age, command } from "../arguments.ts";
import { type Amount, compact, dollars } from "../format.ts";
import { isNothing, roundedAmount, savingsIn, savingsTable, signed, sumOfAmounts } from "../savings.ts";
import { keysOf, openState } from "../state.ts";
import { type Amounts, type Run, readRuns, sumOf } from "../telemetry.ts";
import { label, print, printJson, styled, table, warn } from "../terminal.ts";

/** In the user's own time zone. */
function day(time: Date): string {
  return new Date(Date.UTC(time.getFullYear(), time.getMonth(), time.getDate())).toISOString().slice(0, 10);
}
const monday = (time: Date): Date =>
  new Date(time.getFullYear(), time.getMonth(), time.getDate() - ((time.getDay() + 6) % 7));

const GROUPS = {
  day: ({ time }) => day(time),
  week: ({ time }) => day(monday(time)),
  month: ({ time }) => day(time).slice(0, 7),
  project: ({ project }) => project,
  model: ({ model }) => model,
  profile: ({ profile }) => profile,
  label: ({ label }) => label,
} satisfies Record<string, (run: Run) => string>;

interface Flags {
  by: keyof typeof GROUPS;
  since?: number;
  project?: string;
  json?: boolean;
}

const parser = command(
  "stats",
  "Shows what the harness has saved, from the line of telemetry that it writes on this machine for each run.",
  ["se stats --by week --since 3mo", "se stats --project . --by model --json"],
)
  .argument("[files...]", "telemetry files (default: those of all projects)")
  .addOption(new Option("--by <group>", "a row for each").choices(Object.keys(GROUPS)).default("day"))
  .option("--since <age>", "only the runs of the last 7d, 6mo or the like", age)
  .option("--project <folder>", "only this project")
  .option("--json", "print the figures as JSON");

type Row = Amounts & {
  runs: number;
  split: Split;
  /** The saving of runs that have no split. With `split` it adds up to the whole. */
  unsplit: Amount;
};

function rowOf(runs: Run[]): Row {
  const sum = sumOf(runs);
  const added = (parts: Amount[]): Amount => roundedAmount(sumOfAmounts(parts));
  return {
    runs: runs.length,
    ...sum,
    costSaved: Number(sum.costSaved.toFixed(6)),
    split: bySource((source) => added(runs.flatMap(({ split }) => split?.[source] ?? []))),
    unsplit: added(runs.flatMap((run) => (run.split ? [] : { tokens: run.tokensSaved, cost: run.costSaved }))),
  };
}

function sourcesTable({ split, unsplit }: Row): string {
  const rest = isNothing(unsplit) ? [] : [{ name: "runs recorded without this detail", ...unsplit }];
  return savingsTable([...savingsIn(split), ...rest], "dollars");
}

function cells(name: string, row: Row): string[] {
  const sent = row.input + row.cacheRead + row.cacheWrite;
  return [
    name,
    ...[row.runs, row.requests].map(String),
    compact(sent),
    signed(row.tokensSaved, compact(row.tokensSaved)),
    signed(row.tokensSaved, `${Math.round((100 * row.tokensSaved) / (sent + row.tokensSaved || 1))}%`),
    signed(row.costSaved, dollars(row.costSaved)),
    ...[row.receipts + row.excerpts + row.pointers, row.folds, row.recalls, row.faults].map(String),
  ];
}

function filesOf(files: string[], only?: string): [path: string, project: string][] {
  if (files.length > 0) return files.map((path) => [path, path]);
  const state = openState();
  const place = only === undefined ? undefined : state.projectAt(only);
  return (place ? keysOf(place) : state.projects())
    .map((key): [string, string] => [join(state.folder, key, "telemetry.jsonl"), place?.key ?? key])
    .filter(([path]) => existsSync(path));
}

export async function run(args: string[]): Promise<number> {
  const { by, since = Number.POSITIVE_INFINITY, project, json } = parser.parse(args, { from: "user" }).opts<Flags>();
  if (project !== undefined && parser.args.length > 0) parser.error("error: give files or --project, not both");
  let exitCode = 0;
  const found: Run[][] = [];
  for (const [path, name] of filesOf(parser.args, project)) {
    try {
      found.push(await readRuns(path, name));
    } catch (error) {
      warn(`${path} is skipped: ${(error as Error).message}.`);
      exitCode = 1;
    }
  }
  const runs = found.flat().filter(({ time }) => Date.now() - time.getTime() <= since);
  const rows = [...Map.groupBy(runs, GROUPS[by])]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, own]) => ({ name: label(name, 200), ...rowOf(own) }));

  if (json) printJson({ version: 1, by, total: rowOf(runs), rows });
  else if (runs.length === 0) warn("There are no runs to show. The harness records one for each prompt.");
  else {
    const heading = ["Runs", "Requests", "Tokens sent", "Saved", "", "Cost saved", "Shortened", "Folds", "Recalls"];
    print(
      table([
        [by.replace(/^./, (first) => first.toUpperCase()), ...heading, "Faults"],
        ...rows.map((row) => cells(label(row.name, 44) || "unknown", row)),
        cells(styled("bold", "Total"), rowOf(runs)),
      ]),
      "",
      sourcesTable(rowOf(runs)),
      "",
      styled(
        "dim",
        "Savings are estimates, net of rewrites, recalls and the harness's tools. A loss has a minus sign.",
      ),
    );
  }
  return exitCode;
}
