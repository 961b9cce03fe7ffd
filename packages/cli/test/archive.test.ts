import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { archiveFolder, openProject, projectKey } from "@se/node";
import { createStore } from "@se/store";
import { fsDriver } from "@se/store/fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { failingLog, newUser } from "./se.ts";

const DAY = 24 * 3600;

async function archive(user, text, { project = user.cwd, daysAgo = 0, ...about } = {}) {
  mkdirSync(project, { recursive: true });
  const folder = archiveFolder(user.projects, projectKey(project));
  const { handle } = await createStore({ driver: fsDriver(folder) }).put(text, { label: "a log", ...about });
  const path = join(folder, `${handle.slice(5)}.se`);
  const time = Date.now() / 1000 - daysAgo * DAY;
  utimesSync(path, time, time);
  return { handle, path };
}

describe("se recall", () => {
  const text = Array.from({ length: 30_000 }, (_, n) => `row ${n + 1} ${n % 10 ? "fine" : "Timeout"}\n`).join("");

  test("prints the very text, from any folder and with or without se://", async () => {
    const user = newUser();
    const odd = "\u001b[31mred\u001b[0m\r\n税\tno newline at the end";
    const { handle } = await archive(user, odd, { project: join(user.home, "other") });
    for (const typed of [handle, handle.slice(5)]) {
      expect(await user.se(["recall", typed])).toMatchObject({ code: 0, stdout: odd, stderr: "" });
    }
  });

  test("prints a range of lines", async () => {
    const user = newUser();
    const { handle } = await archive(user, text);
    const lines = (range) => user.se(["recall", handle, "--lines", range]);
    expect((await lines("2-3")).stdout).toBe("row 2 fine\nrow 3 fine\n");
    expect((await lines("11")).stdout).toBe("row 11 Timeout\n");
    expect((await lines("29999-")).stdout).toBe("row 29999 fine\nrow 30000 fine\n");
    expect(await lines("30001")).toMatchObject({ code: 1, stderr: expect.stringContaining("the text has 30000") });
  });

  test("searches like grep: hits with their context, a notice past 1,000, and 1 for none", async () => {
    const user = newUser();
    const { handle } = await archive(user, text);
    const search = (...flags) => user.se(["recall", handle, "--search", ...flags]);
    const many = await search("timeout");
    expect(many.stdout.match(/^\d+:row \d+ Timeout$/gm)).toHaveLength(1000);
    expect(many.stderr).toMatch(/3,?000 .*the first 1000 are shown/);
    expect((await search("timeout|refused", "--lines", "5-15", "--context", "1")).stdout).toBe(
      "10-row 10 fine\n11:row 11 Timeout\n12-row 12 fine\n",
    );
    expect(await search("absent(")).toMatchObject({ code: 1, stdout: "" });
  });

  test("with no handle, lists and searches the project, also from a folder inside it", async () => {
    const user = newUser();
    const own = await archive(user, "a needle\n");
    const other = await archive(user, "another needle\n", { project: join(user.home, "other") });
    const cwd = join(user.write("src/deep/a.ts", ""), "..");
    for (const flags of [[], ["--search", "needle"]]) {
      const { stdout } = await user.se(["recall", ...flags], { cwd });
      expect(stdout).toContain(own.handle);
      expect(stdout).not.toContain(other.handle);
    }
  });

  test("an unknown, malformed or damaged handle fails with a message", async () => {
    const user = newUser();
    const { handle, path } = await archive(user, text);
    writeFileSync(path, "damaged");
    for (const typed of ["se://000000000000", "../../config", handle]) {
      const result = await user.se(["recall", typed]);
      expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/^se: .*\n$/) });
      expect(result.stderr).not.toContain("harness_recall");
    }
  });

  test("is quiet when its reader leaves early, and fails when the disk is full", async () => {
    const user = newUser();
    const { handle } = await archive(user, text);
    expect(await user.shell(`se recall ${handle} | head -1`)).toMatchObject({
      code: 0,
      stdout: "row 1 Timeout\n",
      stderr: "",
    });
    if (!existsSync("/dev/full")) return;
    const full = await user.shell(`se recall ${handle} > /dev/full`);
    expect(full).toMatchObject({ code: 1, stderr: "se: The output cannot be written: no space left on device.\n" });
  });
});

