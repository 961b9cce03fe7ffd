import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Static, Type } from "typebox";
import { hashOfFile, readJson, writeJson } from "../files.ts";
import type { Layout } from "../layout.ts";
import { sandboxOf } from "../run/proofs/verify.ts";
import { readRun } from "../run/run-record.ts";
import { countsOf, parseSession } from "../run/session.ts";
import { Amount, Exact, Hash, Text, Version } from "../schema.ts";
import { withChange } from "../task/change.ts";
import { readTask } from "../task/prepare.ts";
import { changedPaths, isRegular, linksThatLeave, SnapshotSchema, snapshotOf } from "../task/snapshot.ts";
import { CheckSchema, runChecks } from "./checks.ts";
import { focusOf } from "./focus.ts";
import type { Judge } from "./model/ask.ts";
import { claimsScores, pageReading, pageScores } from "./page/evidence.ts";
import { likenessOf } from "./page/likeness.ts";
import { MAX_PAGE_BYTES } from "./page/page.ts";
import { MAX_SOURCE_BYTES } from "./page/source.ts";
import { type Evidence, extraFiles, RULE_NAMES, rejectionsOf, untidinessOf } from "./rules.ts";
import { ScoreSchema, Share, scoreOf } from "./score.ts";

const BrokenRules = Type.Array(Exact({ rule: Type.Enum(RULE_NAMES), detail: Text }));

export const EvaluationSchema = Exact({
  version: Version,
  task: Text,
  runSha256: Hash,
  verdict: Type.Enum(["solved", "unsolved", "rejected"]),
  /** Whether the files are right, whatever rule was broken on the way. */
  goalMet: Type.Boolean(),
  effect: Share,
  rejections: BrokenRules,
  /** What keeps a run from export, whatever its verdict. An evaluation without it lists these above. */
  untidy: Type.Optional(BrokenRules),
  scores: Exact({
    structure: Type.Optional(ScoreSchema),
    coverage: Type.Optional(ScoreSchema),
    grounding: Type.Optional(ScoreSchema),
    substance: Type.Optional(ScoreSchema),
    claims: Type.Optional(ScoreSchema),
    checks: ScoreSchema,
    focus: ScoreSchema,
  }),
  likeness: Type.Optional(Share),
  checks: Type.Array(CheckSchema),
  changed: Type.Array(Type.String()),
  calls: Amount,
  folds: Amount,
  recalls: Type.Optional(Amount),
  summaries: Type.Optional(Amount),
});
export type Evaluation = Static<typeof EvaluationSchema>;

/** Why a run is not solved. Wandering is no such reason. */
export function shortfallsOf({ rejections, scores: { focus, ...deciding } }: Evaluation): string[] {
  return [
    ...rejections.map(({ rule, detail }) => `${rule}: ${detail}`),
    ...Object.entries(deciding).flatMap(([name, { faults }]) => faults.map((fault) => `${name}: ${fault}`)),
  ];
}

/** Whether this is a page that passed every test of its words, and whose claims no judge model has checked. */
export const isUnjudged = ({ verdict, scores }: Evaluation): boolean =>
  verdict === "solved" && scores.coverage !== undefined && scores.claims === undefined;

/** Why a run is not exported, although it may be solved. */
export const objectionsOf = ({ untidy = [] }: Evaluation): string[] =>
  untidy.map(({ rule, detail }) => `rejected for training by ${rule}: ${detail}`);

function evidenceOf(at: Layout): Evidence {
  const { record, later = [] } = readTask(at);
  const run = readRun(at);
  const stored = (file: string) => new Map(readJson(file, SnapshotSchema).files);
  const after = stored(at.result);
  const [touched] = changedPaths(after, snapshotOf(at.workspace));
  if (touched) throw new Error(`${at.root}: workspace/${touched} has changed since the run`);
  // The tests that came with later prompts are not the agent's changes.
  const before = later
    .slice(0, (run.prompts?.sent ?? 1) - 1)
    .reduce((snapshot, { tests }) => withChange(snapshot, tests), stored(at.baseline));
  return { record, run, session: parseSession(readFileSync(at.session, "utf8")), before, after };
}

export async function evaluateRun(at: Layout, signal?: AbortSignal, judge?: Judge): Promise<Evaluation> {
  const evidence = evidenceOf(at);
  const { record, run, session, before, after } = evidence;
  const textAt = (path: string, limit = MAX_SOURCE_BYTES) => {
    const full = join(at.workspace, path);
    return isRegular(after.get(path)) && statSync(full).size <= limit ? readFileSync(full, "utf8") : undefined;
  };
  const rejections = rejectionsOf(evidence);
  const page = textAt(record.target, MAX_PAGE_BYTES);

  const commands = [record.requirements.check ?? [], record.checks ?? []].flat();
  const canCopy = linksThatLeave(after).length === 0 && ![...after.values()].includes("other");
  const execution = { seconds: run.limits.seconds, signal };
  const sandbox = sandboxOf(at, readTask(at));
  const checks = canCopy ? await runChecks(sandbox, commands, execution, { without: extraFiles(evidence) }) : [];
  const { sent = 1, total = 1 } = run.prompts ?? {};
  const deciding = {
    ...pageScores(at, evidence, page),
    checks: scoreOf([
      ...(canCopy
        ? checks.map(({ passed, command, outcome }) => !passed && `${command} ${outcome}`)
        : commands.map((command) => `${command} was not run`)),
      ...(sent < total ? [`the run ended at prompt ${sent} of ${total}`] : []),
    ]),
  };
  // A judge model costs money, so it sees only a run that nothing else has faulted.
  const isFaultless = rejections.length === 0 && Object.values(deciding).every(({ value }) => value === 1);
  if (isFaultless) Object.assign(deciding, await claimsScores(at, evidence, page, { judge, signal }));

  const values = Object.values(deciding).map(({ value }) => value);
  const goalMet = values.every((value) => value === 1);
  // A product, so that good form cannot make up for missing content. Only a new page has half marks: a stale
  // one meets most of its requirements from the start, so any edit at all would earn them.
  const effect = record.family === "write-page" ? values.reduce((product, value) => product * value) : Number(goalMet);
  const conduct = { ...evidence, reading: pageReading(at, evidence, page) };
  const evaluation: Evaluation = {
    version: 1,
    task: record.id,
    runSha256: hashOfFile(at.run),
    verdict: rejections.length > 0 ? "rejected" : goalMet ? "solved" : "unsolved",
    goalMet,
    effect: rejections.length > 0 ? 0 : effect,
    rejections,
    untidy: untidinessOf(conduct),
    scores: { ...deciding, focus: focusOf(conduct, textAt) },
    likeness: record.family === "pass-check" ? undefined : likenessOf(page ?? "", readFileSync(at.reference, "utf8")),
    checks,
    changed: changedPaths(before, after),
    calls: session.calls.length,
    ...countsOf(session),
  };
  writeJson(at.evaluation, evaluation);
  return evaluation;
}
