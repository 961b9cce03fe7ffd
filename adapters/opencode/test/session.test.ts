import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "@test/hosts/anthropic.ts";
import { rewritesIn } from "@test/hosts/suite.ts";
import { describe, expect, test } from "vitest";
import { VERSIONS } from "./actions.ts";
import { NO_SANDBOX, PLUGIN, SOON, startOpenCode, writeFiles } from "./opencode.ts";
import { FAILURE, FILES, handleIn, lastResult, lineOf, stepsOf } from "./project.ts";

const LONG = { timeout: 400_000 };
const logOf = ({ home, session }) => join(home, ".local/share/opencode/self-evolve", `${session}.jsonl`);
const extendsThe = (earlier, later) => rewritesIn([earlier, later]).length === 0;
/** Under this profile, reading so many files is enough for a fold. */
const LEAN = { ...FILES, ".self-evolve/config.json": { profile: "lean" } };

describe.skipIf(NO_SANDBOX).each(VERSIONS)("in OpenCode %i, after a fold", (version) => {
  const { calls, reading, runTests, cutMark } = stepsOf(version);
  const SURVEY = reading(0, 22);

  test("the user can look, pin, unfold and switch off, and none of it reaches the model", LONG, async () => {
    const opencode = await startOpenCode({ version, files: LEAN });
    const { server, play, evolve } = opencode;
    expect(await evolve()).toMatch(/profile lean\n\nNo requests yet/);
    expect(await evolve("pin @m1.js")).toContain("Pinned m1.js");
    expect(await evolve("pin nothing.js")).toContain("is not a file");
    expect(await evolve("constructor")).toContain("is not a command");
    expect(await evolve("bpe off")).toContain("OpenCode cannot change its tools");
    expect(await evolve("unfold")).toContain("no fold to undo");
    expect(server.requests).toEqual([]);

    await play("Survey the rules.", [runTests, ...SURVEY, "Surveyed."]);
    expect(server.seen()).toContain(lineOf(1));
    expect(server.seen()).not.toContain(lineOf(2));
    expect(await evolve()).toMatch(
      /24 requests\n.*saved.*\n +context +[\d.]+[kM] tokens saved[\s\S]*1 receipt\n[\s\S]*Pinned: m1.js/,
    );
    const view = readFileSync(/All of it is in (.*)/.exec(await evolve("view"))[1], "utf8");
    expect(view).toContain(textOf({ content: [server.requests.at(-1).messages[0].content.at(-1)] }));
    expect(view).not.toContain(lineOf(2));
    const [log] = /se:\S+(?= .*run.test.js)/.exec(await evolve("show"));
    expect(readFileSync(/All of it is in (.*)/.exec(await evolve(`show ${log}`))[1], "utf8")).toContain(FAILURE);
    expect(await evolve("unpin m1.js")).toContain("Unpinned");

    const beforeFold = server.requests[rewritesIn(server.requests).at(-1) - 1];
    expect(await evolve("unfold")).toMatch(/Brought back \d+ turns/);
    await evolve("off");
    await play("Run them again.", [runTests, "Still one."]);
    const results = (request) =>
      request.messages.flatMap(({ content }) => content.filter(({ type }) => type === "tool_result"));
    for (const result of results(beforeFold)) expect(server.seen()).toContain(textOf(result));
    expect(lastResult(server.requests.at(-1))).toContain(cutMark);
    await evolve("on");
    await play("And again.", [calls.shell("node ./run.test.js"), "The same."]);
    expect(lastResult(server.requests.at(-1))).toContain(FAILURE);
    expect(server.seen()).toContain(cutMark);
    expect(server.seen()).not.toContain("/evolve");
  });

  test("/evolve fold folds a history that is too short to fold for its price", LONG, async () => {
    const { server, play, evolve } = await startOpenCode({ version, files: FILES });
    expect(await evolve("fold")).toContain("nothing to fold");
    await play("Survey the rules.", [...reading(0, 9), "Surveyed."]);
    expect(server.seen()).not.toContain("<folded>");
    expect(await evolve("fold")).toMatch(/Folded \d+ turns/);
    await play("Go on.", ["Going."]);
    expect(server.seen()).toMatch(/<folded>[\s\S]*read m0.js/);
    expect(await evolve("")).toMatch(/compact +on +1 fold\b/);
    await evolve("compact off");
    expect(await evolve("fold")).toContain("switched folding off");
  });

  test("an undo, a fork and OpenCode's own compaction leave the session whole", LONG, async () => {
    const opencode = await startOpenCode({ version, files: LEAN });
    const { server, play } = opencode;
    const track = { name: "harness_track", input: { key: "port", value: "5433" } };
    await play("Start with the tests.", [runTests, track, "One fails."]);
    const start = server.requests.at(-1);
    const promptId = await play("Survey the rules.", [...SURVEY, "Surveyed."]);
    const folded = server.requests.at(-1);
    expect(extendsThe(start, folded)).toBe(false);
    expect(statSync(logOf(opencode)).mode & 0o777).toBe(0o600);
    const stored = JSON.stringify(await opencode.stored());
    expect(stored).toContain(lineOf(2));
    expect(stored).not.toContain("se://");

    const parent = opencode.session;
    await opencode.fork();
    await opencode.evolve("off");
    await play("What next?", ["A fix."]);
    expect(extendsThe(folded, server.requests.at(-1))).toBe(true);
    await opencode.evolve("on");

    const summarised = (await opencode.summarise()).messages.map(textOf).join();
    expect(summarised).toMatch(/Start with the tests[\s\S]*<folded>/);
    await play("Go on.", [
      (request) =>
        calls.recall({ handle: handleIn(textOf(request.messages[0])), search: "Survey the rules|What next" }),
      ...SURVEY,
      "Done.",
    ]);
    expect(lastResult(server.requests.at(-1 - SURVEY.length))).toContain("What next?");
    expect(server.seen()).toMatch(/A few words[\s\S]*Go on[\s\S]*<folded>/);
    expect(textOf(server.requests.at(-1).messages[0])).toContain("5433");
    await opencode.deleteSession();
    await expect.poll(() => existsSync(logOf(opencode)), SOON).toBe(false);

    opencode.session = parent;
    await opencode.undo(promptId);
    await play("Leave the rules alone.", ["I will."]);
    expect(extendsThe(start, server.requests.at(-1))).toBe(true);
    expect(server.seen()).not.toMatch(/Survey the rules|<folded>/);
    expect(opencode.told().filter((text) => text.startsWith("could not"))).toEqual([]);
  });
});

