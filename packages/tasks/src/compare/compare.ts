import { mkdirSync } from "node:fs";
import { lock } from "../batch/lock.ts";
import { chargedFor, chargedIn, hasRun, isSettled, isVoid, vacate } from "../batch/places.ts";
import { type Job, runJobs } from "../batch/schedule.ts";
import { settle } from "../batch/settle.ts";
import { writeJson } from "../files.ts";
import type { Layout } from "../layout.ts";
import { loadRun } from "../load-run.ts";
import { keyOf } from "../run/arm.ts";
import { runTask } from "../run/run.ts";
import { prepareTask } from "../task/prepare.ts";
import type { SplitRecord } from "../task/record.ts";
import { warningsFor } from "./forecast.ts";
import { saveReport } from "./output/save.ts";
import { type Outcome, type Pair, SIDES, type Side } from "./pairs.ts";
import { type Comparison, checkTasks, folderOf, placesIn, planFile, planOf } from "./plan.ts";
import { reportOf } from "./report.ts";

/** Makes and judges one run, as far as that is not done. An `outage` stops the comparison. */
async function play(
  comparison: Comparison,
  record: SplitRecord,
  side: Side,
  at: Layout,
): Promise<{ outage?: string; remark?: string }> {
  const { dataset, arms, judge, limits, mounts, out, signal } = comparison;
  if (!hasRun(at)) {
    vacate(out, at);
    prepareTask(at, record, dataset.locate(record), mounts);
    const { kind, detail } = (await runTask(at, arms[side], limits, signal)).ending;
    if (isVoid(kind)) return { outage: [kind, detail].filter(Boolean).join(": ") };
  }
  const failure = await settle(out, at, judge, signal);
  return failure && isVoid(failure.ending) ? { outage: failure.message } : { remark: failure?.message };
}

/** Makes the runs that are missing. Says why, if it stops before the end. */
function fillIn(comparison: Comparison): Promise<string | undefined> {
  const { judge, limits, totalUsd, out, signal, onProgress } = comparison;
  const places = placesIn(comparison);
  const missing = places.filter(({ at }) => !isSettled(at, judge !== undefined));
  const started = Date.now();
  let charged = chargedIn(out);
  let done = 0;

  function report(what: string): void {
    done++;
    const minutes = Math.round(((Date.now() - started) / 60_000 / done) * (missing.length - done));
    const left = minutes > 0 ? `, about ${minutes} min left` : "";
    onProgress(
      `[${places.length - missing.length + done}/${places.length}] ${what} ($${charged.toFixed(2)} so far${left})`,
    );
  }

  const jobs = missing.map(({ record, side, at }): Job => {
    const isRun = hasRun(at);
    const before = isRun ? chargedFor(at) : 0;
    const mayCost = !isRun || (judge !== undefined && record.family !== "pass-check");
    return {
      mostUsd: mayCost ? Math.max(0, limits.costUsd - before) : 0,
      async run() {
        const { outage, remark } = await play(comparison, record, side, at);
        charged += chargedFor(at) - before;
        if (outage) return outage;
        const { evaluation, run } = loadRun(at.root);
        const ending = run.ending.kind !== "completed" && run.ending.kind;
        report(`${record.id}, ${side}: ${[evaluation.verdict, ending, remark].filter(Boolean).join(", ")}`);
        return undefined;
      },
    };
  });
  return runJobs(jobs, comparison.jobs, { totalUsd, charged: () => charged }, signal);
}

function outcomeOf(at: Layout): Outcome | undefined {
  if (!isSettled(at, false)) return undefined;
  const { evaluation, run, unjudged } = loadRun(at.root);
  return {
    evaluation,
    usage: run.usage,
    capped: ["cost-cap", "time-limit"].includes(run.ending.kind),
    claims: unjudged ? "unchecked" : evaluation.scores.claims && "checked",
  };
}

function pairsIn({ dataset, repeats, out }: Comparison): Pair[] {
  return dataset.records.flatMap((record) =>
    Array.from({ length: repeats }, (_, index) => index + 1).flatMap((repeat) => {
      const [base, candidate] = SIDES.map((side) => outcomeOf(folderOf(out, record, side, repeat)));
      return base && candidate ? [{ task: record.id, split: record.split, base, candidate }] : [];
    }),
  );
}

export async function compare(comparison: Comparison) {
  const { dataset, arms, judge, purpose, repeats, marginPoints, out, signal, onProgress } = comparison;
  for (const side of SIDES) keyOf(arms[side]);
  if (judge) keyOf(judge);
  mkdirSync(out, { recursive: true, mode: 0o700 });
  const unlock = lock(out);
  try {
    const plan = planOf(comparison);
    // First, so that the user has the time of the checks in which to stop.
    for (const warning of warningsFor(comparison)) onProgress(warning);
    await checkTasks(comparison);
    writeJson(planFile(out), plan);
    const stopped = await fillIn(comparison).catch((error) => {
      if (signal?.aborted) return "interrupted";
      throw error;
    });
    const { pi, base, candidate, limits } = plan;
    const report = {
      version: 1,
      purpose,
      ...reportOf(pairsIn(comparison), repeats * dataset.records.length, marginPoints),
      stopped,
      chargedUsd: chargedIn(out),
      pi,
      arms: { base, candidate },
      judge: plan.judge,
      limits,
      repeats,
    };
    saveReport(out, report);
    return report;
  } finally {
    unlock();
  }
}
