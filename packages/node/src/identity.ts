// Tells whether a state folder is a project's own. A path does not tell that: a repository can be renamed, and another
// can be made where it was.
import { statSync } from "node:fs";
import { join } from "node:path";
import { readText } from "./files.ts";
import { isProjectKey } from "./projects.ts";

/** What the file system knows of a project. A rename changes none of it. */
export interface Marks {
  /** The ids of its own folder and of its `.git` folder. */
  folder?: string;
  git?: string;
  /** When git made the repository. Unlike the ids, this survives a backup and a container's image. */
  made?: string;
}

/** Kept in a project's state folder. It is a stored format. Version 1 has only `folder` and `also`. */
export interface Identity extends Marks {
  version: 1 | 2;
  /** The key for the path at which the project was last seen. */
  at?: string;
  /** The id of the state folder itself. */
  state?: string;
  /** Keys under which a subfolder or a worktree of the project has an archive of its own. */
  also: string[];
}

export const IDENTITY_FILE = "project.json";
const MAX_BYTES = 64 * 1024;

const about = (path: string) => statSync(path, { bigint: true, throwIfNoEntry: false });

/** An inode's number is used again after a deletion, so it needs a time beside it: its birth, or else `made`. */
export function folderIdOf(path: string, made?: string): string | undefined {
  const stats = about(path);
  const time = stats?.birthtimeNs || made;
  return stats && time ? `${stats.ino}-${time}` : undefined;
}

export function marksOf(root: string, gitFolder?: string): Marks {
  // Git writes this file once, when it makes the repository.
  const made = gitFolder && about(join(gitFolder, "description"))?.mtimeNs.toString();
  return { folder: folderIdOf(root), git: gitFolder && folderIdOf(gitFolder, made), made };
}

export function identityIn(state: string): Identity | undefined {
  try {
    const identity: Identity = JSON.parse(readText(join(state, IDENTITY_FILE), MAX_BYTES) ?? "");
    return { ...identity, also: identity.also.filter(isProjectKey) };
  } catch {
    return undefined;
  }
}

/** Whether these are the marks of one project, wherever it lies. A folder stays the same project through `git init`. */
export function isSameProject(noted: Marks | undefined, now: Marks): boolean {
  if (noted?.git && now.git) return noted.git === now.git;
  return now.folder !== undefined && noted?.folder === now.folder;
}

/**
 * Whether state that was last used at `root` has been copied to another disk or machine since. That changes every id, so
 * the path must decide.
 */
export function wasCopied(state: string, root: string, now: Marks): boolean {
  const noted = identityIn(state);
  if (noted?.state) return noted.state !== folderIdOf(state);
  if (noted?.made && now.made) return false;
  // With nothing else to go by: state that is older than the project's folder was kept for another.
  const born = about(state)?.birthtimeNs;
  return !born || born >= (about(root)?.birthtimeNs ?? 0n);
}
