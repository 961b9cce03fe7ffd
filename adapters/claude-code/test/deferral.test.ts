// Built-in tools that the user's sessions never called, in the real client.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LIKE_CLAUDE } from "@test/hosts/claim/provider.ts";
import { toolsInPrompt } from "@test/hosts/rules.ts";
import { describe, expect, test, vi } from "vitest";
import { PLUGIN, REPOSITORY, skip } from "./claude.ts";
import { promptSaying, replyCalling, writeHistory, writeTranscript } from "./history.ts";
import { lastResult, startProject } from "./project.ts";

const USUAL = ["Read", "Bash", "Edit", "Agent", "Skill"];
const UNUSED = ["ListAgents", "ReportFindings", "ScheduleWakeup", "Workflow"];
const PLAIN = { launch: ["claude"] };
/** How far the claim may be from the measured saving, as a share of the plain bill. */
const TOLERANCE = 0.02;

const namesIn = (request) => toolsInPrompt(request.tools).map(({ name }) => name);
const unusedIn = (request) => namesIn(request).filter((name) => UNUSED.includes(name));
const load = (name) => ({ name: "ToolSearch", input: { query: `select:${name}` } });
const delegate = (subagent_type) => ({
  name: "Agent",
  input: { description: "Look", prompt: "Look around.", subagent_type, run_in_background: false },
});

/** Ten requests: it looks around, reads four files, changes one and runs the tests. */
const smallFix = ({ calls, reading, cwd }) => [
  calls.shell("ls"),
  calls.shell("grep -n rate2Of33 *.js"),
  ...reading(0, 4),
  { name: "Edit", input: { file_path: join(cwd, "m2.js"), old_string: "* 33 + 2;", new_string: "* 33 + 3;" } },
  calls.shell("grep -n -A2 rate2Of33 m2.js"),
  calls.shell("node run.test.js --pass | tail -1"),
  "The rate was one cent too low, and is right now.",
];

function statsOf({ cwd, home }) {
  const command = [join(REPOSITORY, "packages/cli/dist/se.js"), "stats", "--json"];
  return JSON.parse(execFileSync(process.execPath, command, { cwd, env: { HOME: home }, encoding: "utf8" })).total;
}

