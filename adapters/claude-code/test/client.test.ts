// What must still work in the client with the plugin loaded.
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { textOf } from "../../../tests/hosts/anthropic.ts";
import { rewritesIn } from "../../../tests/hosts/suite.ts";
import { skip } from "./claude.ts";
import { FAILURE, HANDLE, lastResult, lineOf, resultsOf, seenIn, startProject } from "./project.ts";

const SKILL = "---\nname: release\ndescription: How to release\n---\nNever tag a release on a Friday.\n";
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==",
  "base64",
);
const agent = (subagent_type) => ({
  name: "Agent",
  input: { description: "Test", prompt: "Run the tests.", subagent_type, run_in_background: false },
});

describe.skipIf(skip)("in Claude Code", () => {
  test("permission rules see each command as it was typed, and a refused one does not run", async () => {
    const { play, calls, model, cwd } = await startProject();
    const flags = ["--allowedTools=Bash(node run.test.js)", "--permission-mode=dontAsk"];
    const recall = () => calls.recall({ search: "refund" });
    await play("Test.", [calls.shell("node run.test.js"), calls.shell("touch made"), recall, "Done."], { flags });
    const [log, refused, recalled] = resultsOf(model.requests.at(-1));
    expect([log.is_error, refused.is_error, existsSync(join(cwd, "made"))]).toEqual([true, true, false]);
    expect(textOf(log)).toContain(FAILURE);
    expect(textOf(log)).toContain("Exit code 1");
    expect(textOf(recalled)).toContain(FAILURE);

    const settings = JSON.stringify({ permissions: { ask: [recall().name] } });
    await play("Again.", [recall, "Done."], { flags: [...flags, `--settings=${settings}`] });
    expect(lastResult(model.requests.at(-1))).not.toContain(FAILURE);
  });

  test("nothing is shortened if the user has denied recall", async () => {
    const { play, calls, model, allowed } = await startProject();
    const flags = [allowed, `--disallowedTools=${calls.recall().name}`];
    await play("Test.", [calls.shell("node run.test.js"), "Done."], { flags });
    expect(lastResult(model.requests[1])).toContain("characters truncated");
    expect(lastResult(model.requests[1])).not.toMatch(HANDLE);
  });

  test("a subagent gets receipts only if it can recall", async () => {
    const files = { ".claude/agents/runner.md": "---\nname: runner\ndescription: Runs\ntools: Bash\n---\nRun.\n" };
    const { play, calls, model } = await startProject({ files });
    const running = calls.shell("node run.test.js");
    const recall = (request) => calls.recall({ handle: HANDLE.exec(lastResult(request))[0], lines: "7-7" });
    await play("Delegate.", [
      agent("general-purpose"),
      running,
      recall,
      "One fails.",
      agent("runner"),
      running,
      "Cut.",
      "Done.",
    ]);
    const results = model.requests.map((request) => resultsOf(request).length > 0 && lastResult(request));
    expect(results[2]).toContain(FAILURE);
    expect(results[3]).toContain("parcel number 6 ");
    expect(results[4]).toContain("One fails.");
    expect(results[6]).not.toMatch(HANDLE);
  });

  test("a fold keeps a skill, tracked facts and pins, and the session goes on without the plugin and with it again", async () => {
    const files = { ".claude/skills/release/SKILL.md": SKILL, "CLAUDE.md": "Write in plain words." };
    const { play, calls, model, reading, prompt } = await startProject({ files, eager: true });
    const track = { name: "mcp__se__harness_track", input: { key: "port", value: "4711" } };
    await prompt("/evolve pin m1.js");
    await play("Prepare a release.", [
      [{ name: "Skill", input: { skill: "release" } }, track],
      reading(0, 8),
      ...reading(8, 14),
      "Ready.",
    ]);
    const printed = await play("Go on.", ["Going."], { flags: ["--output-format=json"] });
    expect(JSON.parse(printed).result).toBe("Going.");
    const folded = model.seen();
    for (const kept of ["Never tag a release on a Friday.", "Write in plain words.", "Prepare a release."])
      expect(folded.split(kept), kept).toHaveLength(2);
    expect(folded).toMatch(/Your saved state:[^<]*4711/);
    expect(folded).toContain(lineOf(1));
    expect(folded).not.toContain(lineOf(3));

    await play("Without it.", [calls.read("m20.js"), "Read."], { launch: ["claude"] });
    expect(model.seen()).toContain("4711");
    expect(model.seen()).not.toContain(lineOf(3));

    await play("With it.", [[calls.recall({ file: "m20.js" }), calls.recall({ file: "m3.js" })], "Done."]);
    const recalled = resultsOf(model.requests.at(-1)).slice(-2).map(textOf).join();
    for (const n of [20, 3]) expect(recalled).toContain(lineOf(n));
  });

  test("a fold runs no PreCompact hook, and a fork keeps its digest and can fold again", async () => {
    const hooks = { PreCompact: [{ hooks: [{ type: "command", command: "touch compacted" }] }] };
    const files = { ".claude/settings.json": JSON.stringify({ hooks }) };
    const { play, calls, model, reading, allowed, cwd } = await startProject({ files, eager: true });
    await play("Read.", [reading(0, 8), ...reading(8, 14), "Read."]);
    await play("Go on.", ["Going."]);
    const [handle] = HANDLE.exec(model.seen());
    await play("Fork.", [reading(14, 22), ...reading(22, 28), "Forked."], { flags: [allowed, "--fork-session"] });
    await play("Recall.", [calls.recall({ handle, search: "33 + 3;" }), "Done."]);
    expect(model.seen()).toContain(handle);
    expect(model.seen()).not.toContain(lineOf(15));
    expect(lastResult(model.requests.at(-1))).toContain(lineOf(3));
    expect(existsSync(join(cwd, "compacted"))).toBe(false);

    await play("/compact", ["<summary>Read.</summary>"]);
    expect(existsSync(join(cwd, "compacted"))).toBe(true);
  });

  test("/evolve fold folds a history that is too short to fold for its price, and calls no model", async () => {
    const { play, model, reading, prompt } = await startProject();
    await play("Read.", [reading(0, 4), "Read."]);
    for (const words of ["One.", "Two.", "Three.", "Four.", "Five."]) await play(words, ["Yes."]);
    expect(await prompt("/evolve fold")).toContain("when it goes on");
    expect([model.requests.length, model.asides.length]).toEqual([7, 0]);
    await play("Go on.", ["Going."]);
    expect(model.seen()).toMatch(/<folded>[\s\S]*read m0.js/);
    expect(await prompt(`/evolve show ${HANDLE.exec(model.seen())[0]}`)).toContain("self-evolve-view.txt");
    for (const words of ["reset", "pack off", "bpe off"]) await prompt(`/evolve ${words}`);
    expect(await prompt("/evolve")).toMatch(/No requests yet[\s\S]*pack +off[\s\S]*bpe +on/);
  });

  test("an image that was folded away can be recalled", async () => {
    const { play, calls, model, reading } = await startProject({ files: { "dot.png": PNG }, eager: true });
    await play("Look.", [[calls.read("dot.png"), ...reading(0, 8)], ...reading(8, 14), "Seen."]);
    const images = (request) => JSON.stringify(request.messages).split('"type":"image"').length - 1;
    const handles = (request) => lastResult(request).match(new RegExp(HANDLE, "g"));
    await play("Again.", [
      (request) => calls.recall({ handle: HANDLE.exec(seenIn(request))[0], search: "image" }),
      (request) => calls.recall({ handle: handles(request).at(-1) }),
      "Seen again.",
    ]);
    expect([model.requests[1], ...model.requests.slice(-3)].map(images)).toEqual([1, 0, 0, 1]);
  });

  test("the client's own summary still happens, and leads back to the turns before it", async () => {
    const { play, calls, model, reading, prompt } = await startProject();
    const track = { name: "mcp__se__harness_track", input: { key: "port", value: "4711" } };
    // With or without us, the client keeps the last reply's thinking after a summary, which a binding model refuses.
    const env = { ANTHROPIC_MODEL: "claude-sonnet-5" };
    await play("Read.", [[track, ...reading(0, 2)], "Read."], { env });
    await play("/compact", ["<summary>Two modules were read.</summary>"], { env });
    const recall = (request) => calls.recall({ handle: HANDLE.exec(seenIn(request))[0], search: "33 + 1;" });
    await play("Go on.", [recall, "Done."], { env });
    const [after, last] = model.requests.slice(-2);
    expect(seenIn(after)).toMatch(/Two modules were read[\s\S]*4711/);
    expect(lastResult(last)).toContain(lineOf(1));
    expect(await prompt("/evolve view")).toMatch(/notices and summaries/);
  });

  test("a window that fills in mid-work is summarised by the client, and the work goes on", async () => {
    const { play, calls, model, reading, allowed } = await startProject();
    const options = { env: { ANTHROPIC_MODEL: "claude-sonnet-5" }, flags: [allowed, "--autocompact=100k"] };
    const recall = (request) => calls.recall({ handle: HANDLE.exec(seenIn(request))[0], search: "33 + 1;" });
    let read = 0;
    // The client may ask for its summary in the background, so the place of that request is not fixed.
    function readUntilSummarised(request) {
      if (seenIn(request).includes("Many modules were read.")) return recall(request);
      model.steps.unshift(readUntilSummarised);
      if (seenIn(request).includes("TEXT ONLY")) return "<summary>Many modules were read.</summary>";
      read += 5;
      if (read > 45) throw new Error("The client did not summarise.");
      return reading(read - 5, read);
    }
    await play("Read.", [readUntilSummarised, calls.shell("node run.test.js"), "Done."], options);
    expect(model.seen()).toContain("Many modules were read.");
    expect(lastResult(model.requests.at(-2))).toContain(lineOf(1));
    expect(lastResult(model.requests.at(-1))).toContain(FAILURE);
  });

  test("a model that stops with an unchecked edit is reminded, unless the harness is off", async () => {
    const { play, calls, model, prompt } = await startProject();
    const editing = (name) => [calls.shell("node run.test.js"), calls.write(name, "export const rate = 2;\n")];
    const printed = await play("Fix it.", [...editing("a.js"), "Fixed.", "Fixed, and not checked."]);
    expect(textOf(model.requests.at(-1).messages.findLast(({ role }) => role === "user"))).toContain("a.js");
    expect(printed).toBe("Fixed, and not checked.\n");

    await prompt("/evolve off");
    expect(await play("Again.", [...editing("b.js"), "Fixed."])).toBe("Fixed.\n");
    expect(lastResult(model.requests.at(-2))).not.toMatch(HANDLE);
  });

  test("our files hold no secret, and a fold after a resume still has the user's words", async () => {
    const secret = `ghp_${"Zq7Lm2Xc9".repeat(4)}`;
    const { play, model, reading, prompt, home } = await startProject({ eager: true });
    const track = { name: "mcp__se__harness_track", input: { key: "admin password", value: "badger9" } };
    const settings = (password) => `Use ${secret} with\nDB_PASSWORD=${password}`;
    await play(settings("otter42"), [reading(0, 8), ...reading(8, 14), `I will use ${secret}.`]);
    await play(settings("heron7"), [...reading(14, 28), track, "Changed."]);
    await play("Go on.", [{ name: "mcp__se__harness_state", input: {} }, "Going."]);
    expect(lastResult(model.requests.at(-1))).toContain("badger9");
    expect(model.seen()).toContain("<folded>");
    expect(model.seen().split(secret)).toHaveLength(4);
    expect(model.seen().match(/(?<=DB_PASSWORD=)\w*/g)).toEqual(["otter42", "heron7"]);

    await prompt("/evolve view");
    const files = globSync(join(home, ".claude/projects/*/*/self-evolve*")).map((path) => readFileSync(path, "utf8"));
    expect(files.map((text) => [text.includes("I will use "), /ghp_|otter|heron|badger/.test(text)])).toEqual([
      [true, false],
      [true, false],
    ]);
  });

  test("with automatic compaction off, a program that reads the stream of events gets one result for one prompt", async () => {
    // As some version managers do, this starts Node as its child.
    const files = { "node.sh": '#!/bin/sh\nnode "$@"\nexit $?\n' };
    const { play, model, reading, run, cwd } = await startProject({ files, eager: true });
    await run(["chmod", "+x", "node.sh"]);
    const off = { DISABLE_AUTO_COMPACT: "1" };
    const throughChild = { ...off, SE_NODE: join(cwd, "node.sh") };
    await play("Read.", [reading(0, 8), ...reading(8, 14), "Read."], { env: off });
    const flags = ["--output-format", "stream-json", "--verbose"];
    for (const env of [off, throughChild]) {
      const events = (await play("Go on.", ["Going."], { flags, env }))
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      expect(events.filter(({ type }) => type === "result").map(({ result }) => result)).toEqual(["Going."]);
    }
    expect(rewritesIn(model.requests)).toEqual([]);

    await play("Fold.", ["Folded."], { env: throughChild });
    expect(rewritesIn(model.requests)).toHaveLength(1);
  });
});
