import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { type Fields, isFields, string } from "./fields.ts";

/** One session's rows, with their JSON parsed. */
export interface SessionRows {
  /** The major version of the OpenCode that stored it. */
  version: 1 | 2;
  session: Fields;
  messages: { id: string; info: Fields; parts: Fields[] }[];
  /** How many rows were not JSON objects. */
  damaged: number;
}

/** A session is named as `opencode.db#ses_…`. */
export function splitSessionPath(path: string): { database: string; session?: string } | undefined {
  const [, database, session] = /^(.*\.db)(?:#([\w-]+))?$/is.exec(path) ?? [];
  return database ? { database, session } : undefined;
}

/** The databases in OpenCode's folder, and the one that `OPENCODE_DB` names. */
export const databasesIn = (folder: string): string[] =>
  [process.env.OPENCODE_DB, ...readdirSync(folder).filter((name) => name.endsWith(".db"))]
    .flatMap((name) => (name ? resolve(folder, name) : []))
    .filter((path) => existsSync(path));

/** OpenCode may be running, so all is read in one transaction, and nothing is written. */
function reading<T>(path: string, read: (database: DatabaseSync) => T): T {
  // Node 22 warns when this module is loaded, so only those who have such a database meet it.
  const database = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(path, { readOnly: true });
  try {
    database.exec("PRAGMA busy_timeout = 5000; BEGIN");
    return read(database);
  } catch (cause) {
    throw new Error(`it cannot be read as a database of OpenCode: ${(cause as Error).message}`, { cause });
  } finally {
    database.close();
  }
}

const LAYOUTS = [
  {
    version: 2,
    sessions: "session_v2",
    sizes: `SELECT id, time_created, (SELECT total(octet_length(data)) FROM session_message WHERE session_id = s.id) AS bytes,
      EXISTS (SELECT 1 FROM session_message WHERE session_id = s.id AND type = 'assistant') AS replied FROM session_v2 s`,
    messages: "SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq",
    parts: "SELECT message_id, data FROM session_part WHERE session_id = ? ORDER BY ordinal",
  },
  {
    version: 1,
    sessions: "session",
    sizes: `SELECT id, time_created, (SELECT total(octet_length(data)) FROM part WHERE session_id = s.id) AS bytes,
      (SELECT count(*) FROM message WHERE session_id = s.id) > 1 AS replied FROM session s`,
    messages: "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id",
    parts: "SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id",
  },
] as const;

const hasTable = (database: DatabaseSync, name: string): boolean =>
  !!database.prepare("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?").get(name);

/** Version 2 copies the sessions of version 1 and leaves their tables, so the first layout that has a session counts. */
function layoutsIn(database: DatabaseSync): (typeof LAYOUTS)[number][] {
  const layouts = LAYOUTS.filter(({ sessions }) => hasTable(database, sessions));
  if (layouts.length === 0) throw new Error("it has no table of sessions");
  return layouts;
}

/** The sessions that got as far as a reply, oldest first. */
export function listSessions(path: string): { id: string; bytes: number }[] {
  const rows = reading(path, (database) => layoutsIn(database).flatMap(({ sizes }) => database.prepare(sizes).all()));
  return [...new Map(rows.toReversed().map((row) => [row.id, row])).values()]
    .filter(({ replied }) => replied)
    .sort((a, b) => Number(a.time_created) - Number(b.time_created) || (String(a.id) < String(b.id) ? -1 : 1))
    .map(({ id, bytes }) => ({ id: String(id), bytes: Number(bytes) }));
}

/** Every session, also one that has no reply yet. */
export const sessionIds = (path: string): string[] =>
  reading(path, (database) =>
    layoutsIn(database).flatMap(({ sessions }) => database.prepare(`SELECT id FROM ${sessions}`).all()),
  ).map(({ id }) => String(id));

function rawRows(database: DatabaseSync, id: string) {
  const all = (query: string): Fields[] => database.prepare(query).all(id);
  for (const { version, sessions, messages, parts } of layoutsIn(database)) {
    const [session] = all(`SELECT * FROM ${sessions} WHERE id = ?`);
    if (session) return { version, session, messages: all(messages), parts: all(parts) };
  }
  return undefined;
}

export function readSession(path: string, id: string): SessionRows {
  const found = reading(path, (database) => rawRows(database, id));
  if (!found) throw new Error("the database has no such session");
  const { version, session, messages, parts } = found;
  let damaged = 0;
  function parsed({ data }: Fields): Fields[] {
    const value = parseOrNothing(data);
    damaged += Number(!isFields(value));
    return isFields(value) ? [value] : [];
  }
  const partsBy = Map.groupBy(parts, (part) => part.message_id);
  const whole = messages.flatMap((row) =>
    parsed(row).map((info) => ({
      id: String(row.id),
      info: { type: row.type, ...info },
      parts: (partsBy.get(row.id) ?? []).flatMap(parsed),
    })),
  );
  return { version, session: { ...session, revert: parseOrNothing(session.revert) }, messages: whole, damaged };
}

function parseOrNothing(json: unknown): unknown {
  try {
    return JSON.parse(string(json) ?? "");
  } catch {
    return undefined;
  }
}
