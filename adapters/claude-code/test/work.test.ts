import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rewritesIn } from "../../../tests/hosts/suite.ts";
import { REPOSITORY, skip } from "./claude.ts";
import { FAILURE, HANDLE, lastResult, lineOf, startProject } from "./project.ts";

const SE = [process.execPath, join(REPOSITORY, "packages/cli/dist/se.js")];

/** Six prompts, each in a run of its own. */
async function work(launch) {
  const project = await startProject();
  const { calls, reading, cwd } = project;
  const edit = {
    name: "Edit",
    input: { file_path: join(cwd, "m2.js"), old_string: lineOf(2), new_string: "return 1080;" },
  };
  const gap = (request) => calls.recall({ handle: HANDLE.exec(lastResult(request))[0], search: "number 3210 " });
  const prompts = [
    ["Why do the tests fail?", calls.shell("node run.test.js"), gap, ...reading(0, 8), "A refund is a cent short."],
    ["Look at the billing modules.", ...reading(8, 18), "Billing rounds twice."],
    ["And at shipping.", ...reading(18, 28), "Shipping is fine."],
    ["And at the ledger.", ...reading(28, 38), "The ledger is fine."],
    ["Fix it.", ...reading(2, 3), edit, calls.shell("node run.test.js --pass"), "Fixed."],
    ["What was in m9.js?", calls.recall({ file: "m9.js" }), ...reading(38, 42), "Rates."],
  ];
  const printed = [];
  for (const [prompt, ...steps] of prompts) printed.push(await project.play(prompt, steps, { launch }));
  expect(printed).toEqual(prompts.map((steps) => `${steps.at(-1)}\n`));
  return { ...project, prompts };
}

test.skipIf(skip)(
  "under se wrap, long work sees its failure, folds, recalls and resumes",
  { timeout: 400_000 },
  async () => {
    const { model, prompts, run, home, cwd } = await work([...SE, "wrap", "claude"]);
    const { requests } = model;
    expect(requests.length).toBeGreaterThanOrEqual(50);
    expect(lastResult(requests[1])).toContain(FAILURE);
    expect(lastResult(requests[2])).toContain("ships parcel number 3210 ");
    expect(lastResult(requests.at(-5))).toContain(lineOf(9));
    expect(readFileSync(join(cwd, "m2.js"), "utf8")).toContain("return 1080;");

    const folds = rewritesIn(requests);
    expect(folds.length).toBeGreaterThan(0);
    for (const at of folds)
      expect(JSON.stringify(requests[at].messages).match(/Primary working directory/g)).toHaveLength(1);
    for (const steps of prompts.slice(0, -1))
      for (const said of [steps[0], steps.at(-1)]) expect(model.seen()).toContain(said);
    expect(model.seen()).not.toContain(lineOf(10));

    const { total } = JSON.parse(await run([...SE, "stats", "--json"]));
    expect(total).toMatchObject({ requests: requests.length, folds: folds.length, receipts: 2, recalls: 2 });
    expect(await run([...SE, "recall", HANDLE.exec(lastResult(requests[1]))[0]])).toContain("4000 passed, 1 failed");
    expect(await run([...SE, "gc"])).toMatch(/^[1-9]\d* archived texts/);
    expect(globSync("**/settings*.json", { cwd: join(home, ".claude") })).toEqual([]);
  },
);
