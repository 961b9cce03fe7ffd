// Repairs from a history: a commit's tests on its parent's source, kept only if the real fix makes the difference.
import { git, hasCommit, treeOf } from "../task/git.ts";
import { planTask } from "../task/prepare.ts";
import { allowedBy, type TaskRecord } from "../task/record.ts";
import { asPattern, draftRepair, partsOf, type Recipe, USUAL_TESTS } from "./draft.ts";
import { type History, type MineOptions, openHistory } from "./history.ts";
import { type Try, trialsOf } from "./trial.ts";

export interface RepairOptions extends MineOptions {
  check: string;
  /** In place of the usual places. */
  tests?: string[];
  env?: Record<string, string>;
  /** The most repairs in one task. */
  chain: number;
  mounts: string[];
  seconds: number;
  signal: AbortSignal;
  onProgress(line: string): void;
}

interface Step {
  parent: string;
  commit: string;
}

const SHOWN_OUTPUT = 1000;

/** The commits of the main line that change both tests and source, the newest first. A merge counts as one change. */
function candidatesIn({ folder, head }: History, maxCommits: number, recipe: Recipe): Step[] {
  return git(folder, ["rev-list", "--parents", "--first-parent", `--max-count=${maxCommits}`, head])
    .split("\n")
    .flatMap((line) => {
      const [commit, parent] = line.split(" ");
      if (!commit || !parent || !hasCommit(folder, parent)) return [];
      const { tests, code } = partsOf(folder, parent, commit, recipe);
      return tests.length > 0 && code.length > 0 ? [{ parent, commit }] : [];
    });
}

/** Tries each prompt's state with and without its fix. Returns the record, with leave for what the check writes. */
async function proved(folder: string, draft: TaskRecord, attempt: Try): Promise<TaskRecord> {
  const written: string[] = [];
  for (const { asked, fixed } of planTask(folder, draft).stages ?? []) {
    const before = await attempt(asked);
    if (before.passed) throw new Error("the check passes without the fix");
    if (before.timedOut) throw new Error("the check ran out of time without the fix");
    const after = await attempt(fixed);
    if (!after.passed) throw new Error(`the check ${after.outcome} even with the fix`);
    written.push(...before.written, ...after.written);
  }
  const isAllowed = allowedBy(draft);
  const more = written.filter((path) => !isAllowed(path)).map(asPattern);
  const record = { ...draft, paths: [...new Set([...(draft.paths ?? []), ...more])] };
  const amongTests = written.find((path) => !allowedBy(record)(path));
  if (amongTests) throw new Error(`the check itself changes ${amongTests}, which an agent may not`);
  return record;
}

/** A missing dependency would else show as hundreds of commits that are passed over. */
async function demandPassesAtHead({ folder, head }: History, attempt: Try): Promise<void> {
  const { passed, outcome, output } = await attempt(treeOf(folder, head));
  if (passed) return;
  throw new Error(
    `In the sandbox the check ${outcome} at ${head.slice(0, 8)}. It has no network and none of your environment, ` +
      "so it may need a --mount FOLDER for a toolchain or a dependency, or an --env NAME=VALUE. " +
      `Or give a --rev at which it passes.\n${output.slice(-SHOWN_OUTPUT).trim()}`,
  );
}

export async function* mineRepairs(path: string, options: RepairOptions): AsyncGenerator<TaskRecord> {
  const { check, env, tests = USUAL_TESTS, chain, mounts, seconds, signal, onSkip, onProgress } = options;
  const history = openHistory(path, options);
  const recipe = { check, tests, env };
  const candidates = candidatesIn(history, options.maxCommits, recipe);
  if (candidates.length === 0) return onProgress("No commit changes both tests and source. --tests names the tests.");
  const attempt = trialsOf(history.folder, recipe, mounts, { seconds, signal });
  await demandPassesAtHead(history, attempt);

  async function taskOf(steps: Step[]): Promise<TaskRecord | undefined> {
    const fixes = steps.map(({ commit }) => commit);
    try {
      return await proved(history.folder, draftRepair(history, steps[0]?.parent ?? "", fixes, recipe), attempt);
    } catch (error) {
      signal.throwIfAborted();
      onSkip(`${fixes.map((fix) => fix.slice(0, 8)).join(" then ")}: ${(error as Error).message}`);
      return undefined;
    }
  }

  async function* chainOf(row: Step[]): AsyncGenerator<TaskRecord> {
    if (row.length === 1) onSkip(`${row[0]?.commit.slice(0, 8)}: it has no neighbour to be chained with`);
    const record = row.length > 1 && (await taskOf(row));
    if (record) yield record;
  }

  let row: Step[] = [];
  for (const [index, step] of candidates.entries()) {
    onProgress(`[${index + 1}/${candidates.length}] Trying ${step.commit.slice(0, 8)}`);
    const single = await taskOf([step]);
    if (single && chain === 1) yield single;
    if (!single || chain === 1) continue;
    // In a chain, the later of two repairs takes in the commits between them, which may make it too large.
    const [later] = row;
    if (later && (row.length === chain || !(await taskOf([step, later])))) {
      yield* chainOf(row);
      row = [];
    }
    row.unshift(step);
  }
  yield* chainOf(row);
}
