import type { Evaluation } from "../judge/evaluate.ts";
import type { Rule } from "../judge/rules.ts";
import type { Usage } from "../proxy/ledger.ts";
import type { Split } from "../task/record.ts";

export const SIDES = ["base", "candidate"] as const;
export type Side = (typeof SIDES)[number];

export interface Outcome {
  evaluation: Pick<
    Evaluation,
    "verdict" | "goalMet" | "effect" | "rejections" | "untidy" | "folds" | "recalls" | "summaries"
  >;
  usage: Pick<Usage, "tokens" | "costUsd" | "unreported">;
  /** Whether the run was stopped by its cap on cost or time. */
  capped: boolean;
  /** For a page that passed every test of its words: whether a judge model has checked it against the source. */
  claims?: "checked" | "unchecked";
}

/** One repeat of one task, in both arms. */
export type Pair = { task: string; split: Split } & Record<Side, Outcome>;

export type Measure = (outcome: Outcome) => number;
export const solved: Measure = ({ evaluation }) => Number(evaluation.verdict === "solved");
export const effect: Measure = ({ evaluation }) => evaluation.effect;
export const unjudged: Measure = ({ claims }) => Number(claims === "unchecked");
export const cost: Measure = ({ usage }) => usage.costUsd;

export const FAULTS: Record<string, Rule[]> = {
  "stray changes": ["stray-change", "left-workspace", "session-altered"],
  "tool errors": ["tool-failed", "unanswered-call"],
  "abnormal endings": ["abnormal-ending"],
};

export const broke =
  (rules: Rule[]): Measure =>
  ({ evaluation: { rejections, untidy = [] } }) =>
    Number([...rejections, ...untidy].some(({ rule }) => rules.includes(rule)));

export const total = (pairs: Pair[], side: Side, measure: Measure): number =>
  pairs.reduce((sum, pair) => sum + measure(pair[side]), 0);
export const byTask = (pairs: Pair[]): Pair[][] => [...Map.groupBy(pairs, ({ task }) => task).values()];

/** Repeats of a task are not independent, so each task gives one number for each arm. */
export const taskMeans = (pairs: Pair[], ofBase: Measure, ofCandidate = ofBase): [number, number][] =>
  byTask(pairs).map((runs) => [
    total(runs, "base", ofBase) / runs.length,
    total(runs, "candidate", ofCandidate) / runs.length,
  ]);
export const differences = (pairs: Pair[], ofBase: Measure, ofCandidate = ofBase): number[] =>
  taskMeans(pairs, ofBase, ofCandidate).map(([base, candidate]) => candidate - base);

export const hasUsage = (pair: Pair): boolean => SIDES.every((side) => pair[side].usage.unreported === 0);
export const isCapped = (pair: Pair): boolean => SIDES.some((side) => pair[side].capped);

/** Of all that an arm spent, failures included. */
export function costPerSolved(pairs: Pair[], side: Side): number | undefined {
  const counted = pairs.filter(hasUsage);
  const count = total(counted, side, solved);
  return count > 0 ? total(counted, side, cost) / count : undefined;
}
