// What a session points to can be had, in the real client.
import { execFileSync } from "node:child_process";
import { globSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { REPOSITORY, skip } from "./claude.ts";
import { FAILURE, HANDLE, lastResult, lineOf, seenIn, startProject } from "./project.ts";

const SE = join(REPOSITORY, "packages/cli/dist/se.js");

describe.skipIf(skip)("Claude Code's archive", () => {
  test("se gc --all leaves a running fork its parent's folds, and the outputs that those name", async () => {
    const { play, calls, model, reading, allowed, home, cwd } = await startProject({ eager: true });
    await play("Read.", [calls.shell("node run.test.js"), reading(0, 8), ...reading(8, 14), "Read."]);
    const [receipt] = HANDLE.exec(lastResult(model.requests[1]));
    await play("More.", [reading(14, 22), ...reading(22, 28), "Read."]);
    await play("Go on.", ["Going."]);
    function collectThenRecall(request) {
      execFileSync(process.execPath, [SE, "gc", "--all"], { cwd, env: { HOME: home } });
      return calls.recall({ handle: HANDLE.exec(seenIn(request))[0], search: "33 + 3;" });
    }
    const steps = [collectThenRecall, calls.recall({ handle: receipt, search: "refund" }), "Done."];
    await play("Fork.", steps, { flags: [allowed, "--fork-session"] });
    const [turns, log] = model.requests.slice(-2).map(lastResult);
    expect(turns).toContain(lineOf(3));
    expect(log).toContain(FAILURE);
  });

  test("a resume restores an output from the client's copy, and names one that is gone", async () => {
    const { play, calls, model, home, allowed } = await startProject();
    await play("Test.", [calls.shell("node run.test.js --pass"), calls.shell("node run.test.js"), "Ran."]);
    const [saved, deleted] = model.requests.slice(1).map((request) => HANDLE.exec(lastResult(request))[0]);
    for (const path of globSync(join(home, ".pi/agent/self-evolve/projects/*/archive")))
      rmSync(path, { recursive: true });

    const flags = [allowed, "--output-format=stream-json", "--verbose"];
    const printed = await play("Again.", [calls.recall({ handle: saved, lines: "3000-3000" }), "Done."], { flags });
    expect(lastResult(model.requests.at(-1))).toContain("parcel number 2999 ");
    expect(printed).toContain(`cannot recall them: ${deleted}.`);
  });
});
