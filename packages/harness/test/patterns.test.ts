// Backtracking would take years on the patterns here.
import { createHarness } from "@se/harness";
import { expect, onTestFinished, test, vi } from "vitest";
import { globMatcher } from "../src/globs.ts";

const log = Array.from({ length: 900 }, (_, n) =>
  n === 400
    ? "hmm the widget is wobbly"
    : `checked the widget number ${n.toString(36)} of the whole batch ${n % 2 ? "ok" : "well."}`,
).join("\n");

async function receiptWith(runner) {
  const faults = [];
  const runners = [{ name: "widgets", command: "^widget-check", title: ["^hmm "], ...runner }];
  const harness = createHarness({ settings: { runners }, onFault: (fault) => faults.push(fault) });
  const call = { name: "bash", input: { command: `widget-check ${"all of the parts ".repeat(5)}!` } };
  return { faults, text: await harness.shape({ call, text: log, exitCode: 1 }) };
}

test("a runner's nested repeats match what they should", async () => {
  const { text, faults } = await receiptWith({ command: "^(\\w+[ -]?)+!$", pass: ["^(\\w+\\s?)+ ok$", "well\\.$"] });
  expect(text).toMatch(/400 pass or progress lines[\s\S]*hmm the widget is wobbly/);
  expect(faults).toEqual([]);
});

test("a program's own runner may look ahead", async () => {
  expect((await receiptWith({ pass: ["^(?!hmm)"] })).text).toContain("400 pass or progress lines");
});

test("runners that use up their time are reported once, and the output is still shortened", async () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 100));
  onTestFinished(() => clock.mockRestore());
  const { text, faults } = await receiptWith({ pass: ["ok$"] });
  expect(text).toMatch(/^\[Receipt/);
  expect(faults).toEqual([expect.stringContaining('"runners" took over')]);
});

test.each([
  ["*.sql", ["a.sql", "db/.b.sql", "/srv/c.sql"], ["a.sqlx", "a.sql/b"]],
  ["api/**", ["api/a", "api/v1/b"], ["web/api/a", "apis/a"]],
  ["src/**/m?.{js,t{s,sx}}", ["src/m1.js", "src/a/b/m2.tsx"], ["src/m12.js", "src/m1.css"]],
  ["m[!3-9].js", ["m1.js"], ["m4.js"]],
  ["a{b,(c)+.js", ["a{b,(c)+.js"], ["ab"]],
  ["/shop/docs/*", ["docs/a"], ["docs/a/b"]],
  [`${"*a".repeat(30)}b`, [`${"a".repeat(60)}b`], ["a".repeat(60)]],
  [`${"**/".repeat(30)}b`, [`${"a/".repeat(60)}b`], [`${"a/".repeat(60)}c`]],
  ["{1..999999999}", [], ["7"]],
])("the glob %s matches what it should", (glob, matching, others) => {
  expect([...matching, ...others].filter(globMatcher([glob], "/shop"))).toEqual(matching);
});
