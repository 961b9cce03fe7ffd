import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { withSplits } from "../src/task/split.ts";
import {
  dataset,
  FILES,
  PAGE,
  REPAIR,
  readJson,
  recordOf,
  repository,
  SOURCE,
  saved,
  se,
  tempFolder,
} from "./setup.ts";

async function prepare(data, ...options) {
  const out = join(tempFolder(), "run");
  const result = await se("task", "prepare", data, "--out", out, ...options);
  return { ...result, folder: out, file: (name) => readFileSync(join(out, name), "utf8") };
}

test("the workspace is the commit's own bytes, without .git or the page, and the reference is private", async () => {
  const more = {
    ".gitattributes": "src/other.js export-ignore\n*.js text eol=crlf\n",
    "run me.sh": "#!/bin/sh\n",
    "naïve/link": { link: "../src/cache.js" },
  };
  const repo = repository({ ...FILES, ...more }, { "src/cache.js": "later" });
  const { folder, file } = await prepare(dataset(recordOf(repo, { commit: repo.hashes[0] })));
  expect(readdirSync(join(folder, "workspace")).sort()).toEqual([
    ".gitattributes",
    "docs",
    "naïve",
    "package.json",
    "run me.sh",
    "src",
  ]);
  expect([file("workspace/naïve/link"), file("workspace/src/other.js")]).toEqual([SOURCE, FILES["src/other.js"]]);
  expect(readdirSync(join(folder, "workspace/docs"))).toEqual([]);
  expect(file("private/reference.md")).toBe(PAGE);
  const modes = [".", "private", "private/reference.md", "task.json"].map(
    (name) => statSync(join(folder, name)).mode & 0o777,
  );
  expect(modes).toEqual([0o700, 0o700, 0o600, 0o600]);
  expect(statSync(join(folder, "workspace/run me.sh")).mode & 0o100).toBe(0o100);
  const { prompt } = readJson(folder, "task.json");
  expect(prompt).toContain("`docs/cache.md`");
  expect(prompt).not.toMatch(/createCache|getOrSet|maxEntries|CacheFullError|100|must be positive/);
});

test("a stale-page task has the commit's code, its parent's pages and the code's diff, also when fetched", async () => {
  const repo = repository(
    { ...FILES, "src/cache.js": SOURCE.replace("100", "50"), "docs/cache.md": PAGE.replace("100", "50") },
    { ...FILES, "CHANGELOG.md": "The default is now a hundred.\n" },
  );
  const record = recordOf(repo, { family: "update-page", repository: `file://${repo.folder}` });
  const { folder, file } = await prepare(dataset(record));
  expect([file("workspace/src/cache.js"), file("private/reference.md")]).toEqual([SOURCE, PAGE]);
  expect(file("workspace/docs/cache.md")).toContain("`50`");
  expect(existsSync(join(folder, "workspace/CHANGELOG.md"))).toBe(false);
  const { prompt } = readJson(folder, "task.json");
  expect(prompt).toContain("+export function createCache({ maxEntries = 100");
  expect(prompt).not.toMatch(/hundred|\| `maxEntries`/);
});

test("a record with incomplete provenance, or a path that leaves, is refused with its line", async () => {
  const repo = repository(FILES);
  for (const [change, message] of [
    ...["repository", "commit", "licence", "target", "requirements"].map((key) => [
      { [key]: undefined },
      `lacks "${key}"`,
    ]),
    [{ commit: repo.head.slice(0, 12) }, "full commit hash"],
    [{ licence: "unknown" }, "SPDX"],
    [{ licence: " " }, '"licence"'],
    [{ requirements: { symbols: [] } }, "asks for nothing"],
    [{ requirements: { symbol: ["x"] } }, 'unknown field "requirements.symbol"'],
    [{ repository: "https://me:token@example.invalid/a.git" }, "password"],
    [{ requirements: { symbols: ["a"], share: 50 } }, '"requirements.share"'],
    [{ env: { A: "1\0--bind" } }, "NUL"],
    [{ env: { A: 1 } }, '"env.A"'],
    [{ version: 2 }, '"version" must be 1'],
    [{ id: "../up" }, '"id"'],
    [{ id: "first" }, "also on line 1"],
    ...["../page.md", "/page.md", "docs/../../page.md", ".git/page.md", "..\\page.md"].map((target) => [
      { target },
      "leaves the workspace",
    ]),
    [{ ...REPAIR, paths: ["../**"] }, "leaves the workspace"],
    [{ ...REPAIR, requirements: {} }, "requirements.check"],
  ]) {
    const { code, err } = await prepare(
      dataset(recordOf(repo, { id: "first" }), recordOf(repo, change)),
      "--id",
      "first",
    );
    expect([code, err]).toEqual([2, expect.stringContaining(message)]);
    expect(err).toContain("line 2");
  }
});

