import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { createHarness } from "@se/harness";
import { expect, onTestFinished, test, vi } from "vitest";
import { globMatcher } from "../../harness/src/globs.ts";
import { newDisk } from "./repositories.ts";

const FILE = ".self-evolve/config.json";

test("a repository's settings apply in its subfolders and worktrees and through links, and nowhere else", () => {
  const { at, write, git, repository, open, problems } = newDisk();
  for (const name of ["app", "lib", "app/nested"].reverse()) repository(name);
  git("app", "worktree", "add", "../feature");
  git("app", "submodule", "add", at("lib"), "vendor");
  symlinkSync(at("app/web"), at("link"));
  write(FILE, { profile: "lean" });
  write(`app/${FILE}`, { profile: "append-only" });
  for (const folder of ["app", "app/web", "feature/web", "link"])
    expect(open(folder).config.profile, folder).toBe("append-only");
  for (const folder of ["lib", "app/vendor/web", "app/nested"]) expect(open(folder).config, folder).toEqual({});
  expect(problems).toEqual([]);
});

test("a subfolder's file overrides the root's key by key, and a change is saved where it takes effect", () => {
  const { at, write, repository, open } = newDisk();
  repository("app");
  open("app/web").saveSettings({ profile: "lean", pack: false });
  expect([open("app").config.profile, existsSync(at("app/web/.self-evolve"))]).toEqual(["lean", false]);
  write(`app/web/${FILE}`, { profile: "append-only" });
  expect(open("app/web").config).toMatchObject({ profile: "append-only", pack: false });
  open("app/web").saveSettings({ profile: "balanced" });
  expect([open("app").config.profile, open("app/web").config.profile]).toEqual(["lean", "balanced"]);
});

test("a home folder under git gives its settings to the folders in it, and takes none from them", () => {
  const { at, write, repository, open } = newDisk();
  repository("home");
  vi.stubEnv("HOME", at("home"));
  onTestFinished(() => void vi.unstubAllEnvs());
  write(`home/${FILE}`, { profile: "append-only" });
  open("home/web").saveSettings({ pack: false });
  expect(open("home/web").config).toMatchObject({ profile: "append-only", pack: false });
  expect(open("home").config).toEqual({ version: 1, profile: "append-only" });
});

test.each(["app", "feature"])("from a subfolder of %s, the root's globs pin the same files and none outside", (top) => {
  const { at, write, git, repository, open } = newDisk();
  repository("app");
  git("app", "worktree", "add", "../feature");
  write(`app/${FILE}`, { pinFiles: ["docs/*.md", "web/a.js", "*.sql"] });
  const { settings, root } = open(`${top}/web`).options;
  const isPinned = globMatcher(settings.pinFiles, root);
  const pinned = ["../docs/plan.md", at(top, "docs/plan.md"), "a.js", "db/schema.sql", "../seed.sql"];
  const others = ["docs/plan.md", "web/a.js", at("dump.sql"), "../../dump.sql", "~/dump.sql"];
  expect([...pinned, ...others].filter(isPinned)).toEqual(pinned);
});

test.each([
  [{ pinFiles: ["/etc/**"] }, "only the user-wide file can pin outside"],
  [{ pinFiles: ["docs/../../*"] }, "only the user-wide file can pin outside"],
  [{ pinFiles: ["~/.netrc"] }, "only the user-wide file can pin outside"],
  [{ pinFiles: ["*a".repeat(3000)] }, "more than 4000 characters"],
  [{ pinFiles: ["[z-a]"] }, "has a bad glob"],
  [{ runners: [{ name: "x", pass: ["^(?=(a+)+$)"] }] }, "Only the user-wide file can have lookarounds"],
  [{ runners: [{ name: "x", command: "(a*)*\\1b" }] }, "Only the user-wide file can have lookarounds"],
  [{ runners: [{ name: "x", pass: Array(5000).fill(".{999}") }] }, "too large"],
  [{ runners: [{ name: "x", pass: [".{999}".repeat(5000)] }] }, "longer than 1000 characters"],
])("a project's file that could hang the agent or leak a file is refused: %#", (settings, reason) => {
  const { write, open, problems } = newDisk();
  write(`app/${FILE}`, settings);
  expect(open("app").config).toEqual({});
  expect(problems).toEqual([expect.stringContaining(reason)]);
});

test("a pipe, a device, a huge file and a link out of the repository are not read", () => {
  const { at, write, repository, open } = newDisk();
  repository("app");
  write("private.txt", "mine");
  write("app/huge.txt", "x".repeat(3_000_000));
  write("app/plan.md", "ours");
  execFileSync("mkfifo", [at("app/pipe")]);
  const links = { zero: "/dev/zero", out: at("private.txt"), inside: "plan.md" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, at("app", name));
  symlinkSync(at("app"), at("link"));
  for (const folder of ["app/web", "link/web"]) {
    const { readFile } = open(folder).options;
    expect(["../pipe", "../zero", "../huge.txt", "../out"].flatMap((path) => readFile(path) ?? [])).toEqual([]);
    expect([readFile("../inside"), readFile(at("private.txt"))]).toEqual(["ours", "mine"]);
  }
});

test.each([1, Number.MAX_SAFE_INTEGER, 1e308])(
  "with every size set to %d, a result arrives whole and nothing fails",
  async (size) => {
    const { write, open, problems } = newDisk();
    write(`app/${FILE}`, { packThresholdTokens: size, excerptChars: size, pressureTokens: size, minFoldTokens: size });
    const harness = createHarness({ ...open("app").options, onFault: (fault) => problems.push(fault) });
    const text = JSON.stringify(Array.from({ length: 3000 }, (_, id) => ({ id, name: `parcel ${id}` })));
    const shown = await harness.shape({ call: { name: "list_parcels", input: {} }, text });
    expect([shown, problems]).toEqual([undefined, []]);
  },
);
