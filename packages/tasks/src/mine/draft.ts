// Makes the record of a repair from commits, without running anything.
import { sha256 } from "../files.ts";
import { changesOf, git, isFile, treeOf } from "../task/git.ts";
import { coveredBy } from "../task/paths.ts";
import { askToPass } from "../task/prompt.ts";
import { isPage, parseRecord, type TaskRecord } from "../task/record.ts";
import type { History } from "./history.ts";

/** Where the usual runners of the common languages look for tests and their data. */
export const USUAL_TESTS = [
  ...["test", "tests", "__tests__", "spec", "testdata", "__snapshots__"].map((folder) => `**/${folder}`),
  ...["*.test.*", "*.spec.*", "*_test.*", "*_spec.*", "test_*.py", "test.*", "tests.py"].map((file) => `**/${file}`),
];

/** These say which tests run, and with what. They come with the tests, or an agent could turn the tests off. */
const SETTINGS = [
  ...["package.json", "package-lock.json", "pnpm-lock.yaml", "*.lock", "Makefile", "Cargo.toml", "go.mod", "go.sum"],
  ...["pyproject.toml", "setup.cfg", "tox.ini", "pytest.ini", "conftest.py"],
  ...["vitest.config.*", "jest.config.*", ".mocharc.*"],
].map((file) => `**/${file}`);

/** A larger change is a rewrite, which no agent would repeat from its tests alone. */
const MAX_LINES = 500;
const NAMED_TESTS = 10;

export interface Recipe {
  check: string;
  /** Files, folders or globs. */
  tests: string[];
  env?: Record<string, string>;
}

const isProse = (path: string): boolean => isPage(path) || /\.(rst|adoc)$/i.test(path);

/** A path that starts with "!" would be read as an exclusion. */
export const asPattern = (path: string): string => (path.startsWith("!") ? `./${path}` : path);

/** The paths that differ between two commits, by their part in a repair. */
export function partsOf(folder: string, from: string, to: string, { tests }: Recipe) {
  const isTest = coveredBy(tests);
  const isSetting = coveredBy(SETTINGS);
  const changes = changesOf(folder, from, to);
  const own = changes.map(({ path }) => path).filter((path) => !isTest(path) && !isSetting(path));
  return {
    tests: changes.filter(({ status, path }) => status !== "D" && isTest(path)).map(({ path }) => path),
    own,
    code: own.filter((path) => !isProse(path)),
  };
}

/** The files, the most changed first. Throws if they are too much to ask for. */
function weighed(folder: string, from: string, to: string, code: string[]): string[] {
  const listing = git(folder, ["diff-tree", "-r", "-z", "--no-renames", "--numstat", from, to]);
  const counts = [...listing.matchAll(/(\d+)\t(\d+)\t([^\0]+)\0/g)];
  const lines = new Map(counts.map(([, added, removed, path]) => [path, Number(added) + Number(removed)]));
  const linesOf = (path: string) => lines.get(path) ?? 0;
  const total = code.reduce((sum, path) => sum + linesOf(path), 0);
  if (total > MAX_LINES) throw new Error(`it changes ${total} lines of source, and the limit is ${MAX_LINES}`);
  return code.toSorted((a, b) => linesOf(b) - linesOf(a));
}

function newsOf(tests: string[]): string {
  const named = tests.slice(0, NAMED_TESTS).map((path) => `\`${path}\``);
  const more = tests.length > named.length ? `, and ${tests.length - named.length} more` : "";
  return `These tests are new or have changed: ${named.join(", ")}${more}.`;
}

/** A record with one prompt for each of `fixes`, which are in order and come after `base`. */
export function draftRepair(history: History, base: string, fixes: string[], recipe: Recipe): TaskRecord {
  const { folder } = history;
  const steps = fixes.map((fix, index) => {
    const from = fixes[index - 1] ?? base;
    const parts = partsOf(folder, from, fix, recipe);
    return { ...parts, code: weighed(folder, from, fix, parts.code) };
  });
  const trees = [base, ...fixes].map((commit) => treeOf(folder, commit));
  const files = trees.map((tree) => new Set(tree.filter(isFile).map(({ path }) => path)));
  const everyPath = [...new Set(trees.flat().map(({ path }) => path))];

  // Whole folders, so that the prompt does not point at the fault and another fix than the real one may pass.
  const paths = steps.flatMap(({ own }) => own).map((path) => asPattern(path.split("/")[0] ?? path));
  const code = steps.flatMap((step) => step.code);
  const lasting = code.find((path) => files.every((present) => present.has(path)));
  const target = lasting ?? code.find((path) => files.at(-1)?.has(path));
  if (!target) throw new Error("it leaves no source file");

  const name = `${fixes.length > 1 ? "chain" : "repair"}-${history.nameFor()}`;
  const id = `${name}-${sha256(fixes.join()).slice(0, 8)}`;
  const record = {
    version: 1,
    id,
    family: "pass-check",
    ...history.originAt(base),
    target,
    fixes,
    // A run must leave the target in place, so the agent is told of one that is new.
    paths: [...new Set(lasting ? paths : [...paths, asPattern(target)])],
    tests: [...recipe.tests, ...SETTINGS].filter((pattern) => everyPath.some(coveredBy([pattern]))),
    prompts: steps.map(({ tests }) => `${newsOf(tests)} ${askToPass(recipe.check)}`),
    requirements: { check: recipe.check },
    env: recipe.env,
  };
  return parseRecord(record, id);
}
