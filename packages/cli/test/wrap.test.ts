import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { newUser, SE } from "./se.ts";

const LOADS = `require("fs").writeFileSync(process.env.SE_LOAD_FILE, "loaded");`;

/** A user whose `claude` is this script. */
function userWith(script) {
  const user = newUser();
  const program = user.write("bin/claude", `#!${process.execPath}\n${script}`);
  chmodSync(program, 0o755);
  return { ...user, env: { PATH: dirname(program) } };
}

test("the client gets the plugin, its own arguments as typed, and standard input, and its exit code is ours", async () => {
  const { se, env, home } = userWith(
    `console.log(JSON.stringify([process.argv.slice(2), require("fs").readFileSync(0, "utf8")])); process.exit(7);`,
  );
  const typed = ["--help", "-p", "$(touch x) 'a' \"b\" *", "", "--", "--version"];
  const { code, stdout, stderr } = await se(["wrap", "claude", ...typed], { env, input: "piped" });
  const [[plugin, ...rest], input] = JSON.parse(stdout);
  expect({ code, stderr, rest, input }).toEqual({ code: 7, stderr: "", rest: typed, input: "piped" });
  expect(existsSync(join(plugin.replace("--plugin-dir=", ""), ".claude-plugin/plugin.json"))).toBe(true);
  expect(readdirSync(home)).toEqual(["shop"]);
});

test("a signal reaches the client, and one that kills it is seen as such", async () => {
  const { env, cwd } = userWith(
    `${LOADS} process.on("SIGINT", () => console.log("interrupted")); console.log(process.pid); setInterval(() => {}, 1000);`,
  );
  const child = spawn(process.execPath, [SE, "wrap", "claude"], { env, cwd });
  expect(Number(await once(child.stdout, "data"))).toBe(child.pid);
  child.kill("SIGINT");
  expect(String(await once(child.stdout, "data"))).toBe("interrupted\n");
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([null, "SIGTERM"]);
});

test("a client that is not installed, or not known, is named", async () => {
  const { se, cwd } = newUser();
  const missing = await se(["wrap", "claude"], { env: { PATH: cwd } });
  expect(missing).toMatchObject({ code: 127, stderr: expect.stringContaining("Install Claude Code") });
  expect(await se(["wrap", "constructor"])).toMatchObject({ code: 2, stderr: expect.stringContaining("claude") });
});

test.each(["bin", "a=b"])(
  "a client in %s gets streams that block, and one that cannot start says why",
  async (folder) => {
    const { write, shell, cwd } = newUser();
    const install = (script) => chmodSync(write(`${folder}/claude`, script), 0o755);
    const wrapped = `PATH="${join(cwd, folder)}:$PATH" se wrap claude`;
    // More than a pipe holds, so the writer has to wait for the reader.
    install("#!/bin/sh\nexec head -c 20000000 /dev/zero\n");
    expect(await shell(`${wrapped} | gzip | gunzip | wc -c`)).toMatchObject({ code: 0, stdout: "20000000\n" });
    install("#!/no/such/interpreter\n");
    expect(await shell(wrapped)).toMatchObject({ code: 127, stderr: expect.stringContaining("claude") });
  },
);

test("the client gets variables whose names a shell does not allow", async () => {
  const { se, env } = userWith("console.log(JSON.stringify(process.env));");
  const own = { "spring.profiles.active": "test", "npm_config_@shop:registry": "local" };
  expect(JSON.parse((await se(["wrap", "claude"], { env: { ...env, ...own } })).stdout)).toMatchObject(own);
});

/** A user whose `name` is a shell script of this version. `wrapped` is a line of bash. */
function userWithShell(name, version, script) {
  const user = newUser();
  const answersVersion = `[ "$1" != --version ] || exec echo ${version}`;
  chmodSync(user.write(`bin/${name}`, `#!/bin/sh\n${answersVersion}\n${script}\n`), 0o755);
  return { ...user, wrapped: (line) => user.shell(`PATH="${user.cwd}/bin:$PATH"; ${line}`) };
}

