// The words and figures of a report, which the terminal and the page lay out each in its own way.
import { dollars, percentChange, signed } from "../figure.ts";
import { SIDES, type Side } from "../pairs.ts";
import type { Shown, Summary } from "../report.ts";
import type { Estimate } from "../statistics.ts";

export interface Table {
  head: string[];
  rows: string[][];
  notes: string[];
}

function shown(estimate: Estimate | undefined, format: (value: number) => string, unit = ""): string {
  if (!estimate) return "";
  // Tasks that all differ by the same give an interval of no width, which would read as certainty.
  const [low = 0, high = 0] = estimate.interval ?? [];
  const interval = high - low > 1e-9 ? ` (${format(low)} to ${format(high)})` : "";
  return format(estimate.value) + unit + interval;
}

function summaryTable(title: string, summary: Summary, hasRules: boolean): Table {
  const { pairs, tasks, pairsWithoutUsage, goal } = summary;
  const row = (name: string, cell: (arm: Summary[Side], side: Side) => string | number | undefined, change = "") => [
    name,
    ...SIDES.map((side) => String(cell(summary[side], side) ?? "unknown")),
    change,
  ];
  const rate = (count: number) =>
    goal.pairs > 0 ? `${count}/${goal.pairs} (${Math.round((100 * count) / goal.pairs)}%)` : undefined;
  const tokens = (count?: number) => count?.toLocaleString("en", { maximumFractionDigits: 0 });
  const money = (usd?: number) => (usd === undefined ? usd : dollars(usd));
  const points = (difference: number) => signed(100 * difference, 0);
  const twoDigits = (difference: number) => signed(difference, 2);
  const ruleRows = [
    row("Rejected runs", (arm) => arm.rejected),
    ...Object.keys(summary.base.faults).map((name) => row(`Runs with ${name}`, (arm) => arm.faults[name])),
  ];
  const rows = [
    row("Goal met", (_, side) => rate(goal[side]), shown(goal.difference, points, " points")),
    row("Stopped by a cap", (arm) => arm.capped),
    row("Effect, mean", (arm) => arm.meanEffect.toFixed(2), shown(summary.effectDifference, twoDigits)),
    row("Cost for each solved task", (arm) => (arm.solved > 0 ? money(arm.costPerSolvedUsd) : "none solved")),
    row("Cost, median", (arm) => money(arm.medianCostUsd), shown(summary.costRatio, percentChange)),
    row("Cost, total", (arm) => money(arm.totalCostUsd)),
    row("Input tokens, median", (arm) => tokens(arm.medianInputTokens), shown(summary.inputTokenRatio, percentChange)),
    row(
      "Output tokens, median",
      (arm) => tokens(arm.medianOutputTokens),
      shown(summary.outputTokenRatio, percentChange),
    ),
    row("Folds", (arm) => arm.folds),
    row("Recalls", (arm) => arm.recalls),
    row("Summaries by pi", (arm) => arm.summaries),
    ...(hasRules ? ruleRows : []),
  ];
  const unjudged = summary.base.unjudged + summary.candidate.unjudged;
  const notes = [
    goal.pairs < pairs &&
      `In ${pairs - goal.pairs} of ${pairs} pairs a cap stopped a run. They are left out of "Goal met".`,
    pairsWithoutUsage > 0 &&
      `${pairsWithoutUsage} of ${pairs} pairs lack reported usage, and are left out of the medians and ratios.`,
    unjudged > 0 && `No judge model has checked ${unjudged} of the pages that meet the goal, so they may be false.`,
  ].filter((note) => note !== false);
  return { head: [`${title} (${tasks})`, ...SIDES, "paired change (95%)"], rows, notes };
}

export function summaryTables({ purpose, all, heldOut, verdict }: Shown): Table[] {
  const hasRules = verdict !== undefined;
  return [
    ...(all ? [summaryTable("All tasks", all, hasRules)] : []),
    ...(purpose === "promotion" && heldOut && heldOut.pairs !== all?.pairs
      ? [summaryTable("Held-out tasks", heldOut, hasRules)]
      : []),
  ];
}

export function taskTables({ purpose, tasks }: Shown): Table[] {
  const ofSet = (cell: string) => (purpose === "promotion" ? [cell] : []);
  const rows = tasks.map((task) => [
    String(task.id),
    ...ofSet(String(task.split)),
    ...SIDES.map((side) => {
      const { solved, capped, meanCostUsd } = task[side];
      return `${solved}/${task.repeats}, ${dollars(meanCostUsd)}${capped > 0 ? `, ${capped} capped` : ""}`;
    }),
  ]);
  return rows.length > 0 ? [{ head: ["Solved, mean cost", ...ofSet("set"), ...SIDES], rows, notes: [] }] : [];
}

export const armLines = ({ arms, judge }: Pick<Shown, "arms" | "judge">): string[] => [
  ...SIDES.map((side) => {
    const { model, extension, profile, thinking, settings = {} } = arms[side];
    const set = Object.entries(settings).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    const parts = [model, thinking && `thinking ${thinking}`, extension?.name ?? "no extension", profile, ...set];
    return `${side}: ${parts.filter(Boolean).join(", ")}`;
  }),
  ...(judge ? [`judge: ${judge.model}`] : []),
];

export function notesOn({ purpose, all, arms, notes = [] }: Shown): string[] {
  const isIdle = purpose === "harness" && arms.candidate.extension?.name === "harness" && all?.candidate.folds === 0;
  return [...notes, ...(isIdle ? ["The candidate never folded, so this says nothing of folds."] : [])];
}
