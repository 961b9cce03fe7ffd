// Runs the user's test command on the files of a commit, in the sandbox that an agent would get.
import { join } from "node:path";
import { sha256, withScratch } from "../files.ts";
import { type Check, runChecks } from "../judge/checks.ts";
import type { Execution } from "../sandbox/sandbox.ts";
import type { TreeEntry } from "../task/git.ts";
import { foldersFor } from "../task/mounts.ts";
import { layOut } from "../task/prepare.ts";
import { changedPaths, snapshotOf } from "../task/snapshot.ts";
import type { Recipe } from "./draft.ts";

export interface Trial extends Check {
  timedOut: boolean;
  /** The files that the command changed, and the outermost of the files and folders that it made. */
  written: string[];
}

export type Try = (entries: TreeEntry[]) => Promise<Trial>;

function outermostNew(path: string, entries: TreeEntry[]): string {
  const parts = path.split("/");
  const ancestors = parts.map((_, depth) => parts.slice(0, depth + 1).join("/"));
  return ancestors.find((folder) => !entries.some((entry) => entry.path.startsWith(`${folder}/`))) ?? path;
}

/** The same files are tried once: a chain is mostly made of states that its single repairs have been through. */
export function trialsOf(source: string, { check, env }: Recipe, mounts: string[], execution: Execution): Try {
  const attempt: Try = (entries) =>
    withScratch(async (scratch) => {
      const workspace = join(scratch, "workspace");
      const sandbox = {
        workspace,
        session: scratch,
        shell: true,
        commandEnv: env,
        ...foldersFor(source, mounts, entries),
      };
      layOut(source, entries, workspace);
      const left = { timedOut: false, written: [] as string[] };
      const [result] = await runChecks(sandbox, [check], execution, {
        afterEach(copy, { timedOut }) {
          const changed = changedPaths(snapshotOf(workspace), snapshotOf(copy));
          left.timedOut = timedOut;
          left.written = [...new Set(changed.map((path) => outermostNew(path, entries)))];
        },
      });
      return { ...(result as Check), ...left };
    });

  const tried = new Map<string, Trial>();
  return async (entries) => {
    const key = sha256(JSON.stringify(entries.map(({ path, mode, id }) => `${mode} ${id} ${path}`).sort()));
    const trial = tried.get(key) ?? (await attempt(entries));
    tried.set(key, trial);
    return trial;
  };
}
