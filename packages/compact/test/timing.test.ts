import { ratesAt } from "@se/compact";
import { expect, test } from "vitest";
import { conversation, filler, PRICES } from "./conversation.ts";

function turnsToFirstFold(options) {
  const work = conversation(options);
  work.user("Go.");
  let turns = 0;
  for (; work.plans.length === 0 && turns < 300; turns++) work.idle(1, 1000);
  return turns;
}

test("the dearer a cached token is, the sooner it folds", () => {
  const [none, usual, cheap] = [0, 0.1, 0.02].map((cacheRead) =>
    turnsToFirstFold({ prices: { ...PRICES, cacheRead } }),
  );
  expect(none).toBeLessThan(usual);
  expect(usual).toBeLessThan(cheap);
  expect(cheap).toBeLessThan(300);
});

test("no write fee is billed as input, not as free", () => {
  expect(ratesAt({ input: 2, output: 8, cacheRead: 0.2, cacheWrite: 0 }, 1)).toMatchObject({
    read: 0.2,
    write: 2,
    output: 8,
  });
});

test("a write that is listed below the input price is a fee on top of it", () => {
  const [listed, real] = [0.0625, 1.0625].map((cacheWrite) => ({ ...PRICES, cacheWrite }));
  expect(ratesAt(listed, 1)).toMatchObject({ read: 0.1, write: 1.0625, output: 5 });
  expect(turnsToFirstFold({ prices: listed })).toBe(turnsToFirstFold({ prices: real }));
  expect(ratesAt({ ...PRICES, cacheWrite: 1 }, 1).write).toBe(1);
});

test("a long system prompt puts a fold off only where the fold makes the provider store it again", () => {
  const usual = turnsToFirstFold({});
  expect(turnsToFirstFold({ fixedTokens: 20_000 })).toBe(usual);
  expect(turnsToFirstFold({ fixedTokens: 20_000, rewritesAll: true })).toBeGreaterThan(usual + 8);
});

test("a fold is charged for the recalls that it will cause, even where a rewrite costs nothing extra", () => {
  // With no cache a fold would otherwise pay as soon as it removed anything.
  const work = conversation({ prices: { input: 1 } });
  work.user("Go.");
  work.idle(60, 300);
  expect(work.plans.length).toBeGreaterThan(0);
  expect(work.plans.length).toBeLessThanOrEqual(10);
});

test("no fold for the price comes before the history has minFoldTokens, but one for the window does", () => {
  const prices = { input: 1 };
  expect(turnsToFirstFold({ prices, minFoldTokens: undefined })).toBe(20);
  expect(turnsToFirstFold({ prices, minFoldTokens: 50_000 })).toBe(50);
  expect(turnsToFirstFold({ prices, minFoldTokens: undefined, profile: "lean" })).toBeLessThan(10);
  expect(turnsToFirstFold({ prices, minFoldTokens: 50_000, limit: 10_000 })).toBe(8);
});

test("an answer to the user is a preferred moment", () => {
  const work = conversation();
  work.user("Go.");
  work.idle(turnsToFirstFold({}) - 3, 1000);
  expect(work.plans).toHaveLength(0);
  expect(work.answer("That is all.")?.reason).toBe("price");
});

test("an answer does not make the rewrite of a warm cache any cheaper", () => {
  const foldsAtAnswer = (cacheIsCold) => {
    const options = { fixedTokens: 20_000, rewritesAll: true, cacheIsCold };
    const work = conversation(options);
    work.user("Go.");
    work.idle(turnsToFirstFold(options) - 4, 1000);
    return !!work.answer("That is all.");
  };
  expect([undefined, false].map(foldsAtAnswer)).toEqual([true, false]);
});

test("a free model still folds, and only the ratios of prices matter", () => {
  const free = turnsToFirstFold({ prices: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } });
  expect(free).toBe(turnsToFirstFold({ prices: { input: 7, cacheRead: 0.7 } }));
  expect(free).toBeLessThan(60);
});

test("a long-context tier brings the fold forward", () => {
  const prices = { ...PRICES, cacheRead: 0.01 };
  const tiers = [{ inputTokensAbove: 25_000, input: 5, cacheRead: 0.05, cacheWrite: 6.25 }];
  const turns = turnsToFirstFold({ prices: { ...prices, tiers } });
  expect(turns).toBeGreaterThan(23);
  expect(turns).toBeLessThan(turnsToFirstFold({ prices }) - 10);
});

test("a commit is a preferred moment, and lean folds sooner", () => {
  expect(turnsToFirstFold({ milestone: true })).toBeLessThan(turnsToFirstFold({}));
  expect(turnsToFirstFold({ profile: "lean" })).toBeLessThan(turnsToFirstFold({}));
});

test("the provider's count brings a fold for the window forward", () => {
  const work = conversation({ prices: { ...PRICES, cacheRead: 1e-6 }, limit: 50_000 });
  work.user("Go.");
  work.idle(25, 1000);
  expect(work.plans).toHaveLength(0);
  expect(work.plan({ measuredTokens: 45_000 }).reason).toBe("window");
});

test("one unusually long step causes no burst of folds", () => {
  const work = conversation();
  work.user("Go.");
  work.idle(10);
  work.idle(1, 80_000);
  work.idle(25);
  expect(work.plans).toHaveLength(1);
});

test("digests of digests stay bounded", () => {
  const work = conversation({ limit: 16_000 });
  for (let i = 0; i < 1500; i++) {
    if (i % 50 === 0) work.user(`Task ${i}.`);
    work.turn(
      { kind: "write", path: `src/part${i}.js`, text: `function partNumber${i}() {}\n${filler(400)}` },
      { say: `Part ${i} is odd.` },
    );
  }
  expect(work.plans.length).toBeLessThan(1500 / 8);
  expect(Math.max(...work.plans.map(({ tokensBefore }) => tokensBefore))).toBeLessThan(16_000);
  expect(work.prompts).toHaveLength(30);
});

test("prompts that alone would fill the window go to the archive, oldest first but for the task", () => {
  const work = conversation({ limit: 16_000 });
  for (let i = 0; i < 40; i++) {
    work.user(`Prompt <${i}> ${filler(900)}`);
    work.answer("Noted.");
  }
  const shown = work.request().filter(({ role }) => role === "user");
  expect(shown.length).toBeLessThan(30);
  expect(shown.at(-1).text).toContain("<39>");
  expect(work.prompts.at(-1).note).toMatch(
    /\d+ earlier prompts, with the calls and the replies, are only in the archive/,
  );
  expect(shown[0].text).toContain("<0>");
  expect(shown[1].text).not.toContain("<1>");
  expect([...work.archive.values()].join()).toContain(`Prompt <1> ${filler(900)}`);
});
