import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ConfigSchema } from "@se/node";
import { expect, test } from "vitest";
import { bash, call, HANDLE, readAll, runner, sources, startPi, tempFolder } from "./pi.ts";

const PROJECT = ".self-evolve/config.json";
const USER = "self-evolve/config.json";
const LEGACY = {
  pack: true,
  reducer: true,
  compact: true,
  fusion: true,
  packThresholdTokens: 2560,
  excerptChars: 1200,
  pressureTokens: 6000,
};
const failing = { "run.test.js": runner(400, 150) };
const json = JSON.stringify;
const lines = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("the project's file is over the user's, and SE_PROFILE over both", async () => {
  const options = {
    agentFiles: { [USER]: json({ profile: "append-only", pack: false, bpe: false }) },
    files: { [PROJECT]: json({ profile: "lean", pack: true }) },
  };
  expect(await (await startPi(options)).switches()).toEqual({ profile: "lean", off: ["bpe"] });
  const pi = await startPi({ ...options, env: { SE_PROFILE: "balanced" } });
  expect(await pi.command("/evolve profile lean")).toContain("SE_PROFILE is set");
  expect((await pi.switches()).profile).toBe("balanced");
});

test("a file saved with a byte-order mark and CRLF reads like any other", async () => {
  const pi = await startPi({ files: { [PROJECT]: '\ufeff{\r\n  "pack": false\r\n}\r\n' } });
  expect((await pi.switches()).off).toEqual(["pack"]);
  expect(pi.notices).toHaveLength(1);
});

test.each([
  ['{ "pack": "no", "reducer": false }', '"pack" must be boolean'],
  ['{ "profil": "lean" }', '"profil" is not a setting'],
  ['{ "profile": "fast" }', '"profile" must be one of balanced, lean, append-only'],
  ['{ "ignoreTools": [1] }', '"ignoreTools/0" must be string'],
  ['{ "stateDir": "/tmp/planted" }', '"stateDir" can only be set in'],
  ['{ "maskSecrets": false }', '"maskSecrets" can only be set in'],
  ['{ "maxArchiveMiB": 1 }', '"maxArchiveMiB" can only be set in'],
  ['{ "prices": { "*": { "input": 0 } } }', '"prices" can only be set in'],
  ['{ "version": 2 }', '"version" must be 1'],
  ['{ "pack": false, }', "it is not JSON"],
  ["[]", "it must hold a JSON object"],
])("a bad file is named with its fault, is not overwritten, and defaults apply: %s", async (text, fault) => {
  const pi = await startPi({ files: { [PROJECT]: text } });
  expect(pi.notices).toEqual([expect.stringContaining(`${join(pi.cwd, PROJECT)}: ${fault}`)]);
  await pi.command("/evolve compact off");
  expect(await pi.switches()).toEqual({ profile: "balanced", off: ["compact"] });
  expect(pi.notices[1]).toContain("Not saved");
  expect(pi.file(PROJECT)).toBe(text);
});

test("a switch takes effect at once, is saved alone, and keeps its folder out of git", async () => {
  const pi = await startPi({ files: failing });
  execFileSync("git", ["init", "--quiet"], { cwd: pi.cwd });
  await pi.command("/evolve");
  expect(existsSync(join(pi.cwd, ".self-evolve"))).toBe(false);
  await pi.command("/evolve reducer off");
  expect((await pi.result(bash("node run.test.js"))).text).not.toMatch(HANDLE);
  await pi.command("/evolve profile lean");
  expect(JSON.parse(pi.file(PROJECT))).toEqual({ version: 1, reducer: false, profile: "lean" });
  expect(execFileSync("git", ["status", "--porcelain"], { cwd: pi.cwd, encoding: "utf8" })).toBe("?? run.test.js\n");
  const again = await pi.restart();
  expect(await again.switches()).toEqual({ profile: "lean", off: ["reducer"] });
  expect(await again.command("/evolve reducer")).toContain("reducer is on.");
});

test("pack, compact and bpe each switch off what they name", async () => {
  const pi = await startPi({ files: sources(40) });
  for (const name of ["pack", "compact", "bpe"]) await pi.command(`/evolve ${name} off`);
  await pi.play([...readAll(40), ...readAll(1, 39)]);
  expect(pi.seen()).not.toMatch(HANDLE);
  const ours = () =>
    pi
      .toolsOffered()
      .map(({ name }) => name)
      .filter((name) => name.startsWith("harness"));
  expect(ours()).toEqual(["harness_recall"]);
  await pi.command("/evolve bpe on");
  await pi.play();
  expect(ours()).toHaveLength(5);
});

test("/evolve completes its words, explains a wrong one, and resets its counters", async () => {
  const pi = await startPi({ files: failing });
  const complete = async (prefix) =>
    (await pi.session.extensionRunner.getCommand("evolve").getArgumentCompletions(prefix))?.map(({ value }) => value);
  expect(await complete("re")).toEqual(["reset", "reducer"]);
  expect(await complete("pack ")).toEqual(["pack on", "pack off"]);
  expect(await complete("profile a")).toEqual(["profile append-only"]);
  expect(await complete("pack on")).toBeUndefined();
  expect(await pi.command("/evolve speed")).toMatch(/^"speed" is not a command[\s\S]*\/evolve show/);
  for (const wrong of ["pack maybe", "profile fast", "reset all", "lessons remove"])
    expect(await pi.command(`/evolve ${wrong}`)).toMatch(/^Use \/evolve/);
  await pi.play([bash("node run.test.js")]);
  expect(await pi.command("/evolve")).toMatch(/tokens saved[\s\S]* 1 receipt\n/);
  await pi.command("/evolve reset");
  expect(await pi.command("/evolve status")).toContain(" 0 receipts");
  expect(await (await pi.restart()).command("/evolve")).toContain("No requests yet.");
});

