// How often each verdict is given when the truth is known. The runs are made up from a seed, and no model is involved.
import { expect, test } from "vitest";
import { shareOf } from "../../bench/simulate.ts";
import { answerOf } from "../../src/compare/answer.ts";
import { chanceOf } from "../../src/compare/chance.ts";
import { promotionOf } from "../../src/compare/promotion.ts";
import { readText } from "../../src/files.ts";
import { THREADS } from "../../src/starter/long/tasks.ts";

const promoted = (base, candidate, tasks = 30, trials = 200) =>
  shareOf(
    { tasks, repeats: 3, base, candidate },
    (pairs) => promotionOf(pairs, pairs.length).verdict === "promote",
    trials,
  );
const answered = (verdict, scenario, margin, trials = 400) =>
  shareOf(scenario, (pairs) => answerOf(pairs, pairs.length, margin).verdict.startsWith(verdict), trials);
const equal = (size, rates) => ({ ...size, base: rates, candidate: rates });

test("a far better checkpoint is promoted, and more tasks never make that rarer", () => {
  const base = { solved: 0.3, faults: { "tool-failed": 0.3 } };
  const candidate = { solved: 0.8, faults: { "tool-failed": 0.1 } };
  const shares = [10, 20, 30, 60, 120].map((tasks) => promoted(base, candidate, tasks));
  expect(shares[2]).toBeGreaterThanOrEqual(0.9);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
});

test("faults that both arms make as often seldom stop a better checkpoint", () => {
  const faults = { "tool-failed": 0.3, "stray-change": 0.1, "abnormal-ending": 0.1 };
  expect(promoted({ solved: 0.3, faults }, { solved: 0.8, faults })).toBeGreaterThanOrEqual(0.9);
});

test.for([0.3, 0.5, 0.9])("equal arms that solve %d are promoted at most one time in twenty", (solved) => {
  expect(promoted({ solved }, { solved }, 30, 400)).toBeLessThanOrEqual(0.05);
});

test.for(["stray-change", "tool-failed", "abnormal-ending"])(
  "a real rise in %s vetoes a far better checkpoint",
  (rule) => {
    const rising = (from, to, tasks) =>
      promoted({ solved: 0.3, faults: { [rule]: from } }, { solved: 0.8, faults: { [rule]: to } }, tasks);
    expect(rising(0.05, 0.3, 30)).toBeLessThanOrEqual(0.05);
    expect(rising(0, 0.1, 60)).toBeLessThanOrEqual(0.05);
  },
);

test("the README's comparison gives equal arms that solve 90% a verdict four times in five", () => {
  const command = /se compare starter-long .*/.exec(readText(new URL("../../../../README.md", import.meta.url)))[0];
  const option = (name) => Number(new RegExp(`--${name} (\\d+)`).exec(command)[1]);
  const size = { tasks: THREADS.length, repeats: option("repeats") };
  expect(answered("no worse", equal(size, { solved: 0.9 }), option("margin"))).toBeGreaterThanOrEqual(0.8);
  expect(answered("no worse", equal(size, { solved: 0.9, capped: 0.05 }), option("margin"))).toBeGreaterThanOrEqual(
    0.7,
  );
});

test("a loss within the margin is never called worse, however sure it is", () => {
  const scenario = { tasks: 200, repeats: 3, base: { solved: 0.9 }, candidate: { solved: 0.8 } };
  expect(answered("worse", scenario, 20, 50)).toBe(0);
  expect(answered("no worse", scenario, 20, 50)).toBeGreaterThan(0.9);
  expect(answered("worse", scenario, 3, 50)).toBeGreaterThan(0.9);
});

test.for([16, 60, 200])("the loss of three solves in ten is not passed on %d tasks", (tasks) => {
  const scenario = { tasks, repeats: 3, base: { solved: 0.35 }, candidate: { solved: 0.25 } };
  expect(answered("no worse", scenario, 20, 100)).toBeLessThanOrEqual(0.03);
});

test.for([1, 0.9, 0.7])("the dry run's chance of a verdict at a solve rate of %d comes true", (solved) => {
  const size = { tasks: 16, repeats: 3 };
  const { chance, enough } = chanceOf(size, solved, { purpose: "harness", marginPoints: 20 });
  expect(Math.abs(answered("no worse", equal(size, { solved }), 20, 1500) - chance)).toBeLessThan(0.05);
  expect(enough).not.toEqual([]);
  for (const other of enough) expect(answered("no worse", equal(other, { solved }), 20)).toBeGreaterThan(0.73);
  const fewer = { ...enough[0], tasks: Math.floor(0.75 * enough[0].tasks) };
  expect(answered("no worse", equal(fewer, { solved }), 20)).toBeLessThan(0.75);
});

test("the dry run's chance of a promotion comes true, and is none with too few repeats", () => {
  const aim = { purpose: "promotion", marginPoints: 20 };
  const { chance } = chanceOf({ tasks: 30, repeats: 3 }, 0.7, aim);
  expect(Math.abs(promoted({ solved: 0.5 }, { solved: 0.7 }, 30, 400) - chance)).toBeLessThan(0.07);
  expect(chanceOf({ tasks: 100, repeats: 2 }, 0.7, aim)).toMatchObject({
    chance: 0,
    enough: [{ repeats: 3 }, { repeats: 3 }],
  });
});
