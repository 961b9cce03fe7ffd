import { describe, expect, test } from "vitest";
import { PRICES, reading, runTests, startAgent, step } from "./agent.ts";

const sum = (usages, field) => usages.reduce((total, usage) => total + usage[field], 0);
const billOf = (usages) =>
  Object.entries(PRICES).reduce((bill, [field, price]) => bill + sum(usages, field) * price, 0);

async function longWork(options) {
  const agent = await startAgent(options);
  await agent.work("Test.", [runTests()]);
  await agent.work("Read.", reading(0, 60));
  return agent;
}

describe("the accounts", () => {
  test("add up the provider's usage, and count what the harness did", async () => {
    const agent = await longWork();
    await agent.resultOf(step("harness_recall", { file: "m1.js" }));
    const { usages, folds } = agent;
    const totals = agent.conversation.totals();
    expect(totals).toMatchObject({ requests: usages.length, receipts: 1, folds: folds.length, recalls: 1, faults: 0 });
    for (const field of Object.keys(PRICES)) expect(totals[field], field).toBe(sum(usages, field));
    expect(totals.cost).toBeCloseTo(billOf(usages) / 1e6, 6);
  });

  test("put the saving within a fifth of what the same work costs more without the harness", async () => {
    const agent = await longWork();
    const alone = await longWork({ tools: () => ["bash", "read"] });
    const saved = (billOf(alone.usages) - billOf(agent.usages)) / 1e6;
    expect(saved).toBeGreaterThan(0);
    expect(Math.abs(agent.conversation.totals().costSaved - saved)).toBeLessThan(saved / 5);
  });

  test("show a loss when there was nothing to save", async () => {
    const agent = await startAgent();
    await agent.work("Read.", reading(0, 3));
    const { tokensSaved, costSaved } = agent.conversation.totals();
    expect(tokensSaved).toBeLessThan(0);
    expect(costSaved).toBeLessThan(0);
  });

  test("split the saving into parts that add up to it", async () => {
    const { conversation } = await longWork();
    const parts = Object.values(conversation.split());
    expect(sum(parts, "cost")).toBeCloseTo(conversation.totals().costSaved, 6);
    expect(sum(parts, "tokens")).toBeCloseTo(conversation.totals().tokensSaved, -1);
  });

  test("give each run its own counters, and none to a run that did nothing", async () => {
    const agent = await startAgent();
    expect((await agent.work("Test.", [runTests()])).totals).toMatchObject({ requests: 2, receipts: 1 });
    expect((await agent.work("Hello.")).totals).toMatchObject({ requests: 1, receipts: 0 });
    expect(agent.conversation.endRun()).toBeUndefined();
  });

  test("go on crediting earlier folds after a restart", async () => {
    const agent = await longWork();
    const restarted = await agent.restart();
    const expected = (await agent.work("Go on.")).totals.tokensSaved;
    expect(expected).toBeGreaterThan(10_000);
    expect((await restarted.work("Go on.")).totals.tokensSaved / expected).toBeCloseTo(1, 1);
  });
});
