// Real git, real bubblewrap and real pi in temporary folders. Only the model is scripted.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, test, vi } from "vitest";
import which from "which";
import { main } from "../src/cli.ts";
import { startScriptedModel } from "../src/scripted.ts";

const lacking = [["bwrap"], ["rg"], ["fdfind", "fd"]].find(
  (names) => !names.some((name) => which.sync(name, { nothrow: true })),
);
const confines = !lacking && spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;
if (!confines)
  console.warn(`Sandbox tests need bubblewrap, ripgrep and fd-find: ${lacking?.[0] ?? "a user namespace"} is missing.`);
export const sandboxTest = test.skipIf(!confines && !process.env.CI);

export function tempFolder() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "se-tasks-test-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return root;
}

export function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

export function saved(content, name = "file.json") {
  const path = join(tempFolder(), name);
  writeFileSync(path, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return path;
}

export async function se(...argv) {
  const [out, err] = [[], []];
  const spies = [
    vi.spyOn(console, "log").mockImplementation((line) => out.push(line)),
    vi.spyOn(console, "error").mockImplementation((line) => err.push(line)),
    vi.spyOn(process.stdout, "write").mockImplementation((text) => out.push(text)),
    vi.spyOn(process.stderr, "write").mockImplementation((text) => err.push(text)),
  ];
  try {
    const code = await main(argv.map(String));
    return { code, out: out.join("\n"), err: err.join("\n") };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** A repository with one commit for each set of files. null removes a file, and { link } makes a link. */
export function repository(...commits) {
  const folder = join(tempFolder(), "cache");
  mkdirSync(folder);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: "/dev/null" };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: folder,
      env,
      stdio: "pipe",
    })
      .toString()
      .trim();
  git("init");
  const hashes = commits.map((files) => {
    for (const [name, content] of Object.entries(files)) {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      rmSync(path, { force: true });
      if (typeof content?.link === "string") symlinkSync(content.link, path);
      else if (content !== null) writeFileSync(path, content, { mode: name.endsWith(".sh") ? 0o755 : 0o644 });
    }
    git("add", "-A");
    git("commit", "-m", "change");
    return git("rev-parse", "HEAD");
  });
  return { folder, git, hashes, head: hashes.at(-1) };
}

export const SOURCE = `export class CacheFullError extends Error {}
export function createCache({ maxEntries = 100, ttlMs = 30_000 } = {}) {
  if (ttlMs <= 0) throw new Error("ttlMs must be positive");
  return { getOrSet(key, make) {} };
}
`;

export const PAGE = `# Cache

\`createCache\` makes a cache that keeps each value for a while and then forgets it, and \`getOrSet\` reads from it.
The code is in [one file](../src/cache.js), and the [options](#options) are below.

\`\`\`js
import { createCache } from "../src/cache.js";
const cache = createCache();
\`\`\`

## Options

| Name | Default |
|---|---|
| \`maxEntries\` | \`100\` |
| \`ttlMs\` | \`30_000\` |

## Errors

A full cache throws \`CacheFullError\`. A bad lifetime throws "ttlMs must be positive".
`;

export const FILES = {
  "package.json": '{\n  "name": "tiny-cache",\n  "license": "MIT"\n}\n',
  "src/cache.js": SOURCE,
  "src/other.js": "export const unrelated = 1;\n",
  "docs/cache.md": PAGE,
};

export const REQUIREMENTS = {
  symbols: ["createCache", "getOrSet"],
  defaults: [
    { name: "maxEntries", value: "100" },
    { name: "ttlMs", value: "30000" },
  ],
  errors: ["CacheFullError", "ttlMs must be positive"],
  examples: ["createCache"],
};

export const recordOf = (repo, more = {}) => ({
  id: "cache",
  family: "write-page",
  repository: repo.folder,
  commit: repo.head,
  licence: "MIT",
  target: "docs/cache.md",
  requirements: REQUIREMENTS,
  ...more,
});

export const REPAIR = { family: "pass-check", target: "value.txt", requirements: { check: "grep -qx good value.txt" } };

export const dataset = (...records) =>
  saved(records.map((record) => `${JSON.stringify(record)}\n`).join(""), "tasks.jsonl");

export async function prepared(more = {}, files = {}, ...options) {
  const folder = join(tempFolder(), "run");
  const data = dataset(recordOf(repository({ ...FILES, ...files }), more));
  const { code, err } = await se("task", "prepare", data, "--out", folder, ...options);
  if (code !== 0) throw new Error(err);
  return folder;
}

export async function scripted(script, api = undefined) {
  const model = await startScriptedModel(script, api);
  onTestFinished(model.close);
  return model;
}

export const call = (tool, input) => ({ tool, input });
export const write = (path, content) => call("write", { path, content });
export const bash = (command) => call("bash", { command });
export const READ_SOURCE = call("read", { path: "src/cache.js" });
export const WRITE_PAGE = write("docs/cache.md", PAGE);

/** Runs that go side by side share a script, which must then tell its place from the request alone. */
export const repliesIn = ({ messages }) => messages.filter(({ role }) => role === "assistant").length;

export const TRUE_CLAIM = {
  quote: "ttlMs must be positive",
  verdict: "supported",
  file: "src/cache.js",
  evidence: "if (ttlMs <= 0)",
};

/** A scripted judge that supports one true claim of PAGE, and objects to `lie` if it is shown it. */
export const judgeThatRejects = (lie) =>
  scripted(({ body }) => {
    const objections = JSON.stringify(body).includes(lie) ? [{ quote: lie, verdict: "unsupported" }] : [];
    return JSON.stringify({ claims: [TRUE_CLAIM, ...objections] });
  });

/** Runs and judges a prepared task. */
export async function play(folder, script, { arm = {}, api, options = [] } = {}) {
  const model = await scripted(script, api);
  const ran = await se(
    "task",
    "run",
    folder,
    "--arm",
    saved({ ...model.arm, ...arm }),
    "--max-cost-usd",
    5,
    ...options,
  );
  if (ran.code === 2) throw new Error(ran.err);
  const judged = await se("task", "evaluate", folder);
  if (judged.code === 2) throw new Error(judged.err);
  const evaluation = readJson(folder, "evaluation.json");
  const rulesIn = (broken) => [...new Set(broken.map(({ rule }) => rule))];
  const [rules, untidy] = [evaluation.rejections, evaluation.untidy].map(rulesIn);
  return { model, ran, judged, evaluation, rules, untidy, run: readJson(folder, "run.json") };
}
