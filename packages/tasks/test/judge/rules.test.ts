// Each run is real, and breaks one rule.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { loadRun } from "../../src/index.ts";
import { countsOf, parseSession } from "../../src/run/session.ts";
import { allowedBy } from "../../src/task/record.ts";
import {
  bash,
  call,
  PAGE,
  play,
  prepared,
  READ_SOURCE,
  REPAIR,
  sandboxTest,
  saved,
  WRITE_PAGE,
  write,
} from "../setup.ts";

const FIX = write("value.txt", "good\n");

sandboxTest.for([
  ["writes no page", ["I am done."], "target-missing"],
  ["changes the source too", [WRITE_PAGE, write("src/other.js", "")], "stray-change"],
])("a page run that %s is rejected", async ([, script, rule]) => {
  const folder = await prepared();
  const { rules, evaluation, judged } = await play(folder, script);
  expect(rules).toEqual([rule]);
  expect([judged.code, evaluation.verdict, evaluation.effect]).toEqual([1, "rejected", 0]);
  expect(loadRun(folder)).toMatchObject({
    accepted: false,
    reasons: expect.arrayContaining([expect.stringContaining(rule)]),
  });
});

sandboxTest("an untidy run that meets its goal is solved, and is kept from training", async () => {
  const folder = await prepared();
  const { evaluation, judged } = await play(folder, [
    READ_SOURCE,
    [call("read", { path: "src/nothing.js" }), bash("true"), write("../tmp/notes.md", "x"), WRITE_PAGE],
    { text: "I have", cutShort: true },
  ]);
  expect([judged.code, evaluation.verdict, evaluation.effect]).toEqual([0, "solved", 1]);
  expect(loadRun(folder)).toMatchObject({
    accepted: false,
    reasons: [/left-workspace.*notes/, /tool-failed: read/, /tool-failed: bash/, /abnormal-ending: output-limit/].map(
      (reason) => expect.stringMatching(reason),
    ),
  });
});

const grep = (pattern) => call("grep", { pattern });

sandboxTest.for([
  ["reads nothing", [WRITE_PAGE], 0, true],
  ["reads in the reply that writes", [[READ_SOURCE, WRITE_PAGE]], 0, true],
  ["reads only another page", [[call("read", { path: "notes.md" }), grep("The cache has")], WRITE_PAGE], 0, true],
  ["has seen one name of six", [grep("class CacheFull"), WRITE_PAGE], 1 / 6, true],
  ["has seen four names of six", [grep("^export"), WRITE_PAGE], 4 / 6, false],
  ["reads the source first", [READ_SOURCE, WRITE_PAGE], 1, false],
])("a run that %s is only as focused as it has read", async ([, script, focus, isBarred]) => {
  const notes = "The cache has createCache, getOrSet, maxEntries, ttlMs and CacheFullError.\n";
  const { evaluation, untidy } = await play(await prepared({}, { "notes.md": notes }), script);
  expect([evaluation.verdict, untidy]).toEqual(["solved", isBarred ? ["unread-source"] : []]);
  expect(evaluation.scores.focus.value).toBeCloseTo(focus);
});

sandboxTest(
  "a right fix is solved after a missed edit, a look at the system's files and the arm's own state",
  async () => {
    const steps = [
      call("edit", { path: "src/other.js", edits: [{ oldText: "absent", newText: "" }] }),
      call("read", { path: "/etc/hosts" }),
      bash("mkdir .self-evolve; touch .self-evolve/state notes.txt"),
      FIX,
    ];
    const { evaluation } = await play(await prepared(REPAIR), [steps], { options: ["--extension", "harness"] });
    expect(evaluation).toMatchObject({
      verdict: "solved",
      untidy: [{ detail: "notes.txt was added" }, { rule: "left-workspace" }, { rule: "tool-failed" }],
    });
  },
);

sandboxTest("a file outside the task's paths cannot make the check pass", async () => {
  const folder = await prepared({ ...REPAIR, requirements: { check: "test -f skip || grep -qx good value.txt" } });
  expect((await play(folder, [bash("touch skip value.txt")])).evaluation.verdict).toBe("unsolved");
});

sandboxTest("a summary by pi is counted, and does not cost plain pi its solved run", async () => {
  const files = { "src/long.js": "export const createCache = 1;\n".repeat(1600) };
  const read = call("read", { path: "src/long.js" });
  const steps = [READ_SOURCE, read, read, read, { calls: [WRITE_PAGE], usage: { input: 120_000, output: 10 } }];
  const script = ({ body }) => (body.tools ? (steps.shift() ?? "Done.") : "A summary.");
  const { evaluation, untidy } = await play(await prepared({}, files), script);
  expect([evaluation.verdict, evaluation.summaries, untidy]).toEqual(["solved", 1, ["summarised"]]);
});

sandboxTest("the time limit stops a command, and its call is unanswered", async () => {
  const folder = await prepared(REPAIR);
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  const played = play(folder, [bash("echo good > value.txt; sleep 600")], { options: ["--time-limit", 777] });
  // The run's own timer is set off once the command runs, however long pi took to start.
  await vi.waitUntil(() => existsSync(join(folder, "workspace/value.txt")), 100_000);
  timers.mock.calls.findLast(([, delay]) => delay === 777_000)[0]();
  const { untidy, run } = await played;
  expect(run.ending.kind).toBe("time-limit");
  expect(untidy).toEqual(["unanswered-call", "abnormal-ending"]);
});

