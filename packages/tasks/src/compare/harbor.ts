// Pairs the trials of two jobs that Harbor has run.
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Static, type TSchema, Type } from "typebox";
import { readJson } from "../files.ts";
import { collectSession, countsOf, parseSession } from "../run/session.ts";
import { Amount, Text } from "../schema.ts";
import { type Outcome, type Pair, SIDES, type Side } from "./pairs.ts";
import { reportOf, type Shown } from "./report.ts";

const Maybe = <Schema extends TSchema>(schema: Schema) => Type.Optional(Type.Union([schema, Type.Null()]));

const Spending = Type.Object({
  n_input_tokens: Maybe(Amount),
  n_output_tokens: Maybe(Amount),
  cost_usd: Maybe(Amount),
});
const Failure = Type.Object({ exception_type: Text });

/** As much of a trial's result.json as is read here. */
const TrialSchema = Type.Object({
  task_name: Text,
  task_checksum: Text,
  started_at: Maybe(Text),
  agent_info: Type.Object({ name: Text, model_info: Maybe(Type.Object({ name: Text, provider: Maybe(Text) })) }),
  agent_result: Maybe(Spending),
  verifier_result: Maybe(Type.Object({ rewards: Maybe(Type.Record(Type.String(), Type.Number())) })),
  exception_info: Maybe(Failure),
  reward_valid: Type.Optional(Type.Boolean()),
  step_results: Maybe(Type.Array(Type.Object({ agent_result: Maybe(Spending), exception_info: Maybe(Failure) }))),
});
type Trial = Static<typeof TrialSchema> & { folder: string };

const JobSchema = Type.Object({ n_total_trials: Amount });

function trialsIn(job: string): Trial[] {
  const files = existsSync(job) ? globSync("*/result.json", { cwd: job }).map((file) => join(job, file)) : [];
  if (files.length === 0 || globSync("*/*/result.json", { cwd: job }).length > 0) {
    throw new Error(`${job} is not the folder of one Harbor job, which has a result.json in the folder of each trial`);
  }
  return files
    .sort()
    .map((file) => ({ ...readJson(file, TrialSchema), folder: dirname(file) }))
    .sort((a, b) => (a.started_at ?? "").localeCompare(b.started_at ?? ""));
}

function armOf(job: string, trials: Trial[]): Shown["arms"][Side] {
  const arms = trials.map(({ agent_info: { name, model_info: model } }) => ({
    model: [model?.provider, model?.name].filter(Boolean).join("/") || "unknown model",
    extension: { name },
  }));
  const [arm] = arms;
  if (arm && new Set(arms.map((each) => JSON.stringify(each))).size === 1) return arm;
  throw new Error(`${job} has trials of more than one agent or model. Run each arm as a job of its own.`);
}

/** Nothing for a trial that says nothing of its agent, as when its container or its provider failed. */
function outcomeOf(trial: Trial): Outcome | undefined {
  const rewards = trial.verifier_result?.rewards ?? {};
  const values = Object.values(rewards);
  if (values.length === 0 || trial.reward_valid === false) return undefined;
  const reward = rewards.reward ?? (values.length === 1 ? values[0] : undefined);
  if (reward === undefined || reward < 0 || reward > 1)
    throw new Error(`${trial.folder} has no single reward between 0 and 1`);

  const steps = trial.step_results ?? [];
  const spent = trial.agent_result ? [trial.agent_result] : steps.map((step) => step.agent_result);
  const sum = (key: keyof Static<typeof Spending>) => spent.reduce((total, part) => total + (part?.[key] ?? 0), 0);
  const sessions = globSync(["agent/pi/sessions/*.jsonl", "steps/*/agent/pi/sessions/*.jsonl"], { cwd: trial.folder });
  const session = parseSession(sessions.map((file) => collectSession(join(trial.folder, file))).join("\n"));
  const goalMet = reward === 1;
  return {
    evaluation: {
      verdict: goalMet ? "solved" : "unsolved",
      goalMet,
      effect: reward,
      rejections: [],
      ...countsOf(session),
    },
    usage: {
      // Harbor's input has the cached tokens in it.
      tokens: { input: sum("n_input_tokens"), output: sum("n_output_tokens"), cacheRead: 0, cacheWrite: 0 },
      costUsd: sum("cost_usd"),
      unreported: Number(sum("n_input_tokens") === 0),
    },
    capped: [trial, ...steps].some(({ exception_info }) => exception_info?.exception_type === "AgentTimeoutError"),
  };
}

function pairsOf(task: string, base: Trial[], candidate: Trial[]): Pair[] {
  if (new Set([...base, ...candidate].map((trial) => trial.task_checksum)).size > 1) {
    throw new Error(`The task ${task} is not the same in the two jobs`);
  }
  const others = candidate.flatMap((trial) => outcomeOf(trial) ?? []);
  return base
    .flatMap((trial) => outcomeOf(trial) ?? [])
    .flatMap((outcome, index) => {
      const other = others[index];
      return other ? [{ task, split: "held-out" as const, base: outcome, candidate: other }] : [];
    });
}

/** Trials that Harbor planned and has not finished. */
function pendingIn(job: string, finished: number): number {
  const file = join(job, "result.json");
  return existsSync(file) ? Math.max(0, readJson(file, JobSchema).n_total_trials - finished) : 0;
}

export function compareJobs(jobs: Record<Side, string>, marginPoints: number): Shown & { version: 1 } {
  const trials = { base: trialsIn(jobs.base), candidate: trialsIn(jobs.candidate) };
  const arms = { base: armOf(jobs.base, trials.base), candidate: armOf(jobs.candidate, trials.candidate) };
  const [base, candidate] = SIDES.map((side) => Map.groupBy(trials[side], (trial) => trial.task_name));
  const pairs = [...(base?.keys() ?? [])]
    .sort()
    .flatMap((task) => pairsOf(task, base?.get(task) ?? [], candidate?.get(task) ?? []));
  if (pairs.length === 0) throw new Error("No task has a valid reward in both jobs");

  const pending = Math.max(...SIDES.map((side) => pendingIn(jobs[side], trials[side].length)));
  const notes = SIDES.flatMap((side) => {
    const unpaired = trials[side].length - pairs.length;
    const cause = "they have no valid reward, or no partner that has one";
    return unpaired > 0 ? [`${unpaired} of the ${side}'s ${trials[side].length} trials are left out: ${cause}.`] : [];
  });
  // Promotion rests on rules that only our own sandbox can check.
  const { verdict, reasons, figures, bounds, ...report } = reportOf(pairs, pairs.length + pending, marginPoints);
  return { version: 1, purpose: "harness", ...report, arms, notes };
}
