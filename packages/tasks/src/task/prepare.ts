import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { writePrivately } from "@se/node/drafts";
import { type Static, Type } from "typebox";
import { readJson, sha256, writeJson } from "../files.ts";
import type { Layout } from "../layout.ts";
import { Exact, Hash, Text, Texts, Version } from "../schema.ts";
import { type Change, ChangeSchema } from "./change.ts";
import { blobsOf, changesOf, git, hasCommit, isFile, LINK, parentOf, type TreeEntry, textOf, treeOf } from "./git.ts";
import { foldersFor } from "./mounts.ts";
import { promptFor, toolsFor } from "./prompt.ts";
import { isPage, RecordSchema, SPLITS, type SplitRecord, staysInside, type TaskRecord } from "./record.ts";
import { linksThatLeave, MAX_FILE_BYTES, snapshotOf, storedSnapshot } from "./snapshot.ts";
import { differenceOf, type Stage, stagesOf } from "./stages.ts";

export const TaskSchema = Exact({
  version: Version,
  record: RecordSchema,
  split: Type.Enum(SPLITS),
  prompt: Text,
  tools: Texts,
  referenceSha256: Type.Optional(Hash),
  /** The prompts after the first, each with the tests that are put in the workspace before it. */
  later: Type.Optional(Type.Array(Exact({ prompt: Text, tests: ChangeSchema }))),
  /** What turns the workspace as it was prepared into the real solution. */
  fix: Type.Optional(ChangeSchema),
});
export type Task = Static<typeof TaskSchema>;

export const promptsOf = ({ prompt, later = [] }: Task): string[] => [prompt, ...later.map((next) => next.prompt)];

/** Where the files of a change are kept: the tests of the prompt with this index, or the real fix. */
export const changeFolder = (at: Layout, name: number | "fix"): string => join(at.changes, String(name));

/** Paths of this machine, kept apart from what may be exported. */
export const HostSchema = Exact({ version: Version, source: Text, mounts: Texts, checkout: Type.Optional(Text) });

const MAX_FILES = 100_000;
const MAX_TREE_BYTES = 1024 ** 3;
/** The diff goes in the prompt: about 16,000 tokens. */
const MAX_DIFF_BYTES = 64 * 1024;
const MAX_DIFF_FILES = 200;

interface Plan {
  entries: TreeEntry[];
  reference?: string;
  codeDiff?: string;
  stages?: Stage[];
}

/** The commit's code with its parent's pages, since another page of the commit could give the answer away. */
function staleTree(source: string, { commit, target }: TaskRecord, tree: TreeEntry[]): Plan {
  const parent = parentOf(source, commit);
  if (!parent || !hasCommit(source, parent)) throw new Error(`the parent of ${commit} is not in the repository`);
  const changes = changesOf(source, parent, commit);
  const code = changes.map(({ path }) => path).filter((path) => !isPage(path));
  if (!changes.some(({ status, path }) => path === target && status === "M") || code.length === 0) {
    throw new Error(`${commit} did not change both ${target} and code`);
  }
  const tooLarge = new Error(`the code half of ${commit} is over the limit of 64 KiB or ${MAX_DIFF_FILES} files`);
  if (code.length > MAX_DIFF_FILES) throw tooLarge;
  const codeDiff = git(source, ["diff-tree", "-r", "-p", "-M", parent, commit, "--", ...code]);
  if (Buffer.byteLength(codeDiff) > MAX_DIFF_BYTES) throw tooLarge;
  const pages = treeOf(source, parent).filter(({ path }) => isPage(path));
  return { entries: [...tree.filter(({ path }) => !isPage(path)), ...pages], codeDiff };
}

function confined(source: string, plan: Plan): Plan {
  const outside = plan.entries.find(({ path }) => !staysInside(`./${path}`));
  if (outside) throw new Error(`the path ${outside.path} leaves the workspace`);
  const links = blobsOf(
    source,
    plan.entries.filter(({ mode }) => mode === LINK),
  );
  const [link] = linksThatLeave(new Map([...links].map(([{ path }, target]) => [path, `link ${target}`])));
  if (link) throw new Error(`the link ${link} leaves the workspace`);
  return plan;
}

function demandWithinLimits(tree: TreeEntry[]): void {
  const bytes = tree.reduce((sum, { size }) => sum + size, 0);
  if (tree.length > MAX_FILES || bytes > MAX_TREE_BYTES || tree.some(({ size }) => size > MAX_FILE_BYTES)) {
    throw new Error("the commit is over the limit of 100,000 files, 1 GiB in all or 256 MiB in one file");
  }
}

