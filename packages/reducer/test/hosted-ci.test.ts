import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { classifyOutput, type Receipt, reduceLog, verifyReceipt } from "../src/index.ts";
import { FAILED_RUN, FAILURE, name, passes, times } from "./logs.ts";

function reduce(log: string, maxChars?: number): Receipt {
  const receipt = reduceLog(log, { command: "gh run view 7 --log", exitCode: 0, maxChars });
  if (!receipt) throw new Error("the log stayed");
  expect(verifyReceipt(receipt, log)).toBe(true);
  return receipt;
}

const MARGINS: Record<string, (n: number) => string> = {
  "GitHub Actions": (n) => `2031-01-02T03:04:05.${1_000_000 + n}Z `,
  gh: (n) => `unit (linux, 24)\tRun the tests\t2031-01-02T03:04:05.${1_000_000 + n}Z `,
  GitLab: (n) => `2031-01-02T03:04:05.${100_000 + n}Z 01O `,
  Jenkins: (n) => `[2031-01-02T03:04:05.${100 + (n % 900)}Z] `,
  TeamCity: (n) => `[03:04:${10 + (n % 50)}] `,
};
const withMargin = (log: string, margin: (n: number) => string): string =>
  log
    .split("\n")
    .map((line, n) => margin(n) + line)
    .join("\n");

const EXITED = "##[error]Process completed with exit code 1.";
const step = (script: string, output: string): string =>
  `##[group]Run ${script.split("\n")[0]}\n${script}\nshell: /usr/bin/bash -e {0}\nenv:\n  CI: true\n##[endgroup]\n${output}`;
const INSTALL = step(
  "./install",
  times(400, (n) => `unpacked ${name(n)}`),
);
const CLEANUP = "Post job cleanup.\n##[warning]The process 'git' failed with exit code 128\nerror: no cache to save";
const job = (title: string, ...steps: string[]): string =>
  withMargin(
    [INSTALL, ...steps, CLEANUP].join("\n"),
    (n) => `${title}\tUNKNOWN STEP\t${MARGINS["GitHub Actions"]?.(n)}`,
  );
const failure = (n: number): string =>
  `  ● ${name(n)}\n\n    Expected: "round"\n    Received: "${name(n + 500)}"\n\n      at check (test/${name(n)}.js:3:1)\n`;

describe.each(Object.entries(MARGINS))("behind the margin of %s", (_, margin) => {
  const piece = fc.oneof(
    fc.nat(99).map(failure),
    fc.constantFrom(
      FAILURE,
      INSTALL,
      EXITED,
      "@@ -1 +1 @@\n-error: old\n+error: new",
      "10:00:01 ERROR no link",
      "$ make",
    ),
    fc.nat(99).map((n) => `src/${name(n)}.c:1:2: error: no such type\n    1 | moon x;\n      | ^~~~`),
  );

  it("the same lines are quoted as without it, also if blank lines were trimmed", () => {
    const holds = fc.property(fc.array(piece, { maxLength: 12 }), fc.boolean(), (pieces, trimmed) => {
      const log = [passes(400), ...pieces, FAILED_RUN].join("\n");
      const stamped = withMargin(log, margin);
      const shown = (text: string): number[] =>
        reduce(text, 100_000).quotes.flatMap(({ line }) => (log.split("\n")[line - 1] ? [line] : []));
      expect(shown(trimmed ? stamped.replace(/ +$/gm, "") : stamped)).toEqual(shown(log));
    });
    fc.assert(holds, { seed: 3, numRuns: 15 });
  });
});