describe("a repository is one project", () => {
  function withRepository() {
    const user = newUser();
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], {
        cwd: user.cwd,
        env: { PATH: process.env.PATH, HOME: user.home },
        stdio: "pipe",
      });
    git("init");
    git("commit", "--allow-empty", "-m", "Start");
    git("worktree", "add", "../shop-fix");
    const [subfolder, worktree] = [join(user.write("src/a.ts", ""), ".."), join(user.home, "shop-fix")];
    const reduce = async (cwd) =>
      /se:\/\/\w+/.exec((await user.se(["reduce"], { input: failingLog(), cwd })).stdout)[0];
    const found = async (cwd, search = "rounded down") =>
      (await user.se(["recall", "--search", search], { cwd })).stdout;
    return { user, subfolder, worktree, reduce, found };
  }

  test("its worktrees and subfolders share the archive that pi uses", async () => {
    const { user, subfolder, worktree, reduce, found } = withRepository();
    const handle = await reduce(worktree);
    expect(await found(subfolder)).toContain(handle);
    const inPi = openProject({ cwd: subfolder, userFolder: join(user.projects, ".."), report: expect.fail });
    expect(readdirSync(user.projects)).toEqual([inPi.key]);
    await user.se(["gc", "--all", "--project", worktree]);
    expect(readdirSync(user.projects)).toEqual([]);
  });

  test.skipIf(statSync(".").birthtimeMs === 0)(
    "its archive follows a rename (needs birth times of files)",
    async () => {
      const { user, reduce, found } = withRepository();
      const handle = await reduce(user.cwd);
      renameSync(user.cwd, join(user.home, "store"));
      expect(await found(join(user.home, "store"))).toContain(handle);
    },
  );

  test("what an earlier release kept for a subfolder is searched, counted and removed with the rest", async () => {
    const { user, subfolder, found } = withRepository();
    const { handle, path } = await archive(user, "a needle\n", { project: subfolder });
    writeFileSync(join(path, "../../telemetry.jsonl"), '{"version":1,"ts":"2026-03-02T10:00:00Z","requests":7}\n');
    for (const cwd of [subfolder, user.cwd]) expect(await found(cwd, "needle")).toContain(handle);
    const { rows } = JSON.parse((await user.se(["stats", "--json", "--project", ".", "--by", "project"])).stdout);
    expect(rows).toMatchObject([{ name: projectKey(user.cwd), requests: 7 }]);
    await user.se(["gc", "--all", "--project", "."]);
    expect(readdirSync(user.projects)).toEqual([]);
  });

  test("it does not share the state of a folder around it", async () => {
    const { user, subfolder } = withRepository();
    const { path } = await archive(user, "a needle\n", { project: user.home });
    await user.se(["gc", "--all", "--project", subfolder]);
    expect(existsSync(path)).toBe(true);
  });
});

