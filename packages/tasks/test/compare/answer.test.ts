// The verdict on "no worse, and cheaper", the page that shows it, and the runs side by side that lead to it.
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { OUT_OF_MONEY, runJobs } from "../../src/batch/schedule.ts";
import { pageOf } from "../../src/compare/output/page.ts";
import { renderReport } from "../../src/compare/output/terminal.ts";
import { reportOf } from "../../src/compare/report.ts";

const run = (solved, costUsd = 1, more = {}) => ({
  evaluation: { verdict: solved ? "solved" : "unsolved", goalMet: solved, effect: Number(solved), rejections: [] },
  usage: { costUsd, unreported: 0, tokens: { input: 10, output: 1, cacheRead: 0, cacheWrite: 0 } },
  capped: false,
  ...more,
});
const tasks = (count, base, candidate) => Array.from({ length: count }, () => ({ base, candidate }));
function report(groups, margin = undefined) {
  const pairs = groups.flat().map((pair, index) => ({ task: `task-${index}`, split: "held-out", ...pair }));
  return reportOf(pairs, pairs.length, margin);
}
const [SOLVED, FAILED, CHEAP] = [run(true), run(false), run(true, 0.5)];

test.for([
  ["equal arms", [tasks(16, SOLVED, SOLVED)], "no worse"],
  ["an equal arm at half the cost", [tasks(16, SOLVED, CHEAP)], "no worse and cheaper"],
  ["equal arms on few tasks", [tasks(8, SOLVED, CHEAP)], "not enough evidence"],
  [
    "a cheap arm that loses two tasks",
    [tasks(14, SOLVED, CHEAP), tasks(2, SOLVED, run(false, 0.5))],
    "not enough evidence",
  ],
  ["a cheap arm that loses most", [tasks(5, SOLVED, CHEAP), tasks(11, SOLVED, run(false, 0.5))], "worse"],
  ["arms that solve nothing", [tasks(40, FAILED, run(false, 0.5))], "not enough evidence"],
  [
    "cheaper runs but dearer solved tasks",
    [tasks(97, SOLVED, run(true, 0.99)), tasks(3, SOLVED, run(false, 0.99))],
    "no worse",
  ],
])("the verdict on %s", ([, groups, verdict]) => {
  expect(report(groups).answer.verdict).toBe(verdict);
});

test("the margin is the user's to state", () => {
  const verdictAt = (margin) => report([tasks(16, SOLVED, SOLVED)], margin).answer.verdict;
  expect([17, 18].map(verdictAt)).toEqual(["not enough evidence", "no worse"]);
});

test("the margin shrinks with a base that solves under 90%, and the reason says so", () => {
  const { answer } = report([tasks(45, SOLVED, SOLVED), tasks(55, FAILED, FAILED)]);
  expect(answer).toMatchObject({ verdict: "no worse", marginPoints: 20, acceptedPoints: 10 });
  expect(answer.reasons).toContain("the base solves 45%, so the margin of 20 shrinks to 10.0");
});

test("a run that its cap stopped is shown apart, and neither makes an arm worse nor hides a loss", () => {
  const stopped = run(false, 2, { capped: true });
  const { answer, all } = report([tasks(8, SOLVED, SOLVED), tasks(8, SOLVED, stopped)]);
  expect(answer.verdict).toBe("not enough evidence");
  expect(all).toMatchObject({
    goal: { pairs: 8, base: 8, candidate: 8 },
    candidate: { capped: 8, costPerSolvedUsd: 3 },
  });
  expect(report([tasks(8, SOLVED, FAILED), tasks(8, stopped, SOLVED)]).answer.verdict).toBe("not enough evidence");
});

test("an untidy run meets its goal, and only its promotion is refused", () => {
  const untidy = (rule) => ({ ...SOLVED, evaluation: { ...SOLVED.evaluation, untidy: [{ rule }] } });
  const pairs = [1, 2, 3].flatMap(() =>
    tasks(16, FAILED, untidy("tool-failed")).map((pair, task) => ({
      ...pair,
      task: `task-${task}`,
      split: "held-out",
    })),
  );
  expect(reportOf(pairs, 48)).toMatchObject({ verdict: "do not promote", all: { goal: { candidate: 48 } } });
});

test.for([
  [
    "harness",
    "no worse and cheaper",
    /goal is met \(95%\).*-17\.1 to \+17\.1 points.*-20\.0 or more.*yes/,
    /promot|held-out/i,
  ],
  [
    "promotion",
    "do not promote",
    /held-out solve rate \(95%\).*-17\.1 to \+17\.1 points.*all above 0.*no/,
    /no worse|margin/i,
  ],
])("a report for %s has one verdict, and the figure that decided it in a row", ([purpose, verdict, row, other]) => {
  const pairs = [1, 2, 3].flatMap(() =>
    tasks(16, SOLVED, CHEAP).map((pair, task) => ({ ...pair, task: `task-${task}`, split: "held-out" })),
  );
  const shown = { ...reportOf(pairs, 48), purpose, arms: { base: { model: "a/b" }, candidate: { model: "a/b" } } };
  const page = pageOf(shown).replace(/<style>.*<\/style>/s, "");
  expect(page).toContain(`<h1>${verdict}</h1>`);
  expect(renderReport(shown)).toContain(`: ${verdict}\n`);
  for (const text of [page, renderReport(shown)]) {
    expect(text).toMatch(row);
    expect(text).not.toMatch(other);
  }
  expect(shown).toMatchObject({ verdict: "do not promote", answer: { verdict: "no worse and cheaper" } });
});

test("names stay text on the page, which has no address or provider's message", () => {
  const arm = { model: "<script>alert(1)</script>", baseUrl: "https://private.example" };
  const shown = report([tasks(16, SOLVED, CHEAP).map((pair, index) => ({ ...pair, task: `<img src=${index}>` }))]);
  const page = pageOf({
    ...shown,
    purpose: "harness",
    arms: { base: arm, candidate: arm },
    stopped: "401 from the provider",
  });
  expect(page).toMatch(/&lt;script&gt;.*&lt;img/s);
  expect(page).not.toMatch(/<script|<img|private\.example|401 from/);
});

async function spend({ count, width, totalUsd, costs = 1, stopAt = -1 }) {
  const seen = { charged: 0, running: 0, most: 0, ended: 0 };
  const jobs = Array.from({ length: count }, (_, index) => ({
    mostUsd: 1,
    async run() {
      seen.most = Math.max(seen.most, ++seen.running);
      await setImmediate();
      Object.assign(seen, { running: seen.running - 1, ended: seen.ended + 1, charged: seen.charged + costs });
      return index === stopAt ? "outage" : undefined;
    },
  }));
  const stopped = await runJobs(jobs, width, { totalUsd, charged: () => seen.charged });
  return { ...seen, stopped };
}

test("jobs run side by side, and together never pass the one cap", async () => {
  expect(await spend({ count: 9, width: 3, totalUsd: 100 })).toMatchObject({ most: 3, ended: 9, stopped: undefined });
  expect(await spend({ count: 9, width: 8, totalUsd: 4.5 })).toMatchObject({
    most: 4,
    charged: 4,
    stopped: OUT_OF_MONEY,
  });
  // What a run did not spend is free for the next.
  expect(await spend({ count: 9, width: 8, totalUsd: 2.5, costs: 0.1 })).toMatchObject({ most: 2, ended: 9 });
});

test("after an outage no job starts, and those that run may finish", async () => {
  expect(await spend({ count: 9, width: 3, totalUsd: 100, stopAt: 0 })).toMatchObject({ ended: 3, stopped: "outage" });
});
