// Reads the file in which the client keeps a session, with all its branches and all that was compacted.
import { existsSync, readFileSync } from "node:fs";
import type { Message } from "@se/compact";
import type { Block, Row } from "../../protocol.ts";
import { readRows } from "./rows.ts";

interface Line {
  uuid?: string;
  type?: string;
  /** The rows of one reply have the same `id`. */
  message?: { id?: string; role?: string; content?: Block["content"] };
  attachment?: unknown;
}

const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** An attachment, such as a prompt that was typed ahead, is stored as data and not as the text that was sent. */
function rowOfLine({ uuid = "", type = "", message, attachment }: Line): Row {
  const content = message?.content ?? stringsIn(attachment).join("\n");
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
  return { uuid, message: { type, role: message?.role ?? "user", content: blocks } };
}

function parseLine(text: string): Line[] {
  try {
    const line: Line = JSON.parse(text);
    return line.message || line.attachment ? [line] : [];
  } catch {
    // The client may be writing it now.
    return [];
  }
}

export function readTranscript(path: string): { rows: Row[]; messages: Message[] } {
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").flatMap(parseLine) : [];
  const replies = Map.groupBy(lines, (line) => line.message?.id ?? line);
  const groups = [...replies.values()].map((group) => group.map(rowOfLine));
  return { rows: groups.flat(), messages: groups.flatMap((rows) => readRows(rows).messages) };
}
