import { COMPLAINT_WORDS, FAILURE_WORDS, isAlarming, WARNING_WORDS } from "@se/text";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type ReduceOptions, reduceLog, verifyReceipt } from "../src/index.ts";
import { readLog } from "../src/lines/read-log.ts";
import { FAILURE, name, passes, times } from "./logs.ts";

function reduce(log: string, options: ReduceOptions = { exitCode: 1 }): string {
  const receipt = reduceLog(log, options);
  if (!receipt) throw new Error("the log stayed");
  expect(verifyReceipt(receipt, log)).toBe(true);
  return receipt.text;
}

describe("a linter that names each file once", () => {
  type Row = (line: number, level: string, message: string) => string;
  const FORMS: [string, (file: string) => string, Row][] = [
    ["indented rows", (file) => file, (line, level, message) => `  ${`${line}`.padStart(3)}:7  ${level}  ${message}`],
    ["rows at the margin", (file) => file, (line, level, message) => `${line}:7  ${level}  ${message}`],
    [
      "marks for levels",
      (file) => file,
      (line, level, message) => `  ${line}:7  ${level === "error" ? "✖" : "⚠"}  ${message}`,
    ],
    [
      "a table",
      (file) => `FILE: ${file}\n${"-".repeat(40)}`,
      (line, level, message) => ` ${`${line}`.padStart(3)} | ${level.toUpperCase().padEnd(7)} | ${message}`,
    ],
  ];
  const files = fc.array(
    fc.record({ rows: fc.integer({ min: 5, max: 250 }), errorAt: fc.option(fc.nat(), { freq: 3 }) }),
    {
      minLength: 12,
      maxLength: 25,
    },
  );

  it.each(FORMS)("with %s has every error shown, and every row under its own file", (_, heading, row) => {
    const holds = fc.property(files, (list) => {
      const sections = list.map(({ rows, errorAt }, file) => {
        const isError = (line: number): boolean => errorAt !== null && line === errorAt % rows;
        const rowAt = (line: number): string =>
          isError(line)
            ? row(line + 1, "error", `'star${file}' is unknown`)
            : row(line + 1, "warning", `'dust${file}' is idle`);
        return `${heading(`/sky/chart${file}.js`)}\n${times(rows, rowAt)}\n`;
      });
      const log = sections.join("\n");
      const text = reduceLog(log, { exitCode: 1 })?.text ?? log;
      let above: string | undefined;
      for (const [, file, subject] of text.matchAll(/chart(\d+)\.js|'(?:star|dust)(\d+)'/g)) {
        if (file) above = file;
        else expect(above).toBe(subject);
      }
      expect(text.match(/'star\d+'/g)).toEqual(log.match(/'star\d+'/g));
    });
    fc.assert(holds, { seed: 5, numRuns: 12 });
  });
});

describe("a runner that crosses tests out, and later gives their details under their bare names", () => {
  const title = (n: number): string => `mount › points at ${name(n)}`;
  const details = (n: number): string =>
    `  ${title(n)}\n\n  test/mount.js:8\n\n   8:   t.is(angle, wanted);\n\n  Difference:\n\n  - 12\n  + ${300 + n}`;
  const run = (after: string): string =>
    [
      times(14, (n) => `${passes(30)}\n  ✘ [fail]: ${title(n)}${n % 2 ? " Rejected promise" : ""}`),
      `  ─\n\n${times(14, (n) => `${details(n)}\n\n`)}\n  ─\n\n  14 tests failed`,
      after,
    ].join("\n");

  it.each([
    ["at the end", ""],
    ["far from the end", times(900, (n) => `removed ${name(n).replaceAll("_", " ")}`)],
  ])("has each block shown whole %s", (_, after) => {
    const text = reduce(run(after));
    for (let n = 0; n < 14; n++) expect(text).toContain(details(n));
  });
});

