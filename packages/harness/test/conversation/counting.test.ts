// A provider that counts otherwise than we estimate, and whose cache has rules of its own.
import { estimateTokens } from "@se/compact";
import { describe, expect, test } from "vitest";
import { requestTokensOf } from "../../src/conversation/counting.ts";
import { createEngine } from "../../src/conversation/engine.ts";
import { dropsReasoning, retentionAfter } from "../../src/conversation/retention.ts";
import { MODEL, reading, startAgent } from "./agent.ts";

const FIXED = 9000;
const MINUTE = 60_000;
const CLAUDE = { ...MODEL, id: "claude-opus-4-8" };

const visibleIn = (messages) =>
  messages.reduce((sum, message) => sum + estimateTokens(message) + estimateTokens(message.note ?? ""), 0);
const moduleOf = ([call]) => Number(/\d+/.exec(call.input.path)[0]);
/** The modules are read in order. */
function nextModule(messages) {
  const last = messages.findLast(({ calls }) => calls?.length);
  return last ? moduleOf(last.calls) + 1 : 0;
}
const VARIED = [900, 150, 2600, 400, 60, 1500, 300];

/**
 * `thinking` tokens of each reply are hidden, or in turn each of a list of sizes. With `keepsThinking` they count in every
 * later request.
 */
function provider({ ratio = 1, thinking = 0, keepsThinking = true, longWrites = false } = {}) {
  const sizes = [thinking].flat();
  const thoughtBefore = (module) => sizes[module % sizes.length];
  // A fold leaves only the text of a reply, so one with calls still has its reasoning.
  const thoughtsIn = (messages) =>
    messages.reduce((sum, { calls }) => sum + (calls?.length ? thoughtBefore(moduleOf(calls)) : 0), 0);
  const sizeOf = (messages) =>
    Math.round(FIXED + ratio * visibleIn(messages) + (keepsThinking ? thoughtsIn(messages) : 0));
  const count = (messages) => ({
    input: 0,
    cacheRead: 0,
    cacheWrite: sizeOf(messages),
    cacheWrite1h: longWrites ? sizeOf(messages) : 0,
    output: Math.round(15 * ratio) + thoughtBefore(nextModule(messages)),
  });
  return { sizeOf, options: { count, model: CLAUDE, reasoning: "signed" } };
}

const reportsOf = ({ activity }) => activity.filter(({ type }) => type === "fold");

describe.each([
  ["counts as we estimate", {}],
  ["counts twice as much", { ratio: 2 }],
  ["counts half as much", { ratio: 0.5 }],
  ["hides reasoning that it bills again", { ratio: 1.5, thinking: 1500 }],
  ["hides reasoning that it does not keep", { ratio: 1.5, thinking: 1500, keepsThinking: false }],
  ["does not keep reasoning, and counts twice as much", { ratio: 2, thinking: VARIED, keepsThinking: false }],
  ["does not keep reasoning, and counts less", { ratio: 0.7, thinking: VARIED, keepsThinking: false }],
  ["keeps reasoning, and counts half as much", { ratio: 0.5, thinking: VARIED }],
])("with a provider that %s", (_name, how) => {
  const { sizeOf, options } = provider(how);

  test("a fold's report has the sizes that the provider would count", async () => {
    const agent = await startAgent(options);
    await agent.work("Read it all.", reading(0, 45));
    expect(agent.folds.length).toBeGreaterThan(0);
    for (const [at, { tokensBefore, tokensAfter }] of reportsOf(agent).entries()) {
      expect(Math.abs(tokensBefore / sizeOf(agent.folds[at].before) - 1)).toBeLessThan(0.07);
      expect(Math.abs(tokensAfter / sizeOf(agent.folds[at].after) - 1)).toBeLessThan(0.07);
    }
  });

  test("the window is used, and never passed", async () => {
    const model = { ...CLAUDE, window: 60_000, maxOutputTokens: 4000 };
    const agent = await startAgent({ ...options, model, settings: { minFoldTokens: 1e9 } });
    await agent.work("Read it all.", reading(0, 70));
    const largest = Math.max(...agent.requests.map(sizeOf));
    expect(largest).toBeLessThan(56_000);
    expect(largest).toBeGreaterThan(40_000);
  });
});

test.each([
  ["drops it by itself", { id: "gpt-6.2-sol" }, true],
  ["was asked to drop it", { id: "claude-opus-5-5", dropsStaleReasoning: true }, true],
  ["accepts it", {}, false],
])(
  "straight after a fold, the request's size has stale reasoning only if it is billed: a provider that %s",
  async (_name, facts, isDropped) => {
    const { sizeOf, options } = provider({ thinking: 3000 });
    const lines = [];
    const agent = await startAgent({
      ...options,
      model: { ...CLAUDE, ...facts },
      settings: { minFoldTokens: 1e9 },
      lines,
    });
    await agent.say("Read it all.");
    for (const one of reading(0, 20)) await agent.act(one);
    await agent.conversation.foldNow(agent.request);
    const { context } = createEngine({
      tools: () => [],
      log: { read: () => ({ all: true, events: lines.map((line) => JSON.parse(line)) }) },
    });
    const messages = agent.conversation.messages();
    expect(sizeOf(messages)).toBeGreaterThan(FIXED + visibleIn(messages) + 2900);
    const billed = isDropped ? FIXED + visibleIn(messages) : sizeOf(messages);
    expect(requestTokensOf(context(), agent.request.fixedTokens) / billed).toBeCloseTo(1, 1);
  },
);

