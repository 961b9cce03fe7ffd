import { describe, expect, test } from "vitest";
import { EAGER, LOG, lineOf, MODEL, reading, rewritesIn, runTests, source, startAgent, wire } from "./agent.ts";

describe("a pin", () => {
  test("keeps a file whole through every fold, until it is unpinned", async () => {
    const agent = await startAgent({ settings: EAGER, root: "/shop" });
    agent.conversation.pin({ kind: "file", path: "/shop/m1.js" });
    await agent.work("Read.", reading(0, 24));
    expect(agent.folds.length).toBeGreaterThan(1);
    expect(agent.seen()).toContain(source(1).trim());
    expect(agent.seen()).not.toContain(lineOf(2));

    expect(agent.conversation.unpin("m1.js")).toBe(true);
    expect(agent.conversation.unpin("m1.js")).toBe(false);
    await agent.work("Read on.", reading(24, 40));
    expect(agent.seen()).not.toContain(lineOf(1));
  });

  test("keeps a result whole", async () => {
    const agent = await startAgent({ settings: EAGER });
    await agent.work("Read.", reading(0, 2));
    const { conversation } = agent;
    conversation.pin(conversation.pinnable().find(({ text }) => text === source(0)));
    await agent.work("Read on.", reading(2, 24));
    expect(agent.seen()).toContain(source(0).trim());
    expect(agent.seen()).not.toContain(lineOf(1));
  });

  test("on a file that is folded away brings it back with the next prompt, and changes no sent byte", async () => {
    const agent = await startAgent();
    await agent.work("Read.", reading(0, 10));
    await agent.conversation.foldNow(agent.request);
    await agent.work("Go on.");
    expect(agent.seen()).not.toContain(lineOf(1));

    agent.conversation.pin({ kind: "file", path: "m1.js" });
    await agent.work("Look at it again.");
    await agent.work("And now?");
    expect(agent.seen().split(lineOf(1))).toHaveLength(2);
    expect(rewritesIn(agent.requests.slice(-3))).toEqual([]);
  });
});

describe("an unfold", () => {
  async function folded(options) {
    const agent = await startAgent(options);
    await agent.work("Read.", reading(0, 12));
    const before = wire(agent.conversation.messages());
    await agent.conversation.foldNow(agent.request);
    expect(agent.seen()).not.toContain(lineOf(1));
    return { agent, before };
  }

  test("brings the turns back as they were, before what came since, and survives a restart", async () => {
    const { agent, before } = await folded();
    await agent.work("Go on.", [], "Going.");
    agent.conversation.unfold(agent.request);
    const now = wire(agent.conversation.messages());
    expect(now.slice(0, -2)).toEqual(before);
    expect(now.slice(-2).map(({ text }) => text)).toEqual(["Go on.", "Going."]);
    expect(wire((await agent.restart()).conversation.messages())).toEqual(now);
    expect(() => agent.conversation.unfold(agent.request)).toThrow(/no fold/);
  });

  test("holds off the next fold for three prompts", async () => {
    const { agent } = await folded();
    agent.conversation.unfold(agent.request);
    agent.conversation.configure(EAGER);
    for (const prompt of ["One.", "Two.", "Three."]) await agent.work(prompt);
    expect(agent.seen()).toContain(lineOf(1));
    await agent.work("Four.");
    expect(agent.seen()).not.toContain(lineOf(1));
  });

  test("is refused if the turns would not fit the window", async () => {
    const { agent } = await folded();
    const request = { ...agent.request, model: { ...MODEL, window: 16_000 } };
    expect(() => agent.conversation.unfold(request)).toThrow(/do not fit/);
    expect(agent.seen()).not.toContain(lineOf(1));
  });
});

describe("while the harness is off", () => {
  async function switchedOff() {
    const agent = await startAgent({ settings: EAGER });
    await agent.work("Read.", reading(0, 14));
    agent.conversation.turn(false);
    return agent;
  }

  test("nothing more is shortened or folded, and what was folded stays so and can be recalled", async () => {
    const agent = await switchedOff();
    const last = agent.requests.length - 1;
    await agent.work("Test and read.", [runTests(), ...reading(14, 28)]);
    expect(agent.seen()).toContain(LOG);
    expect(rewritesIn(agent.requests.slice(last))).toEqual([]);
    expect(agent.seen()).not.toContain(lineOf(1));
    expect(await agent.recall({ file: "m1.js" })).toContain(lineOf(1));
    await expect(agent.conversation.foldNow(agent.request)).rejects.toThrow(/off/);
  });

  test("a restart leaves it off", async () => {
    const agent = await (await switchedOff()).restart();
    expect((await agent.resultOf(runTests())).text).toBe(LOG);
  });

  test("switching it on shortens new results, and leaves those that went whole", async () => {
    const agent = await startAgent();
    agent.conversation.turn(false);
    await agent.resultOf(runTests());
    agent.conversation.turn(true);
    expect((await agent.resultOf(runTests("npx vitest run"))).kind).toBe("receipt");
    expect(agent.seen()).toContain(LOG);
    expect(rewritesIn(agent.requests)).toEqual([]);
  });
});

test("the view has what the model is sent next, and nothing that was folded away", async () => {
  const agent = await startAgent({ settings: EAGER });
  await agent.work("Read.", reading(0, 14));
  const parts = agent.conversation.view({ system: "You are an agent." });
  const viewed = parts.map(({ text }) => text).join("\n");
  expect(parts[0]).toMatchObject({ kind: "system", text: "You are an agent." });
  for (const { text, note = "" } of agent.conversation.messages()) {
    expect(viewed).toContain(text);
    expect(viewed).toContain(note);
  }
  expect(viewed).not.toContain(lineOf(1));
});
