import { constants, cpSync } from "node:fs";
import { join } from "node:path";
import { type Static, Type } from "typebox";
import { withScratch } from "../files.ts";
import { HOW_TO_GET_ONE } from "../sandbox/runtime.ts";
import { type Execution, type Exit, execute, type Sandbox } from "../sandbox/sandbox.ts";
import { Exact, Text } from "../schema.ts";

export const CheckSchema = Exact({ command: Text, passed: Type.Boolean(), outcome: Text, output: Type.String() });
export type Check = Static<typeof CheckSchema>;

const KEPT_OUTPUT = 2000;

interface Copying {
  /** Files that the copy does not get. */
  without?: string[];
  afterEach?(copy: string, exit: Exit): void;
}

/** Runs commands in the sandbox with no model, on a copy of the workspace, so that they change nothing to be judged. */
export async function runChecks(
  like: Sandbox,
  commands: string[],
  execution: Execution,
  { without = [], afterEach }: Copying = {},
): Promise<Check[]> {
  if (commands.length === 0) return [];
  return withScratch(async (scratch) => {
    const workspace = join(scratch, "workspace");
    const leftOut = new Set(without.map((path) => join(like.workspace, path)));
    // With new times, make would take a stale build for a fresh one.
    cpSync(like.workspace, workspace, {
      recursive: true,
      preserveTimestamps: true,
      verbatimSymlinks: true,
      filter: (path) => !leftOut.has(path),
      mode: constants.COPYFILE_FICLONE,
    });
    const { folders, checkout, commandEnv: env } = like;
    // A command can leave anything in its session folder, so the next one gets a new one.
    const run = (command: string, name: string) =>
      execute(
        { workspace, session: join(scratch, name), shell: true, folders, checkout, env },
        ["bash", "-c", command],
        execution,
      );
    const started = await run("true", "start");
    execution.signal?.throwIfAborted();
    if (started.code !== 0) throw new Error(`The sandbox does not start: ${started.output.trim()}\n${HOW_TO_GET_ONE}`);

    const checks: Check[] = [];
    for (const [index, command] of commands.entries()) {
      const exit = await run(command, `check-${index}`);
      const { code, timedOut, output } = exit;
      execution.signal?.throwIfAborted();
      afterEach?.(workspace, exit);
      const outcome = timedOut ? "ran out of time" : `exited with ${code}`;
      checks.push({ command, passed: code === 0, outcome, output: output.slice(-KEPT_OUTPUT).toWellFormed() });
    }
    return checks;
  });
}
