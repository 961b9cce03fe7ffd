// Runs the real client with an empty environment, a fresh home, a dummy key and a network that has only loopback.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { clientFolder } from "../../../tests/clients/index.ts";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const PLUGIN = here("../dist");
export const REPOSITORY = here("../../..");

const canIsolate = spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;
if (!canIsolate && process.env.CI) throw new Error("The tests of Claude Code need bubblewrap.");
if (!canIsolate)
  console.warn("The tests of Claude Code are skipped: they need bubblewrap, to keep it off the network.");
export const skip = !canIsolate;

const PORT = 8080;
/** Runs inside the sandbox. It serves the model on that loopback, through a socket file, and then starts the program. */
const RELAY = `
import { spawn } from "node:child_process";
import { connect, createServer } from "node:net";
const [socket, program, ...args] = process.argv.slice(2);
createServer((near) => {
  const far = connect(socket);
  for (const [from, to] of [[near, far], [far, near]]) from.on("error", () => to.destroy()).pipe(to);
}).listen(${PORT}, "127.0.0.1", () =>
  spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1)));`;

const QUIET = [
  "DISABLE_TELEMETRY",
  "DISABLE_AUTOUPDATER",
  "DISABLE_ERROR_REPORTING",
  "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
];
const ALLOWED = "--allowedTools=Bash,Read,Write,Edit,Skill,Agent";
/** The scripted server checks this model's thinking against the history. */
export const MODEL = "claude-sonnet-5-5";
export const KEY = "sk-ant-dummy-key-for-a-scripted-server";

/** The flags that resume the one session that there is, from just before the prompt with these words. */
export function resumingBefore(words, home) {
  const [transcript] = globSync(join(home, ".claude/projects/*/*.jsonl"));
  const lines = readFileSync(transcript, "utf8").trim().split("\n");
  const rows = lines.map((line) => JSON.parse(line));
  const prompt = rows.findLastIndex(({ type, message }) => type === "user" && message.content === words);
  const { sessionId, parentUuid } = rows[prompt];
  return ["--resume", sessionId, `--resume-session-at=${parentUuid}`];
}

/** `server` is an HTTP server. Only `root` can be written. With `hidden`, those folders are empty. */
export async function isolate({ server, root, cwd, hidden = [] }) {
  const [home, socket, relay] = ["home", "model.sock", "relay.mjs"].map((name) => join(root, name));
  for (const folder of [home, join(root, "tmp")]) mkdirSync(folder, { recursive: true });
  writeFileSync(relay, RELAY);
  const door = createServer((connection) => server.emit("connection", connection)).unref();
  await once(door.listen(socket), "listening");
  server.once("close", () => door.close());

  const env = {
    PATH: [clientFolder("claude"), dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
    HOME: home,
    TERM: "xterm-256color",
    LANG: "C.UTF-8",
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${PORT}`,
    ANTHROPIC_MODEL: MODEL,
    ...Object.fromEntries(QUIET.map((name) => [name, "1"])),
  };
  const nodeFolder = dirname(dirname(process.execPath));
  const sandbox = [
    ["--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"],
    ["--bind", join(root, "tmp"), "/tmp", "--tmpfs", "/run"],
    [REPOSITORY, nodeFolder].flatMap((folder) => ["--ro-bind", folder, folder]),
    hidden.flatMap((folder) => ["--tmpfs", folder]),
    ["--ro-bind", clientFolder("claude"), clientFolder("claude"), "--bind", root, root, "--chdir", cwd],
  ].flat();

  const start = (command, extraEnv) =>
    spawn("bwrap", [...sandbox, process.execPath, relay, socket, ...command], { env: { ...env, ...extraEnv } });

  async function run(command, { env: extraEnv, input = "" } = {}) {
    const child = start(command, extraEnv);
    child.stdin.on("error", () => {}).end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${stdout}\n${stderr}`);
    return stdout;
  }

  let prompts = 0;
  /** Each prompt is a run of its own, which resumes the one before unless `flags` name a session. */
  function prompt(words, { launch = ["claude", `--plugin-dir=${PLUGIN}`], flags = [ALLOWED], ...options } = {}) {
    const continues = prompts++ > 0 && !flags.includes("--resume");
    return run([...launch, ...flags, ...(continues ? ["--continue"] : []), "-p", words], options);
  }

  const calls = {
    read: (path) => ({ name: "Read", input: { file_path: join(cwd, path) } }),
    write: (path, content) => ({ name: "Write", input: { file_path: join(cwd, path), content } }),
    shell: (command) => ({ name: "Bash", input: { command } }),
    recall: (input) => ({ name: "mcp__se__harness_recall", input }),
  };
  return { home, start, run, prompt, calls, allowed: ALLOWED };
}
