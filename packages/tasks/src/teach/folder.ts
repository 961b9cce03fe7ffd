// The folder in which a teacher's runs are kept, and from which they resume.

import { existsSync, globSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isDraftOf } from "@se/node/drafts";
import { type Static, Type } from "typebox";
import { hasFindings } from "../batch/places.ts";
import { readJson, writeJson } from "../files.ts";
import { type Layout, layoutOf } from "../layout.ts";
import { ArmRecordSchema, type ResolvedArm } from "../run/arm.ts";
import { Exact, Version } from "../schema.ts";
import { readTask } from "../task/prepare.ts";
import type { SplitRecord } from "../task/record.ts";

const PLAN = "teaching.json";

export const TeachingSchema = Exact({
  version: Version,
  teacher: ArmRecordSchema,
  judge: Type.Optional(ArmRecordSchema),
});
type Plan = Static<typeof TeachingSchema>;

export const runFolder = (out: string, id: string, repeat: number): Layout =>
  layoutOf(join(out, "runs", id, `${repeat}`));

/** Runs are not compared here, so a new price or a new build of the harness does not make another teacher. */
const identityOf = (arm?: Plan["teacher"]) => arm && { ...arm, prices: undefined, extension: arm.extension?.name };

/** Claims a new folder, or checks that a used one is of this teacher, this judge and these tasks. */
export function settleFolder(
  out: string,
  teacher: ResolvedArm,
  judge: ResolvedArm | undefined,
  records: SplitRecord[],
) {
  const plan: Plan = JSON.parse(JSON.stringify({ version: 1, teacher: teacher.record, judge: judge?.record }));
  const file = join(out, PLAN);
  if (!existsSync(file) && readdirSync(out).some((name) => name !== "lock" && !isDraftOf(PLAN, name))) {
    throw new Error(`${out} is not empty, and holds no teacher's runs. Give a new --out.`);
  }
  // Until a run has been made there is nothing to mix up, and a mistyped model can be put right.
  if (existsSync(file) && globSync("runs/*/*/evaluation.json", { cwd: out }).length > 0) {
    const earlier = readJson(file, TeachingSchema);
    if (!hasFindings(out)) earlier.judge = plan.judge;
    const role = (["teacher", "judge"] as const).find(
      (key) => !isDeepStrictEqual(identityOf(plan[key]), identityOf(earlier[key])),
    );
    if (role) throw new Error(`${out} holds runs with another ${role}. Give a new --out.`);
  }
  for (const record of records) {
    const at = runFolder(out, record.id, 1);
    if (existsSync(at.run) && !isDeepStrictEqual(readTask(at).record, JSON.parse(JSON.stringify(record)))) {
      throw new Error(
        `The task ${record.id} has changed since its run in ${out}. Give it a new id, or give a new --out.`,
      );
    }
  }
  writeJson(file, plan);
}
