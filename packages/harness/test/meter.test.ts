import { expect, test } from "vitest";
import { createMeter } from "../src/accounting/meter.ts";
import { requestFor } from "../src/accounting/request.ts";
import { netSaving } from "../src/user/saving.ts";

const prices = { input: 1e6, output: 5e6, cacheRead: 1e5, cacheWrite: 1.25e6 };
const send = (meter, cacheRead, cacheWrite, more = {}) =>
  meter.request({
    usage: { input: 0, output: 0, cacheRead, cacheWrite },
    prices,
    overheadTokens: 0,
    extra: false,
    ...more,
  });

test("what is hidden is counted in the provider's tokens", () => {
  const meter = createMeter(() => 1.5);
  meter.shaped(1000);
  expect(meter.hiddenTokens).toBe(1500);
});

test("a log shortened before the tokenizer's ratio is known is revised once it is, and then stays", () => {
  let scale = 1;
  const meter = createMeter(() => scale);
  send(meter, 0, 2000);
  meter.shaped(10_000, "logs");
  send(meter, 2000, 100);
  send(meter, 2100, 6000);
  scale = 1.4;
  send(meter, 8100, 100);
  // Written once, and read by the two requests after that. Only the first of those reads was too small.
  expect(meter.split().all.logs.cost).toBeCloseTo(14_000 * 1.25 + 2 * 10_000 * 0.1);
  scale = 2;
  send(meter, 8200, 100);
  expect(meter.hiddenTokens).toBeCloseTo(14_000);
});

test("a fold made just before a restart is still charged for its rewrite, as quoted", () => {
  const before = createMeter();
  send(before, 30_000, 1000);
  before.folded(20_000, 10_000);
  const quote = before.quoteFold(31_000, prices);
  expect(quote).toEqual({ tokensAfter: 11_000, cost: 11_500, saving: 2000 });
  const meter = createMeter();
  meter.resume(JSON.parse(JSON.stringify(before.save())));
  send(meter, 1000, 10_000);
  expect(meter.totals().costSaved).toBeCloseTo(quote.saving - quote.cost);
});

test("where the cache never hits, a fold rewrites nothing", () => {
  const meter = createMeter();
  send(meter, 0, 31_000);
  meter.folded(20_000, 10_000);
  send(meter, 0, 11_000);
  expect(meter.totals().costSaved).toBeCloseTo(20_000 * 1.25);
});

/** A warm session of 50,000 tokens, of which 10,000 are the system prompt. */
function warmMeter() {
  const meter = createMeter();
  send(meter, 49_000, 1000);
  meter.reset();
  return meter;
}

test.for([0, 10_000])(
  "a fold made because the cache had expired saves a write, with %i tokens still cached",
  (read) => {
    const meter = warmMeter();
    meter.folded(30_000, 10_000, true);
    expect(meter.quoteFold(50_000, prices).cost).toBe(0);
    send(meter, read, 20_000 - read);
    expect(meter.totals().costSaved).toBeCloseTo(30_000 * 1.25);
  },
);

test.for([
  ["Claude's system prompt is gone too", 0, {}, true],
  ["the host says so", 10_000, { cacheIsCold: true }, true],
  ["the system prompt is still cached", 10_000, {}, false],
  ["the system prompt is too short to cache", 0, { fixedTokens: 500 }, false],
  ["the system prompt has no breakpoint", 0, { rewritesAll: true }, false],
  ["the breakpoints are the caller's", 0, { marksSettled: false }, false],
  ["the model takes none of our breakpoints", 0, { model: { id: "gpt-6.1", prices } }, false],
])("a fold's rewrite is free only if the cache is known to have expired since: %s", ([, cacheRead, more, isFree]) => {
  const meter = warmMeter();
  meter.folded(30_000, 10_000);
  const usage = { input: 0, output: 0, cacheRead, cacheWrite: 20_000 - cacheRead };
  const facts = { model: { id: "claude-sonnet-5-5", prices }, fixedTokens: 10_000, ...more };
  meter.request(requestFor({ usage, calls: [] }, facts, [], 1));
  const paid = cacheRead * 0.1 + usage.cacheWrite * 1.25;
  expect(meter.totals().costSaved).toBeCloseTo(isFree ? 30_000 * 1.25 : 50_000 * 0.1 - paid);
});

test("each time the cache expires and the system prompt survives, a shortened log saves its write again", () => {
  const meter = warmMeter();
  meter.shaped(8000, "logs");
  send(meter, 50_000, 100);
  for (const written of [41_000, 42_000]) {
    meter.reset();
    send(meter, 10_000, written);
    expect(meter.totals().costSaved).toBeCloseTo(8000 * 1.25);
  }
});

test("a cache that lags behind the history is not taken to have expired", () => {
  const meter = warmMeter();
  meter.shaped(8000, "logs");
  send(meter, 50_000, 10_000);
  meter.reset();
  send(meter, 50_000, 11_000);
  expect(meter.totals().costSaved).toBeCloseTo(8000 * 0.1);
});

test.for([
  ["larger than expected takes from", 19_000, 29_000],
  ["without the stale reasoning that was expected in it adds nothing to", 23_000, 30_000],
])("a request %s what the fold removed", ([, expectedTokens, hiddenTokens]) => {
  const meter = warmMeter();
  meter.folded(30_000, 10_000);
  send(meter, 10_000, 10_000, { expectedTokens });
  expect(meter.hiddenTokens).toBe(hiddenTokens);
});

test("a fold that the session ends too soon to repay is shown as a loss", () => {
  const meter = warmMeter();
  meter.folded(30_000, 10_000);
  send(meter, 10_000, 10_000);
  // Plain, the request reads 50,000 tokens for 5,000. Folded, it costs 13,500.
  expect(meter.totals().costSaved).toBeCloseTo(-8500);
  expect(netSaving(meter.totals())).toMatchObject({ lost: true, text: expect.stringContaining("lost (+170%)") });
});
