import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { string } from "@se/clients/fields";
import { listSessions, splitSessionPath } from "@se/clients/opencode-database";
import { claudeCodeFolder, codexFolder, expandHome, openCodeFolder } from "@se/node";
import { reasonOf } from "../input.ts";
import { agentFolder, readSettings } from "../state.ts";

export interface Found {
  path: string;
  bytes: number;
  /** The user named this very path, so a fault in it is a fault of the command. */
  named: boolean;
  problem?: string;
}

/** Where each client keeps its sessions when it is started here. */
export function usualPlaces(): Record<string, string> {
  const { PI_CODING_AGENT_SESSION_DIR, OPENCODE_DB } = process.env;
  const setting = (folder: string): string | undefined =>
    string(readSettings(join(folder, "settings.json")).sessionDir);
  return {
    pi: expandHome(
      PI_CODING_AGENT_SESSION_DIR || setting(".pi") || setting(agentFolder()) || join(agentFolder(), "sessions"),
    ),
    "Claude Code": claudeCodeFolder(),
    OpenCode: resolve(openCodeFolder(), OPENCODE_DB || "opencode.db"),
    Codex: join(codexFolder(), "sessions"),
  };
}

function sessionsIn(database: string, only: string | undefined, named: boolean): Found[] {
  const sessions = listSessions(database).filter(({ id }) => !only || id === only);
  if (named && sessions.length === 0)
    throw new Error(only ? "the database has no such session" : "it holds no sessions");
  return sessions.map(({ id, bytes }) => ({ path: `${database}#${id}`, bytes, named: named && !!only }));
}

async function filesAt(path: string, named: boolean): Promise<Found[]> {
  if (path === "-") return [{ path, named, bytes: 0 }];
  try {
    const { database, session } = splitSessionPath(path) ?? {};
    const about = await stat(database ?? path);
    if (database && about.isFile()) return sessionsIn(database, session, named);
    if (!about.isDirectory()) return [{ path, named, bytes: about.size }];
    const entries = (await readdir(path, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
    // In OpenCode's own folder, nothing but its databases holds sessions.
    const databases = entries.filter(({ name }) => /^opencode(?:-.*)?\.db$/.test(name));
    const isOpenCodes = databases.length > 0 && basename(resolve(path)) === "opencode";
    const found: Found[][] = [];
    for (const entry of isOpenCodes ? databases : entries) {
      const isSession = /\.jsonl(?:\.zst)?$/i.test(entry.name) && (entry.isFile() || entry.isSymbolicLink());
      if (isSession || entry.isDirectory() || databases.includes(entry))
        found.push(await filesAt(join(path, entry.name), false));
    }
    if (named && found.flat().length === 0) throw new Error("it holds no .jsonl files and no OpenCode sessions");
    return found.flat();
  } catch (error) {
    return [{ path, named, bytes: 0, problem: reasonOf(error) }];
  }
}

async function usersSessions(): Promise<Found[]> {
  const places = Object.entries(usualPlaces());
  const found = await Promise.all(places.map(([, path]) => (existsSync(path) ? filesAt(path, false) : [])));
  if (found.flat().length > 0) return found.flat();
  const tried = places.map(([client, path]) => `${client} sessions in ${path}`).join(", no ");
  throw new Error(`No ${tried}. Name files or folders.`);
}

/**
 * The files that are named, the `.jsonl` files at any depth in the folders, and the sessions in OpenCode's databases,
 * each once. With no paths, the user's own sessions of every client.
 */
export async function findSessions(paths: string[]): Promise<Found[]> {
  const found =
    paths.length > 0 ? (await Promise.all(paths.map((path) => filesAt(path, true)))).flat() : await usersSessions();
  return [...new Map(found.map((file) => [resolve(file.path), file])).values()];
}
