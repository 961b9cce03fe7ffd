import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NO_SANDBOX, newUser, PLUGIN, SE } from "./opencode.ts";

const NO_TMUX = !process.env.CI && spawnSync("tmux", ["-V"]).status !== 0;
if (NO_TMUX) console.warn("The test of OpenCode's terminal interface is skipped: it needs tmux.");
const PATIENT = { timeout: 120_000, interval: 300 };

test.skipIf(NO_SANDBOX || NO_TMUX)(
  "the terminal interface of OpenCode 2, wrapped and with the plugin installed, shows a warning and /evolve",
  { timeout: 400_000 },
  async () => {
    const files = { ".self-evolve/config.json": "Not JSON." };
    const { root, server, launch } = await newUser({ version: 2, files, config: { plugin: [PLUGIN] } });
    const socket = join(root, "tmux.sock");
    const session = 'tmux -u -S "$0" new -d -x 120 -y 45 "$@" && sleep 400';
    launch(["sh", "-c", session, socket, ...SE, "wrap", "opencode"], { TERM: "xterm-256color" });
    await expect.poll(() => existsSync(socket), PATIENT).toBe(true);
    const tmux = (...args) => execFileSync("tmux", ["-S", socket, ...args], { encoding: "utf8" });
    const screens = [];
    function seen() {
      screens.push(tmux("capture-pane", "-p"));
      return screens.at(-1);
    }
    const shows = (text) => expect.poll(seen, PATIENT).toContain(text);
    async function enter(text) {
      tmux("send-keys", "-l", text);
      await shows(text);
      tmux("send-keys", "Enter");
    }

    await shows("Build · ");
    server.steps.push("Hello there.");
    await enter("Say hello.");
    await shows("config.json");
    await shows("Hello there.");
    await enter("/evolve view");
    await shows("The next request: about");
    expect(screens.join()).not.toContain("Plugin failed");
    expect(server.requests).toHaveLength(1);
  },
);
