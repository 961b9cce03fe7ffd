import { mkdirSync } from "node:fs";
import { lock } from "../batch/lock.ts";
import { chargedFor, chargedIn, hasRun, isSettled, isVoid, vacate } from "../batch/places.ts";
import { type Job, runJobs } from "../batch/schedule.ts";
import { settle } from "../batch/settle.ts";
import { resolveJudge } from "../judge/model/ask.ts";
import type { Layout } from "../layout.ts";
import { loadRun } from "../load-run.ts";
import { type Arm, keyOf, type ResolvedArm, readArm, resolveArm } from "../run/arm.ts";
import { demandWork } from "../run/proofs/preflight.ts";
import { runTask } from "../run/run.ts";
import type { Limits } from "../run/run-record.ts";
import { type Dataset, selectRecords, withDataset } from "../task/dataset.ts";
import { prepareTask } from "../task/prepare.ts";
import type { SplitRecord } from "../task/record.ts";
import { runFolder, settleFolder } from "./folder.ts";

interface Teaching {
  /** A JSONL file. */
  dataset: string;
  ids?: string[];
  /** An arm file, and what overrides it. */
  teacher: { file?: string } & Partial<Arm>;
  /** A `provider/id` or an arm file. */
  judge?: string;
  /** Whether pages may be taught with no judge, although they may then be false. */
  allowUnjudged?: boolean;
  repeats: number;
  jobs: number;
  /** For one run together with its judge. */
  limits: Limits;
  totalUsd: number;
  mounts: string[];
  out: string;
  signal: AbortSignal;
  onProgress(line: string): void;
}

interface Attempt {
  task: string;
  folder: string;
  /** A `refused` task cannot be run as it is. An `unjudged` run got no verdict from its judge, and is tried again. */
  status: "accepted" | "failed" | "refused" | "unjudged" | "waiting";
  reason?: string;
}

interface Taught {
  attempts: Attempt[];
  heldOut: number;
  chargedUsd: number;
  /** Why some attempts are still waiting. */
  stopped?: string;
}

interface Sitting extends Omit<Teaching, "dataset" | "teacher" | "judge"> {
  dataset: Dataset;
  teacher: ResolvedArm;
  judge?: ResolvedArm;
}

/** Ends the sitting, and leaves its attempt waiting. */
class Outage extends Error {}

function outcomeOf(at: Layout): Pick<Attempt, "status" | "reason"> {
  const { accepted, reasons } = loadRun(at.root);
  return accepted ? { status: "accepted" } : { status: "failed", reason: reasons.slice(0, 3).join("; ") };
}

async function play(sitting: Sitting, record: SplitRecord, at: Layout): Promise<Pick<Attempt, "status" | "reason">> {
  const { dataset, teacher, judge, limits, mounts, out, signal } = sitting;
  if (!hasRun(at)) {
    vacate(out, at);
    try {
      await demandWork(at, prepareTask(at, record, dataset.locate(record), mounts), limits.seconds, signal);
    } catch (error) {
      // One bad record among thousands must not end the afternoon.
      signal.throwIfAborted();
      vacate(out, at);
      return { status: "refused", reason: (error as Error).message };
    }
    const { kind, detail } = (await runTask(at, teacher, limits, signal)).ending;
    if (isVoid(kind)) throw new Outage([kind, detail].filter(Boolean).join(": "));
  }
  const failure = await settle(out, at, judge && { ...judge, runCapUsd: limits.costUsd }, signal);
  if (failure && isVoid(failure.ending)) throw new Outage(failure.message);
  return failure ? { status: "unjudged", reason: failure.message } : outcomeOf(at);
}

/** Each task gets its first run before any gets a second, so that a cap which runs out has bought variety. */
async function playAll(sitting: Sitting): Promise<Omit<Taught, "heldOut">> {
  const { dataset, judge, repeats, jobs, limits, totalUsd, out, signal, onProgress } = sitting;
  const places = Array.from({ length: repeats }, (_, index) => index + 1).flatMap((repeat) =>
    dataset.records.map((record) => {
      const at = runFolder(out, record.id, repeat);
      const outcome = isSettled(at, judge !== undefined) ? outcomeOf(at) : { status: "waiting" as const };
      const attempt: Attempt = { task: record.id, folder: at.root, ...outcome };
      return { record, at, attempt };
    }),
  );
  const queue = places.filter(({ attempt }) => attempt.status === "waiting");
  let done = places.length - queue.length;
  let charged = chargedIn(out);

  const missing = queue.map(({ record, at, attempt }): Job => {
    const before = hasRun(at) ? chargedFor(at) : 0;
    return {
      mostUsd: Math.max(0, limits.costUsd - before),
      async run() {
        const outcome = await play(sitting, record, at).catch((error) => {
          if (error instanceof Outage) return error;
          throw error;
        });
        charged += chargedFor(at) - before;
        if (outcome instanceof Outage) return outcome.message;
        Object.assign(attempt, outcome);
        const reason = attempt.reason ? `: ${attempt.reason}` : "";
        onProgress(
          `[${++done}/${places.length}] $${charged.toFixed(2)} so far. ${record.id} ${attempt.status}${reason}`,
        );
        return undefined;
      },
    };
  });
  const stopped = await runJobs(missing, jobs, { totalUsd, charged: () => charged }, signal).catch((error) => {
    if (!signal.aborted) throw error;
    return undefined;
  });
  return {
    attempts: places.map(({ attempt }) => attempt),
    chargedUsd: chargedIn(out),
    stopped: signal.aborted ? "interrupted" : stopped,
  };
}

async function teacherOf({ file, ...given }: Teaching["teacher"]): Promise<ResolvedArm> {
  const arm = { ...(file && readArm(file)), ...JSON.parse(JSON.stringify(given)) };
  if ((arm.extension ?? "harness") !== "harness") {
    throw new Error("Runs with an extension other than the harness cannot be exported, so a teacher may have no other");
  }
  const teacher = await resolveArm(arm);
  keyOf(teacher);
  return teacher;
}

/**
 * Runs and judges each training task of a data set under one cap. Called again with the same `out`, it makes the runs
 * that are missing. `finish` gets the result while the folder is still locked.
 */
export async function runTeacher<Result>(teaching: Teaching, finish: (taught: Taught) => Result): Promise<Result> {
  const { ids, out } = teaching;
  const teacher = await teacherOf(teaching.teacher);
  const judge = teaching.judge ? await resolveJudge(teaching.judge) : undefined;
  if (judge) keyOf(judge);
  return withDataset(teaching.dataset, async (dataset) => {
    const chosen = selectRecords(dataset, ids);
    const records = chosen.filter(({ split }) => split === "train");
    if (records.length === 0)
      throw new Error(`These tasks of ${teaching.dataset} are all held out, so none may be trained on`);
    if (!judge && !teaching.allowUnjudged && records.some(({ family }) => family !== "pass-check")) {
      throw new Error("Only a judge model can tell a true page from a false one. Give --judge, or --allow-unjudged.");
    }
    mkdirSync(out, { recursive: true, mode: 0o700 });
    const unlock = lock(out, "teaching");
    try {
      settleFolder(out, teacher, judge, records);
      const played = await playAll({ ...teaching, teacher, judge, dataset: { ...dataset, records } });
      return finish({ ...played, heldOut: chosen.length - records.length });
    } finally {
      unlock();
    }
  });
}