test.for([
  ["an absolute link", { out: { link: "/nowhere/at-all" } }, {}, "the link out leaves"],
  ["a link upwards", { "src/out": { link: "../../private/reference.md" } }, {}, "the link src/out leaves"],
  [
    "a link that leaves through another",
    { "src/root": { link: ".." }, out: { link: "src/root/../private" } },
    {},
    "the link out leaves",
  ],
  ["a link as the target", { "page.md": { link: "docs/cache.md" } }, { target: "page.md" }, "is a link"],
  ["a copy of the page", { "site/cache.md": PAGE }, {}, "site/cache.md is a copy"],
  ["no such page", {}, { target: "docs/other.md" }, "has no file docs/other.md"],
  ["no such commit", {}, { commit: "0".repeat(40) }, "has no commit"],
  ["no parent", {}, { family: "update-page" }, "the parent of"],
])("a commit with %s is refused, and nothing is left", async ([, files, change, message]) => {
  const { code, err, folder } = await prepare(dataset(recordOf(repository({ ...FILES, ...files }), change)));
  expect([code, err]).toEqual([2, expect.stringContaining(message)]);
  expect(existsSync(folder) ? readdirSync(folder) : []).toEqual([]);
});

test("a folder that holds something is not written to", async () => {
  const mine = saved("mine", "notes.txt");
  expect((await se("task", "prepare", "starter", "--id", "needle", "--out", dirname(mine))).err).toContain(
    "is not empty",
  );
  expect(readdirSync(dirname(mine))).toEqual(["notes.txt"]);
});

test("a data set as editors and data frames save it gives the same task, or a message that names the cause", async () => {
  const repo = repository(FILES);
  const { licence, ...record } = recordOf(repo, { repository: "cache" });
  const file = join(dirname(repo.folder), "tasks.jsonl");
  const taskOf = async (content) => {
    writeFileSync(file, content);
    const { code, out, err } = await prepare(file, "--json");
    return code === 0 ? JSON.parse(out) : err;
  };
  const line = JSON.stringify({ ...record, licence });
  const clean = await taskOf(line);
  expect(clean.record.id).toBe("cache");
  expect(await taskOf(`\uFEFF\r\n${line}  \r\n\r\n`)).toEqual(clean);
  const loose = {
    license: "mit ",
    brief: "",
    ...record,
    commit: repo.head.toUpperCase(),
    target: "./docs/cache.md",
    paths: null,
  };
  expect(await taskOf(JSON.stringify(loose))).toEqual(clean);
  expect(await taskOf(Buffer.from(`\uFEFF${line}`, "utf16le"))).toContain("save it as UTF-8");
  expect(await taskOf(JSON.stringify(record, null, 2))).toContain("one whole JSON object on each line");
  expect(await taskOf("\n")).toContain("has no records");
});

test("a repository is on one side however it is spelt, and about a fifth are held out", () => {
  const splits = (...records) => withSplits(records, "set").map(({ split }) => split);
  const names = Array.from({ length: 500 }, (_, i) => `team/project-${i}`);
  const https = splits(...names.map((name) => ({ repository: `https://example.invalid/${name}` })));
  expect(splits(...names.map((name) => ({ repository: `git@Example.invalid:${name}.git` })))).toEqual(https);
  expect(https.filter((split) => split === "held-out").length / 500).toBeCloseTo(0.2, 1);
  for (const split of ["train", "held-out"])
    expect(splits({ repository: "a" }, { repository: "./a/", split })).toEqual([split, split]);
  expect(() => splits({ repository: "a", split: "train" }, { repository: "a.git", split: "held-out" })).toThrow("both");
});

