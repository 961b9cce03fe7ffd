import { expect, test } from "vitest";
import { parseSettings } from "../src/index.ts";
import {
  cacheRulesOf,
  inputCostOf,
  lookUpModel,
  priceModel,
  staleReasoningOf,
  TYPICAL_PRICES,
  withKnownFacts,
} from "../src/internal.ts";
import { reasoningRule } from "../src/providers/reasoning.ts";
import { usageOfSdkResult } from "../src/providers/usage.ts";

test.each([
  ["claude-opus-5-6[1m]", "claude-opus-5-6"],
  ["anthropic/claude-opus-5.6", "claude-opus-5-6"],
  ["global.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"],
  ["arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-haiku-4-5"],
  ["claude-opus-4-5@20251101", "claude-opus-4-5"],
  ["claude-4.6-sonnet", "claude-sonnet-4-6"],
  ["openai/GPT-6.2-sol-2026-11-17", "gpt-6-2-sol"],
  ["accounts/fireworks/models/kimi-k2p6", "kimi-k2-6"],
])("%s has the prices of %s as its own", (id, name) => {
  expect(lookUpModel(id)).toMatchObject({ name, borrowed: false });
});

test.each([
  ["claude-opus-99", /^claude-opus-\d/],
  ["claude-opus-4-9", /^claude-opus-4-8$/],
  ["sonnet", /^claude-sonnet-\d/],
  ["gpt-99-luna", /^gpt-[\d-]+luna$/],
  ["gpt-99-nova", /^gpt-[6-9]/],
])("%s borrows from the last of its family", (id, from) => {
  expect(priceModel({ id }, {})).toMatchObject({ source: "borrowed", from: expect.stringMatching(from) });
});

test("a model of no known family has typical prices, and only a model that can be local is free", () => {
  const sourceAtZero = (id) => priceModel({ id, prices: { input: 0 } }, {}).source;
  expect(priceModel({ id: "octopus-2" }, {})).toEqual({ source: "typical", prices: TYPICAL_PRICES });
  for (const id of ["octopus-2", "glm-5.3", "gpt-oss:20b", "qwen3-claude-4.6-opus-distilled"])
    expect(sourceAtZero(id)).toBe("host");
  expect(sourceAtZero("claude-opus-99")).toBe("borrowed");
});

test("the setting comes before the host's prices: an exact key, and then the longest", () => {
  const prices = { "*": { input: 7 }, "claude-*": { input: 8 }, "claude-opus-5.6": { input: 9 } };
  const inputOf = (id, settings) => withKnownFacts({ id, prices: { input: 6 } }, settings).prices.input;
  const ids = ["homemade", "us.anthropic.claude-opus-5", "claude-opus-5-6[1m]"];
  expect(ids.map((id) => inputOf(id, parseSettings({ prices })))).toEqual([7, 8, 9]);
  expect(inputOf("claude-opus-5-6", {})).toBe(6);
});

test("a misspelt price is refused", () => {
  expect(() => parseSettings({ prices: { a: { input: 1, cache_read: 0.1 } } })).toThrow(/"prices\/a/);
  expect(() => parseSettings({ prices: { a: { input: -1 } } })).toThrow(/"prices\/a\/input"/);
});

test("a host that caches for an hour pays for that at the user's price too", () => {
  const settings = { prices: { "*": { input: 3, cacheRead: 0.3, cacheWrite: 3.75 } } };
  expect(withKnownFacts({ id: "claude-opus-5-6", cachesLonger: true }, settings).prices.cacheWrite).toBe(6);
});

test("only Claude's cache has a known end, and older GPT models match any prefix", () => {
  expect(cacheRulesOf("claude-opus-5-6")).toMatchObject({ matches: "breakpoints", lifetimeMs: 300_000 });
  expect(cacheRulesOf("gpt-5.6-sol")).toEqual({
    matches: "breakpoints",
    longer: { lifetimeMs: 43_200_000, write: 2.5 },
  });
  expect(cacheRulesOf("deepseek-flash")).toEqual({ matches: "breakpoints" });
  for (const id of ["gpt-5.5", "gpt-4o", "gpt-oss-120b", ""]) expect(cacheRulesOf(id)).toEqual({ matches: "prefix" });
});

test("GPT-6.2 loses its reasoning at a fold, but is still sent it", () => {
  expect(["gpt-6.1-sol", "gpt-6.2-sol"].map(staleReasoningOf)).toEqual(["accepted", "dropped"]);
  expect(reasoningRule({ id: "gpt-6.2-sol" })).toBe("free");
});

test("a write to OpenAI's 12-hour cache costs 2.5 times the input price", () => {
  const raw = { input_tokens_details: { cache_write_tokens_details: { ttl_12h_tokens: 60, ttl_30m_tokens: 40 } } };
  const usage = usageOfSdkResult({ usage: { inputTokens: { total: 100, cacheWrite: 100 }, raw } });
  expect(inputCostOf(usage, TYPICAL_PRICES)).toBe(60 * 2.5 + 40 * 1.25);
});