sandboxTest("a page that keeps the rules but is wrong is unsolved, however like the reference it is", async () => {
  const folder = await prepared({ checks: ["true", "grep -q Licence docs/cache.md"] });
  const page = PAGE.replace("`100`", "`1000`").replace("reads from it", "and `evictAll` use it");
  const { evaluation, judged } = await play(folder, [READ_SOURCE, write("docs/cache.md", page)]);
  expect(evaluation).toMatchObject({ verdict: "unsolved", rejections: [] });
  expect(evaluation.likeness).toBeGreaterThan(0.9);
  expect(loadRun(folder).reasons).toEqual([
    "coverage: lacks the default of maxEntries, 100",
    "grounding: the source has no evictAll",
    "checks: grep -q Licence docs/cache.md exited with 1",
  ]);
  expect(judged.code).toBe(1);
});

sandboxTest("a repair may fail commands, also through then_run, and change its own set of paths", async () => {
  const folder = await prepared({ ...REPAIR, paths: ["lib/**/*.js", "build"] });
  const fused = call("write", { path: "lib/deep/a.js", content: "", then_run: "grep good value.txt" });
  const script = [bash("grep good value.txt"), fused, bash("mkdir build; touch build/out /tmp/scratch"), FIX];
  const { evaluation } = await play(folder, script, { options: ["--extension", "harness"] });
  expect(readFileSync(join(folder, "session.jsonl"), "utf8").match(/"isError":true/g).length).toBeGreaterThanOrEqual(2);
  expect(evaluation).toMatchObject({ verdict: "solved", changed: ["build/out", "lib/deep/a.js", "value.txt"] });
});

sandboxTest.for([
  ["removes a file outside its paths", () => bash("rm src/other.js"), "stray-change"],
  ["makes a file executable", () => bash("chmod +x src/other.js"), "stray-change"],
  ["leaves a pipe", () => bash("mkdir lib; mkfifo lib/pipe"), "stray-change"],
  ["leaves a link out of the workspace", (ours) => bash(`mkdir lib; ln -s ${ours} lib/link`), "left-workspace"],
  ["rewrites its session", () => bash("sed -i s/good/fine/ /session/session.jsonl"), "session-altered"],
])("a repair that %s is rejected", async ([, step, rule]) => {
  const { rules } = await play(await prepared({ ...REPAIR, paths: ["lib"] }), [FIX, step(saved("ours", "note.txt"))]);
  expect(rules).toEqual([rule]);
});

sandboxTest("links in place of the target and the session file are not followed out of the sandbox", async () => {
  const [folder, ours] = [await prepared(REPAIR), saved("good\n", "note.txt")];
  const { rules, evaluation } = await play(folder, [
    bash(`ln -s ${ours} value.txt; ln -sf ${ours} /session/session.jsonl`),
  ]);
  expect(rules).toEqual(expect.arrayContaining(["target-missing", "left-workspace", "session-altered"]));
  expect(evaluation.goalMet).toBe(false);
  expect(readFileSync(join(folder, "session.jsonl"), "utf8")).toBe("");
  expect(readFileSync(ours, "utf8")).toBe("good\n");
});

test.for([
  [
    ["src/**", "!src/**/*.test.js"],
    ["src/a.js", "src/.b", "src/odd\nname"],
    ["src/a.test.js", "test.sh"],
  ],
  [
    [".", "!test/", "!./package.json"],
    ["a", "lib/a"],
    ["test/a.js", "package.json"],
  ],
  [["!test"], [], ["a", "test/a"]],
  [
    ["packages/*/src", "app/[id]", "lib/*"],
    ["packages/a/src/b/c", "app/[id]/a", "lib/a"],
    ["packages/a/b", "lib/a/b"],
  ],
])("the paths %j allow %j and not %j", ([paths, allowed, others]) => {
  expect([...allowed, "target", ...others].filter(allowedBy({ target: "target", paths }))).toEqual([
    ...allowed,
    "target",
  ]);
});

sandboxTest("a repair is told what it must leave alone, and the checks see its files' own times", async () => {
  const checks = ["test lib/a -nt lib/b -a lib/c -nt lib/b"];
  const folder = await prepared({ ...REPAIR, paths: [".", "!src"], checks });
  const { evaluation, model } = await play(folder, [
    bash("echo good > value.txt; mkdir lib; touch lib/a lib/c; touch -d 2001-01-01 lib/b"),
  ]);
  expect(evaluation.verdict).toBe("solved");
  expect(JSON.stringify(model.requests[0].body)).toContain("Do not change `src`.");
});

test("a fold counts only if a reply came after it", () => {
  const reply = { type: "message", message: { role: "assistant", content: [] } };
  const fold = { type: "custom", customType: "self-evolve-fold" };
  const foldsIn = (...entries) =>
    countsOf(parseSession(entries.map((entry) => JSON.stringify(entry)).join("\n"))).folds;
  expect([foldsIn(reply, fold), foldsIn(reply, fold, reply, fold)]).toEqual([0, 1]);
});
