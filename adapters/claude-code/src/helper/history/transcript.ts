// Reads the file in which the client keeps a session, with all its branches and all that was compacted.
import { existsSync, readFileSync } from "node:fs";
import { type Row, readRows, rowOfLine } from "@se/clients/claude-code";
import { allParts, type Fields, fields, partsOfType, string } from "@se/clients/fields";
import type { Message } from "@se/compact";
import { isAttached, isFollowed } from "../../attachments.ts";
import { isListed } from "./rows.ts";

const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** An attachment, such as a prompt that was typed ahead, is stored as data and not as the text that was sent. */
const rowOf = (line: Fields): Row => rowOfLine(line, stringsIn(line.attachment).join("\n"));

function parseLine(text: string): Fields[] {
  try {
    return [fields(JSON.parse(text))];
  } catch {
    // The client may be writing it now.
    return [];
  }
}

const linesIn = (path: string): Fields[] =>
  existsSync(path) ? readFileSync(path, "utf8").split("\n").flatMap(parseLine) : [];

export function readTranscript(path: string): { rows: Row[]; messages: Message[] } {
  const lines = linesIn(path).filter((line) => line.message || line.attachment);
  // The rows of one reply have the same id.
  const replies = Map.groupBy(lines, (line) => fields(line.message).id ?? line);
  const groups = [...replies.values()].map((group) => group.map(rowOf));
  return { rows: groups.flat(), messages: groups.flatMap((rows) => readRows(rows).messages) };
}

/** A line that the client does not list, as it would have given it to the mod. */
function unlistedRowOf(line: Fields): Row {
  if (!line.attachment) return rowOfLine(line);
  const { type, prompt, commandMode } = fields(line.attachment);
  const rendered = allParts(line.rendered).flatMap(({ content }) => allParts(content));
  // One with a picture is stored without its rendering.
  const { uuid, message } = rowOfLine(line, rendered.length > 0 ? rendered : prompt);
  const door = type === "queued_command" ? "delivery" : "attachment";
  const origin = { kind: commandMode === "prompt" ? "unclassified" : "engine" };
  return { uuid, door, origin, message: { ...message, name: string(type) } };
}

/** By the uuid of a result, the rows after it that the client does not list and a fold must know of. */
export function unlistedIn(path: string): Map<string | undefined, Row[]> {
  const resultBefore = new Map<unknown, string>();
  const unlisted: Row[] = [];
  for (const line of linesIn(path).filter(({ uuid }) => uuid)) {
    const row = unlistedRowOf(line);
    const isResult = partsOfType(row.message.content, "tool_result").length > 0;
    const result = isResult ? row.uuid : !isListed(row) && resultBefore.get(line.parentUuid);
    if (result) resultBefore.set(row.uuid, result);
    if (result && !isResult && (!isAttached(row) || isFollowed(row, true))) unlisted.push(row);
  }
  return Map.groupBy(unlisted, ({ uuid }) => resultBefore.get(uuid));
}

/** Whether the client has kept a file's earlier text since its last compaction, from which `/rewind` can restore it. */
export function storesCheckpoints(path: string): boolean {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const recent = bytes.subarray(Math.max(0, bytes.lastIndexOf('"subtype":"compact_boundary"')));
  return ['"type":"file-history-delta"', '"trackedFileBackups":{"'].some((sign) => recent.includes(sign));
}
