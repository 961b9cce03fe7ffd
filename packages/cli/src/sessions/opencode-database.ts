import type { DatabaseSync } from "node:sqlite";
import { type Fields, isFields, string } from "@se/clients/fields";

/** One session's rows, with their JSON parsed. */
export interface SessionRows {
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

const SIZES = `
  SELECT id, (SELECT total(octet_length(data)) FROM part WHERE session_id = session.id) AS bytes FROM session
  WHERE (SELECT count(*) FROM message WHERE session_id = session.id) > 1 ORDER BY time_created, id`;

/** The sessions that got as far as a reply, oldest first. */
export const listSessions = (path: string): { id: string; bytes: number }[] =>
  reading(path, (database) => database.prepare(SIZES).all()).map(({ id, bytes }) => ({
    id: String(id),
    bytes: Number(bytes),
  }));

/** Every session, also one that has no reply yet. */
export const sessionIds = (path: string): string[] =>
  reading(path, (database) => database.prepare("SELECT id FROM session").all()).map(({ id }) => String(id));

export function readSession(path: string, id: string): SessionRows {
  const [[session], messages, parts] = reading(path, (database) =>
    [
      "SELECT * FROM session WHERE id = ?",
      "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id",
      "SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id",
    ].map((query) => database.prepare(query).all(id)),
  ) as [Fields[], Fields[], Fields[]];
  if (!session) throw new Error("the database has no such session");
  let damaged = 0;
  function parsed({ data }: Fields): Fields[] {
    const value = parseOrNothing(data);
    damaged += Number(!isFields(value));
    return isFields(value) ? [value] : [];
  }
  const partsBy = Map.groupBy(parts, (part) => part.message_id);
  const whole = messages.flatMap((row) =>
    parsed(row).map((info) => ({ id: String(row.id), info, parts: (partsBy.get(row.id) ?? []).flatMap(parsed) })),
  );
  return { session: { ...session, revert: parseOrNothing(session.revert) }, messages: whole, damaged };
}

function parseOrNothing(json: unknown): unknown {
  try {
    return JSON.parse(string(json) ?? "");
  } catch {
    return undefined;
  }
}
