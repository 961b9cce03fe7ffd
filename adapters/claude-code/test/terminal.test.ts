// The client as most people use it: in a terminal, with one process for many prompts.
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { KEY, PLUGIN, skip } from "./claude.ts";
import { lastResult, lineOf, startProject } from "./project.ts";

const hasTmux = spawnSync("tmux", ["-V"]).status === 0;
if (!hasTmux && process.env.CI) throw new Error("The test of Claude Code in a terminal needs tmux.");
if (!hasTmux) console.warn("The test of Claude Code in a terminal is skipped: it needs tmux.");

async function openTerminal({ root, home, cwd, start }, flags) {
  const seen = { hasCompletedOnboarding: true, projects: { [cwd]: { hasTrustDialogAccepted: true } } };
  const customApiKeyResponses = { approved: [KEY.slice(-20)] };
  writeFileSync(join(home, ".claude.json"), JSON.stringify({ ...seen, customApiKeyResponses }));
  const socket = ["-S", join(root, "tmux.sock")];
  const server = start([
    "sh",
    "-c",
    '"$@" && sleep 600',
    "sh",
    "tmux",
    ...socket,
    "new-session",
    "-d",
    "-x",
    "160",
    "-y",
    "60",
    "claude",
    ...flags,
  ]);
  onTestFinished(() => void server.kill());
  const tmux = (...args) => execFileSync("tmux", [...socket, ...args], { encoding: "utf8", stdio: "pipe" });
  const screen = () => tmux("capture-pane", "-p");
  const shows = (text) => vi.waitFor(() => expect(screen()).toMatch(text), { timeout: 40_000, interval: 100 });
  const press = (...keys) => tmux("send-keys", ...keys);
  async function type(text) {
    press("-l", text);
    await shows(new RegExp(`─\\n❯\\s${text}`));
    press("Enter");
  }
  await shows(/❯/);
  return { screen, shows, press, type };
}

test.skipIf(skip || !hasTmux)(
  "in a terminal it folds between prompts, still asks permission, and shows the saving",
  async () => {
    const project = await startProject({ eager: true });
    const { model, calls, reading } = project;
    const { type, shows, press, screen } = await openTerminal(project, [
      `--plugin-dir=${PLUGIN}`,
      "--permission-mode=manual",
    ]);

    const [asked, typed] = [Promise.withResolvers(), Promise.withResolvers()];
    const slowStep = () => {
      asked.resolve();
      return typed.promise;
    };
    model.steps.push(slowStep, ...reading(8, 14), "All are read.");
    await type("Read the modules");
    await asked.promise;
    await type("Mind the cents");
    await shows(/Mind the cents[\s\S]*queued/i);
    typed.resolve(reading(0, 8));
    await shows(/A digest of folded turns[\s\S]*Folded \d+ turns?: .* tokens/);

    model.steps.push(calls.shell("touch made"), calls.recall({ file: "m3.js" }), "It is made.");
    await type("Make a file");
    await shows(/touch made[\s\S]*Do you want to proceed/);
    expect(model.seen()).toMatch(/Read the modules[\s\S]*All are read[\s\S]*Make a file/);
    expect(model.seen().split("Mind the cents")).toHaveLength(2);
    expect(model.seen()).toContain("# Environment");
    expect(model.seen()).not.toContain(lineOf(3));
    // The dialog ignores keys for its first moments.
    await vi.waitFor(
      () => {
        press("Enter");
        expect(screen()).toContain("It is made");
      },
      { timeout: 40_000, interval: 500 },
    );
    expect(lastResult(model.requests.at(-1))).toContain(lineOf(3));

    await type("/evolve");
    await shows(/context .* saved[\s\S]*\d folds?[\s\S]*recall +1 call/);
    await type("/evolve view");
    await shows(/digests of folded turns/);

    model.steps.push(...reading(14, 16), ...["a", "b", "c", "d", "e", "f"].map(() => calls.shell("ls")), "Listed.");
    await type("List them");
    await shows(/Listed\./);
    await type("/evolve fold");
    await shows(/Listed\.[\s\S]*Folded \d+ turns?: /);
    model.steps.push("Going.");
    await type("Go on");
    await shows(/Going\./);
    expect(model.seen()).toMatch(/read \S*m14.js/);

    await type("/clear");
    await type("/evolve");
    await shows(/No requests yet/);
    expect(model.refusals).toEqual([]);
  },
);