describe("a run of GitHub Actions", () => {
  const tests = step("npm test", `${FAILED_RUN}\n${EXITED}`);

  it("is quoted without timestamps, and names each job once", () => {
    const { text } = reduce(job("unit", tests));
    expect(text).toContain(FAILURE);
    expect(text).toContain("unit\tUNKNOWN STEP\t##[group]Run npm test");
    expect(text).toContain(EXITED);
    expect(text).not.toContain("2031-");
    expect(text.split("UNKNOWN STEP")).toHaveLength(2);
  });

  it("does not verify against a log in which the job or the text differs", () => {
    const log = job("unit", tests);
    expect(verifyReceipt(reduce(log), log.replaceAll("unit\t", "lint\t"))).toBe(false);
    expect(verifyReceipt(reduce(log), log.replace("days: 27,", "days: 26,"))).toBe(false);
  });

  it("loses the colours that gh spells out", () => {
    const coloured = tests.replace(" FAIL ", "^[[41m FAIL ^[[49m");
    expect(reduce(job("unit", coloured)).text).toContain(FAILURE);
  });

  it("takes no error from a script that is only echoed, nor from cleaning up", () => {
    const guard = step('test -f moon ||\n  echo "::error::Error: the moon is missing"', "found");
    expect(reduce(job("unit", guard, tests)).text).not.toMatch(/moon is missing|no cache|code 128/);
    expect(reduce(job("unit", guard).replace(/.*(?:no cache|code 128).*\n?/g, "")).text).toMatch(/^\[Receipt: exit 0/);
  });

  it("shows every job's own failure, however many the first job has", () => {
    const flood = job("unit", step("npm test", `${times(400, failure)}\n${EXITED}`));
    const unknown = job("docs", step("./links", `${times(300, (n) => `visited ${n}`)}\nthe atlas is stale\n${EXITED}`));
    const action = job("deploy", step("sky/launch@v2", "##[error]The launch window is closed"));
    const { text } = reduce([flood, unknown, action, job("e2e", tests)].join("\n"));
    for (const part of [failure(0), "the atlas is stale", "Run sky/launch@v2", "window is closed", FAILURE])
      expect(text).toContain(part);
  });

  it("names the jobs of a matrix that fail alike, and gives their failure once", () => {
    const { text } = reduce(times(5, (n) => job(`unit (${n})`, tests)));
    for (let n = 0; n < 5; n++) expect(text).toContain(`unit (${n})\t`);
    expect(text.split("days: 27,")).toHaveLength(2);
  });

  it("neither shows nor counts as failures the errors that a job printed and passed", () => {
    const printed = times(9, (n) => `Error: no ${name(n)}, on purpose\n    at aim (sky.js:${n}:1)\n${passes(20)}`);
    const vet = step("go vet", `sky.go:3:1: passes a lock by value\n${EXITED}`);
    const { text } = reduce(
      `${job("unit", step("npm test", printed))}\n${job("vet", vet)}`.replace(/.*no cache.*\n?/g, ""),
    );
    expect(text).toContain("passes a lock by value");
    expect(text).not.toMatch(/on purpose|more failure/);
  });

  it("shows where a cancelled job stood only if no job failed", () => {
    const waiting = `${times(300, (n) => `polled ${n}`)}\n##[error]The operation was canceled.`;
    const cancelled = job("slow", step("./wait", waiting));
    expect(reduce(cancelled).text).toContain("polled 299");
    expect(reduce(`${cancelled}\n${job("unit", tests)}`).text).not.toContain("polled 299");
  });

  it("finds the failure in a step that was allowed to fail, when a later one fails for it", () => {
    const allowed = step("npm test || true", `${times(30, failure)}\n${passes(300)}`);
    const gate = step("./gate", `##[error]Some checks did not pass\n${EXITED}`);
    const { text } = reduce(job("unit", allowed, step("./upload", "sent"), gate));
    for (let n = 0; n < 30; n++) expect(text).toContain(`● ${name(n)}`);
  });

  it("is not flooded by a problem matcher that marks what passing tests log", () => {
    const run = (test: string, said: string): string => `=== RUN   ${test}\n##[error]    sky_test.go:5: ${said}`;
    const others = times(300, (n) => `${run(`Test${n}`, `saw ${name(n)}`)}\n--- PASS: Test${n} (0.00s)`);
    const output = `${others}\n${run("TestTilt", "off by 23 degrees")}\n--- FAIL: TestTilt (0.00s)\n${others}`;
    const { text } = reduce(job("unit", step("go test -v", `${output}\n${EXITED}`)));
    expect(text).toContain("off by 23 degrees");
    expect(text.split("saw ").length).toBeLessThan(50);
  });

  it("is a log however it was fetched, unless a viewer shows it", () => {
    const log = job("unit", tests);
    expect(classifyOutput("gh api repos/a/b/actions/jobs/7/logs", log, { failed: false })).toBe("log");
    expect(classifyOutput("cat ci.log", log)).toBe("content");
  });
});

it("keeps the timestamps that a program puts on its own messages", () => {
  const line = (n: number): string =>
    `2031-01-02T03:04:05.${100_000 + n}Z ${n === 300 ? "ERROR no link" : "INFO sent"}`;
  expect(reduce(times(600, line)).text).toContain(line(300));
});

it.each(["kubectl logs build", "glab ci trace 7"])("does not take the exit code of %j for the run's", (command) => {
  const log = `${times(300, (n) => `[warn] ${name(n)} is old`)}\n${times(9, (n) => `[error] ${name(n)} is gone`)}\ndone`;
  const quotes = (options: object) => reduceLog(log, options)?.quotes;
  expect(quotes({ command, exitCode: 0 })).toEqual(quotes({ exitCode: 1 }));
});
