// The tools of Claude Code and OpenCode, with answers in the form that each client gives.
import { expect, test } from "vitest";
import { roleOf } from "../src/calls/roles.ts";
import { threadEffects } from "../src/calls/thread-effects.ts";

const effects = (name, input, text, failed = false) => threadEffects({ name, input }, { text, failed }, "/shop");
const brief = (...call) =>
  effects(...call).map(({ kind, call, path }) => [kind, call && "with its call", path].filter(Boolean).join(" "));
const PLAN = `# Plan\n${"1. Round the total, and then test it at every rate.\n".repeat(6)}`;

test.each([
  ["harness", ["harness_recall", "mcp__se__harness_recall", "se_harness_recall", "se_harness_commit"]],
  ["shell", ["Bash", "bash"]],
  ["reader", ["Read", "read"]],
  ["editor", ["Edit", "edit", "MultiEdit", "multiedit", "Write", "write", "apply_patch"]],
  ["search", ["Grep", "Glob", "LS", "grep", "glob", "list"]],
  ["todo", ["TodoWrite", "todowrite", "todoread", "TaskCreate", "TaskUpdate", "TaskList"]],
  ["instructions", ["Skill", "skill", "ExitPlanMode"]],
  ["question", ["AskUserQuestion", "question"]],
  ["report", ["Agent", "Task", "task", "TaskOutput"]],
  ["other", ["KillShell", "BashOutput", "WebFetch", "test_harness_start"]],
])("these are known as %s: %j", (role, names) => {
  expect(names.map((name) => roleOf({ name, input: {} }))).toEqual(names.map(() => role));
});

const framed = (lines, footer) =>
  `<path>/shop/a.js</path>\n<type>file</type>\n<content>\n${lines}\n\n(${footer})\n</content>`;
const [CLAUDE, OPENCODE] = [{ file_path: "/shop/a.js" }, { filePath: "/shop/a.js" }];
const TEXT = "one\n\n\ttwo";

test.each([
  ["Read", CLAUDE, "1\tone\n2\t\n3\t\ttwo", { line: 1, whole: true }],
  ["Read", CLAUDE, "     1→one\n     2→\n     3→\ttwo\n", { line: 1, whole: true }],
  ["Read", { ...CLAUDE, offset: 9, limit: 3 }, "9\tone\n10\t\n11\t\ttwo", { line: 9, whole: false }],
  ["Read", CLAUDE, "1\tone\n2\t\n3\t\ttwo\n\n<system-reminder>\nTake care.\n</system-reminder>\n", { whole: true }],
  ["read", OPENCODE, framed("1: one\n2: \n3: \ttwo", "End of file - total 3 lines"), { line: 1, whole: true }],
  ["read", OPENCODE, framed("1: one\n2: \n3: \ttwo", "Output capped at 50 KB. Showing lines 1-3."), { whole: false }],
  ["read", OPENCODE, framed("7: one\n8: \n9: \ttwo", "End of file - total 9 lines"), { line: 7, whole: false }],
])("%s %j gives the file's own text from %j", (name, input, answer, expected) => {
  expect(effects(name, input, answer)).toMatchObject([{ kind: "read", path: "a.js", text: TEXT, ...expected }]);
});

test.each([
  ["Read", CLAUDE, "<system-reminder>Warning: the file exists but the contents are empty.</system-reminder>"],
  ["Read", CLAUDE, "File unchanged since last read."],
  ["read", OPENCODE, "<path>/shop/a.js</path>\n<type>directory</type>\n<entries>\nb.js\n</entries>"],
  ["read", OPENCODE, "<path>/shop/a.js</path>\n<type>file</type>\n<content>\n1: one\n2: tw"],
])("%s %j does not take %j for the file", (name, input, answer) => {
  expect(effects(name, input, answer)).toEqual([{ kind: "read", path: "a.js" }]);
});

test("a read that stops at Claude Code's line limit is not the whole file", () => {
  const answer = Array.from({ length: 2000 }, (_, n) => `${n + 1}\tline`).join("\n");
  expect(effects("Read", CLAUDE, answer)[0].whole).toBe(false);
});

test("rules that a client adds to a read are kept whole, but a file's own text cannot pass for them", () => {
  const rules = "Instructions from: /shop/AGENTS.md\nUse tabs.";
  const reminder = `\n\n<system-reminder>\n${rules}\n</system-reminder>`;
  const read = framed("1: one", "End of file - total 1 lines");
  expect(effects("read", OPENCODE, read + reminder)).toMatchObject([
    { text: "one", whole: true },
    { kind: "attachment", text: expect.stringContaining(rules) },
  ]);
  for (const start of [read, "1: one"])
    expect(brief("read", { path: "a.js" }, start + reminder)).toEqual(["read a.js"]);
});

const EDIT = { kind: "edit", path: "a.js", oldText: "a", newText: "b" };
const UPDATED = "The file /shop/a.js has been updated successfully.";

