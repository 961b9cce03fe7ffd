// What users stored with a release must open, whole, in every later one. The samples are never edited or made again:
// a new version of a format gets a new folder beside them.
import { cpSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createStore } from "@se/store";
import { fsDriver } from "@se/store/fs";
import { unstorageDriver } from "@se/store/unstorage";
import { createStorage } from "unstorage";
import { describe, expect, test } from "vitest";
import { noisyLog, open, testing, user } from "../adapters/ai-sdk/test/fixtures.ts";
import * as sdk from "../adapters/pi/node_modules/@earendil-works/pi-coding-agent/dist/index.js";
import { readAll, source, sources, startPi, tempFolder, textOf, writeFiles } from "../adapters/pi/test/pi.ts";
import { newUser } from "../packages/cli/test/se.ts";
import { projectKey } from "../packages/node/src/index.ts";
import { PlanSchema } from "../packages/tasks/src/compare/plan.ts";
import { readJson } from "../packages/tasks/src/files.ts";
import { loadRun } from "../packages/tasks/src/index.ts";
import { readArm } from "../packages/tasks/src/run/arm.ts";
import { withDataset } from "../packages/tasks/src/task/dataset.ts";
import { readTrajectories } from "../packages/trajectory/src/dataset.ts";
import { decisionsOf } from "../packages/trajectory/src/index.ts";
import { readProfile } from "../packages/trajectory/src/profile.ts";
import { ROOT, readText } from "./repository.ts";

describe("version 1", () => {
  const SAMPLES = "tests/formats/v1";
  const sample = (path) => join(ROOT, SAMPLES, path);

  async function resumed() {
    const root = tempFolder();
    writeFiles(root, {
      "session.jsonl": readText(SAMPLES, "pi/session.jsonl"),
      "project/.self-evolve/config.json": readText(SAMPLES, "pi/project-config.json"),
    });
    cpSync(sample("pi/self-evolve"), join(root, "agent/self-evolve"), { recursive: true });
    const projects = join(root, "agent/self-evolve/projects");
    renameSync(join(projects, readdirSync(projects)[0]), join(projects, projectKey(join(root, "project"))));
    return startPi({ root, sessionManager: (cwd) => sdk.SessionManager.open(join(root, "session.jsonl"), root, cwd) });
  }

  test("pi's settings, counters, BPE state and lessons", async () => {
    const pi = await resumed();
    expect(pi.notices).toEqual([]);
    expect(await pi.command("/evolve")).toMatch(
      /profile lean[\s\S]*15 requests[\s\S]*port = 5433[\s\S]*found the failure/,
    );
    expect(await pi.command("/evolve lessons")).toContain("The tests need a running database");
  });

  test("a folded session goes on folded, and its archive has all that is out of view", async () => {
    const pi = await resumed();
    await pi.play();
    expect(pi.seen()).toMatch(/^Why does the basket test fail\?\n<folded>/);
    const hidden = [source("module0", 40).trim(), "ok 77 - accepts order number 77"];
    for (const text of hidden) {
      expect(pi.seen()).not.toContain(text);
      expect(await pi.reachable()).toContain(text);
    }
  });

  test("a folded session folds again, and gets its earlier answers back between its prompts", async () => {
    const pi = await resumed();
    const answers = pi.session.sessionManager.getBranch().filter(({ message }) => message?.stopReason === "stop");
    const before = pi.folds();
    writeFiles(pi.cwd, sources(20));
    await pi.play(readAll(20), "Read on.");
    await pi.play();
    expect(pi.folds()).toBeGreaterThan(before);
    for (const { message } of answers) expect(pi.seen()).toContain(textOf(message));
    expect(
      pi.requests
        .at(-1)
        .map(({ role }) => role)
        .join(),
    ).not.toContain("user,user");
    expect(await pi.reachable()).toContain("ok 77 - accepts order number 77");
  });

  test("telemetry", async () => {
    const [project] = readdirSync(sample("pi/self-evolve/projects"));
    const file = sample(`pi/self-evolve/projects/${project}/telemetry.jsonl`);
    const { stdout } = await newUser().se(["stats", "--json", file]);
    expect(JSON.parse(stdout).total).toMatchObject({ runs: 1, requests: 15 });
  });

  test("the record of evicted texts", async () => {
    const store = createStore({ driver: fsDriver(sample("emptied-archive")) });
    await expect(store.get("se://e3ed4644239a")).rejects.toThrow("it was evicted");
    await expect(store.get("se://bf9886d4692a")).rejects.toThrow(/is not in the archive\.$/);
  });

  test("a shared archive", async () => {
    const storage = createStorage();
    for (const [key, value] of Object.entries(JSON.parse(readText(SAMPLES, "shared-store.json")))) {
      await storage.setItem(key, value);
    }
    const store = createStore({ driver: unstorageDriver(storage), conversationId: "support-17" });
    expect(await store.list()).toMatchObject([{ id: "bf9886d4692a", label: "bash npm test" }]);
    expect((await store.get("se://bf9886d4692a")).text).toContain(noisyLog("spec 1"));
  });

  test("a reply's outage mark keeps the result before it whole", async () => {
    const reply = JSON.parse(readText(SAMPLES, "marked-reply.json"));
    const history = [user("Go."), ...testing(1), reply, user("Go on.")];
    expect(await open().send(history)).toEqual(history);
  });

  test("a data set, an arm and a training profile", async () => {
    const records = await withDataset(sample("training/tasks.jsonl"), async (dataset) => dataset.records);
    expect(records).toMatchObject([{ id: "retry", split: "train" }]);
    expect(readArm(sample("training/teacher.json"))).toMatchObject({ model: "scripted/script", extension: "harness" });
    expect(readProfile(sample("training/profile.json"))).toMatchObject({ maxTokens: 4096, prices: { train: 1.5 } });
  });

  test("a judged run, which can still be exported", async () => {
    expect(loadRun(sample("training/run"))).toMatchObject({ accepted: true, task: { split: "train" } });
    const { se, cwd } = newUser();
    const exporting = ["trajectory", "export", sample("training/run"), "--allow-unjudged", "--out", "data.jsonl"];
    expect((await se(exporting)).code).toBe(0);
    const [[now], [then]] = [join(cwd, "data.jsonl"), sample("training/data.jsonl")].map(readTrajectories);
    expect(now.messages).toEqual(then.messages);
  });

  test("a comparison's plan", () => {
    expect(readJson(sample("training/comparison/plan.json"), PlanSchema).tasks).toMatchObject([{ id: "retry" }]);
  });

  test("a trajectory", () => {
    const [trajectory] = readTrajectories(sample("training/data.jsonl"));
    expect([...decisionsOf(trajectory)]).toHaveLength(4);
    expect(trajectory.messages.at(-1)).toMatchObject({ role: "assistant" });
    expect(JSON.stringify(trajectory.messages)).toContain("attempts must be at least 1");
  });
});

