// Repairs that are mined from a history, and dependencies where people keep them.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { cacheVariables } from "../src/sandbox/folders.ts";
import {
  bash,
  dataset,
  play,
  readJson,
  recordOf,
  repository,
  sandboxTest,
  se,
  stubEnv,
  tempFolder,
  write,
} from "./setup.ts";

const CHECK = "for file in tests/*.sh; do bash $file || exit 1; done";
const BASE = { "package.json": '{"license": "MIT"}', ".gitignore": "node_modules\n.venv\n", "tests/0.sh": "true" };
const wanting = (name) => ({ [`tests/${name}.sh`]: `grep -qx good lib/${name}` });
const repair = (name) => ({ ...wanting(name), [`lib/${name}`]: "good\n" });
const broken = (...names) => Object.fromEntries(names.map((name) => [`lib/${name}`, "bad\n"]));

async function mine({ folder }, check, ...options) {
  const { code, out, err } = await se("task", "mine", folder, "--check", check, "--verbose", ...options);
  return {
    code,
    err,
    records: out
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

async function prepare(record, ...options) {
  const folder = join(tempFolder(), "run");
  expect(await se("task", "prepare", dataset(record), "--out", folder, ...options)).toMatchObject({ code: 0 });
  return folder;
}

function install(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: 0o755 });
  }
}

sandboxTest("a commit is kept only if the check fails before its fix and passes after it", async () => {
  const repo = repository(
    { ...BASE, ...broken("a", "b"), "lib/c": "good\n" },
    { ...wanting("b"), "lib/b": "still bad\n" },
    { "lib/b": "good\n" },
    { ...wanting("c"), "lib/other": "" },
    { ...repair("d"), "lib/table": "row\n".repeat(500) },
    { ...repair("a"), "package.json": '{"license": "MIT", "version": "2"}' },
  );
  const { records, err } = await mine(repo, `mkdir -p .cache/deep; touch .cache/deep/last; ${CHECK}`);
  const [, unfinished, , needless, large, real] = repo.hashes.map((hash) => hash.slice(0, 8));
  expect(err).toContain(`${unfinished}: the check exited with 1 even with the fix`);
  expect(err).toContain(`${needless}: the check passes without the fix`);
  expect(err).toContain(`${large}: it changes 501 lines`);
  expect(err).not.toContain(`${real}:`);
  expect(records).toMatchObject([{ commit: repo.hashes[4], fixes: [repo.head], paths: ["lib", ".cache"] }]);

  const folder = await prepare(records[0]);
  const { prompt } = readJson(folder, "task.json");
  expect(prompt).toMatch(/`tests\/a.sh`.*Do not change `\*\*\/tests`, `\*\*\/package.json`/s);
  expect(prompt).not.toContain("lib/a");
  const { evaluation } = await play(folder, [bash("echo true > tests/a.sh")]);
  expect(evaluation).toMatchObject({ verdict: "rejected", rejections: [{ detail: "tests/a.sh was changed" }] });
});

sandboxTest(
  "a chain brings each repair's tests with its prompt, and ends where too much lies between two",
  async () => {
    const repo = repository(
      { ...BASE, ...broken("a", "b", "c", "d", "e", "f") },
      repair("a"),
      { "lib/table": "row\n".repeat(500) },
      ...["b", "c"].map(repair),
      { "README.md": "Words.\n" },
      ...["d", "e", "f"].map(repair),
    );
    const { records, err } = await mine(repo, CHECK, "--chain", 3);
    expect(records.map(({ fixes }) => fixes)).toEqual([repo.hashes.slice(6), repo.hashes.slice(3, 5)]);
    expect(err).toContain(`${repo.hashes[1].slice(0, 8)}: it has no neighbour`);

    const steps = ["b", "c"].flatMap((name) => [bash(`ls tests | xargs; echo good > lib/${name}`), "Done."]);
    const { evaluation, model } = await play(await prepare(records[1]), () => steps.shift());
    const results = model.requests.at(-1).body.messages.filter(({ role }) => role === "tool");
    expect(results.map(({ content }) => content.trim())).toEqual(["0.sh a.sh b.sh", "0.sh a.sh b.sh c.sh"]);
    expect(evaluation).toMatchObject({ verdict: "solved", changed: ["lib/b", "lib/c"] });
  },
);

