import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkoutOf } from "./checkout.ts";
import { writePrivately } from "./drafts.ts";
import {
  folderIdOf,
  IDENTITY_FILE,
  type Identity,
  identityIn,
  isSameProject,
  type Marks,
  marksOf,
  wasCopied,
} from "./identity.ts";
import { isProjectKey, projectKey } from "./projects.ts";

export interface ProjectPlace {
  key: string;
  /** Further keys whose archives belong to this project. */
  also: string[];
  /** Notes the project's identity in its state folder, once that exists. */
  remember(): void;
}

/** The key for the path, and one for a project that finds the first taken by another. */
const keysFor = (root: string, { git, folder, made }: Marks): [string, string] => [
  projectKey(root),
  projectKey(root, `${git ?? folder ?? made}`),
];

/** The key of a project's state, which may be among the `others` if the project was renamed. */
function findState(
  projects: string,
  root: string,
  marks: Marks,
  others: () => string[] = () => [],
): string | undefined {
  const own = keysFor(root, marks).filter((key) => existsSync(join(projects, key)));
  const likely = own.find((key) => isSameProject(identityIn(join(projects, key)), marks));
  if (likely) return likely;

  const states = [...new Set([...own, ...others()])].map((key) => ({ key, noted: identityIn(join(projects, key)) }));
  const renamed = states.find(({ noted }) => isSameProject(noted, marks));
  const here = projectKey(root);
  const lastHere = states.filter(({ key, noted }) => (noted?.at ? noted.at === here : own.includes(key)));
  const restored = lastHere.find(({ noted }) => marks.made && noted?.made === marks.made);
  return (renamed ?? restored ?? lastHere.find(({ key }) => wasCopied(join(projects, key), root, marks)))?.key;
}

function moveLessons(from: string, to: string): void {
  for (const name of existsSync(from) ? readdirSync(from) : []) {
    mkdirSync(to, { recursive: true, mode: 0o700 });
    // A lesson's name comes from its meaning, so one that is there already is the same lesson.
    if (!existsSync(join(to, name))) renameSync(join(from, name), join(to, name));
    else rmSync(join(from, name), { force: true });
  }
}

/**
 * Finds the state of the repository that `cwd` is in, which its worktrees and subfolders share. State that was kept for
 * this subfolder or worktree alone is taken over. A state folder is never renamed, since an agent may be writing to it.
 */
export function placeOf(projects: string, cwd: string, report: (problem: string) => void = () => {}): ProjectPlace {
  function attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      // Another process may have done the same a moment ago.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT")
        report(`earlier state could not be taken over: ${(error as Error).message}`);
      return undefined;
    }
  }

  const { folders, root, gitFolder } = checkoutOf(cwd);
  const marks = marksOf(root, gitFolder);
  const [at, spare] = keysFor(root, marks);
  const allKeys = (): string[] =>
    (existsSync(projects) && attempt(() => readdirSync(projects).filter(isProjectKey))) || [];
  const key = findState(projects, root, marks, allKeys) ?? (existsSync(join(projects, at)) ? spare : at);
  const home = join(projects, key);
  const taken = folders
    .filter((folder) => folder !== root)
    .flatMap((folder) => findState(projects, folder, marksOf(folder)) ?? [])
    .filter((other) => other !== key);
  for (const other of taken) attempt(() => moveLessons(join(projects, other, "lessons"), join(home, "lessons")));

  const alsoNow = (): string[] => [...new Set([...(identityIn(home)?.also ?? []), ...taken])];
  function note(): void {
    if (taken.length > 0) mkdirSync(home, { recursive: true, mode: 0o700 });
    if (!existsSync(home)) return;
    const text = JSON.stringify({
      version: 2,
      ...marks,
      at,
      state: folderIdOf(home),
      also: alsoNow(),
    } satisfies Identity);
    if (text !== JSON.stringify(identityIn(home))) writePrivately(join(home, IDENTITY_FILE), text);
  }
  attempt(note);
  // Later it only adds what is missing: by then another process may have noted that the project has moved.
  return { key, also: alsoNow(), remember: () => void (identityIn(home) ?? attempt(note)) };
}