describe("version 1 of pins, unfolds and refused calls", () => {
  const SAMPLES = "tests/formats/steering-v1";

  test("a session keeps its pin, its unfolded turns and its switch, and its project the state", async () => {
    const root = tempFolder();
    writeFiles(root, { "session.jsonl": readText(SAMPLES, "session.jsonl"), "project/a.js": "" });
    cpSync(join(ROOT, SAMPLES, "state"), join(root, "agent/self-evolve/projects", projectKey(join(root, "project"))), {
      recursive: true,
    });
    const pi = await startPi({
      root,
      sessionManager: (cwd) => sdk.SessionManager.open(join(root, "session.jsonl"), root, cwd),
    });
    expect(pi.notices).toEqual([]);
    expect(await pi.command("/evolve")).toMatch(
      /Off for this session[\s\S]*folded history[\s\S]*1 lesson[\s\S]*Pinned: m0\.js/,
    );
    expect(await pi.command("/evolve view")).toContain(source("module1", 20).trim());
    await pi.play();
    expect(pi.seen()).not.toContain("<folded>");
  });

  test("a refused call reaches the model as it was made", async () => {
    const [, call, result] = await open().send([user("Go."), ...JSON.parse(readText(SAMPLES, "refused-call.json"))]);
    expect([call.content[0], result.content[0]]).toMatchObject([
      { toolName: "writeFile", input: { path: ".env" } },
      { toolName: "writeFile" },
    ]);
  });
});

test("a result that the user's filter changed in a stored pi session is folded and recalled as filtered", async () => {
  const root = tempFolder();
  writeFiles(root, { "session.jsonl": readText("tests/formats/filtered-v1", "session.jsonl") });
  const pi = await startPi({
    root,
    files: sources(30),
    sessionManager: (cwd) => sdk.SessionManager.open(join(root, "session.jsonl"), root, cwd),
  });
  expect(pi.notices).toEqual([]);
  expect(await pi.command("/evolve")).toContain("3 requests");
  await pi.play(readAll(30));
  expect(pi.folds()).toBeGreaterThan(0);
  const reachable = await pi.reachable();
  expect(reachable).toContain("The orders are stored on [host], port 5433.");
  expect(reachable).not.toContain("db7.example");
});