sandboxTest("the clone's own node_modules can be mounted, with room for what Vite writes there", async () => {
  const repo = repository({ ...BASE, ...broken("a") }, repair("a"));
  const packages = join(repo.folder, "node_modules");
  install(packages, {
    "vite/index.js": "",
    ".bin/runner": `#!/bin/bash\ntouch node_modules/.vite-temp/config || exit 2\n${CHECK}`,
  });
  expect(await mine(repo, "runner")).toMatchObject({
    code: 2,
    err: expect.stringMatching(/--mount.*runner: command not found/s),
  });

  const { records } = await mine(repo, "runner", "--mount", packages);
  const { evaluation, model } = await play(await prepare(records[0], "--mount", packages), [
    bash(`touch node_modules/vite/new; cat ${repo.folder}/lib/a; echo good > lib/a; runner`),
  ]);
  // The clone's path leads to the workspace, and not to the real fix.
  expect(model.requests[1].body.messages.at(-1).content).toMatch(/Read-only file system\nbad/);
  expect(evaluation).toMatchObject({ verdict: "solved", changed: ["lib/a"] });
  expect(readdirSync(join(packages, ".vite-temp"))).toEqual([]);
});

const hasPython = spawnSync("python3", ["-c", "import venv"]).status === 0;
if (!hasPython) console.warn("The test of a virtual environment needs python3.");

(hasPython || process.env.CI ? sandboxTest : test.skip).for([
  ["in the clone", ".venv", ".venv/bin/python"],
  ["elsewhere below the home folder", "../.virtualenvs/total", "python"],
])(
  "a virtual environment %s can be mounted, and its editable install is the agent's source",
  async ([, place, python]) => {
    const repo = repository(
      { ...BASE, "src/total.py": "VALUE = 1\n" },
      { "src/total.py": "VALUE = 2\n", "tests/check.py": "import total, wanted\nassert total.VALUE == wanted.VALUE\n" },
    );
    const venv = join(repo.folder, place);
    execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
    const [version] = readdirSync(join(venv, "lib"));
    install(join(venv, "lib", version, "site-packages"), {
      "wanted.py": "VALUE = 2\n",
      "own.pth": `${repo.folder}/src\n`,
    });
    stubEnv("HOME", dirname(repo.folder));

    const { records } = await mine(repo, `${python} tests/check.py`, "--mount", venv);
    const { evaluation } = await play(await prepare(records[0], "--mount", venv), [
      write("src/total.py", "VALUE = 2\n"),
    ]);
    expect(evaluation.verdict).toBe("solved");
  },
);

sandboxTest("a check's variables reach it and the agent's commands as text, and do not reach pi", async () => {
  const repo = repository({ ...BASE, ...broken("a") }, repair("a"));
  const odd = ` it's "$(touch lib/ran)" \`id\` a=b; !\n`;
  const env = { ODD: odd, EMPTY: "", NODE_OPTIONS: "--require ./absent.js" };
  const check = `test -v EMPTY -a \${#ODD} = ${odd.length} || exit 1; ${CHECK}`;
  expect(await mine(repo, check)).toMatchObject({ code: 2, err: expect.stringContaining("--env NAME=VALUE") });

  const { records } = await mine(repo, check, ...Object.entries(env).flatMap((pair) => ["--env", pair.join("=")]));
  expect(records).toMatchObject([{ env }]);
  const { evaluation, model } = await play(await prepare(records[0]), [bash('echo good > lib/a; echo "[$ODD]"')]);
  expect(model.requests[1].body.messages.at(-1).content).toContain(`[${odd}]`);
  expect(evaluation).toMatchObject({ verdict: "solved", changed: ["lib/a"] });
});

const hasGo = spawnSync("go", ["version"]).status === 0;
if (!hasGo) console.warn("The test of a Go history needs go.");

