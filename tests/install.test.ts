// Each package as a user gets it: packed, installed outside the checkout, and put to its main job.
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import serve from "serve-handler";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bash, readAll, runner, sources, writeFiles } from "../adapters/pi/test/pi.ts";
import { PUBLIC, ROOT, run } from "./repository.ts";

const base = mkdtempSync(join(tmpdir(), "se-install-"));
const tarball = (name) => join(base, `se-${name.replace("@se/", "")}.tgz`);
const fresh = () => mkdtempSync(join(base, "user-"));
const bin = (name) => join(ROOT, "tests/node_modules/.bin", name);
const LONG = { timeout: 600_000 };

// One server is both a git host and the registry for @se/*, which has none of them.
const askedOfRegistry = [];
const server = createServer((request, response) => {
  if (request.url.startsWith("/registry")) askedOfRegistry.push(request.url);
  return serve(request, response, { public: join(base, "host"), cleanUrls: false });
});
let address = "";
let env = {};

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  address = `http://127.0.0.1:${server.address().port}`;
  const { NODE_PATH, ...inherited } = process.env;
  env = { ...inherited, "npm_config_@se:registry": `${address}/registry/`, npm_config_prefer_offline: "true" };
  await run(join(ROOT, "scripts/pnpm"), ["exec", "node", "scripts/bundle.ts", base]);
}, LONG.timeout);
afterAll(() => {
  server.close();
  rmSync(base, { recursive: true, force: true });
}, LONG.timeout);

async function install(names, others = []) {
  const cwd = fresh();
  writeFiles(cwd, { "package.json": '{ "type": "module" }' });
  await run("npm", ["install", "--no-audit", "--no-fund", ...names.map(tarball), ...others], { cwd, env });
  expect(readdirSync(join(cwd, "node_modules/@se"))).toEqual(names.toSorted());
  return { cwd, node: async (...args) => (await run(process.execPath, args, { cwd, env })).stdout };
}

test.each(PUBLIC.map(({ name }) => name))(
  "%s passes publint and attw, and has its README and licence",
  async (name) => {
    await run(bin("publint"), ["run", tarball(name), "--strict"]);
    await run(bin("attw"), [tarball(name), "--profile", "esm-only", "--no-definitely-typed"]);
    const files = (await run("tar", ["-tzf", tarball(name)])).stdout.split("\n");
    expect(files).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
  },
);

const LOG = `Array.from({ length: 900 }, (_, i) => (i === 450 ? "Error: lost lease" : "ok " + i + " - job done")).join("\\n")`;
const JOBS = {
  store: `
    import { createStore } from "@se/store";
    import { fsDriver } from "@se/store/fs";
    const store = createStore({ driver: fsDriver("archive") });
    console.log(await store.recall({ handle: (await store.put(${LOG})).handle, search: "lease" }));`,
  reducer: `
    import { reduceLog } from "@se/reducer";
    console.log(reduceLog(${LOG}, { exitCode: 1 }).text);`,
  pack: `
    import { packText } from "@se/pack";
    console.log(packText(${LOG}, { handle: "se://0123456789ab" }).text);`,
  bpe: `
    import { addLesson, findLessons } from "@se/bpe";
    const { lessons } = addLesson([], "Retry after a lost lease", { session: "one", at: new Date().toISOString() });
    console.log(findLessons(lessons, "leases")[0].text);`,
  compact: `
    import { planFold } from "@se/compact";
    const turn = (n) => [
      { role: "assistant", id: "a" + n, text: "", calls: [{ id: "c" + n, name: "jobs", input: { n } }] },
      { role: "tool", id: "r" + n, callId: "c" + n, text: ${LOG} },
    ];
    const messages = [{ role: "user", id: "u", text: "Find the lost lease." }, ...Array.from({ length: 20 }, (_, n) => turn(n)).flat()];
    console.log(planFold({ messages }, { handleOf: () => "se://0123456789ab" }).thread[0].text);`,
};

test.each(Object.keys(JOBS))("@se/%s works alone, with no host installed", LONG, async (name) => {
  const { cwd, node } = await install([name]);
  const output = await node("--input-type=module", "-e", JOBS[name]);
  expect(output).toContain("lost lease");
  expect(output.length).toBeLessThan(10_000);
  for (const host of ["ai", "@earendil-works", "unstorage"])
    expect(existsSync(join(cwd, "node_modules", host))).toBe(false);
});

test("the middleware fixes a failing suite with only ai beside it", LONG, async () => {
  const { ai } = PUBLIC.find(({ name }) => name === "@se/ai-sdk").devDependencies;
  const libraries = ["store", "reducer", "pack", "compact", "bpe", "harness"];
  const { cwd, node } = await install([...libraries, "ai-sdk"], [`ai@${ai}`, "zod@4"]);
  for (const file of ["coding-agent.ts", "scripted-model.ts", "demo/project.ts"]) {
    cpSync(join(ROOT, "examples", file), join(cwd, file));
  }
  expect(await node("coding-agent.ts")).toContain("The suite passes.\n4 requests, 3 receipts");
  expect(existsSync(join(cwd, "node_modules/@earendil-works"))).toBe(false);
});

