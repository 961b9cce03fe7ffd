import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";

/** Readable, and different for two projects with one name. `salt` tells apart two that had one path. */
export function projectKey(cwd: string, salt = ""): string {
  const path = realpathSync(cwd);
  const name = basename(path)
    .replace(/[^\w-]+/g, "_")
    .slice(0, 40);
  return `${name}-${createHash("sha256")
    .update(path + salt)
    .digest("hex")
    .slice(0, 10)}`;
}

export const isProjectKey = (name: string): boolean => /^[\w-]{0,40}-[0-9a-f]{10}$/.test(name);

export const expandHome = (path: string): string => path.replace(/^~(?=$|[/\\])/, homedir);

/** The folder that holds one folder for each project. `stateDir` is the setting in `userFolder`'s config.json. */
export function projectsFolderIn(userFolder: string, stateDir = "."): string {
  const override = process.env.SE_STATE_DIR;
  return join(override ? resolve(expandHome(override)) : resolve(userFolder, expandHome(stateDir)), "projects");
}

/** Every host keeps its settings and state in one place. It is under pi's folder, by pi's rule, whether or not pi is installed. */
export const defaultUserFolder = (): string =>
  join(expandHome(process.env.PI_CODING_AGENT_DIR || join(homedir(), ".pi", "agent")), "self-evolve");