describe.skipIf(skip)("with 20 earlier sessions", { timeout: 300_000 }, () => {
  test("a session of 10 requests costs at most 0.95 of plain, and the claim follows the bill when a tool is loaded", async () => {
    const plain = await startProject({ provider: LIKE_CLAUDE });
    const ours = await startProject({ provider: LIKE_CLAUDE });
    writeHistory(ours.home, 20, USUAL);
    await plain.play("Mend the rate.", smallFix(plain), PLAIN);
    await ours.play("Mend the rate.", smallFix(ours));
    expect(ours.model.requests).toHaveLength(10);
    expect(unusedIn(plain.model.requests[0])).toEqual(UNUSED);
    expect(unusedIn(ours.model.requests[0])).toEqual([]);

    function expectHonestClaim() {
      const { costSaved, split } = statsOf(ours);
      const plainBill = plain.model.bill();
      const measured = plainBill - ours.model.bill();
      console.table([{ plainBill, ratio: 1 - measured / plainBill, claimed: 1 - costSaved / plainBill }]);
      expect(Math.abs(costSaved - measured) / plainBill).toBeLessThan(TOLERANCE);
      return split.deferred.cost;
    }
    expect(ours.model.bill() / plain.model.bill()).toBeLessThanOrEqual(0.95);
    const saved = expectHonestClaim();
    const shown = await ours.prompt("/evolve");
    expect(shown).toMatch(
      /last 20 sessions never called them\n +ListAgents, ReportFindings, ScheduleWakeup, Workflow\n/,
    );
    expect(Number(/deferred tools +saved \$([\d.]+)/.exec(shown)[1])).toBeCloseTo(saved, 2);

    // The search takes a request, and the client gives Workflow a far longer description once it is loaded.
    const list = { name: "ListAgents", input: {} };
    await plain.play("Who else is there?", [list, "Nobody."], PLAIN);
    await ours.play("Who else is there?", [load("ListAgents,Workflow"), list, "Nobody."]);
    expect(lastResult(ours.model.requests.at(-1))).toContain("No reachable agents");
    expect(expectHonestClaim()).toBeLessThan(0);
  });

  test("a session keeps its tools through a resume, a fork and its subagents, whatever later sessions call", async () => {
    const lister = "---\nname: lister\ndescription: Lists\ntools: Read, ListAgents\n---\nList.";
    const { home, model, play, prompt, allowed } = await startProject({
      files: { ".claude/agents/lister.md": lister },
    });
    writeHistory(home, 20, USUAL);
    await play("Look.", [delegate("general-purpose"), "Seen.", delegate("lister"), "Listed.", "Done."]);
    const [main, subagent, , withoutSearch] = model.requests;
    expect([main, subagent].map(unusedIn)).toEqual([[], []]);
    expect(namesIn(withoutSearch).toSorted()).toEqual(["ListAgents", "Read"]);

    writeHistory(home, 20, UNUSED);
    for (const flags of [[allowed], [allowed, "--fork-session"]]) {
      await play("Look again.", [delegate("general-purpose"), "Seen.", "Done."], { flags });
      const [resumed, newSubagent] = model.requests.slice(-3);
      expect(resumed.tools).toEqual(main.tools);
      expect(newSubagent.tools).toEqual(subagent.tools);
    }
    expect(await prompt("/evolve")).toMatch(/deferred tools +saved[\s\S]*ScheduleWakeup/);
  });

  test("/clear keeps the tools, though the session before it has called one", async () => {
    const { home, model, run, allowed } = await startProject();
    writeHistory(home, 20, USUAL);
    model.steps.push(load("ListAgents"), { name: "ListAgents", input: {} }, "Nobody.", "Hello.");
    const input = ["Who else is there?", "/clear", "Hello.", "/evolve"]
      .map((content) => `${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`)
      .join("");
    const streams = ["--input-format=stream-json", "--output-format=stream-json", "--verbose"];
    const printed = await run(["claude", `--plugin-dir=${PLUGIN}`, allowed, ...streams, "-p"], { input });
    expect([model.refusals, model.steps]).toEqual([[], []]);
    expect(model.seen()).not.toContain("Nobody.");
    expect(model.requests.at(-1).tools).toEqual(model.requests[0].tools);
    expect(printed).toMatch(/1 request.*deferred tools +saved.*ListAgents, ReportFindings/);
  });

  test("transcripts that are too large to wait for are read for the next session", async () => {
    const { home, model, run } = await startProject();
    writeHistory(home, 20, USUAL);
    const large = promptSaying("A long log. ".repeat(1000)).repeat(3000) + replyCalling(["Workflow"]);
    writeTranscript(join(home, ".claude/projects"), "-earlier/large", large, 0.5);
    const index = join(home, ".pi/agent/self-evolve/claude-code-calls.json");
    const isRead = () => expect(readFileSync(index, "utf8")).toContain("Workflow");
    model.steps.push(() => vi.waitFor(isRead, 60_000).then(() => "Hello."));
    for (const prompt of ["Hello.", "Again."]) await run(["claude", `--plugin-dir=${PLUGIN}`, "-p", prompt]);
    expect(model.requests.map(unusedIn)).toEqual([UNUSED, ["Workflow"]]);
  });

  test("nothing is deferred without a tool search, with the setting off, or in a session that began without", async () => {
    const project = await startProject();
    const { home, cwd, model, run, play } = project;
    writeHistory(home, 18, USUAL);
    await play("Hello.", ["Hello."]);
    writeHistory(home, 20, USUAL);
    await play("Look.", [delegate("general-purpose"), "Seen.", "Done."]);
    expect(model.requests.map(unusedIn)).toEqual([UNUSED, UNUSED, ["ListAgents", "ReportFindings"], UNUSED]);

    const startAnew = (env) => run(["claude", `--plugin-dir=${PLUGIN}`, "-p", "Hello."], { env });
    await startAnew({ ENABLE_TOOL_SEARCH: "false" });
    await startAnew({ ANTHROPIC_MODEL: "claude-3-5-haiku-latest" });
    mkdirSync(join(cwd, ".self-evolve"));
    writeFileSync(join(cwd, ".self-evolve/config.json"), '{ "version": 1, "deferTools": false }');
    await startAnew();
    expect(model.requests.slice(4).map(unusedIn)).toEqual([UNUSED, UNUSED, UNUSED]);
    expect(statsOf(project).split.deferred).toEqual({ tokens: 0, cost: 0 });
  });
});
