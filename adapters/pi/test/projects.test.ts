// Whose state it is, and when lessons and reminders reach the model.
import { execFileSync } from "node:child_process";
import { copyFileSync, globSync, mkdirSync, renameSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { expect, test } from "vitest";
import { bash, call, HANDLE, runner, source, startPi, tempFolder, writeFiles } from "./pi.ts";

const files = { "run.test.js": runner(400, 150) };
const LESSON = "Set TZ=UTC before `npm test`, or the ledger specs fail";
const note = call("harness_note", { insight: LESSON });

function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, HOME: cwd };
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    env,
    stdio: "ignore",
  });
}

function repository(root) {
  writeFiles(join(root, "shop"), { ...files, "web/run.test.js": files["run.test.js"] });
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(join(root, "shop"), ...args);
}

async function hasState(root, project) {
  const pi = await startPi({ root, project });
  const found = await pi.result(call("harness_recall", { search: "order number 77 " }));
  return [(await pi.command("/evolve lessons")).includes(LESSON), found.text.includes("from the warehouse")];
}

async function work(root, project) {
  await (await startPi({ root, project, files })).play([bash("node run.test.js"), note]);
}

test("a repository's worktrees and subfolders share its lessons and archive, also once it is renamed", async () => {
  const root = tempFolder();
  repository(root);
  git(join(root, "shop"), "worktree", "add", "../feature");
  await work(root, "feature/web");
  for (const project of ["shop", "shop/web", "feature"])
    expect(await hasState(root, project), project).toEqual([true, true]);
  renameSync(join(root, "shop"), join(root, "store"));
  expect(await hasState(root, "store/web")).toEqual([true, true]);
  expect(await hasState(root, "shop")).toEqual([false, false]);
});

test("in a subfolder, the root's settings pin a file through a fold", async () => {
  const root = tempFolder();
  repository(root);
  const settings = { version: 1, pressureTokens: 8000, pinFiles: ["docs/*.js"] };
  const modules = Array.from({ length: 24 }, (_, n) => `m${n}.js`);
  writeFiles(join(root, "shop"), {
    ".self-evolve/config.json": JSON.stringify(settings),
    "docs/rules.js": source("rules", 20),
    ...Object.fromEntries(modules.map((name) => [`web/${name}`, source(name.slice(0, -3))])),
  });
  const pi = await startPi({ root, project: "shop/web" });
  await pi.play(["../docs/rules.js", ...modules].map((path) => call("read", { path })));
  expect(pi.seen()).toMatch(/pinned these:\n<file path="..\/docs\/rules.js"/);
});

test("state that was kept for a subfolder alone joins the repository's", async () => {
  const root = tempFolder();
  await work(root, "shop/web");
  repository(root);
  for (const project of ["shop/web", "shop"]) expect(await hasState(root, project), project).toEqual([true, true]);
});

test("a home folder under git, however HOME spells it, does not join the folders in it", async () => {
  const root = tempFolder();
  git(root, "init");
  const env = { HOME: `${root}/` };
  await (await startPi({ root, project: "one", env })).play([note]);
  expect(await (await startPi({ root, project: "two", env })).command("/evolve lessons")).toContain("no lessons");
});

test("a folder cannot claim another repository's state with a .git file", async () => {
  const root = tempFolder();
  repository(root);
  git(join(root, "shop"), "worktree", "add", "../feature");
  await work(root, "shop");
  mkdirSync(join(root, "download"));
  copyFileSync(join(root, "feature/.git"), join(root, "download/.git"));
  expect(await hasState(root, "download")).toEqual([false, false]);
});