test.each([
  ["Edit", { ...CLAUDE, old_string: "a", new_string: "b" }, UPDATED, [EDIT]],
  ["Edit", { ...CLAUDE, old_string: "a", new_string: "b", replace_all: true }, UPDATED, [{ ...EDIT, all: true }]],
  ["Edit", { ...CLAUDE, old_string: "", new_string: "b" }, UPDATED, [{ kind: "change", path: "a.js" }]],
  ["MultiEdit", { ...CLAUDE, edits: [{ old_string: "a", new_string: "b" }] }, "Applied 1 edit to /shop/a.js:", [EDIT]],
  [
    "edit",
    { ...OPENCODE, oldString: "a", newString: "b" },
    "Edit applied successfully.\n\nLSP errors detected",
    [EDIT],
  ],
  ["edit", { ...OPENCODE, oldString: "a", newString: "b" }, "Edited.", [EDIT]],
  ["Write", { ...CLAUDE, content: "b" }, "File created successfully at: /shop/a.js", [{ kind: "write", text: "b" }]],
  ["write", { ...OPENCODE, content: "b" }, "Wrote file successfully.", [{ kind: "write", text: "b" }]],
  ["write", { ...OPENCODE, content: "b" }, "EACCES, while the file was written", [{ kind: "change" }]],
])("%s %j, answered with %j", (name, input, answer, expected) => {
  expect(effects(name, input, answer)).toMatchObject(expected);
});

const patchText = `*** Begin Patch
*** Update File: /shop/a.js
@@ function total
 const net = sum(items);
-return floor(net);
+return round(net);
@@
+// somewhere
*** Add File: b.js
+one
+two
*** Delete File: c.js
*** Update File: d.js
*** Move to: e.js
@@
-x
+y
*** End Patch`;

test("a patch changes only the files that it names", () => {
  const net = "const net = sum(items);\n";
  expect(effects("apply_patch", { patchText }, "Success. Updated the following files:\nM a.js")).toEqual([
    { kind: "edit", path: "a.js", oldText: `${net}return floor(net);`, newText: `${net}return round(net);` },
    { kind: "change", path: "a.js" },
    { kind: "write", path: "b.js", text: "one\ntwo" },
    { kind: "change", path: "c.js", removed: true },
    { kind: "change", path: "d.js", removed: true },
    { kind: "change", path: "e.js" },
  ]);
});

test("a patch that is not confirmed leaves each of its files unknown, and one in another form any file", () => {
  expect(brief("apply_patch", { patchText }, "Could not find the lines")).toEqual(
    ["a", "b", "c", "d", "e"].map((name) => `change ${name}.js`),
  );
  expect(brief("apply_patch", { patch: "--- a/a.js\n+++ b/a.js" }, "Done.")).toEqual(["change"]);
});

test("a shell's working folder counts for its paths and its checks", () => {
  expect(brief("bash", { command: "cat a.js", workdir: "/shop/web app" }, "one")).toContain("read web app/a.js");
  expect(effects("bash", { command: "npm test", workdir: "api" }, "")[0].line).toBe("cd api && npm test");
  expect(effects("bash", { command: "npm test", workdir: "/shop" }, "")[0].line).toBe("npm test");
});

test.each([
  ["skill", { name: "release" }, `<skill_content name="release">\n${PLAN}</skill_content>`, ["whole with its call"]],
  ["Skill", { skill: "release", args: PLAN }, "Launching skill: release", ["whole with its call"]],
  ["ExitPlanMode", { plan: PLAN }, "User has approved your plan.", ["whole with its call"]],
  ["ExitPlanMode", { plan: PLAN }, `User has approved your plan.\n${PLAN}`, ["whole"]],
  ["ExitPlanMode", { plan: PLAN }, "The user doesn't want to proceed with this tool use.", ["whole with its call"]],
  ["AskUserQuestion", { questions: [{ question: "Which?" }] }, 'Answered: "Which?"="Two"', ["whole with its call"]],
  ["question", { questions: [{ question: "Which?" }] }, 'Answered: "Which?"="Two"', ["whole with its call"]],
  ["Agent", { prompt: "Audit it." }, "It rounds twice.", ["whole"]],
  ["task", { prompt: "Audit it." }, "<task_result>\nIt rounds twice.\n</task_result>", ["whole"]],
  ["Bash", { command: "npm run dev", run_in_background: true }, "Command running with ID: b41c", ["command", "run"]],
  ["mcp__se__harness_recall", { search: "x" }, PLAN, ["look"]],
])("%s %j, answered with %j, is kept as %j", (name, input, answer, expected) => {
  expect(brief(name, input, answer)).toEqual(expected);
});

const TODOS = [
  { id: "1", content: "Round it", status: "completed", priority: "high" },
  { id: "2", content: "Test it", status: "in_progress", activeForm: "Testing it" },
];
const LIST = [
  { id: "1", title: "Round it", status: "completed", closed: true },
  { id: "2", title: "Test it", status: "in_progress", closed: false },
];

test.each([
  ["TodoWrite", { todos: TODOS }, "Todos have been modified successfully.", LIST, true],
  ["todowrite", { todos: TODOS }, JSON.stringify(TODOS), LIST, true],
  ["todowrite", { todos: [] }, "[]", [], true],
  [
    "TaskCreate",
    { subject: "Fix #12", description: "- [ ] half up" },
    "Task #3 created successfully: Fix #12",
    [{ id: "3", title: "Fix #12", detail: "- [ ] half up" }],
    false,
  ],
  ["TaskUpdate", { taskId: "3", status: "deleted" }, "Updated", [{ id: "3", status: "deleted", closed: true }], false],
  ["TaskUpdate", { taskId: "3", addBlockedBy: ["1"] }, "Updated", [{ id: "3" }], false],
])("%s %j changes the to-do list", (name, input, answer, items, replace) => {
  expect(effects(name, input, answer)).toEqual([{ kind: "todos", items, replace }]);
});
