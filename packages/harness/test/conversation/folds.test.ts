import { describe, expect, test } from "vitest";
import {
  EAGER,
  FAILURE,
  LOG,
  lineOf,
  MODEL,
  read,
  reading,
  rewritesIn,
  runTests,
  source,
  startAgent,
  TOKEN,
  textOf,
  track,
  wire,
} from "./agent.ts";

async function survey(options) {
  const agent = await startAgent({ settings: EAGER, ...options });
  await agent.work("Why does the basket test fail?", [runTests(), track("port", "5433")], "It rounds each line.");
  await agent.work("Survey billing.", [reading(0, 3), ...reading(3, 14)], "Billing has 14 modules.");
  await agent.work("Survey the rest.", [...reading(14, 24), reading(24, 27), ...reading(27, 32)], "It is ordinary.");
  return agent;
}

describe("a fold", () => {
  test("keeps the prompts and answers in order, the failure and tracked facts, and puts old files away", async () => {
    const agent = await survey();
    expect(agent.seen()).toMatch(
      /^Why does the basket test fail\?.*It rounds each line.*Survey billing.*Billing has 14 modules.*Survey the rest/s,
    );
    expect(agent.seen()).toContain(FAILURE);
    expect(agent.seen()).toContain("5433");
    expect(agent.seen()).not.toContain(lineOf(5));
    expect(agent.seen()).toContain(source(31));
    expect(agent.faults).toEqual([]);
  });

  test("loses nothing: the handles in view lead to every result, and recall finds a file or a prompt", async () => {
    const agent = await survey();
    const reachable = await agent.reachable();
    const results = [LOG, ...reading(0, 32).map(({ ran }) => ran.text.trim())];
    expect(results.filter((text) => !reachable.includes(text))).toEqual([]);
    expect(await agent.recall({ file: "m5.js" })).toContain(lineOf(5));
    expect(await agent.recall({ prompt: 2 })).toMatch(/Survey billing.*Billing has 14 modules/s);
  });

  test("is the only thing that changes what was sent, makes the request smaller, and is reported", async () => {
    const { requests, folds, activity } = await survey();
    expect(folds.length).toBeGreaterThan(1);
    expect(rewritesIn(requests).map((at) => requests[at])).toEqual(folds.map(({ after }) => after));
    for (const { before, after } of folds) expect(textOf(after).length).toBeLessThan(textOf(before).length);
    expect(activity.filter(({ type }) => type === "fold")).toHaveLength(folds.length);
  });

  test("comes by itself when it pays, but not in a short session", async () => {
    const agent = await startAgent();
    await agent.work("Read a little.", reading(0, 10));
    expect(agent.folds).toEqual([]);
    await agent.work("Read a lot.", reading(10, 50));
    expect(agent.folds.length).toBeGreaterThan(0);
    expect(agent.folds.length).toBeLessThan(5);
  });

  test("keeps every request within a small window", async () => {
    const window = 24_000;
    const agent = await startAgent({ model: { ...MODEL, window }, settings: { minFoldTokens: 1_000_000 } });
    await agent.work("Read a lot.", reading(0, 40));
    expect(Math.max(...agent.usages.map((usage) => usage.cacheRead + usage.cacheWrite))).toBeLessThan(window);
  });

  test.each([{ profile: "append-only" }, { compact: false }])("never comes with %j", async (settings) => {
    const agent = await survey({ settings: { ...EAGER, ...settings } });
    expect(rewritesIn(agent.requests)).toEqual([]);
    await expect(agent.conversation.foldNow(agent.request)).rejects.toThrow(/settings/);
  });

  test("comes at once if the user asks, unless there is nothing to gain", async () => {
    const agent = await startAgent();
    await agent.work("Hello.");
    await expect(agent.conversation.foldNow(agent.request)).rejects.toThrow(/smaller/);
    await agent.work("Read.", reading(0, 10));
    expect(agent.seen()).toContain(lineOf(1));
    await agent.conversation.foldNow(agent.request);
    expect(agent.seen()).not.toContain(lineOf(1));
    expect(await agent.reachable()).toContain(lineOf(1));
  });

  test("leaves a message of the host's own alone", async () => {
    const agent = await startAgent({ settings: EAGER });
    await agent.work("Start.", reading(0, 2));
    const message = { role: "notice", id: "rules", text: "Answer in Welsh." };
    agent.conversation.add({ type: "message", message, fixed: true });
    await agent.work("Read.", reading(2, 20));
    expect(agent.seen()).not.toContain(lineOf(3));
    expect(agent.conversation.messages()).toContainEqual(message);
  });

  test("gives a pointer its text back when it puts the first copy away", async () => {
    const agent = await startAgent();
    await agent.work("Read.", reading(0, 10));
    await agent.say("Read the first again.");
    expect((await agent.act(read("m0.js", source(0)))).kind).toBe("pointer");
    await agent.conversation.foldNow(agent.request);
    expect(agent.conversation.messages().at(-1).text).toBe(source(0));
  });
});

