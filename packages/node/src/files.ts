import { lstatSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, relative, resolve, sep } from "node:path";
import { writePrivately } from "./drafts.ts";

const about = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

/** A path in the project's `.self-evolve/`. A cloned repository can plant links there, so none is followed. */
export function projectFile(cwd: string, ...names: string[]): string {
  let path = cwd;
  for (const name of [".self-evolve", ...names]) {
    path = join(path, name);
    if (about(path)?.isSymbolicLink()) throw new Error(`${path} is a link, which is not followed`);
  }
  return path;
}

/** Makes `.self-evolve/`, which keeps itself out of git, and returns a path in it. */
export function projectFileToWrite(cwd: string, name: string): string {
  const ignore = projectFile(cwd, ".gitignore");
  if (!about(ignore)) writePrivately(ignore, "*\n");
  return projectFile(cwd, name);
}

/** The size in bytes, or `undefined` if there is no such file. Pipes and devices are refused: opening one can block. */
export function sizeOf(path: string): number | undefined {
  const stats = about(path);
  if (stats && !stats.isFile()) throw new Error("it is not a regular file");
  return stats?.size;
}

/** The text of a file, or `undefined` if there is no such file. */
export function readText(path: string, maxBytes: number): string | undefined {
  const size = sizeOf(path);
  if (size === undefined) return undefined;
  if (size > maxBytes) throw new Error(`it is larger than ${maxBytes} bytes`);
  return new TextDecoder().decode(readFileSync(path));
}

/** A fold does not show files larger than this, which are unlikely to be source code. */
const MAX_SOURCE_BYTES = 2 * 1024 * 1024;

const isInside = (folder: string, path: string): boolean => path.startsWith(folder + sep);

/**
 * A file that the model has used: `null` if it is gone, and `undefined` if it cannot be read. A cloned repository can
 * plant a link to one of the user's files and pin it, so no link is followed out of the checkout at `top`.
 */
export function readProjectFile(cwd: string, top: string, path: string): string | null | undefined {
  try {
    const named = resolve(cwd, path.replace(/^~(?=\/)/, homedir()));
    const real = realpathSync(named);
    // `cwd` may pass through a link that the user made, so the checkout can have a second path.
    const spelledTop = resolve(cwd, relative(realpathSync(cwd), top));
    const leadsOut = (isInside(top, named) || isInside(spelledTop, named)) && !isInside(top, real);
    return leadsOut ? undefined : readText(real, MAX_SOURCE_BYTES);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? null : undefined;
  }
}

/** Whether a path that the user typed in `cwd` names a file. */
export const isFileIn =
  (cwd: string) =>
  (path: string): boolean =>
    statSync(resolve(cwd, path), { throwIfNoEntry: false })?.isFile() ?? false;
