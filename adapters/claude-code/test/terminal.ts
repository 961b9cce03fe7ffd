// The client in a terminal, where one process takes many prompts.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { KEY, skip as lacksSandbox } from "./claude.ts";

const hasTmux = spawnSync("tmux", ["-V"]).status === 0;
if (!hasTmux && process.env.CI) throw new Error("The tests of Claude Code in a terminal need tmux.");
if (!hasTmux) console.warn("The tests of Claude Code in a terminal are skipped: they need tmux.");
export const skip = lacksSandbox || !hasTmux;

const PATIENCE = { timeout: 60_000, interval: 100 };
let opened = 0;

export async function openTerminal({ root, home, cwd, start }, flags) {
  const seen = { hasCompletedOnboarding: true, projects: { [cwd]: { hasTrustDialogAccepted: true } } };
  const customApiKeyResponses = { approved: [KEY.slice(-20)] };
  const config = join(home, ".claude.json");
  const earlier = existsSync(config) ? JSON.parse(readFileSync(config, "utf8")) : {};
  writeFileSync(config, JSON.stringify({ ...earlier, ...seen, customApiKeyResponses }));
  const socket = ["-S", join(root, `tmux${opened++}.sock`)];
  const session = ["new-session", "-d", "-x", "160", "-y", "120"];
  const server = start(["sh", "-c", '"$@" && sleep 600', "sh", "tmux", ...socket, ...session, "claude", ...flags]);
  onTestFinished(() => void server.kill());
  const tmux = (...args) => execFileSync("tmux", [...socket, ...args], { encoding: "utf8", stdio: "pipe" });
  const screen = () => tmux("capture-pane", "-p");
  const shows = (text) => vi.waitFor(() => expect(screen()).toMatch(text), PATIENCE);
  const press = (...keys) => tmux("send-keys", ...keys);

  async function type(text) {
    press("-l", text);
    await shows(new RegExp(`─\\n❯\\s${text}`));
    press("Enter");
  }
  /** A dialog ignores keys for its first moments. */
  async function choose(dialog, key) {
    await shows(dialog);
    function pressIfOpen() {
      if (!dialog.test(screen())) return;
      press(key);
      throw new Error(`The dialog is still open:\n${screen()}`);
    }
    await vi.waitFor(pressIfOpen, { ...PATIENCE, interval: 1500 });
  }
  /** Waits for an answer, and for the end of its turn. */
  const answered = (words) => shows(new RegExp(`● ${words}\\s[\\s\\S]* · done `));
  async function exit() {
    await type("/exit");
    await vi.waitFor(() => expect(screen).toThrow(), PATIENCE);
  }
  await shows(/❯/);
  return { screen, shows, press, type, choose, answered, exit };
}
