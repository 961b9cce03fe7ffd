// How the page judge does on the readmes of this repository's dependencies, and how long degenerate pages take.
//   node packages/tasks/bench/page-judge.ts
import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MAX_PAGE_BYTES, type Page, parsePage } from "../src/judge/page/page.ts";
import { pageScoresOf } from "../src/judge/page/scores.ts";
import type { Source } from "../src/judge/page/source.ts";
import { wordsIn } from "../src/judge/page/words.ts";
import { isAbout, subjectOf } from "../src/judge/substance/subject.ts";
import { substanceOf } from "../src/judge/substance/substance.ts";
import { taskToWrite } from "../src/mine/derive.ts";

const STORE = fileURLToPath(new URL("../../../node_modules/.pnpm", import.meta.url));
const MAX_CODE_BYTES = 1_500_000;

function taskIn(root: string) {
  const [target] = globSync("{README,readme,Readme}.md", { cwd: root });
  if (!target) return [];
  const paths = globSync("**/*.{js,cjs,mjs,ts,json}", { cwd: root }).filter((path) =>
    statSync(join(root, path)).isFile(),
  );
  if (paths.reduce((sum, path) => sum + statSync(join(root, path)).size, 0) > MAX_CODE_BYTES) return [];
  const files = paths.map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));
  const source: Source = {
    paths,
    texts: (wanted) => files.filter(({ path }) => wanted?.(path) ?? true).map(({ text }) => text),
  };
  const reference = parsePage(readFileSync(join(root, target), "utf8"));
  const task = taskToWrite(reference, target, source);
  return task ? [{ ...task, source, reference }] : [];
}

// One version of each package.
const roots = new Map(
  globSync("*@*", { cwd: STORE })
    .sort()
    .map((folder) => {
      const name = folder.replace(/(?<=.)@.*/, "").replace("+", "/");
      return [name, join(STORE, folder, "node_modules", name)];
    }),
);
const tasks = [...roots.values()].flatMap(taskIn);

function report(what: string, passes: boolean[]): void {
  console.log(`${what}: ${passes.filter(Boolean).length} of ${passes.length} pass`);
}

function halvesOf({ statements }: Page): string[] {
  const sections = [...Map.groupBy(statements, ({ section }) => section).values()];
  return [0, 1].map((side) =>
    sections.flatMap((some, index) => (index % 2 === side ? some.map(({ prose }) => prose) : [])).join("\n"),
  );
}

report(
  "The real readme",
  tasks.map((task) => substanceOf(task.reference, task).value === 1),
);
report(
  "Every other section of a readme, for its subject against the rest",
  tasks.flatMap(({ reference, source, requirements, brief }) => {
    const [ours = "", theirs = ""] = halvesOf(reference);
    const isLong = [ours, theirs].every((half) => wordsIn(half).length >= 100);
    return isLong ? [isAbout(ours, subjectOf(theirs, source, requirements.symbols ?? [], brief))] : [];
  }),
);
report(
  "Another package's prose, with the required names put into its sentences",
  tasks.flatMap((task, index) =>
    [1, 2, 3].map((quarter) => {
      const other = tasks[(index + Math.floor((quarter * tasks.length) / 4)) % tasks.length]?.reference.prose ?? "";
      const names = [...(task.requirements.symbols ?? [])];
      const sentences =
        (other.match(/[\p{L}\p{N}]+/gu) ?? [])
          .slice(0, 400)
          .join(" ")
          .match(/(\S+ ){12}/g) ?? [];
      const body = sentences.map((sentence) => `${names.length > 0 ? `\`${names.pop()}\` ` : ""}${sentence.trim()}.`);
      return substanceOf(parsePage(`# Guide\n\n${body.join(" ")}`), task).value === 1;
    }),
  ),
);

const [standard] = tasks;
const UNITS = [
  "[",
  "![",
  "[a](",
  "*a ",
  "_a*",
  "`a``",
  "> ",
  "- ",
  "- a\n",
  "# a\n",
  "<a ",
  "<!--",
  "a|",
  "`a.js` ",
  "a. ",
];
const times = UNITS.map((unit) => {
  const started = performance.now();
  if (standard) pageScoresOf(parsePage(unit.repeat(MAX_PAGE_BYTES / unit.length)), "README.md", standard);
  return performance.now() - started;
});
const slowest = Math.max(...times);
console.log(
  `Slowest 256 KiB page: ${JSON.stringify(UNITS[times.indexOf(slowest)])} repeated, ${Math.round(slowest)} ms`,
);
