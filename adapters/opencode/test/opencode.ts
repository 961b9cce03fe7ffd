// The real OpenCode, with an empty environment, a fresh home, a dummy key, and no network but loopback.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { clientFolder } from "@test/clients/index.ts";
import { startAnthropic } from "@test/hosts/anthropic.ts";
import { expect, onTestFinished } from "vitest";
import { actionsOf1, actionsOf2, MODEL } from "./actions.ts";
import { PORTS, relay } from "./inside.ts";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const PLUGIN = new URL("../dist", import.meta.url).href;
const SANDBOX = ["--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];

export const NO_SANDBOX = !process.env.CI && spawnSync("bwrap", [...SANDBOX, "true"]).status !== 0;
if (NO_SANDBOX) console.warn("The tests of the real OpenCode are skipped: they need bubblewrap (bwrap).");

export const SOON = { timeout: 30_000 };
export const SE = [process.execPath, here("../../../packages/cli/dist/se.js")];
const PASSWORD = "dummy";

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content));
  }
}

function newRoot() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "se-oc-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return root;
}

/** A user of OpenCode, whose own settings are `config`. `launch` starts a command of theirs in the project. */
export async function newUser({
  version = 1,
  server: given,
  root = newRoot(),
  config = {},
  files = {},
  modelOptions,
} = {}) {
  const server = given ?? (await startAnthropic());
  const [home, cwd] = [join(root, "home"), join(root, "project")];
  const model = {
    reasoning: true,
    options: modelOptions,
    limit: { context: 200_000, output: 32_000 },
    cost: { input: 3, output: 15, cache_read: 0.3, cache_write: 3.75 },
  };
  const options = { baseURL: `http://127.0.0.1:${PORTS.model}/v1`, apiKey: "dummy" };
  const settings = { model: `anthropic/${MODEL}`, provider: { anthropic: { options, models: { [MODEL]: model } } } };
  writeFiles(join(home, ".config/opencode"), {
    "opencode.json": { ...settings, snapshot: false, ...config },
    // OpenCode would otherwise try to fetch this package, and wait for it before it loads a plugin.
    "package-lock.json": { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } },
    "node_modules/.keep": "",
  });
  for (const folder of ["project", "bin", "tmp"]) mkdirSync(join(root, folder), { recursive: true });
  writeFiles(cwd, files);
  symlinkSync(join(clientFolder(`opencode ${version}`), "opencode"), join(root, "bin/opencode"));
  const modelSocket = join(root, "model.sock");
  const bridge = await relay({ path: modelSocket }, { host: "127.0.0.1", port: Number(new URL(server.url).port) });
  onTestFinished(() => void bridge.close());

  const switches = ["AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "SHARE", "DEFAULT_PLUGINS"];
  const env = {
    ...{ HOME: home, TMPDIR: join(root, "tmp"), PATH: `${root}/bin:${dirname(process.execPath)}:/usr/bin:/bin` },
    ...(version === 2 && { OPENCODE_PASSWORD: PASSWORD }),
    ...Object.fromEntries(switches.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
  };
  let launches = 0;
  function launch(command, more = {}) {
    const socketPath = join(root, `api-${launches++}.sock`);
    const inside = [process.execPath, here("inside.ts"), modelSocket, socketPath, ...command];
    const options = { cwd, env: { ...env, ...more }, stdio: ["ignore", "pipe", "pipe"] };
    const child = spawn("bwrap", [...SANDBOX, "--bind", root, root, ...inside], options);
    const output = { stdout: "", stderr: "" };
    for (const name of Object.keys(output)) child[name].on("data", (data) => (output[name] += data));
    const ended = once(child, "close").then(([code]) => ({ code, ...output }));
    function stop() {
      child.kill("SIGKILL");
      return ended;
    }
    onTestFinished(stop);
    return { socketPath, output, ended, stop };
  }
  return { server, root, home, cwd, env, launch, run: (command, more) => launch(command, more).ended };
}

/** OpenCode as a server, driven as its terminal interface drives it, with one session open. */
export async function startOpenCode({ config, version = 1, ...options } = {}) {
  const user = await newUser({ ...options, version, config: { plugin: [PLUGIN], ...config } });
  const { server } = user;
  async function start() {
    const started = user.launch(["opencode", "serve", "--port", `${PORTS.api}`]);
    await expect.poll(() => Object.values(started.output).join(), { timeout: 100_000 }).toContain("listening");
    return started;
  }
  let running = await start();
  async function api(path, body, method = body ? "POST" : "GET") {
    const headers = { "content-type": "application/json" };
    const auth = `opencode:${PASSWORD}`;
    const sent = request({ socketPath: running.socketPath, path, method, headers, auth, agent: false });
    const [response] = await once(sent.end(body && JSON.stringify(body)), "response");
    return JSON.parse((await text(response)) || "null");
  }

  const opencode = {
    ...{ ...user, api },
    async play(words, steps, more) {
      server.steps.push(...steps);
      const { error, promptId } = await opencode.prompt(words, more);
      expect([error, server.refusals, server.steps], running.output.stderr).toEqual([undefined, [], []]);
      return promptId;
    },
    /** All that the plugin has told the user since the last start. */
    told: () => running.output.stderr.split("self-evolve: ").slice(1),
    async evolve(words = "") {
      const before = opencode.told().length;
      await opencode.command("evolve", words);
      await expect.poll(() => opencode.told().length, SOON).toBeGreaterThan(before);
      return opencode.told().at(-1);
    },
    async stop() {
      await opencode.unload();
      await running.stop();
    },
    async restart() {
      await opencode.stop();
      running = await start();
    },
  };
  Object.assign(opencode, (version === 1 ? actionsOf1 : actionsOf2)(opencode));
  await opencode.newSession();
  return opencode;
}
