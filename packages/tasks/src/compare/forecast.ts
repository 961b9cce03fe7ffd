// What a comparison would take, and what it could show, before any of it is paid for.
import { chargedIn, hasRun, isSettled } from "../batch/places.ts";
import { chargedByJudges } from "../judge/model/ask.ts";
import { costOf, type Prices } from "../proxy/prices.ts";
import { readRun } from "../run/run-record.ts";
import type { TaskRecord } from "../task/record.ts";
import { type Chance, chanceOf, GOOD_CHANCE, LARGEST } from "./chance.ts";
import { SIDES } from "./pairs.ts";
import { type Comparison, checkTasks, placesIn, planOf } from "./plan.ts";
import { MIN_REPEATS } from "./promotion.ts";
import { MIN_TASKS, mean } from "./statistics.ts";

const LIKELY_SOLVE_RATE = 0.9;
const SOLVE_RATES = [1, LIKELY_SOLVE_RATE, 0.7];

/** A guess at a run of plain pi, in tokens. For the long tasks it is a little above what the script takes. */
const USUAL = { requests: 8, requestsPerPrompt: 4, start: 3000, growth: 15_000, growthPerPrompt: 5000, reply: 300 };

/** With a cache that always hits, if the prices list one. */
function guessedCost({ prompts }: TaskRecord, prices: Prices): number {
  const count = prompts?.length ?? 1;
  const requests = USUAL.requests + count * USUAL.requestsPerPrompt;
  const step = (USUAL.growth + count * USUAL.growthPerPrompt) / requests;
  let usd = 0;
  for (let request = 0; request < requests; request++) {
    const old = USUAL.start + request * step;
    const prompt =
      prices.cacheRead > 0
        ? { input: 0, cacheRead: old, cacheWrite: step }
        : { input: old + step, cacheRead: 0, cacheWrite: 0 };
    usd += costOf({ ...prompt, output: USUAL.reply }, prices);
  }
  return usd;
}

/** The tasks that the verdict rests on. */
const decidingIn = ({ dataset, purpose }: Comparison): TaskRecord[] =>
  dataset.records.filter(({ split }) => purpose === "harness" || split === "held-out");

const chanceAt = (comparison: Comparison, solveRate: number): Chance =>
  chanceOf({ tasks: decidingIn(comparison).length, repeats: comparison.repeats }, solveRate, comparison);

export const sizesIn = ({ enough }: Chance): string =>
  enough.map(({ tasks, repeats }) => `${tasks} tasks at --repeats ${repeats}`).join(", or ") ||
  `over ${LARGEST.tasks} tasks`;

function sizeWarning(comparison: Comparison): string | undefined {
  const { purpose, repeats } = comparison;
  const tasks = decidingIn(comparison).length;
  if (purpose === "promotion" && tasks === 0) {
    return 'No task is held out, so no arm can be promoted. If neither was trained on them, set their "split" to "held-out".';
  }
  if (purpose === "promotion" && (tasks < MIN_TASKS || repeats < MIN_REPEATS)) {
    return `No arm can be promoted: that takes ${MIN_TASKS} held-out tasks with ${MIN_REPEATS} repeats, and there are ${tasks} with ${repeats}.`;
  }
  if (tasks < MIN_TASKS) return `A verdict takes ${MIN_TASKS} tasks, and there are ${tasks}.`;
  const likely = chanceAt(comparison, LIKELY_SOLVE_RATE);
  if (likely.chance >= GOOD_CHANCE) return undefined;
  const chance = `At a solve rate of ${100 * LIKELY_SOLVE_RATE}%, the chance of a verdict is only ${Math.round(100 * likely.chance)}%.`;
  return `${chance} Four times in five takes ${sizesIn(likely)}${purpose === "harness" ? ", or a wider --margin" : ""}.`;
}

/** Why the comparison may not be worth its cost. */
export function warningsFor(comparison: Comparison): string[] {
  const { purpose, judge } = comparison;
  const lacksJudge =
    purpose === "promotion" && !judge && decidingIn(comparison).some(({ family }) => family !== "pass-check");
  return [
    sizeWarning(comparison),
    lacksJudge && "No arm can be promoted without --judge: nothing else can tell a true page from a false one.",
  ].filter((warning) => typeof warning === "string");
}

/** What each run that is not settled may still cost, for its agent and for its judge. */
function costsLeft(comparison: Comparison) {
  const { arms, judge } = comparison;
  const places = placesIn(comparison);
  const done = places.filter(({ at }) => hasRun(at));
  const paid = Object.groupBy(done, ({ side }) => side);
  const measured = SIDES.every((side) => paid[side]);
  const means = new Map(
    SIDES.map((side) => [side, mean((paid[side] ?? []).map(({ at }) => readRun(at).usage.chargedUsd))]),
  );
  const meanJudgeUsd = mean(done.map(({ at }) => chargedByJudges(at)).filter((usd) => usd > 0));
  const costs = places.flatMap(({ record, side, at }) => {
    const isRun = hasRun(at);
    const needsJudge = judge !== undefined && record.family !== "pass-check" && !isSettled(at, true);
    if (isRun && !needsJudge) return [];
    const agentUsd = isRun ? 0 : (measured && means.get(side)) || guessedCost(record, arms[side].record.prices);
    // A judge reads much the same source as the page's writer did.
    const judgeUsd = needsJudge ? meanJudgeUsd || guessedCost(record, judge.record.prices) : 0;
    return [{ judgeUsd, usd: agentUsd + judgeUsd }];
  });
  return { runs: places.length, runsLeft: places.length - done.length, measured, costs };
}

/** Makes every check that `compare` makes before it pays, but needs no key and writes nothing. */
export async function forecast(comparison: Comparison) {
  const { dataset, purpose, marginPoints, repeats, limits, totalUsd, out } = comparison;
  const { base, candidate, judge } = planOf(comparison);
  await checkTasks(comparison);
  const { runs, runsLeft, measured, costs } = costsLeft(comparison);
  const sum = (amounts: number[]) => amounts.reduce((total, usd) => total + Math.min(usd, limits.costUsd), 0);
  const likelyUsd = sum(costs.map(({ usd }) => usd));
  const budgetUsd = Math.max(0, totalUsd - chargedIn(out));
  return {
    version: 1,
    purpose,
    arms: { base, candidate },
    judge,
    tasks: dataset.records.length,
    repeats,
    runs,
    runsLeft,
    cost: {
      likelyUsd,
      /** The judge's part of `likelyUsd`. */
      judgeUsd: sum(costs.map(({ judgeUsd }) => judgeUsd)),
      measured,
      mostUsd: Math.min(budgetUsd, costs.length * limits.costUsd),
    },
    marginPoints,
    chances: SOLVE_RATES.map((solveRate) => chanceAt(comparison, solveRate)),
    warnings: [
      ...warningsFor(comparison),
      ...(costs.length > 0 && likelyUsd + limits.costUsd > budgetUsd
        ? ["--max-cost-usd may run out before the last run."]
        : []),
      // A request's worst case is held against the cap, so a run needs well above what it is billed.
      ...(costs.some(({ usd }) => 2 * usd > limits.costUsd)
        ? ["Runs may be stopped by their cap. Raise --run-cost-usd."]
        : []),
    ],
  };
}
export type Forecast = Awaited<ReturnType<typeof forecast>>;