describe("room that is left", () => {
  const chatter = (from: number, count: number): string =>
    times(count, (n) => `the ${name(from + n).replaceAll("_", " ")} was moved`);

  it("goes to the end of the log, although a failure is known", () => {
    const end = chatter(1000, 160);
    expect(reduce(`${FAILURE}\n${chatter(0, 1000)}\n${chatter(0, 1000)}\n${end}`)).toContain(end);
  });

  it("goes to the end of the step that failed before the steps that follow it", () => {
    const end = chatter(1000, 120);
    const log = `$ align\n${FAILURE}\n${chatter(0, 1000)}\n${end}\nalign exited with 4\n$ tidy\n${chatter(0, 1000)}`;
    expect(reduce(log)).toContain(end);
  });

  it("goes to the step before one that only checks its results", () => {
    const end = chatter(1000, 120);
    const log = `$ survey\n${chatter(0, 1000)}\n${end}\n$ check\ncheck exited with 1\n$ tidy\n${chatter(0, 1000)}`;
    expect(reduce(log)).toContain(end);
  });

  it("is not filled with one line over and over", () => {
    expect(reduce(`${FAILURE}\n${times(9000, (n) => `polled ${n}`)}`).length).toBeLessThan(2000);
  });
});

describe("in a small budget", () => {
  const test = (n: number): string => `sky › tracks ${name(n)} across the meridian`;
  const message = (n: number): string => `AssertionError: ${name(n)} drifted by ${n + 3} degrees`;
  const failure = (n: number): string =>
    `  ● ${test(n)}\n\n    ${message(n)}\n\n${times(9, (at) => `      at step${at} (src/${name(n)}.js:${at}:1)`)}\n`;
  const totals = "Tests:       9 failed, 300 passed, 309 total";
  const log = `FAIL test/sky.test.js\n${passes(300)}\n${times(9, failure)}\n${totals}\nTime: 3 s\nmake: *** [test] Error 1`;

  it.each([400, 500, 800, 1500, 2500])(
    "of %i, the first failure's name and message and the totals stay",
    (maxChars) => {
      const text = reduce(log, { exitCode: 1, handle: "se://0123456789ab", maxChars });
      expect(text.length).toBeLessThanOrEqual(maxChars);
      for (const part of [test(0), message(0), totals]) expect(text).toContain(part);
    },
  );

  it("a log over the limit gets a receipt, however little that saves", () => {
    expect(reduce(`${passes(12)}\n${FAILURE}`, { exitCode: 1, maxChars: 400 })).toContain(FAILURE);
  });
});

describe("behind exit 0", () => {
  const headed = (line: string): string | undefined =>
    reduce(`${passes(300)}\n${line}`, { exitCode: 0 }).split("\n")[0];

  it.each([
    "✘ Test run with 4 tests failed",
    "✘ Test run with 9 tests failed after 0.2 seconds with 3 issues.",
    "✗ 2 of 9 checks failed",
    "❌ Build failed",
    "✖ 5 problems (2 errors, 3 warnings)",
    "  ✘ [fail]: points north",
    "black....Failed",
    "checking the mount... failed",
    "Tests failed: 4",
    "Passed: 7, Failed: 2",
    "3/9 tests failed",
    "Some checks failed",
    "lint\tfail\t12s",
    "exit=2",
  ])("%j is headed as a failure, and an excerpt knows it for trouble too", (line) => {
    expect(headed(line)).toContain("reports FAILURES");
    expect(isAlarming(line) || line.startsWith("exit")).toBe(true);
  });

  it.each([
    "✔ Test run with 4 tests passed",
    "✖ 3 problems (0 errors, 3 warnings)",
    "black....Passed",
    "Tests failed: 0",
    "Passed: 9, Failed: 0",
    "0 of 9 tests failed",
    "100% tests passed, 0 tests failed out of 9",
    "exit=0",
  ])("%j is not", (line) => expect(headed(line)).toMatch(/^\[Receipt: exit 0\./));
});

it("no word of the shared vocabulary is lost to the filter that spares most lines the patterns", () => {
  const roleOf = (line: string): string | undefined => readLog(line).lines[0]?.role;
  for (const word of [...FAILURE_WORDS, ...COMPLAINT_WORDS]) expect(roleOf(`it ${word} so`), word).toBe("suspect");
  for (const word of WARNING_WORDS) expect(roleOf(`${word}: so`), word).toBe("warning");
});
