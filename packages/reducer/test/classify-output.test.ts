import { describe, expect, it } from "vitest";
import { classifyOutput } from "../src/index.ts";
import { FAILED_RUN, name, times } from "./logs.ts";

describe("classifyOutput", () => {
  it.each([
    "cat build.log",
    "cd src && sed -n 1,400p errors.ts | head -300",
    "git -C repo --no-pager diff HEAD~",
    "grep -rn error src",
    "/bin/ls -R",
    "npx vitest --help",
    "pytest --collect-only",
    "npm test 2>&1 | grep -A5 FAIL | tail",
    "npm test; git status",
    "find . -name '*.log' | xargs cat",
    "docker exec web sh -c 'cat /var/log/app'",
    "npm ls",
  ])("keeps what %j shows as content, errors and all", (command) => {
    expect(classifyOutput(command, FAILED_RUN)).toBe("content");
  });

  it.each([
    "npm test",
    "cd api && pnpm --filter web run test:unit 2>&1 | tail -200",
    "uv run python -m pytest -x | tee out.txt",
    "timeout 60 ./gradlew check",
    "sed -i s/a/b/ lib.rs && cargo test",
    "cat > a_test.go <<EOF\npackage a\nEOF\ngo test ./...",
    "git add . && git commit -m 'cat and grep'",
  ])("knows that %j prints a log", (command) => expect(classifyOutput(command, "text")).toBe("log"));

  it.each(["", "./check.sh", "ls t | grep _test | xargs ./run"])("goes by the text for %j", (command) => {
    expect(classifyOutput(command, FAILED_RUN)).toBe("log");
    expect(
      classifyOutput(
        command,
        times(900, (n) => `10:00:01 INFO served ${n}`),
      ),
    ).toBe("log");
    expect(classifyOutput(command, "diff --git a/x b/x\n+error: none\n")).toBe("content");
    expect(
      classifyOutput(
        command,
        times(900, (n) => `${name(n)},${n},error`),
      ),
    ).toBe("other");
    expect(
      classifyOutput(
        command,
        times(300, (n) => `if (!${name(n)})\n  throw new Error("failed");`),
      ),
    ).toBe("other");
  });

  it.each(["python probe.py", "cargo run", "npm run report", "bun probe.ts"])(
    "leaves what %j prints to be read",
    (command) => {
      const text = `${times(100, (n) => `${name(n)} = ${n}`)}\nTraceback (most recent call last):\n  File "probe.py", line 3\nKeyError: 1`;
      expect(classifyOutput(command, text)).toBe("other");
    },
  );

  it("knows a short test report from a script's numbered list", () => {
    const report = `${times(40, (n) => `[ RUN ] t${n}\n[ OK ] t${n}`)}\n[ RUN ] tilt\n[ FAILED ] tilt`;
    expect(classifyOutput("./unit", report)).toBe("log");
    expect(classifyOutput("ruby all.rb", `${times(40, name)}\n40 tests, 39 assertions, 1 failures`)).toBe("log");
    const list = `${times(40, (n) => `${name(n)} = ${n}`)}\n1) the largest is ${name(3)}\n3 issues found`;
    expect(classifyOutput("./survey", list)).toBe("other");
  });

  it("calls JSON data, whoever prints it", () => {
    const json = JSON.stringify(
      Array.from({ length: 500 }, () => ({ error: "failed" })),
      null,
      2,
    );
    for (const command of ["curl localhost/api", "eslint -f json .", ""])
      expect(classifyOutput(command, json)).toBe("other");
  });

  it("learns a command from a runner", () => {
    const runners = [{ name: "probe", command: /^probe\b/g }];
    for (let n = 0; n < 2; n++) expect(classifyOutput("npx probe all", "text", { runners })).toBe("log");
  });
});

describe("an output that the host cut", () => {
  const source = times(900, (n) => `const ${name(n)} = ${n};`);

  it.each([
    ["grep -q ready state && make all", FAILED_RUN, true, "log"],
    ["./build.sh 2>&1 | grep -v Entering", FAILED_RUN, false, "log"],
    ["make; cat moon.js", source, false, "content"],
    ["./generate; cat moon.js missing.js", source, true, "content"],
    ["cat build.log missing.log", FAILED_RUN, true, "content"],
  ])("of %j is told by how it ended", (command, text, failed, kind) => {
    expect(classifyOutput(command, text, { failed, cut: true })).toBe(kind);
    expect(classifyOutput(command, text, { failed })).toBe("content");
  });
});

it("does not take a manual that quotes an error for a log, if its program succeeded", () => {
  const prose = times(300, (n) => `Point the telescope at ${name(n)} and wait.`);
  const manual = `Error: no telescope\n    at aim (sky.js:1:1)\n3 tests, 1 failure\n${prose}`;
  expect(classifyOutput("./manual", manual, { failed: false })).toBe("other");
  expect(classifyOutput("./manual", manual, { failed: true })).toBe("log");
});

describe("a command that succeeded", () => {
  const kind = (command: string, text: string) => classifyOutput(command, text, { failed: false });
  const assembly = times(900, (n) => `\tmovl\t$${n}, %eax`);

  it.each([
    ["gcc -S -o - sky.c", assembly],
    ["make settings", times(300, (n) => `${name(n).toUpperCase()}=${n}`)],
    ["rustc --print target-list", times(300, (n) => `${name(n)}-unknown-linux`)],
    ["python orders.py", times(400, (n) => `2031-01-02 10:00:${10 + (n % 50)} ${name(n)} ${n}`)],
    ["python callers.py", times(400, (n) => `src/${name(n)}.py:${n}: def aim(self):`)],
  ])("does not make a log of the source or data that %j prints", (command, text) => {
    expect(kind(command, text)).toBe("other");
  });

  it.each([
    ["make", times(300, (n) => `cc -O2 -c ${name(n)}.c`)],
    ["make", times(300, (n) => `  CC      ${name(n)}.o`)],
    ["cmake .", times(300, (n) => `-- Looking for ${name(n)}`)],
    ["docker build .", times(300, (n) => `#${n} CACHED`)],
    ["uv sync", times(300, (n) => ` + ${name(n)}==1.${n}`)],
    ["make | tail -2000", `${assembly}\nsky.c:1:1: error: no such type\n${assembly}`],
    ["./serve", times(400, (n) => `2031-01-02 10:00:01 INFO served ${name(n)}`)],
  ])("still prints a log if %j tells of its work", (command, text) => expect(kind(command, text)).toBe("log"));

  it("prints no log merely because the same is longer", () => {
    expect(kind("gcc -S -o - sky.c", assembly.repeat(4))).toBe("other");
  });
});
