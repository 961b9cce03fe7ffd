// Whether the candidate meets the goal about as often as the base, and for less.
import { atLeast, dollars, type Figure, percentChange, pointsBetween, signed } from "./figure.ts";
import {
  byTask,
  cost,
  costPerSolved,
  differences,
  hasUsage,
  isCapped,
  type Measure,
  type Pair,
  solved,
  taskMeans,
  total,
} from "./pairs.ts";
import { inPoints, MIN_TASKS, pairedRateDifference, pairedRatio } from "./statistics.ts";

/** In points of the solve rate. The sixteen long tasks cannot show one below 17, even if every run is solved. */
export const DEFAULT_MARGIN = 20;

/** Below this solve rate the margin shrinks in proportion, or 20 points would pass the loss of most of a base's 35. */
const FULL_MARGIN_FROM = 0.9;

/** The loss, in points, that the margin allows against a base with this solve rate. */
export const acceptedLoss = (marginPoints: number, baseRate: number): number =>
  marginPoints * Math.min(1, baseRate / FULL_MARGIN_FROM);

export interface Answer {
  verdict: "no worse and cheaper" | "no worse" | "worse" | "not enough evidence";
  marginPoints: number;
  /** The margin at the base's solve rate. */
  acceptedPoints?: number;
  /** The 95% bounds of the change in points, whether the runs that a cap stopped all count as failed or all as solved. */
  bounds?: [number, number];
  reasons: string[];
  figures: Figure[];
}

/** A dearer arm reaches a cap sooner, and a run that was stopped might have gone on to solve its task. */
const solvedOrStopped: Measure = (outcome) => (outcome.capped ? 1 : solved(outcome));

function boundsOf(pairs: Pair[]): [number, number] {
  const both = [solved, solvedOrStopped].flatMap((measure) =>
    inPoints(pairedRateDifference(differences(pairs, measure))),
  );
  return [Math.min(...both), Math.max(...both)];
}

function baseRateOf(pairs: Pair[]): number {
  const finished = pairs.filter(({ base }) => !base.capped);
  return total(finished, "base", solved) / Math.max(1, finished.length);
}

function savingIn(pairs: Pair[]): { figures: Figure[]; reason: string } {
  const ratio = pairedRatio(taskMeans(pairs.filter(hasUsage), cost));
  const perTask: Figure = {
    name: "Change in a task's cost (95%)",
    value: ratio?.interval?.map(percentChange).join(" to ") ?? "unknown",
    needed: "all below 0%",
    met: (ratio?.interval?.[1] ?? 1) < 1,
  };
  if (!ratio?.interval) return { figures: [perTask], reason: "too few runs have a known cost to compare it" };
  if (!perTask.met) return { figures: [perTask], reason: "it is not shown to be cheaper" };

  const base = costPerSolved(pairs, "base");
  const candidate = costPerSolved(pairs, "candidate");
  const perSolved: Figure = {
    name: "Cost for each solved task",
    value: candidate === undefined ? "none solved" : dollars(candidate),
    needed: base === undefined ? "any" : `below ${dollars(base)}`,
    met: (candidate ?? Infinity) < (base ?? Infinity),
  };
  const reason = perSolved.met
    ? `a task costs ${Math.round(100 * (1 - ratio.value))}% less`
    : "a run costs less, but a solved task does not";
  return { figures: [perTask, perSolved], reason };
}

export function answerOf(pairs: Pair[], planned: number, marginPoints: number): Answer {
  const lacking = (figure: Figure, reason: string): Answer => ({
    verdict: "not enough evidence",
    marginPoints,
    reasons: [reason],
    figures: [figure],
  });
  const done = atLeast("Pairs of runs", pairs.length, planned);
  if (!done.met) return lacking(done, `only ${pairs.length} of ${planned} pairs of runs are done`);
  const tasks = atLeast("Tasks", byTask(pairs).length, MIN_TASKS);
  if (!tasks.met) return lacking(tasks, `it takes ${MIN_TASKS} tasks, and there are ${tasks.value}`);

  const bounds = boundsOf(pairs);
  const [low, high] = bounds;
  const baseRate = baseRateOf(pairs);
  const acceptedPoints = acceptedLoss(marginPoints, baseRate);
  const change: Figure = {
    name: "Change in how often the goal is met (95%)",
    value: pointsBetween(bounds),
    needed: `${signed(-acceptedPoints, 1)} or more`,
    met: low >= -acceptedPoints,
  };
  const capped = pairs.filter(isCapped).length;
  const remarks = [
    acceptedPoints < marginPoints &&
      `the base solves ${Math.round(100 * baseRate)}%, so the margin of ${marginPoints} shrinks to ${acceptedPoints.toFixed(1)}`,
    capped > 0 &&
      `a cap stopped a run in ${capped} of ${pairs.length} pairs; the bounds hold whether those runs count as failed or as solved`,
  ].filter((remark) => remark !== false);
  const because = (verdict: Answer["verdict"], reasons: string[], more: Figure[] = []): Answer => ({
    verdict,
    marginPoints,
    acceptedPoints,
    bounds,
    reasons: [...reasons, ...remarks],
    figures: [change, ...more],
  });

  if (high < -acceptedPoints) {
    return because("worse", [`the candidate loses ${(-high).toFixed(1)} points or more, which is beyond the margin`]);
  }
  if (!change.met) {
    const reason = `the candidate may lose up to ${(-low).toFixed(1)} points, which is beyond the margin`;
    return because("not enough evidence", [`${reason}; more tasks would narrow that`]);
  }
  const within =
    low < 0
      ? `the candidate loses at most ${(-low).toFixed(1)} points, which is within the margin`
      : "the candidate meets the goal at least as often";
  const { figures, reason } = savingIn(pairs);
  return because(figures.every(({ met }) => met) ? "no worse and cheaper" : "no worse", [within, reason], figures);
}
