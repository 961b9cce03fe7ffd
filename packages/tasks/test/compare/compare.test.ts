import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { renderReport } from "../../src/compare/output/terminal.ts";
import { reportOf } from "../../src/compare/report.ts";
import { pairedDifference, pairedRatio } from "../../src/compare/statistics.ts";
import {
  call,
  dataset,
  FILES,
  readJson,
  recordOf,
  repository,
  sandboxTest,
  saved,
  scripted,
  se,
  stubEnv,
  tempFolder,
  WRITE_PAGE,
} from "../setup.ts";

function outcome(effect, rule = undefined, unreported = 0) {
  const verdict = rule ? "rejected" : effect === 1 ? "solved" : "unsolved";
  return {
    evaluation: { verdict, effect, goalMet: effect === 1, rejections: rule ? [{ rule }] : [] },
    usage: { costUsd: 1, unreported, tokens: { input: 10, output: 1, cacheRead: 0, cacheWrite: 0 } },
  };
}
const pairs = (effects, { repeats = 3, split = "held-out" } = {}) =>
  effects.flatMap(([base, candidate], task) =>
    Array.from({ length: repeats }, () => ({
      task: `${split}-${task}`,
      split,
      base: outcome(base),
      candidate: outcome(candidate),
    })),
  );
const alike = (count, base, candidate) => Array.from({ length: count }, () => [base, candidate]);
const verdictOf = (some, planned = some.length) => reportOf(some, planned).verdict;

test("the intervals are those of a paired t test", () => {
  // Student's own data on two sleeping drugs, for which the interval is 0.70 to 2.46 hours; here in tenths.
  const { value, interval } = pairedDifference(
    [1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4].map((hours) => hours / 10),
  );
  expect([value, ...interval].map((number) => number.toFixed(3))).toEqual(["0.158", "0.070", "0.246"]);
  expect(
    pairedRatio([
      [1, 2],
      [800, 100],
    ]).value,
  ).toBeCloseTo(0.5);
});

test("only a better held-out solve rate, over enough runs, is promoted", () => {
  const better = pairs(alike(6, 0.5, 1));
  expect(verdictOf(better)).toBe("promote");
  expect(verdictOf(better, better.length + 1)).toBe("not enough evidence");
  expect(verdictOf(pairs(alike(5, 0, 1)))).toBe("not enough evidence");
  expect(verdictOf(pairs(alike(20, 0, 1), { repeats: 2 }))).toBe("not enough evidence");
  expect(verdictOf(pairs(alike(20, 0, 1), { split: "train" }))).toBe("not enough evidence");
  expect(verdictOf([...pairs(alike(6, 1, 1)), ...pairs(alike(20, 0, 1), { split: "train" })])).toBe("do not promote");
  expect(verdictOf(pairs([...alike(4, 0, 1), ...alike(2, 1, 1)]))).toBe("do not promote");
  // Half marks are given without a judge, so a false page can earn them.
  expect(verdictOf(pairs(alike(20, 0.2, 0.9)))).toBe("do not promote");
});

test.for(["stray-change", "tool-failed", "abnormal-ending"])(
  "one more %s does not block promotion, and a large rise does even on few tasks",
  (rule) => {
    const runs = pairs(alike(8, 0.2, 1));
    runs[0].candidate.evaluation.untidy = [{ rule }];
    expect(verdictOf(runs)).toBe("promote");
    for (const { candidate } of runs.slice(0, 4)) candidate.evaluation.untidy = [{ rule }];
    const { verdict, figures } = reportOf(runs, runs.length);
    expect(verdict).toBe("do not promote");
    expect(figures.filter(({ met }) => !met)).toMatchObject([
      { value: expect.stringMatching(/^\+16\.7 points, low end -/) },
    ]);
  },
);

test("a page that no judge has checked never counts for the candidate", () => {
  const withClaims = (stateOf) =>
    pairs(alike(12, 0, 1)).map((pair, index) => ({
      ...pair,
      candidate: { ...pair.candidate, claims: stateOf(index) },
    }));
  expect(verdictOf(withClaims(() => "checked"))).toBe("promote");
  expect(
    reportOf(
      withClaims(() => "unchecked"),
      36,
    ),
  ).toMatchObject({
    verdict: "not enough evidence",
    reasons: [expect.stringContaining("--judge")],
    all: { goal: { candidate: 36 } },
  });
  expect(verdictOf(withClaims((index) => (index < 1 ? "unchecked" : "checked")))).toBe("promote");
  expect(verdictOf(withClaims((index) => (index < 30 ? "unchecked" : "checked")))).toBe("do not promote");
});

test("agreement on a few tasks is no proof, and a run with no reported usage is no saving", () => {
  const runs = pairs(alike(6, 1, 1));
  runs[0].candidate = outcome(1, undefined, 1);
  runs[0].candidate.usage.costUsd = 0;
  const { solveRateDifference, costRatio, pairsWithoutUsage } = reportOf(runs, runs.length).all;
  expect(solveRateDifference.interval[0]).toBeLessThan(-0.3);
  expect([costRatio.value, pairsWithoutUsage]).toEqual([1, 1]);
});

test("tasks that all tie give the effect no interval to show", () => {
  const arms = { base: { model: "a/b" }, candidate: { model: "a/c" } };
  const printed = renderReport({ ...reportOf(pairs(alike(6, 1, 1)), 18), purpose: "harness", arms, chargedUsd: 0 });
  expect(printed).toMatch(/Effect, mean.*│ 0\.00 +│/);
  expect(printed).toMatch(/Goal met .*0 points \(-45 to \+45\)/);
});

