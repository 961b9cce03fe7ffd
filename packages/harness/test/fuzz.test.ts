import {
  addLesson,
  commit,
  emptyState,
  parseLessons,
  parseState,
  serializeLessons,
  serializeState,
  track,
} from "@se/bpe";
import { planFold } from "@se/compact";
import { createHarness, parseSettings, TOOLS } from "@se/harness";
import fc from "fast-check";
import { expect, test } from "vitest";
import { effectsOf } from "../src/calls/effects.ts";
import { threadEffects } from "../src/calls/thread-effects.ts";

const SEEDED = { seed: 1, numRuns: 500 };
const WORDS = [
  ...["cat", "sed -n", "sed -i", "tail", "git", "cd", "rm", "grep", "Get-Content", "Set-Content", "-Value", "npm test"],
  ...[
    "a.js",
    "C:\\",
    "..",
    "/",
    "\\",
    "'",
    '"',
    "`",
    "@'\n",
    "\n'@",
    "<<E\n",
    "$(",
    ")",
    "|",
    ";",
    "&&",
    ">",
    "\n",
    "😀",
    "1,2p",
  ],
];
const line = fc.array(fc.constantFrom(...WORDS, " ", " ", " "), { maxLength: 14 }).map((words) => words.join(" "));
const value = fc.oneof(line, fc.jsonValue({ maxDepth: 1 }));
const objectOf = (keys) => fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 4 });

/** A refusal is a plain Error with a short message; any other kind is a crash. */
function expectRefusal(error) {
  expect(error.name, error.stack).toBe("Error");
  expect(error.message.length).toBeLessThan(500);
}

test("any call of any tool can be read for its effects, checked and shaped without a fault", async () => {
  const faults = [];
  const harness = createHarness({ root: "C:\\repo", onFault: (fault) => faults.push(fault) });
  const name = fc.constantFrom("bash", "powershell", "read", "edit", "write", "grep", "codemode", "mcp__x__y");
  const keys = [
    "command",
    "commands",
    "args",
    "action",
    "path",
    "edits",
    "content",
    "offset",
    "view_range",
    "then_run",
    "code",
  ];
  const call = fc.record({ name, input: fc.oneof(objectOf(keys), fc.record({ command: line }), value) });
  await fc.assert(
    fc.asyncProperty(call, line, fc.boolean(), async (made, text, failed) => {
      for (const { path = "" } of effectsOf(made, { text, failed }, "C:\\repo") ?? []) expect(path).not.toContain("\\");
      expect(harness.refusal(made)).toBeUndefined();
      await harness.shape({ call: made, text, failed });
      expect(faults).toEqual([]);
    }),
    { ...SEEDED, numRuns: 1500 },
  );
});

test("any history of any calls can be folded, with roles that alternate", () => {
  const name = fc.constantFrom(
    ...["Bash", "Read", "read", "MultiEdit", "apply_patch", "todo", "TodoWrite", "TaskCreate", "TaskUpdate"],
    ...["Skill", "ExitPlanMode", "question", "Agent", "KillShell", "mcp__x__y"],
  );
  const keys = [
    ...["command", "workdir", "file_path", "filePath", "edits", "old_string", "new_string", "replace_all", "patchText"],
    ...["todos", "id", "action", "status", "subject", "description", "plan", "run_in_background"],
  ];
  const start = fc.constantFrom("", "1\t", "<path>a</path>\n<content>\n1: ", "*** Update File: a.js\n-", "- [x] ", "{");
  const text = fc.tuple(start, line).map((parts) => parts.join(""));
  const input = fc.oneof(fc.dictionary(fc.constantFrom(...keys), fc.oneof(text, value), { maxKeys: 5 }), value);
  const turn = fc.record({ name, input, text, failed: fc.boolean(), prompt: fc.option(line, { freq: 2 }) });
  const padding = { name: "grep", input: {}, text: "hit ".repeat(9000), prompt: null };
  fc.assert(
    fc.property(fc.array(turn, { minLength: 6, maxLength: 12 }), (turns) => {
      const messages = [padding, ...turns].flatMap(({ name, input, text, failed, prompt }, n) => [
        ...(n === 0 || prompt !== null ? [{ role: "user", id: `u${n}`, text: prompt ?? "Go." }] : []),
        { role: "assistant", id: `a${n}`, text, calls: [{ id: "c", name, input }] },
        { role: "tool", id: `r${n}`, callId: "c", text, failed },
      ]);
      const { thread } = planFold(
        { messages },
        { handleOf: () => "se://0", effectsOf: threadEffects, foldAtTokens: 1 },
      );
      expect(thread.map(({ role }) => role).join(" ")).toMatch(/^user( assistant user)*$/);
      for (const { note = "" } of thread) expect(note.isWellFormed()).toBe(true);
    }),
    { ...SEEDED, numRuns: 300 },
  );
});

