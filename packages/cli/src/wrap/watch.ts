// The client takes the place of `se wrap`, so a process beside it waits for the harness to load. It ends once it has.
import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { LOAD_VARIABLE } from "@se/node/load";
import { reasonOf } from "../input.ts";
import { warn } from "../terminal.ts";

/** Gives the variable by which the adapter of the client `name` finds the watcher. */
export function watchLoad(name: string, program: string): Record<string, string> {
  try {
    const file = join(mkdtempSync(join(tmpdir(), "se-wrap-")), "load");
    const args = [fileURLToPath(new URL("watcher.js", import.meta.url)), String(process.pid), file, name, program];
    // It has a session of its own, so that Ctrl-C is for the client alone.
    // Our stderr is its descriptor 3: when Node ends, it resets the modes of a terminal that is among the first three.
    spawn(process.execPath, args, { detached: true, stdio: ["ignore", "ignore", "ignore", 2] }).unref();
    return { [LOAD_VARIABLE]: file };
  } catch (error) {
    warn(`It cannot check that the harness loads: ${reasonOf(error)}.`);
    return {};
  }
}
