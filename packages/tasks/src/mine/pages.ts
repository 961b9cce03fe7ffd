import { sha256 } from "../files.ts";
import { MAX_PAGE_BYTES, parsePage } from "../judge/page/page.ts";
import { pageScoresOf } from "../judge/page/scores.ts";
import { isSourceFile, type Source } from "../judge/page/source.ts";
import { hasProse } from "../judge/page/structure.ts";
import { blobsOf, changesOf, git, isFile, textOf, treeOf } from "../task/git.ts";
import { planTask } from "../task/prepare.ts";
import { isPage, parseRecord, type TaskRecord } from "../task/record.ts";
import { taskToUpdate, taskToWrite } from "./derive.ts";
import { type MineOptions, openHistory } from "./history.ts";

type PageOptions = MineOptions & { family?: TaskRecord["family"] };

/** Pages that tell of the project or its past, which the source cannot give. */
const NOT_FROM_SOURCE =
  /(^|\/)((change(log|s)|history|news|releases?|licen[cs]e|contributing|code.of.conduct|security|authors|agents|claude)\.|(\.github|\.changeset|node_modules|vendor|fixtures|testdata)\/)/i;
const isManual = (path: string): boolean => isPage(path) && !NOT_FROM_SOURCE.test(path);

function sourceAt(folder: string, commit: string): Source {
  const tree = treeOf(folder, commit);
  const files = tree.filter((entry) => isFile(entry) && isSourceFile(entry.path, entry.size));
  return {
    paths: tree.map(({ path }) => path),
    *texts(wanted) {
      const chosen = files.filter(({ path }) => wanted?.(path) ?? true);
      for (const [, bytes] of blobsOf(folder, chosen)) if (!bytes.includes(0)) yield bytes.toString();
    },
  };
}

/** Each page of the newest commit, then each page that a commit changed together with code. */
function* candidates(folder: string, head: string, { family, maxCommits }: PageOptions) {
  for (const { path } of family === "update-page" ? [] : treeOf(folder, head)) {
    if (isManual(path)) yield { family: "write-page" as const, commit: head, target: path };
  }
  if (family === "write-page") return;
  const history = git(folder, ["rev-list", "--parents", "--no-merges", `--max-count=${maxCommits}`, head]);
  for (const [commit, parent] of history.split("\n").map((line) => line.split(" "))) {
    if (!commit || !parent) continue;
    const changes = changesOf(folder, parent, commit);
    if (changes.every(({ path }) => isPage(path))) continue;
    for (const { status, path } of changes) {
      if (status === "M" && isManual(path)) yield { family: "update-page" as const, commit, target: path };
    }
  }
}

function derive(folder: string, draft: TaskRecord): Pick<TaskRecord, "brief" | "requirements"> {
  const { commit, target } = draft;
  const { entries, reference = "", codeDiff } = planTask(folder, draft);
  if (Buffer.byteLength(reference) > MAX_PAGE_BYTES) throw new Error("the page is over the limit of 256 KiB");
  const page = parsePage(reference);
  if (!hasProse(page)) throw new Error("the page itself has almost no prose");
  const source = { ...sourceAt(folder, commit), paths: [target, ...entries.map(({ path }) => path)] };
  const entry = entries.find(({ path }) => path === target);
  if (entry && entry.size > MAX_PAGE_BYTES) throw new Error("the stale page is over the limit of 256 KiB");
  const stale = entry && parsePage(textOf(folder, entry));
  const task = stale
    ? taskToUpdate([stale, page], target, [sourceAt(folder, `${commit}^`), source], codeDiff ?? "")
    : taskToWrite(page, target, source);
  if (!task) throw new Error(stale ? "no fact of the page changed with the code" : "it names too little code");

  const scores = pageScoresOf(page, target, { ...task, source, reference: page, stale });
  const [fault] = Object.values(scores).flatMap(({ faults }) => faults);
  if (fault) throw new Error(`the real page would not solve it: ${fault}`);
  return task;
}

export function* minePages(path: string, options: PageOptions): Generator<TaskRecord> {
  const { folder, head, nameFor, originAt } = openHistory(path, options);
  for (const { family, commit, target } of candidates(folder, head, options)) {
    const name = nameFor(target.replace(/\.\w+$/, ""));
    const id = `${family.replace("-page", "")}-${name}-${sha256(commit + target).slice(0, 8)}`;
    try {
      const draft = { id, family, ...originAt(commit), target };
      yield parseRecord({ version: 1, ...draft, ...derive(folder, { ...draft, requirements: {} }) }, id);
    } catch (error) {
      options.onSkip(`${family} ${target} at ${commit.slice(0, 8)}: ${(error as Error).message}`);
    }
  }
}