describe("se gc", () => {
  /** Three texts of about 100 KB on the disk, the newest first. The last is another project's. */
  async function filled() {
    const user = newUser();
    const text = () => randomBytes(100_000).toString("hex").replace(/.{16}/g, "$&\n");
    const texts = [
      await archive(user, text(), { daysAgo: 1 }),
      await archive(user, text(), { daysAgo: 10 }),
      await archive(user, text(), { daysAgo: 40, project: join(user.home, "other") }),
    ];
    return { user, left: () => texts.map(({ path }) => existsSync(path)), texts };
  }

  test.each([
    ["", "3 archived texts", [true, true, true]],
    ["--max-age 30d", "Removed 1 archived text (", [true, true, false]],
    ["--max-size 150KB", "Removed 2 archived texts", [true, false, false]],
    ["--max-age 1w --project .", "Removed 1 archived text (", [true, false, true]],
    ["--max-age 1w --dry-run", "Would remove 2 archived texts", [true, true, true]],
    ["--all --dry-run", "Would remove 3 archived texts", [true, true, true]],
    ["--all --project ../other", "Removed 1 archived text (", [true, true, false]],
  ])("gc %s", async (flags, says, kept) => {
    const { user, left } = await filled();
    expect(await user.shell(`se gc ${flags}`)).toMatchObject({ code: 0, stdout: expect.stringContaining(says) });
    expect(left()).toEqual(kept);
  });

  test("what a running session holds stays, and gc says so", async () => {
    const { user, left, texts } = await filled();
    const session = openProject({ cwd: user.cwd, userFolder: join(user.projects, ".."), report: expect.fail }).archive;
    onTestFinished(() => session.close());
    session.hold([texts[1].handle.slice(5)]);
    expect((await user.se(["gc", "--all"])).stdout).toContain("Kept for running sessions: 1 archived text (");
    expect(left()).toEqual([false, true, false]);
  });

  test("se reduce keeps the archives under the user's cap without it", async () => {
    const { user, left } = await filled();
    const large = await archive(user, randomBytes(1_100_000).toString("hex").replace(/.{16}/g, "$&\n"), {
      daysAgo: 50,
    });
    for (const [settings, stays] of [
      [{ maxArchiveMiB: "1" }, true],
      [{ maxArchiveMiB: 1, profle: "lean" }, true],
      [{ maxArchiveMiB: 1 }, false],
    ]) {
      user.write("../.pi/agent/self-evolve/config.json", JSON.stringify(settings));
      // Large enough to start a sweep for certain.
      const input = failingLog(600, randomBytes(150_000).toString("hex").replace(/.{16}/g, "$&\n"));
      const { stderr } = await user.se(["reduce"], { input });
      expect([existsSync(large.path), stderr.includes("Its settings are ignored")]).toEqual([stays, stays]);
    }
    expect(left()).toEqual([true, true, true]);
  });

  test("nothing is removed while the user's settings cannot be read", async () => {
    const { user, left } = await filled();
    user.write("../.pi/agent/self-evolve/config.json", '{ "stateDir": "~/elsewhere", }');
    expect(await user.se(["gc", "--all"])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/config.json: it is not JSON.*\n.*Nothing was removed/),
    });
    expect(left()).toEqual([true, true, true]);
  });

  test("a recall counts as a use", async () => {
    const { user, left, texts } = await filled();
    await user.se(["recall", texts[2].handle, "--lines", "1"]);
    await user.se(["gc", "--max-age", "1w"]);
    expect(left()).toEqual([true, false, true]);
  });

  test("--all removes lessons and telemetry too, and no file of anyone else's", async () => {
    const { user } = await filled();
    const own = join("../.pi/agent/self-evolve/projects", projectKey(user.cwd));
    for (const name of ["lessons/a.json", "telemetry.jsonl", "mine.txt", "../mine/telemetry.jsonl"])
      user.write(join(own, name), "{}");
    expect((await user.se(["gc", "--all"])).stdout).toContain("1 lesson and the telemetry of 1 project");
    const key = projectKey(user.cwd);
    expect(readdirSync(user.projects, { recursive: true }).sort()).toEqual([
      "mine",
      "mine/telemetry.jsonl",
      key,
      `${key}/mine.txt`,
    ]);
  });

  test("a limit that could be misread, or an empty one from an unset variable, removes nothing", async () => {
    const { user, left } = await filled();
    const misread = [
      "--max-size 500",
      "--max-size 1,5GB",
      "--max-age 6m",
      "--max-age 30",
      "--max-age ''",
      "--all --max-age 1d",
      "--all shop",
    ];
    const results = await Promise.all(misread.map((flags) => user.shell(`se gc ${flags}`)));
    expect(results).toMatchObject(misread.map(() => ({ code: 2, stdout: "" })));
    expect(await user.shell("se gc --all --project ''")).toMatchObject({ code: 1 });
    expect(left()).toEqual([true, true, true]);
  });
});
