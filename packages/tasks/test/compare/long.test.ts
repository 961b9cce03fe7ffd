// The long tasks in real pi, with a script that knows only what each request shows it. This is no solve rate.
// All sixteen take minutes, so six stand for them unless SE_ALL_LONG_TASKS is set.
import { globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { longScript } from "../../bench/script.ts";
import { TURNS } from "../../bench/turns.ts";
import { loadRun } from "../../src/index.ts";
import { resolveArm } from "../../src/run/arm.ts";
import { ALL_CHORES_DONE } from "../../src/starter/long/chores.ts";
import { THREADS } from "../../src/starter/long/tasks.ts";
import { readJson, sandboxTest, saved, scripted, se, tempFolder } from "../setup.ts";

const SOME = [
  "rule-from-skill",
  "rule-from-command",
  "option-by-number",
  "todo-from-inbox",
  "act-ticket",
  "act-half-failed",
];
const IDS = process.env.SE_ALL_LONG_TASKS ? THREADS.map(({ id }) => id) : SOME;
/** Six tasks that tie cannot show a smaller margin. */
const MARGIN = process.env.SE_ALL_LONG_TASKS ? 20 : 50;
const FORGETFUL = fileURLToPath(new URL("../../bench/forgetful.ts", import.meta.url));

test("the script has a turn for each prompt of each thread", () => {
  const prompts = THREADS.map(({ id, opening, aside }) => [id, opening.length + (aside ? 2 : 1)]);
  expect(Object.entries(TURNS).map(([id, turns]) => [id, turns.length])).toEqual(prompts);
});

sandboxTest(
  "the long tasks are solved through two folds, and catch an arm that forgets",
  { timeout: 900_000 },
  async () => {
    const [model, out] = [await scripted(longScript), tempFolder()];
    // Cheap cache reads put the folds off, and the larger Claude and GPT models have them at a twentieth of the input.
    const arm = { ...model.arm, prices: { ...model.arm.prices, cacheRead: model.arm.prices.input / 20 } };
    const compare = (extension, margin) =>
      se(
        ...["compare", "starter-long", "--jobs", 2, "--repeats", 1, "--out", out, "--margin", margin],
        ...["--base", saved(arm), "--candidate", saved({ ...arm, extension })],
        ...["--max-cost-usd", 1000, "--run-cost-usd", 20, ...IDS.flatMap((id) => ["--id", id])],
      );
    const evaluationOf = (id, side) => loadRun(join(out, "runs", id, `${side}-1`)).evaluation;

    const folded = await compare("harness", MARGIN);
    expect(folded).toMatchObject({ code: 0, out: expect.stringContaining("Verdict: no worse and cheaper") });
    expect(folded.err).toContain(`[${2 * IDS.length}/${2 * IDS.length}]`);
    expect(readFileSync(join(out, "report.html"), "utf8")).toContain("<h1>no worse and cheaper</h1>");
    for (const id of IDS) {
      expect(evaluationOf(id, "base")).toMatchObject({ task: id, verdict: "solved", folds: 0, summaries: 0 });
      expect(evaluationOf(id, "candidate")).toMatchObject({ task: id, verdict: "solved", recalls: 0, summaries: 0 });
      expect(evaluationOf(id, "candidate").folds, id).toBeGreaterThanOrEqual(2);
    }

    // The runs of plain pi serve again, as if this comparison had been the other one from the start.
    for (const run of globSync("runs/*/candidate-1", { cwd: out })) rmSync(join(out, run), { recursive: true });
    const { record: candidate } = await resolveArm({ ...arm, extension: FORGETFUL });
    writeFileSync(join(out, "plan.json"), JSON.stringify({ ...readJson(out, "plan.json"), candidate }));

    // Six tasks that are all lost cannot show a larger loss.
    expect(await compare(FORGETFUL, 15)).toMatchObject({ code: 0, out: expect.stringContaining("Verdict: worse") });
    for (const id of IDS) {
      // It did all the routine work, so it is the thread that it lost.
      const { verdict, checks } = evaluationOf(id, "candidate");
      expect([id, verdict, checks[0].command, checks[0].passed]).toEqual([id, "unsolved", ALL_CHORES_DONE, true]);
    }
  },
);
