import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectKey } from "../src/index.ts";
import { newDisk } from "./repositories.ts";

/** Sessions here are never closed, as if each were killed. */
function newUser() {
  const disk = newDisk();
  return {
    ...disk,
    work: (folder, label) => disk.open(folder).store.put(label, { label }),
    labels: async (folder) => (await disk.open(folder).store.list()).map(({ label }) => label).sort(),
    move: (from, to) => renameSync(disk.at(from), disk.at(to)),
    remove: (path) => rmSync(disk.at(path), { recursive: true }),
  };
}

test.each([
  ["it is deleted", "app"],
  ["its history is deleted", "app/.git"],
])("a repository that is made where another was has none of its state, if %s", async (_how, deleted) => {
  const { repository, work, labels, remove } = newUser();
  for (const label of ["first", "second", "third"]) {
    repository("app");
    expect(await labels("app")).toEqual([]);
    await work("app/web", label);
    expect(await labels("app")).toEqual([label]);
    remove(deleted);
  }
});

test("a renamed repository keeps its state, also when another takes its name while an agent runs in it", async () => {
  const { repository, open, work, labels, move } = newUser();
  repository("app");
  const running = open("app");
  await running.store.put("old", { label: "old" });
  move("app", "app-old");
  repository("app");
  await work("app", "new");
  await running.store.put("later", { label: "later" });
  await running.close();
  expect([await labels("app"), await labels("app-old/web")]).toEqual([["new"], ["later", "old"]]);

  move("app", "spare");
  move("app-old", "app");
  expect([await labels("spare"), await labels("app")]).toEqual([["new"], ["later", "old"]]);
});

test("a folder with no repository keeps its state through git init, and one made in its place has none", async () => {
  const { at, repository, work, labels, remove } = newUser();
  mkdirSync(at("notes"));
  await work("notes", "first");
  remove("notes");
  mkdirSync(at("notes"));
  await work("notes", "second");
  repository("notes");
  expect(await labels("notes")).toEqual(["second"]);
});

test("a new repository does not take over what a deleted one kept at a subfolder's path", async () => {
  const { repository, work, labels, remove } = newUser();
  repository("app/web");
  await work("app/web", "old");
  remove("app");
  repository("app");
  expect(await labels("app/web")).toEqual([]);
});

test("links and worktrees lead to a repository's state, and a submodule and a copy have their own", async () => {
  const { at, git, repository, work, labels } = newUser();
  repository("app");
  repository("lib");
  git("app", "submodule", "add", at("lib"), "vendor");
  git("app", "worktree", "add", "../feature");
  git("app/vendor", "worktree", "add", "../../vendor-fix");
  symlinkSync(at("app/web"), at("link"));
  await work("link", "app");
  await work("vendor-fix", "vendor");
  execFileSync("cp", ["-a", at("app"), at("copy")]);
  const found = await Promise.all(["app", "feature/web", "app/vendor/web", "lib", "copy"].map(labels));
  expect(found).toEqual([["app"], ["app"], ["vendor"], [], []]);
});

test("state is kept when its repository is restored from a backup, or when both go to another disk", async () => {
  const { at, repository, work, labels, move, remove } = newUser();
  function restore(folder, flag) {
    execFileSync("cp", [flag, at(folder), at("backup")]);
    remove(folder);
    move("backup", folder);
  }
  repository("first-name");
  await work("first-name", "kept");
  move("first-name", "app");
  expect(await labels("app")).toEqual(["kept"]);
  restore("app", "-a");
  expect(await labels("app")).toEqual(["kept"]);
  for (const folder of ["user", "app"]) restore(folder, "-R");
  expect(await labels("app")).toEqual(["kept"]);
});

test("state of version 1 stays with its repository, and does not go to one that has its old path", async () => {
  const { at, repository, open, work, labels, move } = newUser();
  repository("app");
  await work("app", "old");
  const { ino, birthtimeNs } = statSync(at("app"), { bigint: true });
  const identity = { version: 1, folder: `${ino}-${birthtimeNs}`, also: [] };
  writeFileSync(join(open("app").folder, "project.json"), JSON.stringify(identity));
  move("app", "app-old");
  repository("app");
  expect([await labels("app"), await labels("app-old")]).toEqual([[], ["old"]]);
});

// The sample is never edited or made again.
test("an identity of version 2 opens with the archives that it took over", () => {
  const { at, repository, open } = newDisk();
  repository("app");
  const state = at("user/projects", projectKey(at("app")));
  const sample = JSON.parse(readFileSync(new URL("../../../tests/formats/identity-v2/project.json", import.meta.url)));
  mkdirSync(state, { recursive: true });
  // A key stands for a path, which differs from run to run.
  writeFileSync(join(state, "project.json"), JSON.stringify({ ...sample, at: projectKey(at("app")) }));
  cpSync(new URL("../../../tests/formats/steering-v1/state", import.meta.url), at("user/projects", sample.also[0]), {
    recursive: true,
  });
  return expect(open("app").store.list()).resolves.toMatchObject([{ id: "c7b89c675d09" }]);
});
