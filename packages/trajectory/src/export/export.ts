import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { type LoadedRun, loadRun } from "@se/tasks";
import { checkTrajectory, hashOfTools, type Trajectory } from "../record.ts";
import { OWN_VERSION, TINKER_VERSION } from "../versions.ts";
import { historyOf } from "./history.ts";
import { maskAll } from "./mask.ts";

interface ExportOptions {
  /** Whether to take a page whose claims no judge model has checked, although it may be false. */
  allowUnjudged?: boolean;
}

function refusalOf(loaded: LoadedRun, { allowUnjudged }: ExportOptions): string | undefined {
  const { task, accepted, reasons, unjudged, evaluation, run } = loaded;
  if (task.split !== "train") return `${task.record.id} is a held-out task, kept for judging a checkpoint`;
  if (!accepted) return `the run was ${evaluation.verdict} (${reasons.join("; ")})`;
  const extension = run.arm.extension?.name ?? "harness";
  // pi lets an extension rewrite a request and leave no trace in the session. The harness never does.
  if (extension !== "harness") return `with the extension ${extension}, the session may not show what the model saw`;
  if (unjudged && !allowUnjudged) {
    return 'its claims were not checked. Run "se task evaluate" on it with --judge, or give --allow-unjudged';
  }
  return undefined;
}

/** Data is passed on, so a clone on this machine is known by its name alone. A URL has a colon before any slash. */
const publicNameOf = (repository: string): string =>
  /^(?!file:)[^/]+:/.test(repository) ? repository : basename(repository);

/** The record of a run folder that `se task evaluate` has accepted. For any other it throws the reason. */
export function trajectoryOf(folder: string, options: ExportOptions = {}): Trajectory {
  const loaded = loadRun(folder);
  const refusal = refusalOf(loaded, options);
  if (refusal) throw new Error(refusal);

  const { task, run, evaluation, receipts, sessionFile } = loaded;
  const { id, family, repository, commit, licence, target } = task.record;
  const { model, api, thinking, extension, profile } = run.arm;
  // These two lists hold the paths of the clone and of the mounted folders.
  const { readOnly, writable, ...isolation } = receipts.isolation;
  const { data, masked } = maskAll({
    ...historyOf(readFileSync(sessionFile, "utf8")),
    source: { task: id, family, repository: publicNameOf(repository), commit, licence, target, split: task.split },
    teacher: { model, api, thinking, extension, profile },
    receipts: { evaluation, isolation },
  });
  const record: Trajectory = {
    version: 1,
    id: `${data.source.task}-${run.sha256.session.slice(0, 8)}`,
    ...data,
    versions: { pi: run.pi, trajectory: OWN_VERSION, tinker: TINKER_VERSION },
    sha256: { session: run.sha256.session, tools: hashOfTools(data.tools) },
    masked,
  };
  return checkTrajectory(record, "its record");
}
