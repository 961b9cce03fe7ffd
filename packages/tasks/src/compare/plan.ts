// What a comparison is made of, and the checks that come before any payment.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isDraftOf } from "@se/node/drafts";
import { type Static, Type } from "typebox";
import { hasFindings } from "../batch/places.ts";
import { runJobs } from "../batch/schedule.ts";
import { readJson, sha256, withScratch } from "../files.ts";
import { type Layout, layoutOf } from "../layout.ts";
import { ArmRecordSchema, type ResolvedArm } from "../run/arm.ts";
import { demandWork } from "../run/proofs/preflight.ts";
import { type Limits, LimitsSchema } from "../run/run-record.ts";
import { runtime } from "../sandbox/runtime.ts";
import { Exact, Hash, Text, Texts, Version } from "../schema.ts";
import type { Dataset } from "../task/dataset.ts";
import { prepareTask } from "../task/prepare.ts";
import type { SplitRecord } from "../task/record.ts";
import { SIDES, type Side } from "./pairs.ts";
import type { Purpose } from "./purpose.ts";

export interface Comparison {
  dataset: Dataset;
  arms: Record<Side, ResolvedArm>;
  purpose: Purpose;
  /** Checks the claims of both arms' pages. */
  judge?: ResolvedArm;
  repeats: number;
  /** For one run together with its judge. */
  limits: Limits;
  /** For all runs and judges together, those of earlier sittings and those that broke off included. */
  totalUsd: number;
  /** How many runs may go side by side. */
  jobs: number;
  marginPoints: number;
  mounts: string[];
  out: string;
  signal?: AbortSignal;
  onProgress(line: string): void;
}

/** All that must stay the same for runs to be comparable. Repeats and the total may grow. */
export const PlanSchema = Exact({
  version: Version,
  pi: Text,
  base: ArmRecordSchema,
  candidate: ArmRecordSchema,
  judge: Type.Optional(ArmRecordSchema),
  limits: LimitsSchema,
  mounts: Texts,
  tasks: Type.Array(Exact({ id: Text, sha256: Hash })),
});
type Plan = Static<typeof PlanSchema>;

export const folderOf = (out: string, { id }: SplitRecord, side: Side, repeat: number): Layout =>
  layoutOf(join(out, "runs", id, `${side}-${repeat}`));

export const planFile = (out: string): string => join(out, "plan.json");

/** Before any money is spent, every task must be one that can be run. A plan shows that this has been checked. */
export async function checkTasks({
  dataset,
  mounts,
  limits,
  jobs,
  out,
  signal,
  onProgress,
}: Comparison): Promise<void> {
  if (existsSync(planFile(out))) return;
  onProgress(
    `Checking that ${dataset.records.length === 1 ? "the task" : `all ${dataset.records.length} tasks`} can be run`,
  );
  const checks = dataset.records.map((record) => ({
    mostUsd: 0,
    run: () =>
      withScratch(async (scratch) => {
        const at = layoutOf(scratch);
        await demandWork(at, prepareTask(at, record, dataset.locate(record), mounts), limits.seconds, signal);
        return undefined;
      }),
  }));
  await runJobs(checks, jobs, { totalUsd: 0, charged: () => 0 }, signal);
}

/** Throws if `out` holds anything but this same comparison. */
export function planOf({ dataset, arms, judge, limits, mounts, out }: Comparison): Plan {
  const tasks = dataset.records.map((record) => ({ id: record.id, sha256: sha256(JSON.stringify(record)) }));
  const base = arms.base.record;
  const candidate = arms.candidate.record;
  const plan: Plan = JSON.parse(
    JSON.stringify({
      version: 1,
      pi: runtime().versions.pi,
      base,
      candidate,
      judge: judge?.record,
      limits,
      mounts,
      tasks,
    }),
  );
  if (existsSync(planFile(out))) {
    const earlier = readJson(planFile(out), PlanSchema);
    if (!hasFindings(out)) earlier.judge = plan.judge;
    const changed = (Object.keys(PlanSchema.properties) as (keyof Plan)[]).filter(
      (key) => !isDeepStrictEqual(plan[key], earlier[key]),
    );
    if (changed.length > 0)
      throw new Error(`${out} holds another comparison (it differs in: ${changed.join(", ")}). Give a new --out.`);
  } else if (existsSync(out) && readdirSync(out).some((name) => name !== "lock" && !isDraftOf("plan.json", name))) {
    throw new Error(`${out} is not empty, and holds no comparison`);
  }
  return plan;
}

/** Every run, in order. The arms take turns to go first, so that neither always finds the provider's cache warm. */
export const placesIn = ({ dataset, repeats, out }: Comparison) =>
  Array.from({ length: repeats }, (_, index) => index + 1).flatMap((repeat) =>
    dataset.records.flatMap((record, index) =>
      ((repeat + index) % 2 ? SIDES : SIDES.toReversed()).map((side) => ({
        record,
        side,
        at: folderOf(out, record, side, repeat),
      })),
    ),
  );