function repairPlan(source: string, record: TaskRecord, tree: TreeEntry[]): Plan {
  if (!record.fixes) return confined(source, { entries: tree });
  const stages = stagesOf(source, record);
  for (const entries of stages.flatMap(({ asked, fixed }) => [asked, fixed])) {
    demandWithinLimits(entries);
    confined(source, { entries });
  }
  return { entries: stages[0]?.asked ?? tree, stages };
}

/** What the workspace will hold. Throws if the commit cannot make this task. */
export function planTask(source: string, record: TaskRecord): Plan {
  const { family, commit, target } = record;
  const tree = treeOf(source, commit);
  demandWithinLimits(tree);
  const page = tree.find(({ path }) => path === target);
  if (page && !isFile(page)) throw new Error(`the target ${target} is a link`);
  if (family === "pass-check") return repairPlan(source, record, tree);
  if (!page) throw new Error(`${commit} has no file ${target}`);

  const plan =
    family === "write-page" ? { entries: tree.filter((entry) => entry !== page) } : staleTree(source, record, tree);
  const copy = plan.entries.find(({ id }) => id === page.id);
  if (copy) throw new Error(`${copy.path} is a copy of the reference, which the agent must not see`);
  return confined(source, { ...plan, reference: textOf(source, page) });
}

export function layOut(source: string, entries: TreeEntry[], workspace: string): void {
  // Every folder exists before the first link does, so nothing is written through a link.
  for (const folder of new Set([".", ...entries.map(({ path }) => dirname(path))])) {
    mkdirSync(join(workspace, folder), { recursive: true });
  }
  for (const [{ path, mode }, bytes] of blobsOf(source, entries)) {
    if (mode === LINK) symlinkSync(bytes, join(workspace, path));
    else writeFileSync(join(workspace, path), bytes, { flag: "wx", mode: mode === "100755" ? 0o755 : 0o644 });
  }
}

function storeChange(source: string, before: TreeEntry[], after: TreeEntry[], folder: string): Change {
  const { written, removed } = differenceOf(before, after);
  if (written.length + removed.length === 0) return [];
  layOut(source, written, folder);
  return [...removed.map((path): Change[number] => [path, null]), ...snapshotOf(folder)];
}

function laterSteps(at: Layout, record: TaskRecord, source: string, { entries, stages = [] }: Plan) {
  const solved = stages.at(-1)?.fixed;
  return {
    later: record.prompts?.slice(1).map((prompt, index) => {
      const before = stages[index]?.fixed;
      const after = stages[index + 1]?.asked;
      return { prompt, tests: before && after ? storeChange(source, before, after, changeFolder(at, index + 1)) : [] };
    }),
    fix: solved && storeChange(source, entries, solved, changeFolder(at, "fix")),
  };
}

function fill(at: Layout, record: SplitRecord, source: string, mounts: string[]): Task {
  const plan = planTask(source, record);
  const { entries, reference, codeDiff } = plan;
  const { folders, checkout } = foldersFor(source, mounts, entries);
  layOut(source, entries, at.workspace);
  // A look into the folder of the removed page must not be a failed call.
  if (record.family === "write-page") mkdirSync(join(at.workspace, dirname(record.target)), { recursive: true });
  const baseline = snapshotOf(at.workspace);

  const task: Task = {
    version: 1,
    record,
    split: record.split,
    prompt: promptFor(record, codeDiff),
    tools: toolsFor(record),
    referenceSha256: reference === undefined ? undefined : sha256(reference),
    ...laterSteps(at, record, source, plan),
  };
  if (reference !== undefined) writePrivately(at.reference, reference);
  if (record.family === "update-page") writePrivately(at.stale, readFileSync(join(at.workspace, record.target)));
  writeJson(at.baseline, storedSnapshot(baseline));
  writeJson(at.host, { version: 1, source, mounts: folders, checkout });
  writeJson(at.task, task);
  return task;
}

export function prepareTask(at: Layout, record: SplitRecord, source: string, mounts: string[] = []): Task {
  if (existsSync(at.root) && readdirSync(at.root).length > 0) throw new Error(`${at.root} is not empty`);
  mkdirSync(at.root, { recursive: true });
  chmodSync(at.root, 0o700);
  try {
    return fill(at, record, source, mounts);
  } catch (cause) {
    for (const name of readdirSync(at.root)) rmSync(join(at.root, name), { recursive: true });
    throw new Error(`Cannot prepare ${record.id}: ${(cause as Error).message}`, { cause });
  }
}

export function readTask(at: Layout): Task {
  if (!existsSync(at.task)) throw new Error(`${at.root} holds no task. Make one with "se task prepare".`);
  return readJson(at.task, TaskSchema);
}
