// Claude Code replaces its rows at a fold, so the journal keeps the messages too, in batches. Each batch is stored under
// the key of the rows that the client then lists, and names the key that it continues.
import type { Event } from "@se/harness";
import { type Decision, START_KEY } from "@se/harness/internal";
import type { Saved } from "@se/node";

/** One of the client's rows, and the id of the message that it went into. */
export interface Tie {
  key: string;
  uuid?: string;
  id?: string;
}

/** It is a stored format. */
export interface Batch {
  type: "rows";
  previous: string;
  /** The client has these further rows or, with `replaces`, only these. */
  ties: Tie[];
  replaces?: boolean;
  /** The messages in those rows, or the fold or summary that made them. They are on one line, so none is without the other. */
  events: Event[];
}

export type Line = Saved<Batch>;

/** A batch, with what was decided before the next one. */
export interface Stop {
  key: string;
  previous?: Stop;
  batch: Batch;
  decisions: Decision[];
}

const KEY_BITS = 64;

/**
 * The key of a list of rows, from the key of its start and the rest. The results of parallel calls can change places on
 * a resume, so it is a sum of the rows' hashes, which their order does not change.
 */
export const keyAfter = (start: string, ties: readonly Pick<Tie, "key">[]): string =>
  BigInt.asUintN(
    KEY_BITS,
    ties.reduce((sum, { key }) => sum + BigInt(`0x${key}`), BigInt(`0x0${start}`)),
  ).toString(16);

/** Adds a line to the stops by their keys. A batch that comes to a key again, as after a rewind, takes its place. */
export function addLine(stops: Map<string, Stop>, { after: key, ...line }: Line): void {
  if (line.type === "rows") stops.set(key, { key, previous: stops.get(line.previous), batch: line, decisions: [] });
  else if (key !== START_KEY) stops.get(key)?.decisions.push(line);
}

export function stopsOf(lines: readonly Line[]): Map<string, Stop> {
  const stops = new Map<string, Stop>();
  for (const line of lines) addLine(stops, line);
  return stops;
}

export function pathOf(last: Stop | undefined): Stop[] {
  const path: Stop[] = [];
  for (let stop = last; stop; stop = stop.previous) path.push(stop);
  return path.reverse();
}

/** The stops that lead to the longest known start of these rows, oldest first, and the number of rows in that start. */
export function pathTo(stops: ReadonlyMap<string, Stop>, rows: readonly Tie[]): { path: Stop[]; rowCount: number } {
  const keys = [keyAfter(START_KEY, [])];
  for (const row of rows) keys.push(keyAfter(keys.at(-1) ?? START_KEY, [row]));
  const rowCount = keys.findLastIndex((key) => stops.has(key));
  return { path: pathOf(stops.get(keys[rowCount] ?? START_KEY)), rowCount: Math.max(0, rowCount) };
}

export const linesOf = ({ key, batch, decisions }: Stop): Line[] =>
  [batch, ...decisions].map((line) => ({ ...line, after: key }));

/**
 * A rewind to a prompt that a fold has kept leaves only the start of that fold's rows. This finds the fold, and the last
 * stop before that prompt was first added. `known` rows are accounted for already.
 */
export function cutInto(
  stops: Iterable<Stop>,
  rows: readonly Tie[],
  known: number,
): { fold: Stop; before?: Stop } | undefined {
  const sharedWith = ({ batch }: Stop): number => batch.ties.findIndex(({ key }, at) => key !== rows[at]?.key);
  const folds = [...stops].filter((stop) => stop.batch.replaces && sharedWith(stop) > known);
  const fold = folds.sort((a, b) => sharedWith(a) - sharedWith(b)).at(-1);
  if (!fold) return undefined;
  const gone = fold.batch.ties.slice(sharedWith(fold)).find(({ id }) => id)?.id;
  let added = fold.previous;
  const adds = ({ batch }: Stop): boolean =>
    batch.events.some((event) => event.type === "message" && event.message.id === gone);
  while (added && !adds(added)) added = added.previous;
  return { fold, before: (added ?? fold).previous };
}
