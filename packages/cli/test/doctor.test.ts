import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLIENTS } from "../src/wrap/clients.ts";
import { newUser, PACKAGE } from "./se.ts";

const json = (path) => JSON.parse(readFileSync(join(PACKAGE, "../..", path), "utf8"));

function userWith(versions) {
  const user = newUser();
  for (const [name, said] of Object.entries(versions))
    chmodSync(user.write(`bin/${name}`, `#!/bin/sh\necho '${said}'`), 0o755);
  return { ...user, doctor: (env) => user.se(["doctor"], { env: { PATH: join(user.cwd, "bin"), ...env } }) };
}

test("it judges each client's version, and changes nothing", async () => {
  const pi = json("adapters/pi/package.json").devDependencies["@earendil-works/pi-coding-agent"];
  const { doctor, home } = userWith({ pi, opencode: "opencode v2.10.0" });
  const { code, stdout, stderr } = await doctor();
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain(`${pi}, which is tested`);
  expect(stdout).toMatch(/claude is not on the PATH[\s\S]*2.10.0, not tested yet[\s\S]*opencode.db[\s\S]*the defaults/);
  expect(readdirSync(home)).toEqual(["shop"]);
});

test.each([
  [{ claude: "2.1.99 (Claude Code)" }, "2.1.99, older than"],
  [{ opencode: "2.0.1" }, "2.0.1, older than"],
  [{ opencode: "Segmentation fault" }, "gave no version"],
])("%o is a problem", async (versions, text) => {
  expect(await userWith(versions).doctor()).toMatchObject({ code: 1, stdout: expect.stringContaining(text) });
});

test.each([
  [".self-evolve/config.json", '{ "version": 1, "profil": "lean" }', /problem .*"profil" is not a setting/],
  ["../.codex/config.toml", 'model_provider = "ollama"', /problem .*without the harness: the address of the provider/],
  ["../.pi/agent/self-evolve", "", /problem +nothing can be archived.*is not a folder/],
])("a fault in %s is a problem", async (file, content, said) => {
  const { doctor, write } = userWith({ codex: "codex-cli 0.177.3" });
  write(file, content);
  expect(await doctor()).toMatchObject({ code: 1, stdout: expect.stringMatching(said) });
});

test("it gives the settings that win, their files, and the state's folder", async () => {
  const { doctor, write, home } = userWith({});
  const own = write("../.pi/agent/self-evolve/config.json", JSON.stringify({ version: 1, pack: false, bpe: false }));
  const projects = write(".self-evolve/config.json", JSON.stringify({ version: 1, pack: true }));
  const { stdout } = await doctor({ SE_PROFILE: "lean", SE_STATE_DIR: join(home, "state") });
  for (const text of [own, projects, "pack: true", "bpe: false", 'profile: "lean"']) expect(stdout).toContain(text);
  expect(stdout).toMatch(RegExp(`here +${home}/state/.*shop-`));
});

test("the versions that it calls tested are those that the tests run", () => {
  const { dependencies, optionalDependencies } = json("tests/clients/package.json");
  const pinned = Object.values({ ...dependencies, ...optionalDependencies });
  expect(pinned).toEqual(expect.arrayContaining(Object.values(CLIENTS).flatMap(({ tested }) => tested)));
});