test("nothing is evicted while the user's settings cannot be read", async () => {
  async function textsLeft(settings) {
    const pi = await startPi({ files, agentFiles: { "self-evolve/config.json": settings } });
    const id = HANDLE.exec((await pi.result(bash("node run.test.js"))).text)[0].slice(5);
    const [text] = globSync(`${pi.stateFolder()}/archive/${id}*`);
    // Sparse files stand for 600 MiB of old texts.
    for (let n = 0; n < 6; n++) {
      const old = text.replace(id, `${n}`.padStart(12, "0"));
      copyFileSync(text, old);
      truncateSync(old, 100 * 2 ** 20);
      utimesSync(old, 1e9, 1e9);
    }
    await pi.play([bash("head -c 6000000 /dev/urandom | base64")]);
    await pi.runtime.newSession();
    return globSync(`${pi.stateFolder()}/archive/00000*`).length;
  }
  expect(await textsLeft("{}")).toBeLessThan(6);
  expect(await textsLeft('{ "maxArchiveMiB": 4096, }')).toBe(6);
});

test("a lesson that names a command is shown the first time that the command runs, and only then", async () => {
  const pi = await startPi({ files: { "package.json": '{"scripts":{"test":"echo fine","test:e2e":"echo other"}}' } });
  await pi.play([note]);
  await pi.runtime.newSession();
  const shows = async (command) => (await pi.result(bash(command))).text.includes(LESSON);
  expect([await shows("test -d ."), await shows("cd . && npm test --silent"), await shows("npm test")]).toEqual([
    false,
    true,
    false,
  ]);
});

const REPORT = "Added a.js.\nCallers must import it by name.";
const writing = [call("write", { path: "a.js", content: "export const a = 1;\n" }), REPORT];

test("outside the terminal, the last reply still has the answer from before a reminder", async () => {
  const pi = await startPi();
  await pi.play([...writing, bash("node a.js"), "The check passes."]);
  expect(pi.session.getLastAssistantText()).toBe(`${REPORT}\n\nThe check passes.`);
  await pi.play([...writing, bash("node a.js"), `${REPORT} It passes.`]);
  expect(pi.session.getLastAssistantText()).toBe(`${REPORT} It passes.`);
  await pi.play([...writing, fauxAssistantMessage("", { stopReason: "error", errorMessage: "Overloaded" })]);
  expect(pi.session.getLastAssistantText()).toContain(REPORT);
  expect([pi.session.messages.at(-1).stopReason, pi.notices]).toEqual(["error", [expect.stringContaining(REPORT)]]);
  await pi.play(["Something else."]);
  expect(pi.session.getLastAssistantText()).toBe("Something else.");
});

test("an edit inside a docstring brings no reminder, and one to the code beside it does", async () => {
  const pi = await startPi({
    files: { "tax.py": 'def rate():\n    """The usual rate.\n\n    In percent.\n    """\n    return 19\n' },
  });
  const edit = (oldText, newText) => call("edit", { path: "tax.py", edits: [{ oldText, newText }] });
  await pi.play([edit("In percent.", "As a percentage.")]);
  expect(pi.seen()).not.toContain("Nothing has been run");
  await pi.play([edit("return 19", "return 21")]);
  expect(pi.seen()).toContain("Nothing has been run");
});

test("the runners setting teaches a receipt another tool's output", async () => {
  const script =
    'for (let i = 0; i < 600; i++) console.log(i === 300 ? "hmm widget 300 is wobbly" : "yay widget " + i + " " + (i * 7919).toString(36));';
  const runners = [{ name: "widgets", command: "^node widgets", pass: ["^yay "], title: ["^hmm "] }];
  const settings = (more) => ({
    "widgets.js": script,
    ".self-evolve/config.json": JSON.stringify({ version: 1, ...more }),
  });
  const { text } = await (await startPi({ files: settings({ runners }) })).result(bash("node widgets.js"));
  expect(text).toMatch(/^\[Receipt[\s\S]*widget 300 is wobbly/);
  const bad = await startPi({ files: settings({ runners: [{ name: "x", pass: ["("] }] }) });
  expect(bad.notices).toEqual([expect.stringContaining('"runners" has a bad pattern')]);
});
