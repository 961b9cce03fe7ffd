// From a git repository to a cost plan, with no key. git, bubblewrap and pi are real, and the teacher and judge are scripts.
//   node examples/training.ts [FOLDER] [--profile qwen3.6-35b-a3b]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { startScriptedModel } from "@se/tasks/scripted";

const SE = fileURLToPath(new URL("../packages/cli/dist/se.js", import.meta.url));

const SOURCE = `export function retry(work, { attempts = 3 } = {}) {
  if (attempts < 1) throw new RangeError("attempts must be at least 1");
  return work().catch((error) => (attempts > 1 ? retry(work, { attempts: attempts - 1 }) : Promise.reject(error)));
}
`;

const PAGE = `# Retry

\`retry\` calls an async function until it succeeds, and rejects with the last error if it never does.

\`\`\`js
import { retry } from "../src/retry.js";
await retry(async () => "done", { attempts: 5 });
\`\`\`

## Options

\`attempts\` is \`3\` by default. Below 1, the call throws "attempts must be at least 1".
`;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { profile: { type: "string" } } });
const folder = positionals[0] ?? mkdtempSync(join(tmpdir(), "se-training-"));
for (const part of ["retry/src", "retry/docs"]) mkdirSync(join(folder, part), { recursive: true });
const profile = ["--profile", values.profile ?? "smollm2-135m"];
// The small model's tokenizer is a quick download. Nobody sells its training, so the plan gets a made-up price.
const price = values.profile ? [] : ["--price", "1"];
const at = (name: string) => join(folder, name);

async function se(...argv: string[]): Promise<void> {
  console.log(`\n$ se ${argv.join(" ")}`);
  const [code] = await once(spawn(process.execPath, [SE, ...argv], { stdio: "inherit" }), "close");
  if (code !== 0) process.exit(code ?? 1);
}

const git = (...args: string[]) =>
  execFileSync("git", ["-C", at("retry"), "-c", "user.name=example", "-c", "user.email=example@example.com", ...args], {
    encoding: "utf8",
    env: { PATH: process.env.PATH },
  }).trim();

writeFileSync(at("retry/src/retry.js"), SOURCE);
writeFileSync(at("retry/docs/retry.md"), PAGE);
git("init", "--quiet", "--initial-branch=main");
git("add", ".");
git("commit", "--quiet", "--message", "Add retry");

const task = {
  id: "retry",
  family: "write-page",
  repository: "./retry",
  commit: git("rev-parse", "HEAD"),
  licence: "MIT",
  split: "train",
  target: "docs/retry.md",
  requirements: {
    symbols: ["retry"],
    defaults: [{ name: "attempts", value: "3" }],
    errors: ["attempts must be at least 1"],
  },
};
writeFileSync(at("tasks.jsonl"), `${JSON.stringify(task)}\n`);

const teacher = await startScriptedModel([
  { tool: "find", input: { pattern: "*.js" } },
  { tool: "read", input: { path: "src/retry.js" } },
  { tool: "write", input: { path: "docs/retry.md", content: PAGE } },
  "I wrote docs/retry.md from the source.",
]);
writeFileSync(at("teacher.json"), JSON.stringify({ ...teacher.arm, extension: "harness" }));

await se("task", "prepare", at("tasks.jsonl"), "--out", at("run"));
await se("task", "run", at("run"), "--arm", at("teacher.json"), "--max-cost-usd", "1");
await teacher.close();

const claim = {
  quote: "`attempts` is `3` by default",
  verdict: "supported",
  file: "src/retry.js",
  evidence: "attempts = 3",
};
const judge = await startScriptedModel([JSON.stringify({ claims: [claim] })]);
writeFileSync(at("judge.json"), JSON.stringify(judge.arm));
await se("task", "evaluate", at("run"), "--judge", at("judge.json"));
await judge.close();

await se("trajectory", "export", at("run"), "--out", at("data.jsonl"));
await se("trajectory", "validate", at("data.jsonl"), ...profile, "--out", at("datums.jsonl"));
await se("trajectory", "plan", at("data.jsonl"), ...profile, ...price, "--epochs", "3");
