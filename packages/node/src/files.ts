import { randomUUID } from "node:crypto";
import {
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";

/** Replaces a file whole or not at all. */
export function writePrivately(path: string, text: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flag: "wx" });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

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

/** Nothing if there is no such file. Opening a pipe or a device could block for ever, so those are refused. */
export function sizeOf(path: string): number | undefined {
  const stats = about(path);
  if (stats && !stats.isFile()) throw new Error("it is not a regular file");
  return stats?.size;
}

/** The text of a file, or nothing if there is no such file. */
export function readText(path: string, maxBytes: number): string | undefined {
  const size = sizeOf(path);
  if (size === undefined) return undefined;
  if (size > maxBytes) throw new Error(`it is larger than ${maxBytes} bytes`);
  return new TextDecoder().decode(readFileSync(path));
}

/** A larger file is not source that a fold would show. */
const MAX_SOURCE_BYTES = 2 * 1024 * 1024;

const isInside = (folder: string, path: string): boolean => path.startsWith(folder + sep);

/**
 * A file that the model has used: `null` if it is gone, and nothing if it cannot be read. A cloned repository can plant
 * a link to one of the user's files and pin it, so no link is followed out of the checkout at `top`.
 */
export function readProjectFile(cwd: string, top: string, path: string): string | null | undefined {
  try {
    const named = resolve(cwd, path.replace(/^~(?=\/)/, homedir()));
    const real = realpathSync(named);
    // `cwd` may be spelled with a link of the user's own.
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
