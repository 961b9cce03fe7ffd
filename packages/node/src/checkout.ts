// Finds the repository that a folder is in, from git's own files.
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { readText } from "./files.ts";

/** All paths are real ones, with no link in them. */
export interface Checkout {
  /** From the folder that was asked about up to the top of its checkout. Outside a repository, that folder alone. */
  folders: string[];
  top: string;
  /** In a home folder under git, the folders from the parent up. They share their settings with it, but no state. */
  above: string[];
  /** For a worktree, the main checkout, or the repository if that is bare. Otherwise `top`. */
  root: string;
  /** The repository's `.git` folder, which its worktrees share. */
  gitFolder?: string;
}

const MAX_BYTES = 64 * 1024;

function readLine(path: string): string | undefined {
  try {
    return readText(path, MAX_BYTES)?.trim();
  } catch {
    return undefined;
  }
}

/** From `cwd` up to the nearest folder that has a `.git`. None outside a repository. */
function foldersUpToGit(cwd: string): string[] {
  const folders: string[] = [];
  for (let at = cwd; at !== dirname(at); at = dirname(at)) {
    folders.push(at);
    if (existsSync(join(at, ".git"))) return folders;
  }
  return [];
}

/** A home folder under git holds many projects, so each folder in it is a checkout of its own. */
function foldersOf(cwd: string): Pick<Checkout, "folders" | "above"> {
  const [, ...parents] = foldersUpToGit(cwd);
  const isInHome = existsSync(homedir()) && parents.includes(realpathSync(homedir()));
  return isInHome ? { folders: [cwd], above: parents } : { folders: [cwd, ...parents], above: [] };
}

/** Where the `.git` file of a worktree or a submodule points. */
function pointerIn(top: string): string | undefined {
  const pointer = /^gitdir: (.+)$/.exec(readLine(join(top, ".git")) ?? "")?.[1];
  return pointer && existsSync(resolve(top, pointer)) ? resolve(top, pointer) : undefined;
}

/** Git must point back at the worktree, so that a planted `.git` file cannot claim another repository's state. */
function repositoryOfWorktree(top: string, gitDir: string): string | undefined {
  const common = readLine(join(gitDir, "commondir"));
  const back = readLine(join(gitDir, "gitdir"));
  if (!common || !back) return undefined;
  const repository = resolve(gitDir, common);
  const pointedAt = dirname(resolve(gitDir, back));
  // A worktree that was renamed by hand is still listed under its old path.
  const isOwn = !existsSync(pointedAt) || realpathSync(pointedAt) === top;
  return isOwn && dirname(dirname(gitDir)) === repository ? realpathSync(repository) : undefined;
}

/** A submodule's `.git` folder lies in its parent's, and names its checkout. That too must point back. */
function submoduleOf(gitFolder: string): string | undefined {
  const named = /^\s*worktree = (.+)$/m.exec(readLine(join(gitFolder, "config")) ?? "")?.[1];
  const folder = named && resolve(gitFolder, named);
  const pointer = folder && pointerIn(folder);
  return pointer && realpathSync(pointer) === gitFolder ? realpathSync(folder) : undefined;
}

export function checkoutOf(cwd: string): Checkout {
  const { folders, above } = foldersOf(realpathSync(cwd));
  const top = folders.at(-1) ?? cwd;
  const alone = { folders, above, top, root: top };
  const gitDir = pointerIn(top);
  if (!gitDir) {
    const own = join(top, ".git");
    return lstatSync(own, { throwIfNoEntry: false })?.isDirectory() ? { ...alone, gitFolder: own } : alone;
  }
  const gitFolder = repositoryOfWorktree(top, gitDir);
  if (!gitFolder)
    return submoduleOf(realpathSync(gitDir)) === top ? { ...alone, gitFolder: realpathSync(gitDir) } : alone;
  const root = basename(gitFolder) === ".git" ? dirname(gitFolder) : (submoduleOf(gitFolder) ?? gitFolder);
  return { ...alone, root, gitFolder };
}
