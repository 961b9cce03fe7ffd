import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { failingLog, newUser, SECRET } from "./se.ts";

const log = failingLog();
const handleIn = (text) => /se:\/\/\w{12}/.exec(text)[0];

test("a pipe and a file give the same receipt, whose handle leads back to the log", async () => {
  const user = newUser();
  const piped = await user.se(["reduce"], { input: log });
  expect(piped).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining("expected 1080 to equal 1079") });
  expect(piped.stdout.length).toBeLessThan(log.length / 10);
  expect(piped.stdout).not.toContain("harness_recall");
  expect((await user.se(["reduce", user.write("test.log", log)])).stdout).toBe(piped.stdout);
  expect((await user.se(["recall", handleIn(piped.stdout)])).stdout).toBe(log);
});

test("a log gives the same evidence however it was saved", async () => {
  const user = newUser();
  const reduce = async (input) => (await user.se(["reduce", "--no-archive"], { input })).stdout;
  const clean = await reduce(log);
  const crlf = log.replaceAll("\n", "\r\n");
  const coloured = log.replaceAll("not ok", "\u001b[31mnot ok\u001b[0m");
  for (const form of [
    crlf,
    log.replaceAll("\n", "\r"),
    `\ufeff${log}`,
    Buffer.from(`\ufeff${crlf}`, "utf16le"),
    coloured,
  ]) {
    expect(await reduce(form)).toBe(clean);
  }
  expect(existsSync(user.projects)).toBe(false);
});

test("short input, and output that was asked for, pass through byte for byte", async () => {
  const user = newUser();
  const diff = `diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -0,0 +1,3000 @@\n${"+one more line\n".repeat(3000)}`;
  for (const [input, flags] of [[""], ["ok\r\n"], [Buffer.from([0xff, 0, 0xe9])], [diff, ["--command", "git diff"]]]) {
    const { code, bytes } = await user.se(["reduce", ...(flags ?? [])], { input });
    expect([code, bytes.equals(Buffer.from(input))]).toEqual([0, true]);
  }
});

