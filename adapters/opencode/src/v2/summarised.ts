// OpenCode 2 does not show a plugin the turns before its last summary, so they are read from its database. A fact or a
// pin from that time may quote a secret, which our journal holds only as a place in those turns.
import { isSummary, type Row, rowsOfStored } from "@se/clients/opencode-2";
import { databasesIn, readSession, sessionIds } from "@se/clients/opencode-database";
import type { Message } from "@se/compact";
import { openCodeFolder } from "@se/node";
import { messageOf } from "../sessions.ts";
import { messagesIn } from "./history.ts";

function messagesBefore(summary: Row, session: string): Message[] {
  const database = databasesIn(openCodeFolder()).find((path) => sessionIds(path).includes(session));
  if (!database) throw new Error("OpenCode's database was not found");
  const rows = rowsOfStored(readSession(database, session).messages);
  const end = rows.findIndex(({ id }) => id === summary.id);
  return rows.slice(0, Math.max(0, end)).flatMap((row) => messagesIn({ row }));
}

/** Returns a function that gives the messages before a history's first row. It reads once for each summary. */
export function summarisedReader(session: string, report: (problem: string) => void): (first?: Row) => Message[] {
  let known: { id: string; messages: Message[] } | undefined;
  return (first) => {
    if (!first || !isSummary(first)) return [];
    if (known?.id === first.id) return known.messages;
    known = { id: first.id, messages: [] };
    try {
      known.messages = messagesBefore(first, session);
    } catch (error) {
      report(`a secret from before the last summary may be shown as its mask: ${messageOf(error)}.`);
    }
    return known.messages;
  };
}
