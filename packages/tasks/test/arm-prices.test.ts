import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { costOf, dearestRates } from "../src/proxy/prices.ts";
import { resolveArm } from "../src/run/arm.ts";

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "se-prices-"));
  vi.stubEnv("PI_CODING_AGENT_DIR", folder);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

test("a model that is newer than pi is called and priced as the last of its family, with one warning", async () => {
  const warnings = vi.spyOn(console, "error").mockImplementation(() => {});
  await resolveArm({ model: "anthropic/claude-opus-5-6" });
  await resolveArm({ model: "anthropic/claude-opus-99" });
  const { upstream, inherited } = await resolveArm({ model: "anthropic/claude-opus-99" });
  expect(upstream).toMatchObject({ api: "anthropic-messages", model: "claude-opus-99" });
  expect(upstream.prices.input).toBeGreaterThan(0);
  expect(inherited).toMatchObject({ reasoning: true, contextWindow: 1_000_000 });
  expect(warnings.mock.calls).toEqual([[expect.stringContaining("priced as claude-opus-")]]);
});

test("the user's price comes before pi's, and must have one for output", async () => {
  const prices = { "claude-haiku-*": { input: 7, output: 9 }, "claude-opus-*": { input: 7 } };
  mkdirSync(join(folder, "self-evolve"));
  writeFileSync(join(folder, "self-evolve/config.json"), JSON.stringify({ prices }));
  const { record } = await resolveArm({ model: "anthropic/claude-haiku-4-5" });
  expect(record.prices).toEqual({ input: 7, output: 9, cacheRead: 0, cacheWrite: 0 });
  await expect(resolveArm({ model: "anthropic/claude-opus-5" })).rejects.toThrow(/no price for the output/);
});

test("a write to the 12-hour cache is held and charged at its own price", () => {
  const prices = { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5 };
  const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 1e6 };
  expect(costOf(tokens, prices, { cacheWrite1h: 0, cacheWrite12h: 1e6 })).toBe(5);
  expect(dearestRates(prices, 100, JSON.stringify({ prompt_cache_options: { ttl: "12h" } })).input).toBe(5 / 1e6);
});
