// Before version 3 the journal was one list, whose records referred to each other by position.
import type { Row } from "@se/clients/claude-code";
import type { Event } from "@se/harness";
import { START_KEY } from "@se/harness/internal";
import { keyAfter, type Line, type Tie } from "./batches.ts";
import { keyOf } from "./rows.ts";

type OldLine =
  | Event
  /** The lines from `from` on are about these rows. */
  | { type: "rows"; from: number; ties: Tie[]; replaces?: boolean }
  /** Only the first `length` lines still hold. */
  | { type: "back"; length: number };

/** `rows` are those of the transcript. Version 1 made its keys from their unmasked text. */
export function upgradeJournal(given: readonly unknown[], version: number, rows: () => readonly Row[]): Line[] {
  const old: Exclude<OldLine, { type: "back" }>[] = [];
  for (const line of given as OldLine[]) {
    if (line.type === "back") old.splice(line.length);
    else old.push(line);
  }
  const maskedKeys = new Map(version === 1 ? rows().map((row) => [keyOf(row, (text) => text), keyOf(row)]) : []);
  const inBatches = new Set(old.flatMap((line, at) => (line.type === "rows" ? old.slice(line.from, at) : [])));
  const lines: Line[] = [];
  let key = START_KEY;
  for (const [at, line] of old.entries()) {
    if (line.type === "rows") {
      const ties = line.ties.map((tie) => ({ ...tie, key: maskedKeys.get(tie.key) ?? tie.key }));
      const events = old.slice(line.from, at).filter((event) => event.type !== "rows");
      const previous = key;
      key = keyAfter(line.replaces ? START_KEY : previous, ties);
      lines.push({ type: "rows", after: key, previous, ties, replaces: line.replaces, events });
    } else if (!inBatches.has(line)) lines.push({ ...line, after: line.type === "switch" ? START_KEY : key });
  }
  return lines;
}
