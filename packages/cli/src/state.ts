import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Fields, isFields } from "@se/clients/fields";
import {
  archiveDriver,
  type Config,
  defaultUserFolder,
  isProjectKey,
  loadConfig,
  placeOf,
  projectKey,
  projectsFolderIn,
} from "@se/node";
import { createStore, type Store } from "@se/store";
import { withConversations } from "./conversations.ts";
import { decode, reasonOf } from "./input.ts";
import { warn } from "./terminal.ts";

/** pi's own folder, which holds ours. */
export const agentFolder = (): string => dirname(defaultUserFolder());

/** Reads one of pi's settings files. One that cannot be read is reported and ignored, as it is in pi. */
export function readSettings(path: string): Fields {
  try {
    const text = existsSync(path) ? decode(readFileSync(path)).trim() : "";
    const settings: unknown = JSON.parse(text || "{}");
    if (isFields(settings)) return settings;
    throw new Error("it must hold a JSON object");
  } catch (error) {
    warn(`${path}: ${reasonOf(error)}. Its settings are ignored.`);
    return {};
  }
}

export type Place = ReturnType<typeof placeOf>;

/** What the harness keeps on this machine. */
export interface State {
  /** The user's settings, with those of the current folder over them. */
  config: Config;
  /** The user's settings could not be read, so the cap and the state's folder are not known for sure. */
  userFileIsBad: boolean;
  /** Holds a folder for each project. */
  folder: string;
  projects(): string[];
  /** The project that a folder is in. As in pi, a repository's worktrees and subfolders are one project. */
  projectAt(path: string): Place;
  /** Writes to one project's archive and lists it, and finds a handle in any. With no project it is for handles only. */
  archive(project?: Pick<Place, "key" | "also">): Store;
}

/** Where `se proxy` keeps its state. It has the form of a project's key, so the cap on the archives and `se gc` cover it. */
export const PROXY_PLACE = { key: "proxy-0000000000", also: [] };

const MEBIBYTE = 1024 * 1024;

/** A project's own key, and those under which its subfolders and worktrees once had state of their own. */
export const keysOf = ({ key, also }: Place): string[] => [key, ...also];

/** Outside a repository nothing marks a project's top, so it is the nearest folder above in which an agent has run. */
function enclosingProject(projects: string, path: string): string | undefined {
  for (let at = realpathSync(path); at !== dirname(at); at = dirname(at)) {
    if (existsSync(join(at, ".git"))) return undefined;
    if (existsSync(join(projects, placeOf(projects, at).key))) return at;
  }
  return undefined;
}

export function openState(onBadSettings: (problem: string) => void = warn): State {
  const userFolder = defaultUserFolder();
  const { config, userFileIsBad } = loadConfig(process.cwd(), userFolder, onBadSettings);
  const folder = projectsFolderIn(userFolder, config.stateDir);

  // The folder may be shared with other things, so only what has the form of a project's key counts.
  const projects = (): string[] =>
    (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
      .filter((entry) => entry.isDirectory() && isProjectKey(entry.name))
      .map(({ name }) => name)
      .sort();

  return {
    config,
    userFileIsBad,
    folder,
    projects,
    projectAt(path) {
      if (!existsSync(path) || !statSync(path).isDirectory()) throw new Error(`${path}: no such folder`);
      const place = placeOf(folder, path, warn);
      const enclosing = existsSync(join(folder, place.key)) ? undefined : enclosingProject(folder, path);
      return enclosing ? placeOf(folder, enclosing, warn) : place;
    },
    archive(project) {
      const driver = archiveDriver(folder, project ?? { key: projectKey("."), also: [] }, projects, {
        // A file that cannot be read may raise the cap.
        maxBytes: userFileIsBad ? Number.POSITIVE_INFINITY : config.maxArchiveMiB && config.maxArchiveMiB * MEBIBYTE,
        onEvictionError: (error) => warn(`old texts could not be evicted: ${reasonOf(error)}`),
      });
      return createStore({ driver: withConversations(driver, folder), maskSecrets: config.maskSecrets });
    },
  };
}