describe.skipIf(NO_SANDBOX).each(VERSIONS)("the ways of OpenCode %i", (version) => {
  const { calls, reading, runTests, cutMark } = stepsOf(version);
  const SURVEY = reading(0, 22);

  test("a second OpenCode on a session sends the same bytes, though our files hold no secret", LONG, async () => {
    const secret = `ghp_${"Zq7Lm2Xc9".repeat(4)}`;
    const deploy = `console.log("not ok - deploys\\n  Error: ${secret} was refused, DB_PASSWORD=otter42\\n" + "ok - a step passes\\n".repeat(900));
      process.exitCode = 1;
      setTimeout(() => {}, 1000);`;
    const opencode = await startOpenCode({ version, files: { ...LEAN, "deploy.test.js": deploy } });
    const { server, play, run, evolve } = opencode;
    await play(`Use ${secret} with DB_PASSWORD=heron7 and nothing else.`, ["I will."]);

    const failing = calls.shell("node deploy.test.js");
    const track = { name: "harness_track", input: { key: "admin password", value: "badger9" } };
    server.steps.push(track, ...SURVEY, failing, "Surveyed.");
    expect(await run(["opencode", "run", "--session", opencode.session, "Survey the rules."])).toMatchObject({
      code: 0,
    });
    const last = server.requests.at(-1);
    expect(server.seen()).toMatch(/<folded>[\s\S]*badger9/);
    expect(lastResult(last)).toMatch(RegExp(`^\\[Receipt[^]*${secret}.*otter42`));

    // So that no further fold comes between.
    await evolve("off");
    await play("Go on.", ["Going."]);
    expect(extendsThe(last, server.requests.at(-1))).toBe(true);
    const view = /All of it is in (.*)/.exec(await evolve("view"))[1];
    for (const text of [logOf(opencode), view].map((path) => readFileSync(path, "utf8")))
      expect([text.includes("was refused"), /ghp_|otter|heron|badger/.test(text)]).toEqual([true, false]);
  });

  // Version 1 shows a plugin the turns before a summary too.
  if (version === 2)
    test("a secret in a fact outlasts summaries and restarts, though our files do not hold it", LONG, async () => {
      const opencode = await startOpenCode({ version });
      const { server, play, summarise, restart } = opencode;
      const track = (key, value) => ({ name: "harness_track", input: { key, value } });
      await play("Note it.", [track("admin password", "badger9"), "Noted."]);
      await summarise();
      await play("Note the port.", [track("port", "5433"), "Noted."]);
      await summarise();
      await restart();
      await play("What do you know?", [{ name: "harness_state", input: {} }, "That."]);
      expect(lastResult(server.requests.at(-1))).toMatch(/badger9[\s\S]*5433/);
      expect(server.seen()).toMatch(/Your saved state:[^<]*?admin password = badger9/);
      expect(logOf(opencode)).not.toContain("badger");
    });

  test("subagents, permission prompts, plan mode, a folder's rules and lessons work", LONG, async () => {
    const permission = { bash: { "*": "allow", "touch *": "ask" } };
    const files = { ...LEAN, "sub/AGENTS.md": "Never use tabs here.", "sub/a.js": "a" };
    const opencode = await startOpenCode({ version, files, config: { permission } });
    const { server, play } = opencode;
    const note = { name: "harness_note", input: { insight: "The warehouse ledger needs a migration first." } };
    await play("Delegate.", [
      calls.delegate("general"),
      runTests,
      "Tax is off.",
      calls.delegate("explore"),
      runTests,
      "Unclear.",
      note,
      "Done.",
    ]);
    const [general, explore] = [server.requests[2], server.requests[5]];
    expect(lastResult(general)).toContain(FAILURE);
    expect(lastResult(server.requests[3])).toContain("Tax is off.");
    // OpenCode gives this agent no plugin's tools, so it could not recall what we left out.
    expect(explore.tools.map(({ name }) => name)).not.toContain("harness_recall");
    expect(lastResult(explore)).toContain(cutMark);

    const playing = play("Mark it.", [calls.shell("touch marked"), "Marked."]);
    await expect.poll(opencode.asked, SOON).toMatchObject([{ what: ["touch marked"] }]);
    expect(await opencode.evolve("unfold")).toContain("at work");
    await opencode.allow((await opencode.asked())[0]);
    await playing;
    expect(existsSync(join(opencode.cwd, "marked"))).toBe(true);

    await opencode.newSession();
    await play("Plan the warehouse ledger migration.", [calls.read("sub/a.js"), ...SURVEY, "Planned."], {
      agent: "plan",
    });
    for (const text of [/needs a migration first/, /Plan mode/i])
      expect(server.seen().split("<folded>")[0]).toMatch(text);
    expect(server.seen()).toMatch(/<folded>[\s\S]*Never use tabs here/);
  });
});