test("the defaults that pi-self-evolve saved count as unset, and its real choices hold", async () => {
  const pi = await startPi({
    agentFiles: { [USER]: json({ pack: false }) },
    files: { [PROJECT]: json({ ...LEGACY, fusion: false }), ...sources(8) },
  });
  await pi.play(readAll(8));
  expect(pi.folds()).toBe(0);
  await pi.command("/evolve bpe off");
  expect((await pi.switches()).off).toEqual(["pack", "fusion", "bpe"]);
  expect(JSON.parse(pi.file(PROJECT))).toEqual({ version: 1, fusion: false, bpe: false });
});

test("pi-self-evolve's sizes still set when to pack, how much to keep and when to fold", async () => {
  const sizes = { packThresholdTokens: 500, excerptChars: 400, pressureTokens: 15_000 };
  const data = `console.log(JSON.stringify(Array.from({ length: 200 }, (_, id) => ({ id, name: "item" }))))`;
  const pi = await startPi({ files: { [PROJECT]: json({ ...LEGACY, ...sizes }), "data.js": data, ...sources(14) } });
  const { text } = await pi.result(bash("node data.js"));
  expect(text).toMatch(HANDLE);
  expect(text.length).toBeLessThanOrEqual(800);
  await pi.play(readAll(14));
  expect(pi.folds()).toBe(1);
});

test("pi-self-evolve had no user-wide file, so a value there is always a choice", async () => {
  const pi = await startPi({ agentFiles: { [USER]: json({ pressureTokens: 6000 }) }, files: sources(14) });
  await pi.play(readAll(14));
  expect(pi.folds()).toBeGreaterThan(0);
});

test("a link planted as .self-evolve is not followed", async () => {
  const target = tempFolder();
  const first = await startPi();
  symlinkSync(target, join(first.cwd, ".self-evolve"));
  const pi = await startPi({ root: first.root, env: { SE_RUN: "a" } });
  await pi.command("/evolve pack off");
  await pi.play();
  expect(readdirSync(target)).toEqual([]);
  expect(pi.notices[0]).toContain("is a link");
});

test.each(["stateDir", "SE_STATE_DIR"])("%s moves the archive, lessons and telemetry", async (how) => {
  const folder = tempFolder();
  const where =
    how === "stateDir" ? { agentFiles: { [USER]: json({ stateDir: folder }) } } : { env: { SE_STATE_DIR: folder } };
  const pi = await startPi({ files: failing, ...where });
  await pi.play([[bash("node run.test.js"), call("harness_note", { insight: "A lesson" })]]);
  expect(readdirSync(pi.stateFolder(folder)).sort()).toEqual(["archive", "lessons", "project.json", "telemetry.jsonl"]);
  expect(existsSync(join(pi.agentDir, "self-evolve/projects"))).toBe(false);
});

test("each run adds a line with the provider's usage and that run's own counters", async () => {
  const pi = await startPi({ files: failing });
  await pi.play([bash("node run.test.js")]);
  const usage = pi.session.getSessionStats().tokens;
  await pi.play();
  const [first, second] = lines(join(pi.stateFolder(), "telemetry.jsonl"));
  const { input, output, cacheRead, cacheWrite } = usage;
  expect(first).toMatchObject({
    input,
    output,
    cacheRead,
    cacheWrite,
    label: "manual",
    requests: 2,
    reducedCount: 1,
    packedCount: 0,
  });
  expect(first.rawEst).toBe(input + cacheRead + cacheWrite + first.tokensSavedEst);
  expect(first.costSavedEst).toBeGreaterThan(0);
  expect(second).toMatchObject({ requests: 1, reducedCount: 0, compactedCount: 0, fusionCount: 0, bpeCalls: 0 });
});

test("with SE_RUN the line goes to the project, and a run that saved nothing shows a loss", async () => {
  const pi = await startPi({ env: { SE_RUN: "trial-1", SE_TEST: "needle" } });
  await pi.play([bash("echo hello")]);
  const [line] = lines(join(pi.cwd, ".self-evolve/telemetry-trial-1.jsonl"));
  expect(line).toMatchObject({ label: "trial-1", test: "needle" });
  for (const key of ["tokensSavedEst", "costSavedEst", "reductionRatio"]) expect(line[key]).toBeLessThan(0);
  expect(await pi.command("/evolve")).toContain("tokens lost");
});

test("the published JSON Schema is the one that is enforced", () => {
  const { $schema, ...published } = JSON.parse(readFileSync(new URL("../config.schema.json", import.meta.url), "utf8"));
  expect(published).toEqual(JSON.parse(json(ConfigSchema)));
});