test("our own tools answer any arguments in few words, or refuse them", async () => {
  const harness = createHarness();
  const input = objectOf([
    "handle",
    "page",
    "lines",
    "search",
    "context",
    "subgoal",
    "key",
    "value",
    "insight",
    "query",
  ]);
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(TOOLS)), input, (name, args) =>
      harness.runTool(name, args).then(({ text }) => void expect(text.length).toBeLessThan(12_000), expectRefusal),
    ),
    SEEDED,
  );
});

test("a query of a million words is answered from its start", async () => {
  const harness = createHarness();
  for (let i = 0; i < 50; i++) await harness.lessons.add(`Service${i} listens on port ${7000 + i}`);
  const query = `7007 ${Array.from({ length: 1e6 }, (_, i) => `w${i}`).join(" ")} 7008`;
  expect((await harness.runTool("harness_state", { query })).text).toBe("Lessons:\n- Service7 listens on port 7007");
});

test("an output over the limit stays as it is, and the limit is named", async () => {
  const faults = [];
  const harness = createHarness({ onFault: (fault) => faults.push(fault) });
  expect(await harness.shape({ call: { name: "dump", input: {} }, text: "x".repeat(2 ** 27 + 1) })).toBeUndefined();
  expect(faults).toEqual([expect.stringContaining(`up to ${2 ** 27} characters`)]);
});

test("any settings are accepted, or refused by name", () => {
  const settings = objectOf(["profile", "pack", "ignoreTools", "excerptChars", "__proto__", "constructor"]);
  fc.assert(
    fc.property(fc.oneof(settings, value), (data) => {
      try {
        expect(parseSettings(data)).toBe(data);
      } catch (error) {
        expectRefusal(error);
        expect(error.message).toMatch(/^"|must be an object/);
      }
    }),
    SEEDED,
  );
});

const spliced = (text) =>
  fc
    .tuple(
      fc.nat(text.length),
      fc.nat(12),
      fc.constantFrom("", '"', "null", "[]", "{}", "-1", "\\ud800", "\0", ",", "2"),
    )
    .map(([at, length, insert]) => text.slice(0, at) + insert + text.slice(at + length));

test("a damaged lessons file is refused, or gives lessons that can be saved again", () => {
  const { lessons } = addLesson([], "Run the migrations before the tests", { session: "s", at: "2026-01-01" });
  fc.assert(
    fc.property(spliced(serializeLessons(lessons)), (text) => {
      let read = [];
      try {
        read = parseLessons(text);
      } catch (error) {
        expectRefusal(error);
      }
      expect(parseLessons(serializeLessons(read))).toEqual(read);
    }),
    SEEDED,
  );
});

test("any saved state is ignored, or gives a state that can be saved again", () => {
  const saved = serializeState(commit(track(emptyState(), "port", "5433"), "schema migrated"));
  const text = fc.string({ unit: "binary", maxLength: 700, size: "max" });
  const fields = fc.record(
    { belief: fc.oneof(fc.array(fc.tuple(text, text)), value), progress: fc.oneof(fc.array(text), value) },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fields, (damage) => {
      const { state = emptyState() } = parseState({ ...saved, ...damage }) ?? {};
      expect(parseState(serializeState(state)).state).toEqual(state);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});