test("the client gets the files and pipes that se was given, named or not, and ends se as it ends", async () => {
  const { wrapped, write } = userWithShell("claude", "2.1.358", 'cat "$3"; cat <&7; echo out >&9; exit 7');
  write("mcp.json", "servers\n");
  const given = await wrapped(
    "se wrap claude --mcp-config /dev/fd/5 -h 5<mcp.json 7< <(echo key) 9>log; echo $?; cat log",
  );
  expect(given).toMatchObject({ stdout: "servers\nkey\n7\nout\n", stderr: "" });

  const stopped = userWithShell("claude", "2.1.358", "kill -TERM $PPID; exec sleep 60");
  expect((await stopped.wrapped("se wrap claude -h 5<bin/claude; echo $?")).stdout).toBe("143\n");
});

test.each(["", "5<bin/claude"])("under nohup the client outlives a hang-up %s", async (more) => {
  const { wrapped } = userWithShell("claude", "2.1.358", "kill -HUP $$; echo alive");
  expect(await wrapped(`nohup "$NODE" "$SE" wrap claude -h ${more}`)).toMatchObject({ code: 0, stdout: "alive\n" });
});

test.skipIf(process.platform !== "linux")("the terminal stays in the mode that the client has set", async () => {
  const untilWatcherEnds = 'while grep -qs "^State:.[RSD]" "/proc/$watcher/status"; do sleep 0.1; done';
  const { wrapped } = userWithShell(
    "claude",
    "2.1.358",
    `watcher=$(pgrep -P $$ -f watcher[.]js); sleep 2; stty raw; printf loaded > "$SE_LOAD_FILE"; ${untilWatcherEnds}; stty -a`,
  );
  expect((await wrapped(`script -qec '"$NODE" "$SE" wrap claude' /dev/null`)).stdout).toContain("-icanon");
});

describe("if the harness does not load", () => {
  test.each([
    ["claude", "2.1.290", "-p Hi", /^se: Claude Code ran without the harness: this is version 2.1.290.*2.1.358/],
    ["claude", "2.2.0", "", /ended without starting the plugin.*disableAllHooks/],
    ["claude", "2.1.358", "--bare", /starts without the harness: --bare switches/],
    ["opencode", "1.19.5", "run --pure Hi", /--pure switches plugins off/],
    ["opencode", "1.19.5", "attach URL", /runs in another server/],
    ["opencode", "2.2.5", "--server=URL", /runs in another server/],
    ["opencode", "2.0.1", "--log-level info run Hi", /version 2.0.1.*1.19.5 and 2.2.5/],
  ])("%s %s %s is run all the same, and the user is told why", async (name, version, args, why) => {
    const { wrapped, home } = userWithShell(name, version, "echo ran; exit 3");
    const { stderr, ...rest } = await wrapped(`se wrap ${name} ${args}`);
    expect(rest).toMatchObject({ code: 3, stdout: "ran\n" });
    expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(why)]);
    expect(readdirSync(home)).toEqual(["shop"]);
  });

  test("the adapter's own reason is given, and nothing is said of one that loads or is not needed", async () => {
    const { wrapped } = userWithShell("claude", "2.1.358", '[ -z "$SAYS" ] || printf %s "$SAYS" > "$SE_LOAD_FILE"');
    const { stderr } = await wrapped("SAYS=loaded se wrap claude; se wrap claude mcp list; SAYS=full se wrap claude");
    expect(stderr).toBe("se: Claude Code ran without the harness: full\n");
  });
});

test("OpenCode 2 runs a session in a server of its own, and its background service never gets the plugin", async () => {
  const { wrapped } = userWithShell("opencode", "v2.2.5", 'echo "$* $(echo "$OPENCODE_CONFIG_CONTENT" | cut -c3-8)"');
  const commands = ["run Hi", "-s ses_1", "bin", "run --standalone Hi", "serve", "models", "service start"];
  const { stdout } = await wrapped(commands.map((args) => `se wrap opencode ${args}`).join("; "));
  expect(stdout.split("\n").slice(0, -1)).toEqual([
    "--standalone run Hi plugin",
    "--standalone -s ses_1 plugin",
    "--standalone bin plugin",
    "run --standalone Hi plugin",
    "serve plugin",
    "models ",
    "service start ",
  ]);
});
