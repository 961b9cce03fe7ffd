// Where the folders that the user names with --mount appear in the sandbox.
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isWithin } from "../files.ts";
import { WORKSPACE } from "./places.ts";
import type { Mount } from "./runtime.ts";

export interface Folders {
  /** The user's own folders, such as a toolchain. */
  folders: string[];
  /** The user's clone of the task's repository, if one of the folders is in it or may name it. */
  checkout?: string;
}

const isNodeModules = (folder: string): boolean => basename(folder) === "node_modules";

/** A folder of the clone has the same place in the workspace, where the repository's commands look for it. */
const placeOf = (folder: string, checkout: string | undefined): string =>
  checkout && folder !== checkout && isWithin(folder, checkout) ? join(WORKSPACE, relative(checkout, folder)) : folder;

/** A virtual environment holds only a link to its Python, which pyenv, uv and conda keep below the home folder. */
export function pythonOf(folder: string): Mount[] {
  const settings = join(folder, "pyvenv.cfg");
  const home = existsSync(settings) ? /^home\s*=\s*(\/.*?)\s*$/m.exec(readFileSync(settings, "utf8"))?.[1] : undefined;
  if (!home) return [];
  const candidates = [join(folder, "bin/python"), join(home, "python3")]
    .filter(existsSync)
    .map((path) => realpathSync(path));
  const program = candidates.find((path) => !isWithin(path, folder));
  if (!program) throw new Error(`The Python that ${folder} was made with is no longer in ${home}`);
  const bin = dirname(program);
  const parts = [bin, join(bin, "../lib")].filter(existsSync).map((at) => ({ at, from: at }));
  if (home === bin) return parts;
  // Python looks for its library beside the folder that the settings name, which may be a link or hold one.
  const isAlias = existsSync(dirname(home)) && realpathSync(dirname(home)) === dirname(bin);
  return [...parts, isAlias ? { at: dirname(home), link: dirname(bin) } : { at: home, link: bin }];
}

export function folderMounts({ folders, checkout }: Folders): Mount[] {
  const placed = folders.toSorted().map((from) => ({ at: placeOf(from, checkout), from }));
  // Node looks for packages in each folder above the workspace, so those from elsewhere need not be in it.
  const packages = placed
    .filter(({ at }) => isNodeModules(at) && !isWithin(at, WORKSPACE))
    .map(({ at }) => ({ at: "/node_modules", link: at }));
  // Scripts and editable installs name the clone by its path. They must get the agent's source, never the user's.
  const alias = checkout && !isWithin(checkout, WORKSPACE) ? [{ at: checkout, link: WORKSPACE }] : [];
  return [...placed, ...packages, ...alias];
}

/** Vite, and so Vitest, compiles its settings into this folder of node_modules, and stops if it cannot. */
const VITE_SCRATCH = ".vite-temp";

/** Makes the empty folder that Vite itself would make, since only a folder that exists can be covered by another. */
export function readyForVite(folder: string): void {
  if (!isNodeModules(folder) || !["vite", "vitest"].some((name) => existsSync(join(folder, name)))) return;
  try {
    mkdirSync(join(folder, VITE_SCRATCH));
  } catch {
    // It is there already, or the folder is not ours to write to. In that case the check's output tells the user.
  }
}

/** Where a new, empty and writable folder covers a part of these read-only mounts. */
export const scratchIn = (mounts: Mount[]): string[] =>
  mounts.flatMap((mount) => {
    if (!("from" in mount) || !isNodeModules(mount.from)) return [];
    const found = lstatSync(join(mount.from, VITE_SCRATCH), { throwIfNoEntry: false });
    return found?.isDirectory() ? [join(mount.at, VITE_SCRATCH)] : [];
  });

export const programFolders = ({ folders, checkout }: Folders): string[] =>
  folders.map((folder) => join(placeOf(folder, checkout), isNodeModules(folder) ? ".bin" : "bin"));

/** Go and Cargo look for their downloads below the home folder, which is empty here. So they are told of a mounted cache. */
export function cacheVariables({ folders, checkout }: Folders): Record<string, string> {
  const variables: Record<string, string> = {};
  // The first folder wins, as it does on PATH.
  for (const folder of folders.toReversed()) {
    const place = placeOf(folder, checkout);
    const goCache = [".", "pkg/mod"].find((part) => existsSync(join(folder, part, "cache/download")));
    if (goCache) Object.assign(variables, { GOMODCACHE: join(place, goCache), GOPROXY: "off" });
    const cargoHome = [".", ".."].find(
      (part) => isWithin(join(folder, part, "registry"), folder) && existsSync(join(folder, part, "registry/index")),
    );
    if (cargoHome) Object.assign(variables, { CARGO_HOME: join(place, cargoHome), CARGO_NET_OFFLINE: "true" });
  }
  return variables;
}
