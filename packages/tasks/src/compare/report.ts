import { promptTokens } from "../proxy/prices.ts";
import { answerOf, DEFAULT_MARGIN } from "./answer.ts";
import {
  broke,
  byTask,
  cost,
  costPerSolved,
  differences,
  effect,
  FAULTS,
  hasUsage,
  isCapped,
  type Measure,
  type Pair,
  type Side,
  solved,
  taskMeans,
  total,
  unjudged,
} from "./pairs.ts";
import { type Promotion, promotionOf } from "./promotion.ts";
import type { Purpose } from "./purpose.ts";
import { mean, median, pairedDifference, pairedRateDifference, pairedRatio } from "./statistics.ts";

const input: Measure = ({ usage }) => promptTokens(usage.tokens);
const output: Measure = ({ usage }) => usage.tokens.output;
const capped: Measure = (outcome) => Number(outcome.capped);

function armSummary(pairs: Pair[], side: Side) {
  const counted = pairs.filter(hasUsage);
  const middle = (measure: Measure) =>
    counted.length > 0 ? median(counted.map((pair) => measure(pair[side]))) : undefined;
  const count = (name: "folds" | "recalls" | "summaries") =>
    total(pairs, side, ({ evaluation }) => evaluation[name] ?? 0);
  return {
    solved: total(pairs, side, solved),
    goalMet: total(pairs, side, ({ evaluation }) => Number(evaluation.goalMet)),
    capped: total(pairs, side, capped),
    unjudged: total(pairs, side, unjudged),
    rejected: total(pairs, side, ({ evaluation }) => Number(evaluation.verdict === "rejected")),
    meanEffect: mean(pairs.map((pair) => effect(pair[side]))),
    medianInputTokens: middle(input),
    medianOutputTokens: middle(output),
    medianCostUsd: middle(cost),
    totalCostUsd: total(pairs, side, cost),
    costPerSolvedUsd: costPerSolved(pairs, side),
    folds: count("folds"),
    recalls: count("recalls"),
    summaries: count("summaries"),
    faults: Object.fromEntries(Object.entries(FAULTS).map(([name, rules]) => [name, total(pairs, side, broke(rules))])),
  };
}

/** The headline. A dearer arm reaches a cap sooner, which says nothing of whether it keeps the thread. */
function goalIn(all: Pair[]) {
  const pairs = all.filter((pair) => !isCapped(pair));
  return {
    pairs: pairs.length,
    base: total(pairs, "base", solved),
    candidate: total(pairs, "candidate", solved),
    difference: pairs.length > 0 ? pairedRateDifference(differences(pairs, solved)) : undefined,
  };
}

function summaryOf(pairs: Pair[]) {
  if (pairs.length === 0) return undefined;
  const counted = pairs.filter(hasUsage);
  return {
    tasks: byTask(pairs).length,
    pairs: pairs.length,
    /** Left out of tokens and cost, since a provider reported no usage for a request. */
    pairsWithoutUsage: pairs.length - counted.length,
    goal: goalIn(pairs),
    base: armSummary(pairs, "base"),
    candidate: armSummary(pairs, "candidate"),
    solveRateDifference: pairedRateDifference(differences(pairs, solved)),
    effectDifference: pairedDifference(differences(pairs, effect)),
    inputTokenRatio: pairedRatio(taskMeans(counted, input)),
    outputTokenRatio: pairedRatio(taskMeans(counted, output)),
    costRatio: pairedRatio(taskMeans(counted, cost)),
  };
}
export type Summary = NonNullable<ReturnType<typeof summaryOf>>;

export function reportOf(pairs: Pair[], planned: number, marginPoints = DEFAULT_MARGIN) {
  return {
    answer: answerOf(pairs, planned, marginPoints),
    ...promotionOf(pairs, planned),
    complete: pairs.length === planned,
    all: summaryOf(pairs),
    heldOut: summaryOf(pairs.filter(({ split }) => split === "held-out")),
    tasks: byTask(pairs).map((runs) => {
      const side = (name: Side) => ({
        solved: total(runs, name, solved),
        capped: total(runs, name, capped),
        meanCostUsd: total(runs, name, cost) / runs.length,
      });
      return {
        id: runs[0]?.task,
        split: runs[0]?.split,
        repeats: runs.length,
        base: side("base"),
        candidate: side("candidate"),
      };
    }),
  };
}

/** What the table and the page need, from our own runs or from Harbor's, which have no verdict on promotion. */
export interface Shown extends Omit<ReturnType<typeof reportOf>, keyof Promotion>, Partial<Promotion> {
  purpose: Purpose;
  arms: Record<
    Side,
    { model: string; extension?: { name: string }; profile?: string; thinking?: string; settings?: object }
  >;
  judge?: { model: string };
  chargedUsd?: number;
  stopped?: string;
  notes?: string[];
}