sandboxTest(
  "a comparison stops at an outage, an interruption and its budget, and resumes without repeating a run",
  async () => {
    const data = dataset(recordOf(repository(FILES), { split: "held-out" }));
    const out = join(tempFolder(), "out");
    let trouble = "outage";
    let finished = 0;
    const model = await scripted(({ body, step }) => {
      if (finished === 1 && trouble === "outage") return { status: 401, message: "bad key" };
      if (finished === 2 && trouble === "interruption") {
        process.emit("SIGINT");
        return new Promise(() => {});
      }
      const usage = { input: JSON.stringify(body.tools).includes("harness_recall") ? 50_000 : 100_000, output: 1 };
      if (step === 0) return { calls: [call("ls", {}), WRITE_PAGE], usage };
      finished++;
      return { text: "Done.", usage };
    });
    const base = saved(model.arm);
    const compare = (total, ...more) =>
      se(
        "compare",
        data,
        "--base",
        base,
        "--repeats",
        2,
        "--out",
        out,
        "--run-cost-usd",
        1,
        "--max-cost-usd",
        total,
        ...more,
      );

    // What a kill leaves as the plan is written.
    mkdirSync(out);
    writeFileSync(join(out, "plan.json.part"), "{");
    writeFileSync(join(out, "lock"), String(process.pid));
    expect(await compare(10)).toMatchObject({
      code: 1,
      out: expect.stringMatching(/Stopped: provider-error: 401.*bad key/),
    });
    // A look at the run that broke off does not make it count.
    expect((await se("task", "evaluate", join(out, "runs/cache/candidate-1"))).out).toContain("provider-error");
    trouble = "interruption";
    expect(await compare(10)).toMatchObject({ code: 130, out: expect.stringContaining("Stopped: interrupted") });
    trouble = undefined;
    // The two finished runs cost $0.90. The request that was in flight counts too, which leaves less than one run's cap.
    expect(await compare(2)).toMatchObject({ code: 1, out: expect.stringContaining("cannot cover another run") });
    expect(finished).toBe(2);
    expect((await compare(10, "--profile", "lean")).err).toContain("differs in: candidate");

    const { code, out: printed } = await compare(10);
    expect([code, finished, readdirSync(join(out, "void")).length, existsSync(join(out, "lock"))]).toEqual([
      0,
      4,
      2,
      false,
    ]);
    expect(printed).toMatch(/Cost, median.*\$0\.6000.*\$0\.3000.*-50%/);
    expect(printed).toContain("Verdict: not enough evidence");
    expect(printed).not.toMatch(/promot|held-out/i);
    expect(readJson(out, "report.json").heldOut).toMatchObject({
      base: { solved: 2, medianInputTokens: 200_000 },
      candidate: { solved: 2 },
    });
    const prompts = new Set(model.requests.map(({ body }) => JSON.stringify(body.messages[1].content)));
    expect(prompts.size).toBe(1);
  },
);

sandboxTest("a task that cannot be prepared is found before any money is spent", async () => {
  const [repo, model] = [repository(FILES), await scripted([])];
  const data = dataset(recordOf(repo), recordOf(repo, { id: "second", target: "docs/none.md" }));
  const { code, err } = await se(
    "compare",
    data,
    "--base",
    saved(model.arm),
    "--out",
    tempFolder(),
    "--max-cost-usd",
    5,
  );
  expect([code, err, model.requests]).toEqual([2, expect.stringContaining("Cannot prepare second"), []]);
});

sandboxTest("a data set with no held-out task is compared, after a warning that comes before any payment", async () => {
  const model = await scripted([WRITE_PAGE]);
  const data = dataset(recordOf(repository(FILES), { split: "train" }));
  const compare = (...more) => se("compare", data, "--base", saved(model.arm), "--out", tempFolder(), ...more);
  expect((await compare("--dry-run")).out).not.toMatch(/promot|held.out/i);
  expect(await compare("--dry-run", "--purpose", "promotion")).toMatchObject({
    code: 0,
    out: expect.stringContaining("No task is held out"),
  });
  expect(await compare("--max-cost-usd", 5, "--repeats", 1, "--jobs", 2, "--purpose", "promotion")).toMatchObject({
    code: 0,
    err: expect.stringMatching(/No task is held out.*Checking that.*\[1\/2\]/s),
  });
});

sandboxTest(
  "a dry run needs no key, writes nothing, and gives the runs, their cost and the chance of a verdict",
  async () => {
    stubEnv("ANTHROPIC_API_KEY", undefined);
    const repo = repository(FILES);
    const data = dataset(
      ...Array.from({ length: 8 }, (_, id) => recordOf(repo, { id: `task-${id}`, split: "held-out" })),
    );
    const out = join(tempFolder(), "out");
    const dryRun = (model, ...more) =>
      se("compare", data, "--model", `anthropic/${model}`, "--dry-run", "--out", out, ...more);
    expect((await dryRun("claude-haiku-4-5")).out).toMatch(
      /Runs: 48 .*at most \$96\.00.*100% .* 0% .*14 tasks.*90% .*70% .*chance of a verdict is only.*wider --margin/s,
    );
    const costWith = async (...given) => JSON.parse((await dryRun(...given, "--json")).out).cost;
    const { likelyUsd } = await costWith("claude-haiku-4-5");
    expect((await costWith("claude-sonnet-5-5")).likelyUsd).toBeGreaterThan(likelyUsd);
    const judged = await costWith("claude-haiku-4-5", "--judge", "anthropic/claude-sonnet-5-5");
    expect(judged.judgeUsd).toBeGreaterThan(likelyUsd);
    expect(judged.likelyUsd).toBeCloseTo(likelyUsd + judged.judgeUsd);
    expect(existsSync(out)).toBe(false);
  },
);
