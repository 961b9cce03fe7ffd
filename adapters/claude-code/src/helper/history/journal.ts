// A conversation's events, tied to the client's rows so that they follow a resume and a rewind.
import { existsSync } from "node:fs";
import type { Call, Message } from "@se/compact";
import type { Event, Log } from "@se/harness";
import { fileLog } from "@se/node";
import type { Row } from "../../protocol.ts";
import { keyOf } from "./rows.ts";
import { readTranscript } from "./transcript.ts";

/** One of the client's rows, and the id of the message that it went into. */
export interface Tie {
  key: string;
  uuid?: string;
  id?: string;
}

type Entry =
  | Event
  /** The client has these further rows or, with `replaces`, only these. The entries from `from` on are about them. */
  | { type: "rows"; from: number; ties: Tie[]; replaces?: boolean }
  /** Only the first `length` entries still hold. */
  | { type: "back"; length: number };

export interface Journal extends Log {
  entries(): readonly Entry[];
  /** Writes what was waiting for the transcript. */
  save(): void;
  /** Takes a call of one of our tools, from which entries may quote before the client has given us its row. */
  seeCall(call: Call): void;
  /** Records that the events since there were `from` entries account for these rows. */
  tie(from: number, ties: Tie[], replaces?: boolean): void;
  /**
   * Forgets whatever happened after the client's rows last agreed with ours. `ids` has an item for each of the first
   * rows, those that the events account for.
   */
  align(rows: readonly Tie[]): { ids: (string | undefined)[]; wentBack: boolean };
}

interface Place {
  path: string;
  transcript: string;
  maskSecrets?: boolean;
}

const isEvent = (entry: Entry): entry is Event => entry.type !== "rows" && entry.type !== "back";

const messagesIn = (entry: Entry): Message[] =>
  entry.type === "message" || entry.type === "summary" ? [entry.message] : [];

/** Version 1 made its keys from the unmasked text of the rows. */
function withMaskedKeys(entries: readonly Entry[], rows: readonly Row[]): Entry[] {
  const keys = new Map(rows.map((row) => [keyOf(row, (text) => text), keyOf(row)]));
  const renewed = (tie: Tie): Tie => ({ ...tie, key: keys.get(tie.key) ?? tie.key });
  return entries.map((entry) => (entry.type === "rows" ? { ...entry, ties: entry.ties.map(renewed) } : entry));
}

/**
 * For each of our rows, its place among as many of the client's from `start` on, or -1. Results of parallel calls can
 * change places on a resume. A row that another plugin rewrote after we saw it has only its uuid in common with ours.
 */
function placesOf(ours: readonly Tie[], theirs: readonly Tie[], start: number): number[] {
  const left: (Tie | undefined)[] = theirs.slice(start, start + ours.length);
  return ours.map(({ key, uuid }) => {
    const at = left.findIndex((tie) => tie && (tie.key === key || (!!uuid && tie.uuid === uuid)));
    if (at === -1) return -1;
    left[at] = undefined;
    return start + at;
  });
}

/**
 * It quotes the transcript, so it goes to disk only once that is there: the user may have asked for none. Without a
 * place it stays in memory, as it does once the file has failed.
 */
export function openJournal(report: (problem: string) => void, place?: Place): Journal {
  const [entries, unwritten]: [Entry[], Entry[]] = [[], []];
  let lastCall: Message[] = [];
  /** A message is its own source. Any other entry quotes from those before it. */
  const sourcesOf = (entry: Entry): Message[] =>
    entry.type === "message" ? [entry.message] : [...lastCall, ...entries.flatMap(messagesIn).reverse()];
  let file = place && fileLog<Entry>(place.path, { ...place, sourcesOf });
  let read: number | undefined;

  function withFile(work: (log: NonNullable<typeof file>) => void): void {
    try {
      if (file) work(file);
    } catch (error) {
      file = undefined;
      report(`pins, state and counters will not survive a resume: ${(error as Error).message}`);
    }
  }
  function take(entry: Entry): void {
    if (entry.type === "back") entries.splice(entry.length);
    else entries.push(entry);
  }
  function write(entry: Entry): void {
    take(entry);
    if (file) unwritten.push(entry);
    save();
  }
  function save(): void {
    if (!place || unwritten.length === 0 || !existsSync(place.transcript)) return;
    withFile((log) => {
      const added = unwritten.splice(0);
      // Entries refer to each other by position, so those of two processes must not mix. The later writer wins.
      if (log.isStale()) log.replace(entries);
      else for (const entry of added) log.write(entry);
      log.read(false);
    });
  }
  withFile((log) => {
    const transcript = () => readTranscript(place?.transcript ?? "");
    const { events } = log.read(true, () => transcript().messages);
    (log.isOutdated() ? withMaskedKeys(events, transcript().rows) : events).forEach(take);
    if (log.isOutdated()) log.replace(entries);
  });

  return {
    write,
    save,
    entries: () => entries,
    seeCall(call) {
      lastCall = [{ role: "assistant", id: call.id, text: "", calls: [call] }];
    },
    read(all) {
      const from = all ? undefined : read;
      read = entries.length;
      return { all: from === undefined, events: entries.slice(from).filter(isEvent) };
    },
    tie: (from, ties, replaces) => write({ type: "rows", from, ties, replaces }),
    align(rows) {
      let ids: (string | undefined)[] = [];
      /** Where the entries stop being true. A later compaction whose rows the client has makes them true again. */
      let length: number | undefined;
      for (const entry of entries) {
        if (entry.type !== "rows" || (length !== undefined && !entry.replaces)) continue;
        const places = placesOf(entry.ties, rows, entry.replaces ? 0 : ids.length);
        if (places.includes(-1)) {
          length ??= entry.from;
          continue;
        }
        if (entry.replaces) [ids, length] = [[], undefined];
        for (const [at, place] of places.entries()) ids[place] = entry.ties[at]?.id;
      }
      if (length === undefined) return { ids, wentBack: false };
      write({ type: "back", length });
      read = undefined;
      return { ids, wentBack: true };
    },
  };
}
