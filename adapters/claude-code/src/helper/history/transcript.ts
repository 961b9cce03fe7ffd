// Reads the file in which the client keeps a session, with all its branches and all that was compacted.
import { existsSync, readFileSync } from "node:fs";
import { type Row, readRows, rowOfLine } from "@se/clients/claude-code";
import { type Fields, fields } from "@se/clients/fields";
import type { Message } from "@se/compact";

const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** An attachment, such as a prompt that was typed ahead, is stored as data and not as the text that was sent. */
const rowOf = (line: Fields): Row => rowOfLine(line, stringsIn(line.attachment).join("\n"));

function parseLine(text: string): Fields[] {
  try {
    const line = fields(JSON.parse(text));
    return line.message || line.attachment ? [line] : [];
  } catch {
    // The client may be writing it now.
    return [];
  }
}

export function readTranscript(path: string): { rows: Row[]; messages: Message[] } {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").flatMap(parseLine) : [];
  // The rows of one reply have the same id.
  const replies = Map.groupBy(lines, (line) => fields(line.message).id ?? line);
  const groups = [...replies.values()].map((group) => group.map(rowOf));
  return { rows: groups.flat(), messages: groups.flatMap((rows) => readRows(rows).messages) };
}

/** Whether the client has kept a file's earlier text since its last compaction, from which `/rewind` can restore it. */
export function storesCheckpoints(path: string): boolean {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  const recent = text.slice(Math.max(0, text.lastIndexOf('"subtype":"compact_boundary"')));
  return /"type":"file-history-delta"|"trackedFileBackups":\{"/.test(recent);
}