(hasGo || process.env.CI ? sandboxTest : test.skip)(
  "a repair is mined from a Go history that has a dependency, with the toolchain and the module cache mounted",
  { timeout: 600_000 },
  async () => {
    // A module proxy is a folder of files, so the real go command can fill a cache with no network.
    const root = tempFolder();
    const library = {
      "go.mod": "module example.com/double\n",
      "lib.go": "package double\n\nfunc Of(n int) int { return 2 * n }\n",
    };
    const versions = join(root, "proxy/example.com/double/@v");
    install(versions, { "v1.0.0.mod": library["go.mod"], "v1.0.0.info": '{"Version": "v1.0.0"}' });
    repository(library).git(
      "archive",
      "--prefix=example.com/double@v1.0.0/",
      "-o",
      join(versions, "v1.0.0.zip"),
      "HEAD",
    );
    const manifest = "module example.com/app\n\ngo 1.18\n\nrequire example.com/double v1.0.0\n";
    install(join(root, "app"), { "go.mod": manifest });
    const cache = join(root, "modules");
    const settings = { GOMODCACHE: cache, GOPROXY: `file://${root}/proxy`, GOSUMDB: "off", GOFLAGS: "-modcacherw" };
    const go = (...args) =>
      execFileSync("go", args, {
        cwd: join(root, "app"),
        env: { ...process.env, ...settings },
        encoding: "utf8",
      }).trim();
    go("mod", "download", "example.com/double");

    const source = (more) =>
      `package app\n\nimport "example.com/double"\n\nfunc Odd(n int) int { return double.Of(n)${more} }\n`;
    // A program, since building the package "testing" from cold would take most of the time.
    const wanted = 'package main\n\nimport "example.com/app"\n\nfunc main() { if app.Odd(2) != 5 { panic("even") } }\n';
    const repo = repository(
      { "go.mod": manifest, "go.sum": readFileSync(join(root, "app/go.sum")), "odd.go": source("") },
      { "odd.go": source(" + 1"), "tests/main.go": wanted },
    );
    const mounts = ["--mount", go("env", "GOROOT"), "--mount", cache];
    const { records, err } = await mine(repo, "go run ./tests", "--licence", "MIT", ...mounts);
    expect(records, err).toMatchObject([{ target: "odd.go", fixes: [repo.head], paths: ["odd.go"] }]);
  },
);

test("Go and Cargo are told of a mounted cache, in the place that it has in the sandbox", () => {
  const root = tempFolder();
  install(root, {
    "clone/.deps/cache/download/x": "",
    "go/pkg/mod/cache/download/x": "",
    "cargo/registry/index/x": "",
    "cargo/bin/x": "",
  });
  const variablesFor = (...names) =>
    cacheVariables({ folders: names.map((name) => join(root, name)), checkout: join(root, "clone") });
  expect(variablesFor("clone/.deps", "go").GOMODCACHE).toBe("/workspace/.deps");
  expect(variablesFor("go").GOMODCACHE).toBe(join(root, "go/pkg/mod"));
  expect(variablesFor("cargo/registry")).toEqual({ CARGO_HOME: join(root, "cargo"), CARGO_NET_OFFLINE: "true" });
  expect(variablesFor("cargo/bin")).toEqual({});
});

sandboxTest("of the dependencies of several clones, a task uses its own", async () => {
  const [other, own] = ["a", "b"].map((name) => {
    const repo = repository({ ...BASE, ...broken(name) }, repair(name));
    install(repo.folder, { ".venv/bin/runner": `#!/bin/bash\nbash tests/${name}.sh` });
    return repo;
  });
  const mounts = [other, own].flatMap(({ folder }) => ["--mount", join(folder, ".venv")]);
  expect((await mine(own, "runner", ...mounts)).records).toMatchObject([{ target: "lib/b" }]);
});

test("a mount that holds the repository's own files is refused", async () => {
  const repo = repository({ ...BASE, ...broken("a"), "docs/cache.md": "# Cache\n" });
  for (const part of [".", "..", "lib", ".git"]) {
    const out = join(tempFolder(), "run");
    const { err } = await se(
      "task",
      "prepare",
      dataset(recordOf(repo)),
      "--out",
      out,
      "--mount",
      join(repo.folder, part),
    );
    expect(err).toMatch(/would show the (repository's own|whole repository)/);
  }
});

test.for([
  [["--chain", 3], 2, "Give --check"],
  [["--check", "true", "--chain", 1], 2, "from 2 to 100"],
  [["--check", "true", "--env", "NAME"], 2, "a name and a value"],
  [["--check", "true", "--env", "A;B=1"], 2, "not the name of a variable"],
  [["--check", "true", "--env", "PATH=/bin"], 2, "--mount"],
  [["--check", " "], 2, "the command that runs the tests"],
  [["--check", "true", "--tests", "../tests"], 2, "a path in the repository"],
  [["--check", "true", "--family", "write-page"], 2, "cannot be used with"],
  [["--check", "true", "--tests", "checks"], 1, "No commit changes both tests and source"],
])("mining with %j says what is wrong", async ([options, code, message]) => {
  const { folder } = repository({ ...BASE, ...broken("a") }, repair("a"));
  expect(await se("task", "mine", folder, ...options)).toMatchObject({ code, err: expect.stringContaining(message) });
});
