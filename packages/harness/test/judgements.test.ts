import { expect, test } from "vitest";
import { claudeGeneration } from "../src/providers/claude.ts";
import { changesOnlyComments } from "../src/tools/comments.ts";
import { commandNames, names } from "../src/tools/lesson-notes.ts";

test.each([
  [
    "earlier",
    ["claude-3-7-sonnet-20250219", "claude-sonnet-4-20250514", "anthropic/claude-4.5-sonnet", "claude-opus-4-8"],
  ],
  [
    "earlier",
    ["claude-opus-5", "claude-sonnet-5-20260601", "claude-fable-5", "claude-mythos-5", "claude-mythos-preview"],
  ],
  [
    "binding",
    ["claude-fable-5-1", "claude-mythos-5-1", "us.anthropic.claude-haiku-5-5-v1:0", "anthropic/claude-opus-5.5"],
  ],
  ["binding", ["claude-sonnet-6", "claude-opus-latest"]],
  [undefined, ["gpt-6.2", "MiniMax-M3", "kimi-k3"]],
])("the generation is %s for %j", (generation, ids) => {
  expect(ids.map(claudeGeneration)).toEqual(ids.map(() => generation));
});

test.each([
  ["a.ts", "/** Old. */\nexport const a = 1;", "/**\n * New.\n */\nexport const a = 1; // One.", true],
  ["a.ts", 'get("https://old.example")', 'get("https://new.example")', false],
  ["a.ts", "run();", "// run();", false],
  ["a.ts", "run();", "// @ts-expect-error\nrun();", false],
  ["a.py", 'def f():\n    """Old."""\n    return 1', 'def f():\n    """New."""\n    return 1  # One.', true],
  ["a.py", 'SQL = """select 1"""', 'SQL = """select 2"""', false],
  ["a.py", '"""\n>>> f()\n1\n"""', '"""\n>>> f()\n2\n"""', false],
  ["a.py", "if a:\n    b()\nc()", "if a:\n    b()\n    c()", false],
  ["a.unknown", "// Old", "// New", false],
])("in %s, %j to %j changes only comments: %s", (path, oldText, newText, expected) => {
  expect(changesOnlyComments({ path, oldText, newText })).toBe(expected);
});

test.each([
  ["CI=1 npm test -- basket | tail", "Run `npm test` with TZ=UTC.", true],
  ["npm test", "npm test:e2e needs Docker", false],
  ["npm install", "Run npm test with TZ=UTC", false],
  ["pnpm run build", "pnpm build needs 4 GB", true],
  [".venv/bin/pytest -q", "pytest needs the database", true],
  ["make", "Always make sure of the date", false],
])("for the command %j, %j is a lesson that names it: %s", (line, lesson, expected) => {
  expect(commandNames(line).some((name) => names(lesson, name))).toBe(expected);
});

test.each([
  ["python3.12 -m pytest -x", "Run pytest with -p no:cacheprovider"],
  ["python -m pip install .", "pip install needs --no-build-isolation"],
  ["pnpm --filter web test", "pnpm test needs a build first"],
  ["npm test", "`npm run test` hangs without CI=1"],
  ["make -j 8 -C lib check", "make check needs a clean tree"],
  ["cargo +nightly test", "cargo test is slow without --release"],
  ["node --inspect ./scripts/release.js", "scripts/release.js must run from the root"],
])("a lesson is found for %j, behind its options and its interpreter", (line, lesson) => {
  expect(commandNames(line).some((command) => names(lesson, command))).toBe(true);
  expect(commandNames(line).some((command) => names("Use python, node and make from the image", command))).toBe(false);
});
