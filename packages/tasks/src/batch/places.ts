// The runs of a comparison or of a teacher. Each has a place under runs/, and one that broke off is moved to void/.
import { existsSync, globSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJson, removeFolders } from "../files.ts";
import { EvaluationSchema, isUnjudged } from "../judge/evaluate.ts";
import { chargedByJudges } from "../judge/model/ask.ts";
import { type Layout, layoutOf, OUTPUTS } from "../layout.ts";
import { readLedger, usageOf } from "../proxy/ledger.ts";
import { type Run, readRun } from "../run/run-record.ts";

/** These endings say nothing of an arm or a task, and would befall the next run too. Such a run is made again. */
export const isVoid = (kind: Run["ending"]["kind"]): boolean => kind === "interrupted" || kind === "provider-error";

export const hasRun = (at: Layout): boolean => existsSync(at.run) && !isVoid(readRun(at).ending.kind);

/**
 * Whether nothing is left to do for this run. A void run has an evaluation if someone has looked into it with
 * `task evaluate`. One that does not tell untidy from rejected is made again, so that all runs are judged alike.
 */
export function isSettled(at: Layout, needsJudge: boolean): boolean {
  if (!hasRun(at) || !existsSync(at.evaluation)) return false;
  const evaluation = readJson(at.evaluation, EvaluationSchema);
  return evaluation.untidy !== undefined && !(needsJudge && isUnjudged(evaluation));
}

/** Until a judge model has answered, one may be added or changed, and is then asked about the runs that are there. */
export const hasFindings = (out: string): boolean => globSync("runs/*/*/judge.json", { cwd: out }).length > 0;

export const chargedFor = (at: Layout): number => usageOf(readLedger(at.requests)).chargedUsd + chargedByJudges(at);

/** By agents and judges, in all sittings, and for the runs that broke off too. */
export const chargedIn = (out: string): number =>
  globSync([`runs/*/*/${OUTPUTS.requests}`, `void/*/${OUTPUTS.requests}`], { cwd: out })
    .map((file) => chargedFor(layoutOf(dirname(join(out, file)))))
    .reduce((sum, usd) => sum + usd, 0);

/** Frees the place of a run that broke off, and keeps the record of what it cost. */
export function vacate(out: string, at: Layout): void {
  removeFolders(at.root, [at.workspace, at.sessionFolder]);
  if (existsSync(at.requests)) {
    mkdirSync(join(out, "void"), { recursive: true });
    renameSync(at.root, join(out, "void", crypto.randomUUID()));
  }
  rmSync(at.root, { recursive: true, force: true });
}
