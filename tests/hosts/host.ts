// Starts a host on the project, and plays prompts through it. See `hostSuite` for what a driver is.
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { memoryDriver } from "../../packages/store/src/index.ts";
import { startAnthropic } from "./anthropic.ts";
import { FILES, NOTES } from "./project.ts";

const MODULES_IN_SURVEY = 12;

/** Under these settings each survey leads to one fold, and the small prompts between surveys lead to none. */
export const EAGER = { pressureTokens: 12_000 };

/** Puts a file where the archive's folder was. Taking permissions away would not stop a test that runs as root. */
function breakArchiveUnder(root) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true });
  const archives = entries.filter((entry) => entry.isDirectory() && entry.name === "archive");
  expect(archives).toHaveLength(1);
  const folder = join(archives[0].parentPath, "archive");
  const aside = join(root, "archive-aside");
  renameSync(folder, aside);
  writeFileSync(folder, "");
  return () => {
    rmSync(folder);
    renameSync(aside, folder);
  };
}

/** `provider` has the options of the scripted server. */
export async function startHost(driver, { settings = {}, files = FILES, provider = {}, mayDropBlocks = true } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "se-host-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const cwd = join(root, "project");
  const settingsFile = { ".self-evolve/config.json": JSON.stringify({ version: 1, ...settings }) };
  for (const [path, text] of Object.entries({ ...files, ...settingsFile })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const server = await startAnthropic(provider);
  const started = await driver.start({ server, root, cwd, settings, mayDropBlocks });
  const host = { breakStore: () => breakArchiveUnder(root), ...started };

  /** A host gives all the harness's tools the same prefix. */
  const ownTool = (name, input) => ({ name: host.calls.recall({}).name.replace("harness_recall", name), input });
  const calls = {
    ...host.calls,
    track: (key, value) => ownTool("harness_track", { key, value }),
    state: () => ownTool("harness_state", {}),
  };
  const reading = (from, to) => Array.from({ length: to - from }, (_, i) => calls.read(`m${from + i}.js`));

  /** Resolves with the requests that the prompt led to. */
  async function play(prompt, steps) {
    const before = server.requests.length;
    server.steps.push(...steps);
    await host.prompt(prompt);
    expect([server.refusals, server.steps]).toEqual([[], []]);
    return server.requests.slice(before);
  }

  /**
   * The steps of survey 0, 1 or 2. It reads 12 modules at once, from m0.js, m12.js or m24.js on, and then enough small
   * files for those modules to be old. Look for its fold in the next prompt.
   */
  const survey = (n) => [
    reading(n * MODULES_IN_SURVEY, (n + 1) * MODULES_IN_SURVEY),
    ...Array.from({ length: NOTES }, (_, i) => calls.read(`n${n * NOTES + i}.js`)),
    `Survey ${n} is done.`,
  ];
  return { server, host, cwd, calls, play, reading, survey };
}

/** Real clients are slow, so several tests judge one session. The first of them to run plays it. */
export function playedOnce(play) {
  let played = null;
  return () => {
    played ??= play();
    return played;
  };
}

/** A shared store, for a host that takes a driver. */
export function breakableDriver() {
  const memory = memoryDriver();
  let isDown = false;
  const through = (name) => (argument) => (isDown ? Promise.reject(new Error("down")) : memory[name](argument));
  return {
    driver: { read: through("read"), write: through("write"), list: through("list") },
    breakStore() {
      isDown = true;
      return () => {
        isDown = false;
      };
    },
  };
}

/** For a host with `/evolve`, which `evolve(words)` answers. */
export const steeringThrough = (evolve) => ({
  pin: (path) => evolve(`pin ${path}`),
  turn: (on) => evolve(on ? "on" : "off"),
  async counts() {
    const status = await evolve("");
    const countOf = (noun) => Number(new RegExp(`(\\d+) ${noun}`).exec(status)?.[1]);
    return { requests: countOf("request"), receipts: countOf("receipt"), folds: countOf("fold") };
  },
});
