// What the harness says that it saved, against what the same work used in plain pi.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, call, PRICES, read, readAll, runner, sources, startPi } from "./pi.ts";

const files = { ...sources(60), "run.test.js": runner(400, 150) };

function used(pi) {
  const usages = pi.session.sessionManager
    .getEntries()
    .flatMap(({ message }) => (message?.usage ? [message.usage] : []));
  const sum = (amount) => usages.reduce((total, usage) => total + amount(usage), 0);
  return {
    tokens: sum(({ cacheRead, cacheWrite }) => cacheRead + cacheWrite),
    cost:
      sum((usage) => ["cacheRead", "cacheWrite", "output"].reduce((cost, key) => cost + usage[key] * PRICES[key], 0)) /
      1e6,
  };
}

/** The claim as a share of the real difference. */
async function claimed(prompts, options = {}) {
  const [plain, pi] = [await startPi({ files, extensions: [], ...options }), await startPi({ files, ...options })];
  for (const each of [plain, pi]) for (const one of prompts) await each.play(one.steps ?? one, one.text);
  const runs = readFileSync(join(pi.stateFolder(), "telemetry.jsonl"), "utf8").trim().split("\n");
  const total = (key) => runs.reduce((sum, line) => sum + JSON.parse(line)[key], 0);
  return {
    tokens: total("tokensSavedEst") / (used(plain).tokens - used(pi).tokens),
    cost: total("costSavedEst") / (used(plain).cost - used(pi).cost),
    plain,
    pi,
  };
}

test("plain pi is not taken to stay at a full window, since it would have summarised", async () => {
  const { tokens, plain } = await claimed([readAll(60), readAll(60)], { models: [{ contextWindow: 64_000 }] });
  expect(plain.summaries.length).toBeGreaterThan(1);
  expect(Math.abs(tokens - 1)).toBeLessThan(0.3);
});

test("all the work that a reminder causes is a loss", async () => {
  const steps = [call("write", { path: "a.js", content: "1" }), "Finished.", bash("node a.js"), read("m0.js")];
  const { tokens, cost } = await claimed([steps]);
  for (const share of [tokens, cost]) expect(Math.abs(share - 1)).toBeLessThan(0.1);
});

test("the session's totals survive a restart and /tree, and a new session starts from none", async () => {
  const pi = await startPi({ files });
  await pi.play([bash("node run.test.js")]);
  await pi.play();
  const panel = await pi.command("/evolve");
  expect(panel).toMatch(/3 requests\n +bill +\$0\.\d+ saved \(\d+%\)/);
  await pi.session.navigateTree(pi.session.getUserMessagesForForking()[1].entryId);
  expect(await pi.command("/evolve")).toBe(panel);
  expect(await (await pi.restart()).command("/evolve")).toBe(panel);
  await pi.runtime.newSession();
  expect(await pi.command("/evolve")).toContain("No requests yet.");
});

test("long pastes, which a fold keeps and pi's summary drops, are not claimed as a saving", async () => {
  const paste = (n) =>
    Array.from({ length: 400 }, (_, i) => `Row ${i} of report ${n} has an amount that looks wrong.`).join("\n");
  const prompts = Array.from({ length: 30 }, (_, n) => ({
    steps: readAll(4, (n * 4) % 56),
    text: n % 5 ? "Go on." : paste(n),
  }));
  const { tokens, plain, pi } = await claimed(prompts, { models: [{ contextWindow: 100_000 }] });
  expect([plain.summaries.length > 0, pi.summaries.length]).toEqual([true, 0]);
  expect(Math.abs(tokens - 1)).toBeLessThan(0.2);
});

test("the saving of each mechanism adds up to the whole, in /evolve and in the telemetry", async () => {
  const pi = await startPi({ files });
  await pi.play([bash("node run.test.js"), call("harness_state"), ...readAll(40)]);
  const { split, costSavedEst, tokensSavedEst } = JSON.parse(
    readFileSync(join(pi.stateFolder(), "telemetry.jsonl"), "utf8"),
  );
  const sum = (key) => Object.values(split).reduce((total, part) => total + part[key], 0);
  expect(sum("cost")).toBeCloseTo(costSavedEst, 4);
  expect(sum("tokens")).toBeCloseTo(tokensSavedEst, -1);
  expect(Object.values(split).map(({ cost }) => Math.sign(cost))).toEqual([1, 0, 0, 1, 0, -1, 0]);
  const panel = await pi.command("/evolve");
  expect(panel).toMatch(/shortened logs +saved \$.*\n +folded history +saved \$.*\n +added tools.* cost +\$/);
  expect(await (await pi.restart()).command("/evolve")).toBe(panel);
});
