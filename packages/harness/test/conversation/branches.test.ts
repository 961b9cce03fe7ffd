import { createStore } from "@se/store";
import { describe, expect, test } from "vitest";
import { EAGER, LOG, lineOf, read, reading, rewritesIn, runTests, source, startAgent, track, wire } from "./agent.ts";

const pinOf = (path) => ({ kind: "file", path });

/** It has a receipt, a tracked fact, a pin on m1.js, and folds. */
async function atWork(options) {
  const agent = await startAgent({ settings: EAGER, ...options });
  await agent.work("Run the tests.", [runTests(), track("port", "5433")], "One fails.");
  agent.conversation.pin(pinOf("m1.js"));
  await agent.work("Survey billing.", reading(0, 16), "Billing has 16 modules.");
  expect(agent.seen()).not.toContain(lineOf(2));
  return agent;
}

describe("after a restart", () => {
  test("the same bytes are sent, and recall finds what was folded", async () => {
    const agent = await atWork();
    const restarted = await agent.restart();
    expect(wire(restarted.conversation.messages())).toEqual(wire(agent.conversation.messages()));
    expect(await restarted.recall({ file: "m2.js" })).toContain(lineOf(2));
    expect(restarted.faults).toEqual([]);
  });

  test("later folds come at the same requests as without it, and keep the pins and facts", async () => {
    const agent = await atWork();
    const restarted = await agent.restart();
    const sentBefore = agent.requests.length;
    for (const one of [agent, restarted]) await one.work("Survey the rest.", reading(16, 36));
    expect(rewritesIn(restarted.requests).length).toBeGreaterThan(0);
    expect(rewritesIn(restarted.requests)).toEqual(rewritesIn(agent.requests.slice(sentBefore)));
    expect(restarted.seen()).toContain(lineOf(1));
    expect(restarted.seen()).toContain("5433");
  });

  test("with other settings, what was folded stays as it was sent", async () => {
    const agent = await atWork();
    const restarted = await agent.restart({ settings: { profile: "append-only", reducer: false } });
    expect(wire(restarted.conversation.messages())).toEqual(wire(agent.conversation.messages()));
  });

  test("the user is told if the archive has lost texts, and the folded turns are archived again", async () => {
    const agent = await startAgent({ settings: EAGER });
    await agent.work("Survey billing.", reading(0, 16));
    expect(await (await agent.restart()).conversation.checkArchive()).toBeUndefined();

    const restarted = await agent.restart({ store: createStore() });
    expect(await restarted.conversation.checkArchive()).toMatch(/archive/);
    expect(await restarted.reachable()).toContain(lineOf(2));
  });
});

describe("a request that is tried again", () => {
  test("has the same bytes, and its fold is made and counted once", async () => {
    const agent = await startAgent({ settings: EAGER });
    const { conversation, request } = agent;
    await agent.say("Read.");
    await agent.act(...reading(0, 12));
    let edits = [];
    for (const one of reading(12, 20)) {
      await agent.act(one);
      ({ edits } = await conversation.beforeRequest(request));
      if (edits.length > 0) break;
    }
    expect(edits).not.toEqual([]);
    const first = wire(conversation.messages());
    const { folds } = conversation.totals();
    await conversation.beforeRequest(request);
    expect(wire(conversation.messages())).toEqual(first);
    expect(conversation.totals().folds).toBe(folds);
  });
});

describe("a rewind", () => {
  test("to before a fold brings back the bytes of that time, without the later pins and facts", async () => {
    const agent = await startAgent({ settings: EAGER });
    await agent.work("Run the tests.", [runTests(), track("port", "5433"), ...reading(0, 2)]);
    const before = wire(agent.conversation.messages());
    const rewind = agent.checkpoint();
    agent.conversation.pin(pinOf("m0.js"));
    await agent.work("Survey billing.", [track("branch", "fix-rounding"), ...reading(2, 16)]);
    expect(agent.seen()).not.toContain(lineOf(1));

    rewind();
    expect(wire(agent.conversation.messages())).toEqual(before);
    expect(agent.conversation.pins()).toEqual([]);
    await agent.work("Survey shipping.", reading(20, 36));
    expect(agent.seen()).toContain("5433");
    expect(await agent.reachable()).not.toMatch(/fix-rounding|Survey billing/);
    await expect(agent.recall({ file: "m5.js" })).rejects.toThrow("m5.js");
  });

  test("to between two folds keeps the first", async () => {
    const agent = await atWork();
    const before = wire(agent.conversation.messages());
    const rewind = agent.checkpoint();
    await agent.work("Survey the rest.", reading(16, 32));
    expect(agent.seen()).not.toContain(lineOf(15));
    rewind();
    expect(wire(agent.conversation.messages())).toEqual(before);
  });

  test("leaves no pointer to a result that was undone", async () => {
    const agent = await startAgent();
    await agent.work("Hello.");
    const rewind = agent.checkpoint();
    await agent.work("Read it.", reading(0, 1));
    rewind();
    expect((await agent.resultOf(read("m0.js", source(0)))).text).toBe(source(0));
  });
});

describe("after the host's summary", () => {
  async function summarised(options) {
    const agent = await atWork(options);
    await agent.summarise("Some modules were read.");
    return agent;
  }

  test("the model has the tracked facts, and a handle that leads to every earlier turn", async () => {
    const agent = await summarised();
    expect(agent.seen()).toMatch(/^Some modules were read.*5433/s);
    expect(agent.seen()).not.toContain("Survey billing.");
    const reachable = await agent.reachable();
    for (const text of [LOG, lineOf(2), lineOf(15), "Billing has 16 modules."]) expect(reachable).toContain(text);
  });

  test("a pinned file comes back with the next prompt, and stays through later folds", async () => {
    const agent = await summarised({ root: "/shop", readFile: (path) => (path === "m1.js" ? source(1) : null) });
    await agent.work("Go on.");
    expect(agent.seen()).toContain(lineOf(1));
    await agent.work("Survey the rest.", reading(16, 32));
    expect(agent.seen()).not.toContain(lineOf(17));
    expect(agent.seen().split(lineOf(1))).toHaveLength(2);
  });

  test("a file that was pinned before it is kept by later folds, and a restart reads them once", async () => {
    const agent = await startAgent({ settings: EAGER, readFile: (path) => (path === "m1.js" ? source(1) : null) });
    agent.conversation.pin({ kind: "file", path: "m1.js" });
    await agent.work("Read.", reading(0, 3));
    await agent.summarise("Three files were read.");
    await agent.work("Read on.", reading(3, 25));
    expect(agent.folds.length).toBeGreaterThan(0);
    expect(agent.seen()).toContain(lineOf(1));

    const restarted = await agent.restart();
    expect([restarted.faults, restarted.seen()]).toEqual([[], agent.seen()]);
  });

  test("later folds keep the summary and the way back, and a restart sends the same bytes", async () => {
    const agent = await summarised();
    await agent.work("Survey the rest.", reading(16, 32));
    expect(agent.seen()).not.toContain(lineOf(17));
    expect(agent.seen()).toMatch(/^Some modules were read/);
    expect(await agent.reachable()).toContain(lineOf(2));
    expect(wire((await agent.restart()).conversation.messages())).toEqual(wire(agent.conversation.messages()));
  });

  test("a fold from before it cannot be undone", async () => {
    const { conversation, request } = await summarised();
    expect(() => conversation.unfold(request)).toThrow(/no fold/);
  });
});
