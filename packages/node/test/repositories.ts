// Real repositories in a folder of the test's own, with the user's state beside them.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { openProject } from "../src/index.ts";

export function newDisk() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "se-folders-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const at = (...names) => join(root, ...names);
  const problems = [];

  function write(path, content) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), typeof content === "string" ? content : JSON.stringify({ version: 1, ...content }));
  }
  function git(folder, ...args) {
    const settings = ["user.name=Test", "user.email=test@example.com", "protocol.file.allow=always"];
    const options = { cwd: at(folder), env: { PATH: process.env.PATH, HOME: root }, stdio: "ignore" };
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], options);
  }
  function repository(folder) {
    write(`${folder}/web/a.js`, "");
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(folder, ...args);
  }
  const open = (folder) =>
    openProject({ cwd: at(folder), userFolder: at("user"), report: (problem) => problems.push(problem) });

  return { at, write, git, repository, open, problems };
}
