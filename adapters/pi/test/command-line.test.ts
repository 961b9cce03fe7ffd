// The `pi` command itself, which loads extensions in another way than the SDK does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { noBubblewrap } from "../../../packages/store/test/archive.ts";
import { bash, EXTENSION, readAll, runner, sources, tempFolder, writeFiles } from "./pi.ts";

const CLI = join(EXTENSION, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
const MODEL = `
  import { fauxAssistantMessage, fauxProvider } from "@earendil-works/pi-ai";
  export default (pi) => {
    const faux = fauxProvider({ provider: "script", models: [{ id: "script" }], tokenSize: { min: 1e5, max: 1e5 } });
    const steps = ${JSON.stringify([bash('[ -z "$STOP" ] || { kill $PPID; sleep 60; }; node run.test.js'), ...readAll(30)])};
    faux.setResponses([...steps.map((step) => fauxAssistantMessage(step, { stopReason: "toolUse" })), fauxAssistantMessage("Done.")]);
    pi.registerProvider(faux.provider);
  };`;

async function installed(extension = EXTENSION) {
  const root = tempFolder();
  const [cwd, agent] = [join(root, "project"), join(root, "agent")];
  writeFiles(cwd, { ...sources(30), "run.test.js": runner(400, 150) });
  writeFiles(agent, {
    "extensions/model.ts": MODEL,
    // Without a stored key, pi may choose its model before it has found that this provider needs none.
    "auth.json": JSON.stringify({ script: { type: "api_key", key: "none" } }),
    "settings.json": JSON.stringify({ defaultProvider: "script", defaultModel: "script" }),
  });
  async function pi(args, { rpc, env, before = [] } = {}) {
    const [program, ...words] = [...before, process.execPath, CLI, ...args];
    const child = spawn(program, words, {
      cwd,
      env: { PATH: process.env.PATH, HOME: root, PI_OFFLINE: "1", PI_CODING_AGENT_DIR: agent, ...env },
    });
    const out = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        out[name] += text;
        if (out.stdout.includes('"agent_settled"')) child.stdin.end();
      });
    }
    if (rpc) child.stdin.write(`${JSON.stringify(rpc)}\n`);
    else child.stdin.end();
    await once(child, "close");
    return out;
  }
  await pi(["install", extension]);
  return pi;
}

test("in print mode stdout holds the answer alone, and /evolve answers on stderr", async () => {
  const pi = await installed();
  expect(await pi(["-p", "Work."])).toEqual({ stdout: "Done.\n", stderr: "" });
  const { stdout, stderr } = await pi(["--continue", "-p", "/evolve"]);
  // pi prints the last answer of the session again.
  expect(stdout).toBe("Done.\n");
  expect(stderr).toMatch(/32 requests[\s\S]* 1 receipt\n[\s\S]* [1-9] folds?\n/);
});

test.each(["json", "rpc"])("in %s mode stdout holds pi's own events alone", async (mode) => {
  const pi = await installed();
  const args = ["--mode", mode, "--no-session"];
  const { stdout, stderr } = await (mode === "rpc"
    ? pi(args, { rpc: { type: "prompt", message: "Work." } })
    : pi([...args, "Work."]));
  const events = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(events.some(({ entry }) => entry?.customType === "self-evolve-fold")).toBe(true);
  expect(events.map(({ type }) => type)).not.toContain("extension_ui_request");
  expect(stderr).toBe("");
});

test("a run that is ended by a signal is still counted", async () => {
  const pi = await installed();
  await pi(["-p", "Work."], { env: { STOP: "1" } });
  expect((await pi(["--continue", "-p", "/evolve"])).stderr).toContain(" 1 request\n");
});

test.skipIf(noBubblewrap).each([
  [
    "full",
    "ENOSPC",
    (state) => ["--size", "4096", "--tmpfs", state, "sh", "-c", 'echo > "$0/filler"; exec "$@"', state],
  ],
  // Node reports a folder whose parent it could not make as missing.
  ["read-only", "(EROFS|ENOENT)", (state) => ["--ro-bind", state, state]],
])(
  "with a %s state folder the agent finishes, sees every original, and the user is told",
  async (_how, code, mount) => {
    const [pi, state] = [await installed(), tempFolder()];
    const { stdout, stderr } = await pi(["--mode", "json", "--no-session", "Work."], {
      env: { SE_STATE_DIR: state },
      before: ["bwrap", "--dev-bind", "/", "/", ...mount(state)],
    });
    const { messages } = JSON.parse(stdout.split("\n").findLast((line) => line.includes('"type":"agent_end"')));
    expect(messages.at(-1).content).toEqual([{ type: "text", text: "Done." }]);
    expect(JSON.stringify(messages)).toContain("ok 300 - accepts");
    expect(/se:\/\/[0-9a-f]{12}|context_edit/.test(stdout)).toBe(false);
    expect(stderr.trimEnd().split("\n")).toEqual(
      ["shorten a result", "fold the history", "write telemetry"].map((what) =>
        expect.stringMatching(`${what}: ${code}`),
      ),
    );
  },
);

test("loading the extension does not load a second pi from the clone", async () => {
  const pi = await installed();
  const { stderr } = await pi(["--no-session", "-p", "/evolve"], { env: { NODE_DEBUG: "esm" } });
  expect(stderr).toContain("pi-coding-agent/dist/bundle/");
  expect(stderr).toContain("No requests yet.");
  expect(stderr.includes("pi-coding-agent/dist/index.js")).toBe(false);
});

test("a clone that was not built says so", async () => {
  const clone = tempFolder();
  for (const name of ["package.json", "src"]) cpSync(join(EXTENSION, name), join(clone, name), { recursive: true });
  const pi = await installed(clone);
  expect((await pi(["--no-session", "-p", "Work."])).stderr).toContain("Run scripts/pnpm build");
});

test("a copy that lacks one of its parts says so at the start", async () => {
  const copy = tempFolder();
  for (const name of ["package.json", "src/self-evolve.ts", "dist"])
    cpSync(join(EXTENSION, name), join(copy, name), { recursive: true, filter: (path) => !path.endsWith("shell.cjs") });
  const pi = await installed(copy);
  expect((await pi(["-p", "Work."])).stderr).toContain("shell.cjs is missing");
});