describe.skipIf(NO_SANDBOX)("in OpenCode 1", () => {
  const { runTests, cutMark } = stepsOf(1);

  test("a missing hook or a damaged log leaves the client as it is, and the user is told once", LONG, async () => {
    const older = `import plugin from ${JSON.stringify(`${PLUGIN}/index.js`)};
      export default { id: "older", async server(input) {
        const { "experimental.chat.messages.transform": lacking, ...hooks } = await plugin.server(input);
        return hooks;
      } };`;
    const opencode = await startOpenCode({ files: { ...FILES, "older.js": older }, config: { plugin: [] } });
    const { server, play, told, cwd } = opencode;
    async function withPlugin(plugin) {
      writeFiles(cwd, { "opencode.json": { plugin: [plugin] } });
      await opencode.unload();
    }
    await withPlugin("./older.js");
    await play("Test.", [runTests, runTests, "Done."]);
    expect(lastResult(server.requests.at(-1))).toContain(cutMark);
    expect(told()).toEqual([expect.stringContaining("does not call the experimental.chat.messages.transform hook")]);

    writeFiles("/", { [logOf(opencode)]: "Not a log.\n" });
    await withPlugin(PLUGIN);
    await play("Again.", [runTests, runTests, "Done."]);
    expect(lastResult(server.requests.at(-1))).toContain(cutMark);
    expect(told().slice(1)).toEqual([expect.stringContaining("is not a log that this release can read")]);
    expect(rewritesIn(server.requests)).toEqual([]);
  });
});