test("a step that fits a little better without its reasoning does not show that the provider drops it", () => {
  const after = (growth) => retentionAfter(undefined, { growth, output: 520, visible: 20, results: 1000 });
  expect(after(1270).dropped.error).toBeLessThan(after(1270).kept.error);
  expect([1270, 1020].map((growth) => dropsReasoning(after(growth)))).toEqual([false, true]);
});

async function firstFoldAt(options) {
  const agent = await startAgent(options);
  await agent.work("Read it all.", reading(0, 40));
  return agent.requests.indexOf(agent.folds[0].after);
}

test("hidden reasoning brings a fold forward", async () => {
  expect(await firstFoldAt(provider({ thinking: 3000 }).options)).toBeLessThan(await firstFoldAt(provider().options));
});

test("a restart decides as the first process would have", async () => {
  const { options } = provider({ ratio: 2, thinking: 1000 });
  const lines = [];
  const first = await startAgent({ ...options, lines });
  await first.work("Read some.", reading(0, 4));
  const second = await startAgent({ ...options, lines: [...lines] });
  for (const agent of [first, second]) await agent.work("Read on.", reading(4, 30));
  expect(reportsOf(second).map(({ tokensBefore }) => tokensBefore)).toEqual(
    reportsOf(first).map(({ tokensBefore }) => tokensBefore),
  );
  expect(reportsOf(first).length).toBeGreaterThan(0);
});

test("a usage that is far too small is not believed", async () => {
  const count = () => ({ input: 1, cacheRead: 0, cacheWrite: 0, output: 1 });
  const agent = await startAgent({ count, model: { ...CLAUDE, window: 30_000 }, settings: { minFoldTokens: 1e9 } });
  await agent.work("Read it all.", reading(0, 40));
  expect(Math.max(...agent.requests.map(visibleIn))).toBeLessThan(23_000);
});

test("where a fold loses the whole thread from the cache, folds are rarer, unless the host marks the thread", async () => {
  async function folds(id, facts) {
    const agent = await startAgent({ ...provider().options, model: { ...CLAUDE, id }, facts });
    await agent.work(`Do this. ${"A long and careful rule follows here. ".repeat(4000)}`, reading(0, 2));
    for (let n = 0; n < 4; n++) await agent.work(`Part ${n}.`, reading(2 + n * 18, 20 + n * 18));
    return agent.folds.length;
  }
  const byPrefix = await folds("gemini-3-pro");
  expect(await folds("claude-opus-4-8")).toBeLessThan(byPrefix);
  expect(await folds("claude-opus-4-8", { marksSettled: true })).toBe(byPrefix);
});

test("the first fold shows how much of the host's prompt a fold loses from the cache, also to a restarted process", async () => {
  const prompt = 40_000;
  async function twoFoldsAt(marked, restarts) {
    let before = [];
    function count(messages) {
      const size = prompt + visibleIn(messages);
      const grows = JSON.stringify(messages.slice(0, before.length)) === JSON.stringify(before);
      const cacheRead = grows ? prompt + visibleIn(before) : marked;
      before = messages;
      return { input: 0, output: 15, cacheRead, cacheWrite: size - cacheRead };
    }
    let agent = await startAgent({ count, model: CLAUDE });
    await agent.say("Read it all.");
    const at = [];
    for (const [n, step] of reading(0, 120).entries()) {
      const { length } = agent.folds;
      await agent.act(step);
      if (agent.folds.length === length) continue;
      if (at.push(n) === 2) break;
      if (restarts) agent = await agent.restart({ count });
    }
    return at;
  }
  const [whole, part] = [await twoFoldsAt(prompt), await twoFoldsAt(10_000)];
  expect(part[0]).toBe(whole[0]);
  expect(part[1]).toBeGreaterThan(whole[1] + 5);
  expect(await twoFoldsAt(10_000, true)).toEqual(part);
});

test.each([
  ["an expired cache makes a fold free", 6, {}, {}, true],
  ["a warm one does not", 4, {}, {}, false],
  ["nor does a pause within the hour that the writes paid for", 50, { longWrites: true }, {}, false],
  ["a pause past that hour does", 61, { longWrites: true }, {}, true],
  ["a pause in which the host kept the cache warm does not", 20, {}, { keptWarmMs: 30 * MINUTE }, false],
])("%s", async (_name, minutes, how, facts, isFree) => {
  let time = 0;
  // Reads this cheap never pay for a fold in so short a session.
  const model = { ...CLAUDE, prices: { input: 5, cacheRead: 0.005, cacheWrite: 6.25 } };
  const agent = await startAgent({ ...provider(how).options, model, facts, now: () => time });
  await agent.work("Read it all.", reading(0, 25));
  expect(agent.folds).toEqual([]);
  time += minutes * MINUTE;
  await agent.work("Go on.", []);
  expect(reportsOf(agent)).toMatchObject(isFree ? [{ cost: 0 }] : []);
});
