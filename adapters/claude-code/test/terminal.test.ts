// The client as most people use it: in a terminal, with one process for many prompts.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { rewritesIn } from "../../../tests/hosts/suite.ts";
import { PLUGIN } from "./claude.ts";
import { HANDLE, lastResult, lineOf, startProject } from "./project.ts";
import { openTerminal, skip } from "./terminal.ts";

const QUESTION = /from \d+k to \d+k tokens and save about \$[\s\S]*\/rewind[\s\S]*1\. Fold, and save/;
const flagsFor = (mode) => [`--plugin-dir=${PLUGIN}`, `--permission-mode=${mode}`];
const logIn = (home) => globSync(join(home, ".claude/projects/*/*/self-evolve.log"))[0];
const count = (text, part) => text.split(part).length - 1;

/** A step that waits, so that the user can do something while the model is at work. */
function slowStep() {
  const [asked, released] = [Promise.withResolvers(), Promise.withResolvers()];
  const step = () => {
    asked.resolve();
    return released.promise;
  };
  return { step, asked: asked.promise, release: released.resolve };
}

describe.skipIf(skip)("in a terminal", { timeout: 300_000 }, () => {
  test("with nothing edited it folds unasked between prompts, and draws nothing under the answer or twice", async () => {
    const project = await startProject({ eager: true });
    const { model, calls, reading } = project;
    const { type, shows, choose, answered, screen } = await openTerminal(project, flagsFor("manual"));

    model.steps.push(reading(0, 8), ...reading(8, 14), "All are read.");
    await type("Read the modules");
    await answered("All are read.");
    await shows(/se: .*(saved|lost).* · 1 fold/);
    expect(screen()).not.toContain("Folded");

    model.steps.push(calls.shell("touch made"), calls.recall({ file: "m3.js" }), "It is made.");
    await type("Make a file");
    await shows(/touch made[\s\S]*Do you want to proceed/);
    expect(model.seen()).toMatch(/Read the modules[\s\S]*All are read[\s\S]*Make a file/);
    expect(model.seen()).toContain("# Environment");
    expect(model.seen()).not.toContain(lineOf(3));
    await choose(/Do you want to proceed/, "Enter");
    await answered("It is made.");
    expect(lastResult(model.requests.at(-1))).toContain(lineOf(3));
    expect(["Read the modules", "All are read", "digest"].map((part) => count(screen(), part))).toEqual([1, 1, 0]);

    // From here on, only the user asks for folds.
    await type("/evolve checkpoints");
    await choose(/1\. Fold, and save/, "2");
    await type("/evolve");
    await shows(/context .* saved[\s\S]*\d folds?[\s\S]*recall +1 call/);
    await type("/evolve view");
    await shows(/digests of folded turns/);

    model.steps.push(
      calls.write("new.js", "1"),
      ...reading(14, 16),
      ...["a", "b", "c", "d", "e", "f"].map(() => calls.shell("ls")),
      "Listed.",
    );
    await type("List them");
    await choose(/Do you want to create/, "Enter");
    await answered("Listed.");
    await type("/evolve fold");
    await choose(/1\. Fold, and save/, "1");
    await shows(/Listed\.[\s\S]*Folded \d+ turns?: /);
    model.steps.push("Going.");
    await type("Go on");
    await answered("Going.");
    expect(model.seen()).toMatch(/read \S*m14.js/);
    expect(count(screen(), "Listed.")).toBe(1);

    await type("/clear");
    await type("/evolve");
    await shows(/No requests yet/);
    expect(model.refusals).toEqual([]);
  });

  test("a user who keeps the checkpoints is asked once, and can restore code after a resume", async () => {
    const project = await startProject({ eager: true, files: { "rate.js": "one\n" } });
    const { model, calls, reading, cwd } = project;
    const first = await openTerminal(project, flagsFor("acceptEdits"));
    model.steps.push(
      calls.read("rate.js"),
      calls.write("rate.js", "two\n"),
      reading(0, 8),
      ...reading(8, 14),
      "Changed.",
    );
    await first.type("Change the rate");
    await first.answered("Changed.");
    model.steps.push("Going.");
    await first.type("Go on");
    await first.choose(QUESTION, "2");
    await first.answered("Going.");
    await first.exit();
    // Nor does a run with no terminal take them.
    const [id] = globSync("*/*.jsonl", { cwd: join(project.home, ".claude/projects") }).map((path) =>
      basename(path, ".jsonl"),
    );
    const headless = await project.run(["claude", `--plugin-dir=${PLUGIN}`, "--resume", id, "-p", "And on"]);
    expect(headless).toBe("Done.\n");
    expect(model.seen()).not.toContain("<folded>");

    const { type, shows, press, choose, answered } = await openTerminal(project, [
      ...flagsFor("acceptEdits"),
      `--resume=${id}`,
    ]);
    model.steps.push(...reading(14, 16), "More are read.");
    await type("Read more");
    await answered("More are read.");
    expect(model.seen()).not.toContain("<folded>");

    await type("/rewind");
    await shows(/Change the rate\s+rate\.js \+1 -1/);
    press("Up", "Up", "Up", "Up");
    await shows(/❯ Change the rate\s+rate\.js/);
    press("Enter");
    await choose(/1\. Restore code and conversation/, "Enter");
    await expect.poll(() => readFileSync(join(cwd, "rate.js"), "utf8"), { timeout: 30_000 }).toBe("one\n");
  });

  test("a rewind into a fold brings back the turns of that time, with no summary", async () => {
    const project = await startProject({ eager: true });
    const { model, reading, play, home } = project;
    await play("Look", [reading(0, 1), "Seen."]);
    await play("Read", [reading(1, 9), ...reading(9, 15), "Read."]);
    expect(model.seen()).not.toContain(lineOf(0));
    const id = basename(dirname(logIn(home)));
    const { type, shows, press, choose, answered } = await openTerminal(project, [
      ...flagsFor("manual"),
      `--resume=${id}`,
    ]);
    await type("/rewind");
    await shows(/❯ \(current\)/);
    press("Up", "Up");
    await shows(/❯ Read\s+⚠ No code restore/);
    press("Enter");
    await choose(/1\. Restore conversation/, "Enter");
    await shows(/Brought back the turns[\s\S]*─\n❯\sRead/);
    const before = model.requests.length;
    model.steps.push("Stopped.");
    press("C-u");
    await type("Stop");
    await answered("Stopped.");
    expect([lineOf(0), "<folded>", "m1.js"].map((part) => count(model.seen(), part))).toEqual([1, 0, 0]);
    expect([model.requests.length - before, model.refusals]).toEqual([1, []]);
  });

  test("a user who agrees gets folds inside prompts, for typed-ahead ones and after a pause, and none for Esc", async () => {
    const project = await startProject({ eager: true });
    const { model, calls, reading, home } = project;
    const first = await openTerminal(project, flagsFor("plan"));
    const plan = Array.from({ length: 40 }, (_, n) => `${n + 1}. Round refund ${n}, then add its tax.`).join("\n");
    const planFile = ({ messages }) => /\/\S*plans\/\S*\.md/.exec(JSON.stringify(messages))[0];
    const [typing, stopping] = [slowStep(), slowStep()];
    model.steps.push(
      (request) => ({ name: "Write", input: { file_path: planFile(request), content: plan } }),
      { name: "ExitPlanMode", input: {} },
      reading(0, 8),
      ...reading(8, 14),
      typing.step,
      "It is queued.",
    );
    await first.type("Plan and read");
    await first.choose(/Would you like to proceed/, "2");
    await typing.asked;
    expect(model.seen()).toContain("MUST NOT");
    await first.type("Mind the cents");
    await first.choose(QUESTION, "1");
    typing.release("All are read.");
    await first.answered("It is queued.");
    expect(rewritesIn(model.requests)).toEqual([model.requests.length - 1]);
    const seen = model.seen();
    expect(["Mind the cents", "MUST NOT", "Round refund 20,"].map((part) => count(seen, part))).toEqual([1, 0, 1]);
    expect(count(first.screen(), "Plan and read")).toBe(1);

    model.steps.push(...reading(14, 16), ...reading(16, 30), stopping.step);
    await first.type("Read the rest");
    await stopping.asked;
    const folds = rewritesIn(model.requests).length;
    expect(folds).toBeGreaterThan(1);
    first.press("Escape");
    await first.shows(/Interrupted/);
    stopping.release("Too late.");
    await first.type("/evolve");
    await first.shows(new RegExp(`compact +on +${folds} folds`));
    expect(count(first.screen(), "Read the rest")).toBe(1);
    await first.exit();

    // Without its limit on size, only the expired cache calls for this fold.
    writeFileSync(join(home, ".pi/agent/self-evolve/config.json"), "{}");
    const second = await openTerminal(project, [...flagsFor("manual"), "-c"]);
    const before = rewritesIn(model.requests).length;
    model.steps.push(reading(30, 42), ...["a", "b", "c", "d"].map(() => calls.shell("ls")), "Listed.");
    await second.type("List them");
    await second.answered("Listed.");
    await second.exit();
    expect(rewritesIn(model.requests)).toHaveLength(before);
    const log = logIn(home);
    writeFileSync(
      log,
      readFileSync(log, "utf8").replace(/(?<="at":)\d{13}/g, (at) => at - 2 * 3_600_000),
    );
    const third = await openTerminal(project, [...flagsFor("manual"), "-c"]);
    model.steps.push("Back.");
    await third.type("I am back");
    await third.answered("Back.");
    expect(rewritesIn(model.requests).slice(before)).toEqual([model.requests.length - 1]);

    expect(
      readFileSync(log, "utf8")
        .match(/"report":\{[^{}]*/g)
        .at(-1),
    ).toContain('"cost":0,');

    // The nearest entry is the fold's copy of that prompt.
    await third.type("/rewind");
    await third.shows(/❯ \(current\)/);
    third.press("Up");
    await third.shows(/❯ I am back\s+⚠ No code restore/);
    third.press("Enter");
    await third.choose(/1\. Restore conversation/, "Enter");
    // The turns of that time are due to be folded again.
    await third.shows(/Folded \d+ turns[\s\S]*─\n❯\sI am back/);
    model.steps.push(calls.recall({ handle: HANDLE.exec(model.seen())[0], search: "33 + 3;" }), "Recalled.");
    third.press("C-u");
    await third.type("Look it up");
    await third.answered("Recalled.");
    expect(lastResult(model.requests.at(-1))).toContain(lineOf(3));
    expect(["Mind the cents", "I am back"].map((part) => count(model.seen(), part))).toEqual([1, 0]);
    expect(model.refusals).toEqual([]);
  });
});
