// Writes the record of a long scripted run on this repository's own sources, to time and compare renderers on. It has
// folds, parallel calls, text beside calls, arguments of each JSON type and text in several scripts.
//   node packages/trajectory/bench/long-run.ts long.jsonl
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { main } from "@se/tasks/cli";
import { startScriptedModel } from "@se/tasks/scripted";
import { trajectoryOf } from "../src/index.ts";

const [out] = process.argv.slice(2);
if (!out) throw new Error("Give the file to write");
const git = (...args: string[]) => execFileSync("git", args, { cwd: import.meta.dirname, encoding: "utf8" }).trim();
const repository = git("rev-parse", "--show-toplevel");
const sources = git("-C", repository, "ls-files", "packages/compact/src", "packages/reducer/src", "packages/pack/src");

const read = (path: string) => ({ tool: "read", input: { path } });
const NOTES = '# Notes\n\n\tcafé, 缓存, हिन्दी, 👩‍💻, <b>&amp;</b>, "quoted" and C:\\path  \n';
const model = await startScriptedModel([
  [read("package.json"), { tool: "grep", input: { pattern: "fold\\(", path: "packages", ignoreCase: true, limit: 5 } }],
  ...sources.split("\n").map((path, n) => ({ text: n % 3 ? "" : `Now ${path}.`, calls: [read(path)] })),
  { tool: "write", input: { path: "notes.md", content: NOTES } },
  { tool: "edit", input: { path: "notes.md", edits: [{ oldText: "# Notes", newText: "# Notes → done" }] } },
  "The notes are in `notes.md`: 完成 ✅",
]);

const folder = mkdtempSync(join(tmpdir(), "se-long-run-"));
const tasks = join(folder, "tasks.jsonl");
const arm = join(folder, "arm.json");
const run = join(folder, "run");
const goal = { family: "pass-check", target: "notes.md", requirements: { check: "grep -q done notes.md" } };
const origin = { repository, commit: git("rev-parse", "HEAD"), licence: "MIT", split: "train" };
writeFileSync(tasks, JSON.stringify({ id: "long", ...goal, ...origin }));
writeFileSync(arm, JSON.stringify({ ...model.arm, extension: "harness", contextWindow: 65_536 }));
try {
  await main(["task", "prepare", tasks, "--out", run]);
  await main(["task", "run", run, "--arm", arm, "--max-cost-usd", "50"]);
  await main(["task", "evaluate", run]);
  writeFileSync(out, `${JSON.stringify(trajectoryOf(run))}\n`, { mode: 0o600 });
} finally {
  await model.close();
  rmSync(folder, { recursive: true });
}