describe("the edits of a fold", () => {
  /** As the table in docs/hosts.md has them. */
  function applied(history, edit) {
    if (edit.kind === "remove") return history.filter(({ id }) => id !== edit.id);
    const changes = {
      prompt: { text: edit.text, note: edit.note },
      reply: { text: edit.text, calls: [] },
      result: { text: edit.text },
    };
    return history.map((message) => (message.id === edit.id ? { ...message, ...changes[edit.kind] } : message));
  }

  test("turn a host's own history into what the conversation would send", async () => {
    const { folds } = await survey();
    expect(folds.length).toBeGreaterThan(1);
    for (const { before, edits, after } of folds) expect(wire(edits.reduce(applied, before))).toEqual(wire(after));
  });

  test("leave no result without its call, wherever the host is cut short", async () => {
    const { folds } = await survey();
    expect(folds.length).toBeGreaterThan(1);
    for (const { before, edits } of folds) {
      let history = before;
      for (const edit of edits) {
        history = applied(history, edit);
        const calls = history.flatMap((message) => message.calls ?? []).map(({ id }) => id);
        expect(history.filter(({ role, callId }) => role === "tool" && !calls.includes(callId))).toEqual([]);
      }
    }
  });

  test("put the digest in place before anything is removed", async () => {
    const [{ edits }] = (await survey()).folds;
    const kinds = edits.map(({ kind }) => kind);
    expect(kinds).toContain("prompt");
    expect(kinds.lastIndexOf("prompt")).toBeLessThan(kinds.indexOf("remove"));
  });

  test("drop the signed reasoning of the turns that stay, on a model that binds it to the history", async () => {
    const [{ edits, after }] = (await survey({ model: { ...MODEL, id: "claude-sonnet-5-5" }, reasoning: "signed" }))
      .folds;
    const bare = edits.filter(({ kind }) => kind === "drop-reasoning" || kind === "reply").map(({ id }) => id);
    const replies = after.filter(({ role }) => role === "assistant").map(({ id }) => id);
    expect(edits.map(({ kind }) => kind)).toContain("drop-reasoning");
    expect(bare.toSorted()).toEqual(replies.toSorted());
  });

  test("leave that reasoning alone on a model that does not", async () => {
    const { folds } = await survey({ reasoning: "signed" });
    expect(folds.length).toBeGreaterThan(1);
    expect(folds.flatMap(({ edits }) => edits).filter(({ kind }) => kind === "drop-reasoning")).toEqual([]);
  });
});

describe("a file that changed on disk after the model read it", () => {
  const RULES = "# Rules\n\n- Never tag a release on a Friday.\n- Round the total, and not each line.\n";
  const ADDED = `- Deploy from the main branch with GITHUB_TOKEN=${TOKEN}\n`;

  async function seenAfterFold(path, options) {
    const disk = { [path]: RULES };
    const agent = await startAgent({ root: "/shop", readFile: (name) => disk[name] ?? null, ...options });
    await agent.work("Read the rules.", [read(path, RULES)]);
    disk[path] += ADDED;
    await agent.work("Read on.", reading(0, 10));
    await agent.conversation.foldNow(agent.request);
    return agent.seen();
  }

  test.each([
    ["a rule file", "AGENTS.md", {}],
    ["a pinned file", "deploy.sh", { pinFiles: ["deploy.sh"] }],
  ])("is shown as it is now, with its secrets masked: %s", async (_what, path, settings) => {
    const seen = await seenAfterFold(path, { settings });
    expect(seen).toContain("Deploy from the main branch");
    expect(seen).not.toContain(TOKEN);
  });

  test("shows no new line if a filter of the user's might have withheld it", async () => {
    const seen = await seenAfterFold("AGENTS.md", { filtering: () => "before" });
    expect(seen).toContain("Never tag a release on a Friday.");
    expect(seen).not.toContain("Deploy from the main branch");
  });
});