const PI = join(ROOT, "adapters/pi/node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
const MODEL = `
  import { fauxAssistantMessage, fauxProvider } from "@earendil-works/pi-ai";
  export default (pi) => {
    const faux = fauxProvider({ provider: "script", models: [{ id: "script" }], tokenSize: { min: 1e5, max: 1e5 } });
    const steps = ${JSON.stringify([bash("node run.test.js"), ...readAll(30)])};
    faux.setResponses([...steps.map((step) => fauxAssistantMessage(step, { stopReason: "toolUse" })), fauxAssistantMessage("Done.")]);
    pi.registerProvider(faux.provider);
  };`;

function newPi() {
  const [cwd, agent] = [fresh(), fresh()];
  writeFiles(cwd, { ...sources(30), "run.test.js": runner(400, 150) });
  writeFiles(agent, {
    "extensions/model.ts": MODEL,
    // Without a stored key, pi may choose its model before it has found that this provider needs none.
    "auth.json": JSON.stringify({ script: { type: "api_key", key: "none" } }),
    "settings.json": JSON.stringify({ defaultProvider: "script", defaultModel: "script" }),
  });
  const options = { cwd, env: { ...env, PI_CODING_AGENT_DIR: agent } };
  return { options, pi: (...args) => run(process.execPath, [PI, ...args], options) };
}

test("se replays a session and reduces a log, with no pi beside it", LONG, async () => {
  const { cwd } = await install(["cli"]);
  const { pi, options } = newPi();
  await pi("-p", "Work.");
  const se = async (args, input) => (await run(join(cwd, "node_modules/.bin/se"), args, { ...options, input })).stdout;
  expect(JSON.parse(await se(["replay", "--json", "--fixed-prices"])).total.arms.balanced.billRatio).toBeLessThan(1);
  await se(["replay", "--html", "report.html"]);
  expect(existsSync(join(options.cwd, "report.html"))).toBe(true);
  const log = (await run(process.execPath, ["-e", `console.log(${LOG})`])).stdout;
  expect(await se(["reduce"], log)).toMatch(/^\[Receipt[\s\S]{1,2000}Error: lost lease/);
  // A command's help loads all that it imports.
  for (const name of ["proxy", "mcp"]) expect(await se([name, "--help"])).toContain(`Usage: se ${name}`);
  expect(existsSync(join(cwd, "node_modules/@earendil-works"))).toBe(false);
});

test("se prepares a task and exports a run, once their packages are beside it", LONG, async () => {
  const { cwd } = await install(["cli", "pi", "tasks", "store", "tinker", "trajectory"]);
  const se = async (...args) => (await run(join(cwd, "node_modules/.bin/se"), args, { cwd, env })).stdout;
  await se("task", "prepare", "starter", "--id", "needle", "--out", "needle");
  expect(readdirSync(join(cwd, "needle/workspace"))).toContain("deliveries.mjs");
  const unjudged = join(ROOT, "tests/formats/v1/training/run");
  expect(await se("trajectory", "export", unjudged, "--allow-unjudged", "--out", "data.jsonl")).toContain(
    "4 decisions",
  );
});

describe("pi install", () => {
  const SOURCES = {
    "the packed adapter": async () => `npm:@se/pi@file:${tarball("pi")}`,
    async "a folder"() {
      const folder = fresh();
      await run("tar", ["-xzf", tarball("pi"), "-C", folder]);
      return join(folder, "package");
    },
    async "a git URL"() {
      const [tree, bare] = [fresh(), join(base, "host/owner/self-evolve.git")];
      cpSync(ROOT, tree, {
        recursive: true,
        filter: (path) => !/^(node_modules|\.git|\.turbo|\.venv)$/.test(basename(path)),
      });
      mkdirSync(bare, { recursive: true });
      const git = (...args) =>
        run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: tree });
      await git("init", "--initial-branch=main");
      await git("add", "-A");
      await git("commit", "--no-gpg-sign", "-m", "All of it");
      await git("gc");
      await git("clone", "--bare", ".", bare);
      await git("-C", bare, "update-server-info");
      return `git:${address}/owner/self-evolve.git`;
    },
  };

  test.each(Object.keys(SOURCES))("from %s gives receipts and folds", LONG, async (kind) => {
    const { pi } = newPi();
    askedOfRegistry.length = 0;
    await pi("install", await SOURCES[kind]());
    expect(askedOfRegistry).toEqual([]);
    expect(await pi("-p", "Work.")).toEqual({ stdout: "Done.\n", stderr: "" });
    expect((await pi("--continue", "-p", "/evolve")).stderr).toMatch(
      /32 requests[\s\S]* 1 receipt\n[\s\S]* [1-9] folds?\n/,
    );
  });
});
