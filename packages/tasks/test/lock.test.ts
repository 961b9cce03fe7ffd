import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lock, withScratch } from "@se/tasks/plumbing";
import { expect, test } from "vitest";

test("a folder that a live process has locked is refused", () =>
  withScratch((folder) => {
    writeFileSync(join(folder, "lock"), String(process.ppid));
    expect(() => lock(folder)).toThrow(`Process ${process.ppid} is comparing`);
  }));

test("the lock of a process that died is taken over at once", () =>
  withScratch((folder) => {
    writeFileSync(join(folder, "lock"), String(spawnSync("true").pid));
    const unlock = lock(folder);
    unlock();
    expect(readdirSync(folder)).toEqual([]);
  }));
