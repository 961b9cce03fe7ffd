import { describe, expect, it } from "vitest";
import { classifyOutput, type ReduceOptions, reduceLog, verifyReceipt } from "../src/index.ts";
import { FAILED_RUN, FAILURE, name, passes, times } from "./logs.ts";

const handle = "se://0123456789ab";

function reduce(log: string, options: ReduceOptions = { exitCode: 1 }): string {
  const receipt = reduceLog(log, options);
  if (!receipt) throw new Error("the log stayed");
  expect(verifyReceipt(receipt, log)).toBe(true);
  return receipt.text;
}
const heading = (log: string, options: ReduceOptions): string => reduce(log, options).split("\n")[0] ?? "";
const amid = (evidence: string): string => [passes(200), evidence, passes(200)].join("\n");

describe("the first line", () => {
  it("starts with the handle and gives the exit status", () => {
    expect(heading(FAILED_RUN, { handle, exitCode: 3 })).toMatch(
      /^\[Receipt se:\/\/0123456789ab: FAILED, exit 3\..*harness_recall/,
    );
  });

  it("does not mention recall without a handle", () => expect(reduce(FAILED_RUN)).not.toContain("recall"));

  it("says that a killed run failed, even if all its tests passed", () => {
    expect(heading(passes(300), { failed: true })).toContain("FAILED, no exit code");
  });

  it("reports a failure that a pipe hid", () => {
    expect(heading(FAILED_RUN, { exitCode: 0, command: "npm test | tail -400" })).toContain("reports FAILURES");
  });

  it("does not vouch for the exit code of a pipe", () => {
    expect(heading(passes(300), { exitCode: 0, command: "npm test | cat" })).toContain("last command only");
    expect(heading(passes(300), { exitCode: 0, command: "cd a && npm test -- -t 'a|b'\n" })).toContain("exit 0.");
  });

  it("does not call a run failed for what its passing tests log", () => {
    const log = `${amid("10:00:01 worker 2 failed: on purpose")}\n400 passed, 0 failed`;
    expect(heading(log, { exitCode: 0 })).not.toContain("FAIL");
  });

  it("does not present shortened output as the full log", () => {
    expect(heading(FAILED_RUN, { partial: true })).toContain("not the full log");
  });
});

describe("the original stays", () => {
  it("when it is small", () => expect(reduceLog(FAILURE, { exitCode: 1 })).toBeUndefined());

  it("when the tests never started, and nothing in the output is recognised", () => {
    expect(
      reduceLog(
        times(120, (n) => `resolving ${name(n)}`),
        { exitCode: 127 },
      ),
    ).toBeUndefined();
  });

  it("when the receipt would be no shorter", () => {
    expect(
      reduceLog(
        times(60, (n) => `${name(n)}.ts(1,1): error TS1005: ';' expected.`),
        { exitCode: 2 },
      ),
    ).toBeUndefined();
  });

  it("when no receipt fits the limit", () => expect(reduceLog(FAILED_RUN, { maxChars: 100 })).toBeUndefined());
});

describe("evidence", () => {
  it("keeps one failure and the summary among 300 passes", () => {
    const text = reduce(FAILED_RUN);
    expect(text).toContain(FAILURE);
    expect(text).toContain("1 failed | 300 passed");
    expect(text.length).toBeLessThan(600);
  });

  it("is not crowded out by passing tests with 'error' in their names", () => {
    const noise = times(400, (n) =>
      n % 2 ? `  ✓ throws Error: fatal ${name(n)}` : `test fails on error: ${name(n)} ... ok`,
    );
    const text = reduce(`${noise}\n${FAILURE}\n${noise}`);
    expect(text).toContain(FAILURE);
    expect(text.length).toBeLessThan(700);
  });

  it.each([
    ["a diff", "@@ -1,2 +1,2 @@\n   depth: 3\n-  width: 4\n+  width: 5"],
    ["a German message", "Die Datei „bahn.cfg“ lässt sich nicht öffnen,\n    weil sie gesperrt ist."],
    ["a Russian compiler", "orbit.c:3:1: ошибка: ожидалось «;»\n    3 | }\n      | ^"],
    ["a place in a file", "orbit/moon.go:9:2: copies a lock"],
    ["a Python traceback", "Traceback (most recent call last):\n  File \"a.py\", line 2, in f\n    g()\nKeyError: 'x'"],
    ["a Rust panic", "---- spin stdout ----\nthread 'spin' panicked at src/a.rs:3:5:\nnot round\n  left: 1\n right: 2"],
    [
      "a linter's file name",
      "/app/src/moon.js\n  3:1  error  No var  no-var\n\n/app/src/sun.js\n  3:1  error  No var  no-var",
    ],
    ["a logged error that ends as a pass does", "10:00:01 ERROR sky: the probe has not passed"],
    ["a diff with no hunk header", `Diff in moon.rs:1:\n${times(30, (n) => `${n < 15 ? "-" : "+"}fn ${name(n)}()`)}`],
    ["a linker", "/usr/bin/ld: a.o: in function `main':\na.c:(.text+0x5): undefined reference to `spin'"],
  ])("keeps %s, with its indentation", (_, evidence) => expect(reduce(amid(evidence))).toContain(evidence));

  it("keeps a line that only its colour marks", () => {
    const line = (n: number, state: string): string => `probe ${n} ${state}`;
    const log = times(900, (n) => line(n, n === 400 ? "\x1b[31mdown\x1b[0m" : "\x1b[32mup\x1b[0m"));
    expect(reduce(log)).toContain("probe 400 down");
  });

  it("keeps the one odd line of a run that passed", () => {
    const log = times(900, (n) =>
      n === 400 ? "10:00:01 INFO switched to the standby" : `10:00:01 INFO served /a/${n}`,
    );
    expect(reduce(log, { exitCode: 0 })).toContain("switched to the standby");
  });

  it("keeps the user's frames and the root cause, and drops most of the library's", () => {
    const library = times(800, (n) => `\tat org.junit.Step${n}.run(Step.java:${n})`);
    const text = reduce(
      amid(
        `java.lang.IllegalStateException: no orbit\n${library}\n\tat sky.Moon.rise(Moon.java:7)\nCaused by: java.io.IOException: locked\n\tat sky.Disk.open(Disk.java:9)\n${library}`,
      ),
    );
    for (const part of ["no orbit", "Moon.java:7", "IOException: locked", "Disk.java:9"]) expect(text).toContain(part);
    expect(text.split("org.junit").length).toBeLessThan(300);
  });

  it("keeps the user's line that led to an error inside a library", () => {
    const chain = times(8, (n) => `/usr/include/sort.h:${n}:1:   required from '${"T<".repeat(200)}'`);
    const error = (n: number): string =>
      `${chain}\nmoon.cpp:7:3:   required from here\n/usr/include/less.h:${n}:2: error: no match`;
    expect(reduce(times(4, error))).toContain("moon.cpp:7:3:   required from here\n/usr/include/less.h:0:2: error");
  });

  it("finds what a failed test printed long before its result", () => {
    const run = (test: string, output: string): string => `=== RUN   ${test}\n    a_test.go:5: ${output}`;
    const others = times(200, (n) => run(`TestA/${name(n)}`, "connected"));
    const own = run("TestA/tilt", "off by\n        23 degrees");
    expect(reduce(`${others}\n${own}\n${others}\n--- FAIL: TestA (0s)\n    --- FAIL: TestA/tilt (0s)\nFAIL`)).toContain(
      own,
    );
  });

  it("keeps one error among hundreds of warnings, and counts them", () => {
    const warnings = times(200, (n) => `${name(n)}.c:1:5: warning: unused variable\n    1 | int error;\n      |     ^`);
    const text = reduce(`${warnings}\nmoon.c:2:1: error: no such type\n${warnings}`);
    expect(text).toContain("moon.c:2:1: error: no such type");
    expect(text).toMatch(/\d{3} warnings/);
  });

  it("puts the runner's failure before the errors that the program logs", () => {
    const logged = times(400, (n) => `10:00:01 ERROR ${name(n).replaceAll("_", " ")} is down`);
    expect(reduce(`${logged}\n${amid(FAILURE)}\n${logged}`, { exitCode: 1, maxChars: 1500 })).toContain(FAILURE);
  });

  it("is not crowded out by messages that a logger puts a place before", () => {
    const logged = times(300, (n) => `store.go:${n}: opened the store`);
    expect(reduce(`${logged}\n${FAILURE}\n${logged}`, { exitCode: 1, maxChars: 600 })).toContain(FAILURE);
  });

  it.each(["WARNING: retrying\n", ""])(
    "puts the runner's failure before an exception that passing tests repeat after %j",
    (warning) => {
      const caught = (n: number): string =>
        `${warning}java.io.IOException: no link\n\tat sky.${name(n)}.run(${name(n)}.java:3)\n${passes(3)}`;
      const text = reduce(`${times(40, caught)}\n${amid(FAILURE)}`, { exitCode: 1, maxChars: 900 });
      expect(text).toContain(FAILURE);
      expect(text).toContain(`no link\n\tat sky.${name(0)}.run`);
      expect(text.split("no link").length).toBeLessThan(8);
    },
  );

  it("leaves out the details of the last passing tests", () => {
    const tap = times(200, (n) => `ok ${n} - ${name(n)}\n  ---\n  duration_ms: ${n}.5\n  ...`);
    expect(reduce(`${FAILURE}\n${tap}\n# pass 200\n# fail 1`)).not.toContain("duration_ms");
  });

  it("keeps the routine lines around an unknown tool's complaint, which name its subject", () => {
    const job = (n: number): string =>
      `next job\n${n === 150 ? "cannot find the input" : "begun"}\nplan\nstep\nstep\nfor ${name(n)}`;
    expect(reduce(times(300, job))).toContain(`cannot find the input\nplan\nstep\nstep\nfor ${name(150)}`);
  });

  it("keeps the library call that the user's code was in", () => {
    const inner = times(40, (n) => `    at ${name(n).replaceAll("_", "")} (node_modules/pool/step${n}.js:1:1)`);
    const call = "    at acquire (node_modules/pool/index.js:9:1)\n    at rise (src/moon.js:7:1)";
    expect(reduce(amid(`Error: timed out\n${inner}\n${call}`))).toContain(call);
  });

  it("reads a severity in brackets, and keeps the place and the source above it", () => {
    const finding = (n: number, level: string): string =>
      `In tilt.sh line ${n}:\ncd ${name(n)}\n^-- T1 (${level}): odd\n`;
    expect(reduce(times(600, (n) => finding(n, n === 300 ? "error" : "warning")))).toContain(finding(300, "error"));
  });

  it("keeps what led up to a failed step, although much follows it", () => {
    const log = `$ fetch\n${times(5000, (n) => `got ${n}`)}\n$ align\nthe mirror is skewed\nalign exited with 4\n$ tidy\n${times(5000, (n) => `removed ${n}`)}`;
    expect(reduce(log)).toContain("the mirror is skewed\nalign exited with 4");
  });

  it.each(["2031-01-02T03:04:05.678Z ", "@sky/web:test: ", "#7 1.25 ", "web-1  | "])(
    "sees through the prefix %j",
    (prefix) => {
      const prefixed = (text: string): string => text.replace(/^/gm, prefix);
      const text = reduce(prefixed(FAILED_RUN));
      expect(text).toContain(prefixed("+   days: 27,"));
      expect(text).toContain("pass or progress lines");
    },
  );

  it("turns a clean pass into a few lines", () => {
    const text = reduce(`${passes(500)}\nTests  500 passed (500)`, { exitCode: 0 });
    expect(text.split("\n").length).toBeLessThan(6);
    expect(text).toContain("500 passed");
  });

  it("keeps the coverage table of a run that passed", () => {
    const table = times(30, (n) => `sky/${name(n)}.py    40    ${n}    9${n % 10}%`);
    expect(reduce(`${passes(500)}\n${table}\n500 passed in 1s`, { exitCode: 0 })).toContain(table);
  });

  it("learns a tool from a runner", () => {
    const log = times(900, (n) => (n % 100 === 50 ? `stage ${n} amber` : `stage ${n} green`));
    const runners = [{ name: "stages", pass: [/green$/g], error: [/ AMBER$/i] }];
    expect(reduce(log, { exitCode: 1, runners })).toContain("stage 50 amber");
  });
});

describe("many failures", () => {
  const failure = (n: number, message: string, line: number): string =>
    `  ${n + 1}) ${name(n)}\n     Error: ${message}\n      at check (src/sky.js:${line}:1)\n`;

  it("get a larger budget when they are distinct", () => {
    const text = reduce(`${passes(900)}\n${times(60, (n) => failure(n, `no ${name(n)}`, n))}`);
    for (let n = 0; n < 60; n++) expect(text).toContain(`no ${name(n)}\n      at check (src/sky.js:${n}:1)`);
  });

  it("are counted and placed when more than fit", () => {
    const text = reduce(times(900, (n) => failure(n, `no ${name(n)}`, n)));
    const hidden = [...text.matchAll(/\[… lines \d+-\d+: (\d+) more failures?/g)].reduce(
      (sum, [, n]) => sum + Number(n),
      0,
    );
    expect(hidden).toBeGreaterThan(0);
    expect(hidden + (text.match(/^ {2}\d+\) /gm)?.length ?? 0)).toBe(900);
  });

  it("collapse when they are the same, and do not hide the one that differs", () => {
    const text = reduce(times(500, (n) => (n === 333 ? failure(n, "tilted", 9) : failure(n, "no telescope", 1))));
    expect(text).toContain("Error: tilted");
    expect(text).toMatch(/\d{3} more like the failure at line 1\b/);
    expect(text.length).toBeLessThan(4000);
  });
});

describe("terminal output", () => {
  it("is quoted without colours, CRLF and earlier redraws", () => {
    const log = amid(`${times(99, (n) => `${n}%`).replaceAll("\n", "\r")}\r\x1b[2K\x1b[1merror\x1b[0m: disk full`);
    expect(reduce(log.replaceAll("\n", "\r\n"))).toContain("\nerror: disk full\n");
  });

  it("keeps an error that a progress bar drew over", () => {
    expect(reduce(amid("10%\rerror: disk full\r20%"))).toContain("\nerror: disk full\n");
  });

  it("cuts a line of 200 KB with a mark, around the error in it", () => {
    const text = reduce(`${"x=1;".repeat(25_000)} TypeError: no moon ${"y=2;".repeat(25_000)}`);
    expect(text).toMatch(/\[… \d+ chars …\].*TypeError: no moon.*\[… \d+ chars …\]/);
    expect(text.length).toBeLessThan(1200);
  });

  it("never cuts inside an emoji", () => {
    for (const padding of ["", "a"])
      expect(reduce(`error: ${padding}${"🌙".repeat(50_000)}${padding}`)).toMatch(/🌙\[… \d+ chars …\]🌙/u);
  });
});

describe("size", () => {
  it("finds a failure at the top of 5 MB", () => expect(reduce(`${FAILURE}\n${passes(130_000)}`)).toContain(FAILURE));

  it("reads only the two ends past the limit, and says so", () => {
    const text = reduce(`error: first\n${"\n".repeat(2_100_000)}error: last\n`);
    expect(text).toMatch(/lines 250001-\d+ were not examined/);
    expect(text).toMatch(/error: first\n\[… lines 2-2100001\]\nerror: last$/);
  });
});

it("reads a log whose lines end in a carriage return alone as any other", () => {
  const log = FAILED_RUN.replaceAll("\n", "\r");
  expect(classifyOutput("./check", log)).toBe("log");
  expect(heading(log, {})).toContain("reports FAILURES");
  for (const end of ["", "\r", "\r\n", "\n"]) expect(reduce(log + end, {})).toBe(reduce(FAILED_RUN, {}));
});

it("shows a gap that is no longer than its mark", () => {
  const dots = times(15, () => ".");
  const log = amid(times(6, (n) => `error: ${name(n)} is missing\n\n${dots}\n`));
  const [receipt, lines] = [reduce(log), log.split("\n")];
  const marks = [...receipt.matchAll(/^\[… lines? (\d+)(?:-(\d+))?.*/gm)];
  expect(marks.length).toBeGreaterThan(0);
  for (const [mark, first, last = first] of marks)
    expect(lines.slice(Number(first) - 1, Number(last)).join("\n").length).toBeGreaterThan(mark.length);
});

it("shows one short line in place of its mark", () => {
  const start = "TAP version 13\n# Subtest: tax on one euro\nnot ok 1 - tax on one euro";
  const rest = times(300, (n) => `# Subtest: ${name(n)}\nok ${n + 2} - ${name(n)}`);
  expect(reduce(`${start}\n${rest}\n# pass 300\n# fail 1`)).toContain(`\n${start}\n`);
});

describe("each distinct error is shown before any is shown twice", () => {
  const messages = ["the dome is shut", "no link to base", "mirror fogged up", "cannot find Vega", "disk is full"];

  it.each<[string, (message: string, n: number) => string]>([
    ["bare errors", (message, n) => `Error: ${message}\nstep ${n} done`],
    ["logged errors", (message) => `10:00:01 ERROR ${message}`],
    ["a compiler's errors", (message, n) => `src/${name(n)}.ts(1,1): error TS2304: ${message}`],
    ["Go tests", (message, n) => `--- FAIL: Test${n} (0.00s)\n    sky_test.go:${n}: ${message}`],
  ])("among %s", (_, form) => {
    const errors = times(800, (n) => form(messages[Math.max(0, Math.floor(n / 100) - 3)] ?? "", n));
    const text = reduce(`${errors}\n${FAILED_RUN}`);
    for (const message of messages) expect(text).toContain(message);
  });

  it("when they differ only in a name", () => {
    const error = (n: number): string => `src/a${n}.ts(1,1): error TS2307: Cannot find '${n < 700 ? "sun" : name(n)}'`;
    const text = reduce(times(720, error));
    for (let n = 700; n < 720; n++) expect(text).toContain(error(n));
  });
});

it("keeps the closing list of failed tests when their details do not all fit", () => {
  const details = times(
    200,
    (n) => `____ test_${name(n)} ____\n\nE       KeyError: '${name(n)}'\n\nsky.py:${n}: KeyError`,
  );
  const listed = (n: number): string => `FAILED tests/test_sky.py::test_${name(n)}`;
  const text = reduce(`${details}\n=== short test summary info ===\n${times(200, listed)}\n200 failed in 2s`);
  for (const n of [0, 11, 199]) expect(text).toContain(listed(n));
});

it.each([
  ["> Task :sky:compileJava FAILED", (n: number) => `> Task :${name(n)}:compileJava`],
  ["FAIL! -- 41 Passed | 2 Failed | 0 Pending | 7 Skipped", (n: number) => `spec ${n}`],
  ["Failed!  - Failed:     2, Passed:    41, Skipped:     0", (n: number) => `spec ${n}`],
  [`trim whitespace${".".repeat(40)}Failed`, (n: number) => `hook ${n}`],
])("knows %j for a failure, far from the end and behind exit 0", (line, noise) => {
  const text = reduce(`${times(900, noise)}\n${line}\n${times(900, noise)}`, { exitCode: 0 });
  expect(text).toContain(line);
  expect(text).toContain("reports FAILURES");
});

describe("a run that passed", () => {
  const run = (report: string): string => `${passes(900)}\n${report}\n900 passed in 2s`;
  const timings = times(250, (n) => `${name(n)} took ${900 - n} ms`);
  const manyTimings = times(700, (n) => `${name(n)} took ${900 - n} ms`);
  const warnings = times(60, (n) => `sky/${name(n)}.py:7\n  sky/${name(n)}.py:7: RemovedIn4Warning: ${name(n)} goes\n`);

  it.each([
    ["pytest --durations=0", manyTimings],
    ["npm run test:coverage", timings],
    ["go test -bench . ./...", timings],
    ["python -W always -m pytest", warnings],
    ["npm run lint", warnings],
    ["pytest -sv", timings],
    ["pytest -rs", timings],
    ["pytest --log-cli-level=INFO", timings],
    ["jest --show-memory", timings],
  ])("keeps what %j asked for, and drops the passes", (command, report) => {
    const text = reduce(run(report), { exitCode: 0, command });
    expect(text).toContain(report);
    expect(text).toContain("pass or progress lines");
  });

  it.each(["pytest", "pytest --no-cov", "pytest -W ignore", "pytest -k coverage tests/test_timings.py"])(
    "does not keep a long report for %j",
    (command) => expect(reduce(run(manyTimings), { exitCode: 0, command }).length).toBeLessThan(3000),
  );

  it("keeps a closing report that no option asked for", () => {
    const report = times(80, (n) => `${name(n)} took ${900 - n} ms`);
    expect(reduce(run(report), { exitCode: 0, command: "npm test" })).toContain(report);
  });

  it("keeps what a single test prints, but not what a suite prints", () => {
    const printed = `${manyTimings}\n ✓ test/sky.test.ts`;
    expect(reduceLog(`${printed}\nTests  1 passed (1)`, { exitCode: 0 })).toBeUndefined();
    expect(reduce(`${printed}\nTests  90 passed (90)`, { exitCode: 0, command: "vitest" }).length).toBeLessThan(3000);
  });

  it("keeps a long coverage table down to its total, unasked", () => {
    const table = `${times(250, (n) => `sky/${name(n)}.py    40    3    92%`)}\nTOTAL    10000    750    92%`;
    expect(reduce(run(table), { exitCode: 0 })).toContain(table);
  });

  it("calls nothing in its gaps a failure", () => {
    const places = times(900, (n) => `sky/${name(n)}.py:7: this call is slow`);
    expect(reduce(run(places), { exitCode: 0 })).toMatch(/^(?![\s\S]*failure)[\s\S]*\d more messages/);
  });

  it("stays if it is mostly writing", () => {
    const text = times(400, (n) => `The ${name(n).replaceAll("_", " ")} rises in the east.`);
    expect(reduceLog(text, { exitCode: 0, command: "make notes" })).toBeUndefined();
  });
});

it("keeps the figures that a run was asked for beside its failure", () => {
  const table = `${times(280, (n) => `sky/${name(n)}.py    40    3    92%`)}\nTOTAL    10000    750    92%`;
  const log = `${FAILED_RUN}\n${table}\n1 failed, 300 passed in 2s`;
  const text = reduce(log, { exitCode: 1, command: "pytest --cov" });
  expect(text).toContain(table);
  expect(text).toContain(FAILURE);
  expect(reduce(log, { exitCode: 1, command: "pytest" })).not.toContain(table);
});

it.each(["", "    > 9 |   throw new Error(reason);\n"])(
  "shows each bare message of tests that fail at one place",
  (source) => {
    const reasons = ["the lens is fogged", "no guide star", "clouds came in", "the dome is stuck", "it is day"];
    const failure = (n: number): string =>
      `  ● ${name(n)}\n\n    ${reasons[n < 300 ? 0 : n % 5]}\n\n${source}      at aim (src/sky.js:9:1)\n`;
    const text = reduce(`${times(600, failure)}\nTests: 600 failed, 600 total`, { exitCode: 1 });
    for (const reason of reasons) expect(text).toContain(reason);
  },
);

it("does not take a passing test's message about item 3 for three failures", () => {
  const label = (line: string): string =>
    reduce(`${passes(300)}\n${line}\n 300 pass\n 0 fail`, { exitCode: 0 }).split("\n")[0];
  expect(label("error: Item 3 failed")).not.toContain("FAILURES");
  expect(label("error: attempt 12 failed")).not.toContain("FAILURES");
  expect(label("Tests 3 failed")).toContain("FAILURES");
});
