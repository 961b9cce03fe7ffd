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
  /** Set where a rewind has left only the start of a fold's rows: the ids of the messages whose rows the client lacks. */
  lacks?: string[];
  /** The messages in those rows, or the fold or summary that made them. They are on one line, so none is without the other. */
  events: Event[];
}

/** A hash of each file that we watch, as the model knows it. It is a stored format. */
export interface Watched {
  type: "watched";
  hashes: Record<string, string>;
}

export type Line = Saved<Batch | Watched>;

/** A batch, with what was decided before the next one. */
export interface Stop {
  key: string;
  previous?: Stop;
  batch: Batch;
  decisions: Decision[];
  watched?: Watched;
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
  const stop = stops.get(key);
  if (line.type === "rows") stops.set(key, { key, previous: stops.get(line.previous), batch: line, decisions: [] });
  else if (stop && line.type === "watched") stop.watched = line;
  else if (key !== START_KEY && line.type !== "watched") stop?.decisions.push(line);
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

export const linesOf = ({ key, batch, decisions, watched }: Stop): Line[] =>
  [batch, ...decisions, ...(watched ? [watched] : [])].map((line) => ({ ...line, after: key }));

/** The rows that the client lists at the end of a path, and the messages that it has lost to a rewind. */
export function listedAt(path: readonly Stop[]): { ties: Tie[]; lacks?: string[] } {
  const start = path.findLastIndex(({ batch }) => batch.replaces);
  return { ties: path.slice(Math.max(0, start)).flatMap(({ batch }) => batch.ties), lacks: path[start]?.batch.lacks };
}

/** The id of the message behind each row. Rows with the same key are paired in order. */
export function idsOf(known: readonly Tie[], rows: readonly Tie[]): (string | undefined)[] {
  const byKey = Map.groupBy(known, ({ key }) => key);
  return rows.map(({ key }) => byKey.get(key)?.shift()?.id);
}

const sharedWith = ({ batch }: Stop, rows: readonly Tie[]): number =>
  batch.ties.findIndex(({ key }, at) => key !== rows[at]?.key);

/** A rewind to a prompt that a fold has kept leaves only the start of that fold's rows. This finds such a fold. */
export function foldCutBy(stops: ReadonlyMap<string, Stop>, rows: readonly Tie[]): Stop | undefined {
  const known = pathTo(stops, rows).rowCount;
  const folds = [...stops.values()].filter(({ batch }) => batch.replaces && !batch.lacks);
  return folds
    .filter((fold) => sharedWith(fold, rows) > known)
    .sort((a, b) => sharedWith(a, rows) - sharedWith(b, rows))
    .at(-1);
}

/** The batch that ties the rows which a rewind has left of this fold to the conversation as it was before that prompt. */
export function cutBatch(fold: Stop, rows: readonly Tie[]): Line {
  const left = rows.slice(0, sharedWith(fold, rows));
  const gone = fold.batch.ties.slice(left.length).find(({ id }) => id)?.id;
  const isGone = (event: Event): boolean => event.type === "message" && event.message.id === gone;
  const added = pathOf(fold).findLast(({ batch }) => batch.events.some(isGone));
  const all = added?.batch.events ?? [];
  const at = all.findIndex(isGone);
  // A batch with no listed row, as of a mid-turn prompt, has the key of the one before it. So it stays, and is undone.
  const undoing = all
    .slice(at)
    .flatMap((event): Event[] => (event.type === "message" ? [{ type: "edit", id: event.message.id }] : []));
  const events = added?.batch.ties.length === 0 ? undoing : all.slice(0, at);
  const then = listedAt(pathOf(added ?? fold));
  const ids = idsOf(then.ties, left);
  const listedIds = [...(then.lacks ?? []), ...then.ties.flatMap(({ id }) => id ?? [])];
  return {
    type: "rows",
    after: keyAfter(START_KEY, left),
    previous: added?.batch.previous ?? fold.key,
    ties: left.map(({ key }, at) => ({ key, id: ids[at] })),
    replaces: true,
    lacks: [...new Set(listedIds)].filter((id) => !ids.includes(id)),
    events,
  };
}
