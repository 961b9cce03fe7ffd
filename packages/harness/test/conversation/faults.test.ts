import { describe, expect, test } from "vitest";
import { EAGER, LOG, lineOf, reading, rewritesIn, runTests, startAgent, track, unreliableStore } from "./agent.ts";

describe("while the store is down", () => {
  test("results go whole, and the user is told once", async () => {
    const archive = unreliableStore();
    const agent = await startAgent({ store: archive.store });
    archive.isDown = true;
    for (const command of ["npm test", "npx vitest run"])
      expect((await agent.resultOf(runTests(command))).text).toBe(LOG);
    expect(agent.faults).toEqual([expect.stringContaining("the disk is gone")]);
    expect(agent.conversation.totals()).toMatchObject({ receipts: 0, faults: 2 });
  });

  test("sent bytes stay and nothing is folded, and once it is back the fold loses nothing", async () => {
    const archive = unreliableStore();
    const agent = await startAgent({ store: archive.store, settings: EAGER });
    await agent.work("Read.", reading(0, 14));
    const last = agent.requests.length - 1;
    const { folds } = agent.conversation.totals();
    expect(folds).toBeGreaterThan(0);

    archive.isDown = true;
    await agent.work("Test and read.", [runTests(), ...reading(14, 28)]);
    expect(rewritesIn(agent.requests.slice(last))).toEqual([]);
    expect(agent.conversation.totals().folds).toBe(folds);

    archive.isDown = false;
    await agent.work("Go on.");
    expect(agent.seen()).not.toContain(lineOf(15));
    const reachable = await agent.reachable();
    for (const text of [LOG, lineOf(1), lineOf(15)]) expect(reachable).toContain(text);
  });

  test("a fold that the user asks for is refused, and changes nothing", async () => {
    const archive = unreliableStore();
    const agent = await startAgent({ store: archive.store });
    await agent.work("Read.", reading(0, 10));
    const before = agent.seen();
    archive.isDown = true;
    await expect(agent.conversation.foldNow(agent.request)).rejects.toThrow();
    expect(agent.seen()).toBe(before);
  });

  test("the host's summary is followed by the tracked facts, and by no handle that leads nowhere", async () => {
    const archive = unreliableStore();
    const agent = await startAgent({ store: archive.store });
    await agent.work("Read.", [track("port", "5433"), ...reading(0, 2)]);
    archive.isDown = true;
    await agent.summarise("Two modules were read.");
    expect(agent.seen()).toContain("5433");
    expect(agent.seen()).not.toContain("se://");
  });
});

test("an onEvent that throws is reported, and costs no receipt or fold", async () => {
  function onEvent() {
    throw new Error("the tracer is broken");
  }
  const agent = await startAgent({ settings: EAGER, onEvent });
  expect((await agent.resultOf(runTests())).kind).toBe("receipt");
  await agent.work("Read.", reading(0, 14));
  expect(agent.seen()).not.toContain(lineOf(1));
  expect(agent.faults).toEqual([expect.stringContaining("the tracer is broken")]);
});

test("a recall with bad arguments or an unknown handle is rejected with the reason", async () => {
  const agent = await startAgent();
  await expect(agent.recall({ page: "first" })).rejects.toThrow(/page/);
  await expect(agent.recall({ handle: "se://0123456789ab" })).rejects.toThrow(/not in the archive/);
});
