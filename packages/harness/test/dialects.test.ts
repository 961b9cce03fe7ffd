import { createStore } from "@se/store";
import { expect, test } from "vitest";
import { effectsOf } from "../src/calls/effects.ts";
import { roleOf } from "../src/calls/roles.ts";
import { CLAUDE_CODE, OPENCODE, PI } from "../src/dialects/index.ts";
import { createHarness } from "../src/index.ts";

const readIn = (wording, name, input, text) =>
  effectsOf({ name, input, wording }, { text }).find(({ kind }) => kind === "read");

test.each([
  ["pi", PI, "bash", "(no output)"],
  ["Claude Code", CLAUDE_CODE, "Bash", "(Bash completed with no output)"],
  ["Claude Code", CLAUDE_CODE, "Bash", "<persisted-output>\nOutput too large.\n</persisted-output>"],
  ["OpenCode", OPENCODE, "bash", "...output truncated...\n\nFull output saved to: /a\n\nend"],
])("a remark of %s's shell is a file's text only in a host that has no such remark", (_, wording, name, text) => {
  expect(readIn(wording, name, { command: "cat a.js" }, text)).toEqual({ kind: "read", path: "a.js" });
  expect(readIn(undefined, name, { command: "cat a.js" }, text)).toMatchObject({ text });
});

test("with no dialect, pi's notice is taken off only for a reader that looks like pi's", () => {
  const text = "one\n\n[9 more lines in file. Use offset=2 to continue.]";
  expect(readIn(undefined, "read", { path: "a.js" }, text)).toMatchObject({ text: "one", whole: false });
  expect(readIn(undefined, "read_file", { path: "a.js" }, text)).toMatchObject({ text, whole: true });
});

test("a dialect describes a reader that no known agent has", () => {
  const frame = { opening: /^BEGIN\n/, closing: /\n(?:(?<end>END)|MORE)$/ };
  const reader = { tool: "peek", pathArgument: "path", frame, lineNumber: /^L(\d+) / };
  const read = (text) => readIn({ tools: { peek: "reader" }, reader }, "peek", { path: "a.js" }, text);
  expect(read("BEGIN\nL1 one\nL2 two\nEND")).toMatchObject({ text: "one\ntwo", line: 1, whole: true });
  expect(read("BEGIN\nL1 one\nMORE")).toMatchObject({ text: "one", whole: false });
});

test("a dialect names its own tools, and any other is guessed", () => {
  const roleIn = (wording, name) => roleOf({ name, input: {}, wording });
  expect(["codemode", "mcp__x__read_file", "constructor"].map((name) => roleIn(PI, name))).toEqual([
    "script",
    "reader",
    "other",
  ]);
  expect(roleIn(undefined, "codemode")).toBe("other");
});

test("a tool's kind in the dialect decides how its result is shortened, unless the settings give another", async () => {
  const text = Array.from({ length: 400 }, (_, n) => `ok ${n} - ships parcel ${n}`).join("\n");
  const output = { call: { name: "launch", input: { command: "npm test" } }, text, exitCode: 0 };
  const shape = (settings) =>
    createHarness({ store: createStore(), wording: { tools: { launch: "shell" } }, settings }).shape(output);
  expect(await shape({})).toMatch(/^\[Receipt/);
  expect(await shape({ toolKinds: { launch: "report" } })).toBeUndefined();
});