const lines = ({ out }) =>
  out
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test("mining gives both kinds of task, with requirements that the source bears out", async () => {
  const old = (text) => text.replace("100", "50").replaceAll("getOrSet", "fetchValue");
  const repo = repository(
    {
      ...FILES,
      "src/cache.js": old(SOURCE),
      "docs/cache.md": old(PAGE),
      "CHANGELOG.md": PAGE.replace("Cache", "Changes"),
    },
    FILES,
    { "src/other.js": "// tidied\n", "docs/cache.md": PAGE.replace("a while", "a time, unlike `localStore`,") },
  );
  const mined = await se("task", "mine", join(repo.folder, "src"), "--verbose");
  const [write, update, ...rest] = lines(mined);
  expect(rest).toEqual([]);
  expect(write).toMatchObject({ family: "write-page", commit: repo.head, licence: "MIT", repository: repo.folder });
  expect(write.requirements).toEqual({
    symbols: ["createCache", "getOrSet", "maxEntries", "ttlMs"],
    defaults: [
      { name: "maxEntries", value: "100" },
      { name: "ttlMs", value: "30_000" },
    ],
    errors: ["CacheFullError", "ttlMs must be positive"],
    examples: ["createCache"],
    external: ["localStore"],
    share: 0.5,
  });
  expect(update).toMatchObject({ family: "update-page", commit: repo.hashes[1], split: write.split });
  expect(update.requirements).toMatchObject({ gone: ["fetchValue"], symbols: expect.arrayContaining(["getOrSet"]) });
  expect(mined.err).toContain("no fact of the page changed");
  for (const { id } of [write, update]) expect((await prepare(saved(mined.out), "--id", id)).code).toBe(0);
});

test("mining does not guess a licence", async () => {
  const { folder } = repository({ ...FILES, "package.json": "{}", LICENSE: "All rights reserved." });
  expect(await se("task", "mine", folder)).toMatchObject({ code: 2, err: expect.stringContaining("--licence") });
  expect(lines(await se("task", "mine", folder, "--licence", "LicenseRef-Own"))[0].licence).toBe("LicenseRef-Own");
  const mit = readFileSync(new URL("../../../LICENSE", import.meta.url));
  expect(
    lines(await se("task", "mine", repository({ ...FILES, "package.json": "{}", LICENSE: mit }).folder))[0].licence,
  ).toBe("MIT");
});

test("mining passes over a commit that could not be prepared", async () => {
  const repo = repository({ ...FILES, shared: { link: "../elsewhere" } });
  expect(await se("task", "mine", repo.folder, "--verbose")).toMatchObject({
    code: 1,
    out: "",
    err: expect.stringContaining("the link shared leaves the workspace"),
  });
});

test("a mined task asks only for messages that the code raises", async () => {
  const repo = repository({
    ...FILES,
    "docs/cache.md": `${PAGE}\nTo see it fail, store "a very long value".\n`,
    "test/cache.js": 'store("a very long value");\n',
  });
  const [record] = lines(await se("task", "mine", repo.folder));
  expect(record.requirements.errors).toEqual(["CacheFullError", "ttlMs must be positive"]);
});

test("a mined update does not hold the agent to faults that the page had before", async () => {
  const mined = async (stale) => {
    const before = {
      ...FILES,
      "src/cache.js": SOURCE.replace("100", "50"),
      "docs/cache.md": stale.replace("100", "50"),
    };
    return se("task", "mine", repository(before, FILES).folder, "--family", "update-page", "--verbose");
  };
  expect(lines(await mined(`${PAGE}\nUnlike \`localStore\`.\n`))[0].requirements.external).toEqual(["localStore"]);
  expect(lines(await mined(`${PAGE}\n## Later\n`))).toHaveLength(1);
});

test("a mined update asks for what the diff changed, and keeps the page's old names however many are new", async () => {
  const added = Array.from({ length: 14 }, (_, index) => `newName${index}`);
  const context = "export const oldName = 1;\n";
  const repo = repository(
    { ...FILES, "src/other.js": context },
    {
      "src/other.js": `${context}${added.map((name) => `export let ${name} = 1;\n`).join("")}`,
      "docs/cache.md": `${PAGE}\n${["oldName", ...added].map((name) => `\`${name}\``).join(" ")}\n`,
    },
  );
  const [record] = lines(await se("task", "mine", repo.folder, "--family", "update-page"));
  expect(record.requirements.symbols).toEqual([
    ...added.slice(0, 12),
    "createCache",
    "getOrSet",
    "maxEntries",
    "ttlMs",
  ]);
});