test("large JSON gets an excerpt, within --max-chars", async () => {
  const input = JSON.stringify(
    Array.from({ length: 900 }, (_, id) => ({ id, state: "paid" })),
    null,
    2,
  );
  const { stdout } = await newUser().se(["reduce", "--max-chars", "800", "--no-archive"], { input });
  expect(stdout).toMatch(/^\[Excerpt[\s\S]*"paid"/);
  expect(stdout.trimEnd().length).toBeLessThanOrEqual(800);
});

test("the runners setting teaches it a tool's output", async () => {
  const user = newUser();
  const lines = Array.from({ length: 900 }, (_, n) => `crate ${n} ${n === 450 ? "went sideways" : "went well"}`);
  const reduce = async () =>
    (await user.se(["reduce", "--no-archive", "--command", "cat-herd"], { input: lines.join("\n") })).stdout;
  const before = await reduce();
  const runners = [{ name: "herd", command: "^cat-herd", pass: ["went well$"], error: ["went sideways$"] }];
  user.write(".self-evolve/config.json", JSON.stringify({ version: 1, runners }));
  expect(before).not.toMatch(/ERROR lines/);
  expect(await reduce()).toMatch(/^\[Receipt.*ERROR lines[\s\S]*crate 450 went sideways/);
});

test("--run reduces both streams and exits with the command's code; --exit-code is only stated", async () => {
  const user = newUser();
  user.write("test.log", log);
  user.write("test.sh", "cat test.log; echo 'Error: the database is gone' >&2; exit 3");
  const ran = await user.se(["reduce", "--run", "sh test.sh"]);
  expect(ran).toMatchObject({
    code: 3,
    stderr: "",
    stdout: expect.stringMatching(/FAILED, exit 3[\s\S]*database is gone/),
  });
  const told = await user.se(["reduce", "test.log", "--exit-code", "7"]);
  expect(told).toMatchObject({ code: 0, stdout: expect.stringContaining("exit 7") });
});

test("a job that is stopped still prints what it had", async () => {
  const user = newUser();
  const child = user.start(["reduce", "--run", "echo so far; touch started; exec sleep 100"]);
  const result = user.finish(child);
  await expect.poll(() => existsSync(join(user.cwd, "started")), { timeout: 60_000 }).toBe(true);
  child.kill("SIGTERM");
  expect(await result).toMatchObject({ code: 143, stdout: "so far\n" });
});

test("a signal to se alone stops the shell's children too", async () => {
  const user = newUser();
  user.write(
    "job.cjs",
    `const { writeFileSync } = require("node:fs");
    process.on("SIGTERM", () => { writeFileSync("stopped", ""); process.exit(); });
    writeFileSync("started", "");
    setTimeout(() => {}, 30_000);`,
  );
  const child = user.start(["reduce", "--run", `("${process.execPath}" job.cjs; true) | cat; echo went on`]);
  const result = user.finish(child);
  await expect.poll(() => existsSync(join(user.cwd, "started")), { timeout: 60_000 }).toBe(true);
  child.kill("SIGTERM");
  expect(await result).toMatchObject({ code: 143, stdout: expect.not.stringContaining("went on") });
  await expect.poll(() => existsSync(join(user.cwd, "stopped")), { timeout: 20_000 }).toBe(true);
});

test("the line numbers of a log with CR line ends are those that recall takes", async () => {
  const user = newUser();
  const { stdout } = await user.se(["reduce"], { input: log.replaceAll("\n", "\r") });
  const recall = async (...flags) => (await user.se(["recall", handleIn(stdout), ...flags])).stdout;
  expect(stdout).toMatch(/reports FAILURES.*\(604 lines\)/);
  expect(await recall("--lines", "301")).toBe("not ok - tax is rounded down\r");
  expect(await recall("--search", "rounded")).toBe("301:not ok - tax is rounded down\n");
});

test("a secret is masked in the receipt and in the archive", async () => {
  const user = newUser();
  const { stdout } = await user.se(["reduce", "--command", `TOKEN=${SECRET} npm test`], {
    input: failingLog(600, `refused ${SECRET}`),
  });
  const stored = await user.se(["recall", handleIn(stdout)]);
  const listed = await user.se(["recall"]);
  expect(listed.stdout).toContain("npm test");
  for (const text of [stdout, stored.stdout]) expect(text).toContain("AssertionError: refused");
  expect(stdout + stored.stdout + listed.stdout).not.toContain(SECRET);
});

test("if the archive cannot be written, the log is printed whole", async () => {
  const user = newUser();
  const result = await user.se(["reduce"], { input: log, env: { SE_STATE_DIR: user.write("a-file", "") } });
  expect(result).toMatchObject({ code: 0, stdout: log, stderr: expect.stringContaining("printed whole") });
});

test("input that cannot be read is named, with the cause", async () => {
  const user = newUser();
  user.writeHuge("huge.log", 128);
  for (const [file, cause] of [
    ["huge.log", "limit of 128 MiB"],
    ["absent.log", "no such file"],
    [".", "directory"],
  ]) {
    const stderr = expect.stringMatching(new RegExp(`^se: ${file} cannot be read: .*${cause}`));
    expect(await user.se(["reduce", file])).toMatchObject({ code: 1, stdout: "", stderr });
  }
  const endless = await user.shell("se reduce < <(yes)");
  expect(endless).toMatchObject({ code: 1, stderr: expect.stringContaining("limit of 128 MiB") });
});

describe("--run with more output than the archive takes", () => {
  const flood = "yes 'copied one more block of the disk image' | head -c 135000000";

  test.each([0, 3])("gives a receipt of its ends, names the file that has it all, and exits with %i", async (code) => {
    const user = newUser();
    user.write("job.sh", `${flood}; echo; echo 'Tests: 9 passed'; exit ${code}`);
    const result = await user.se(["reduce", "--run", "sh job.sh"], { env: { TMPDIR: user.cwd } });
    expect(result).toMatchObject({ code, stdout: expect.stringMatching(/not the full log[\s\S]*Tests: 9 passed/) });
    expect(statSync(/is in (.*)/.exec(result.stderr)[1]).size).toBeGreaterThan(135_000_000);
  });

  test("passes on all of an output that was asked for", async () => {
    const user = newUser();
    user.writeHuge("image.bin", 128);
    const run = "TMPDIR=. se reduce --run 'cat image.bin'";
    const result = await user.shell(`set -o pipefail; ${run} | wc -c && ${run} | head -c 0`);
    expect(result).toMatchObject({ code: 0, stderr: "" });
    expect(Number(result.stdout)).toBe(128 * 2 ** 20 + 1);
    expect(readdirSync(user.cwd).filter((name) => name.startsWith("se-run-"))).toEqual([]);
  });
});
