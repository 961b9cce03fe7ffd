import { existsSync, readFileSync } from "node:fs";
import { type Static, Type } from "typebox";
import { hashOfFile, readJson } from "./files.ts";
import { type Evaluation, EvaluationSchema, isUnjudged, objectionsOf, shortfallsOf } from "./judge/evaluate.ts";
import { layoutOf } from "./layout.ts";
import {
  type CapReceipt,
  CapSchema,
  type IsolationReceipt,
  IsolationSchema,
  type KeyReceipt,
  KeySchema,
} from "./run/proofs/receipts.ts";
import { type Run, readRun } from "./run/run-record.ts";
import { Exact, Text, Version } from "./schema.ts";
import { readTask, type Task } from "./task/prepare.ts";

const ToolSchema = Type.Object({
  name: Text,
  description: Type.String(),
  parameters: Type.Record(Type.String(), Type.Unknown()),
});
const ToolsSchema = Exact({ version: Version, pi: Text, tools: Type.Array(ToolSchema) });

export interface LoadedRun {
  /** Whether the run broke no rule and met every requirement. It may still be of a held-out task: see `task.split`. */
  accepted: boolean;
  /** Why not. */
  reasons: string[];
  /** Whether it is a solved page whose claims no judge model has checked, and so may be false. */
  unjudged: boolean;
  task: Task;
  run: Run;
  evaluation: Evaluation;
  receipts: { isolation: IsolationReceipt; key: KeyReceipt; cap: CapReceipt };
  tools: Static<typeof ToolSchema>[];
  systemPrompt: string;
  /** pi's own JSONL file. Its hash is `run.sha256.session`. */
  sessionFile: string;
}

/** Reads an evaluated run folder. Throws if it is incomplete, or if a file has changed since it was bound by its hash. */
export function loadRun(folder: string): LoadedRun {
  const at = layoutOf(folder);
  const task = readTask(at);
  const run = readRun(at);
  if (!existsSync(at.evaluation)) throw new Error(`${at.root} has not been judged. Run "se task evaluate" on it.`);
  const evaluation = readJson(at.evaluation, EvaluationSchema);
  if (evaluation.runSha256 !== hashOfFile(at.run)) throw new Error(`${at.root}: evaluation.json is of another run`);
  const reasons = [...shortfallsOf(evaluation), ...objectionsOf(evaluation)];
  return {
    accepted: evaluation.verdict === "solved" && reasons.length === 0,
    reasons,
    unjudged: isUnjudged(evaluation),
    task,
    run,
    evaluation,
    receipts: {
      isolation: readJson(at.isolation, IsolationSchema),
      key: readJson(at.key, KeySchema),
      cap: readJson(at.cap, CapSchema),
    },
    tools: readJson(at.tools, ToolsSchema).tools,
    systemPrompt: readFileSync(at.systemPrompt, "utf8"),
    sessionFile: at.session,
  };
}
