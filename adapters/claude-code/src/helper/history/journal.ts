// A conversation's journal, tied to the client's rows so that it follows a resume, a rewind and a fork.
import { existsSync } from "node:fs";
import type { Call, Message } from "@se/compact";
import type { Event, Log } from "@se/harness";
import { createBranch, type Decision, START_KEY } from "@se/harness/internal";
import { type FileJournal, fileJournal } from "@se/node";
import {
  addLine,
  type Batch,
  cutBatch,
  foldCutBy,
  idsOf,
  keyAfter,
  type Line,
  listedAt,
  pathTo,
  type Stop,
  stopsOf,
  type Tie,
  type Watched,
} from "./batches.ts";
import { parentsLines } from "./fork.ts";
import { readTranscript } from "./transcript.ts";
import { upgradeJournal } from "./upgrade.ts";

export interface Journal extends Pick<FileJournal<Batch | Watched>, "saved"> {
  log: Log;
  /** Writes what was held back, if it may now be written. */
  close(): void;
  /** All that has happened on this branch, in order, also before its compactions. */
  events(): Decision[];
  /** Takes a call of one of our tools, from which decisions may quote before the client has given us its row. */
  seeCall(call: Call): void;
  /** Starts a batch. The events that are written until `endBatch` are about its rows. */
  startBatch(): void;
  /** Without ties there is no batch after all. */
  endBatch(ties: Tie[] | undefined, replaces?: boolean): void;
  /** After a rewind into a fold, the ids of the messages that the client lacks, and whether no row has come since. */
  cut(): { lacks: string[]; isLast: boolean } | undefined;
  watched(): Watched["hashes"];
  saveWatched(hashes: Watched["hashes"]): void;
  /** Goes to the longest start of these rows that the journal knows. */
  align(rows: readonly Tie[]): Aligned;
}

interface Aligned {
  /** For each row of that start, the id of its message. */
  ids: (string | undefined)[];
  hasMoved: boolean;
}

interface Place {
  path: string;
  transcript: string;
  maskSecrets?: boolean;
}

/** The key of the batch that is being made. Its real one follows from its rows. */
const OPEN_BATCH = "open";

const messagesIn = (line: Line): Message[] =>
  line.type === "rows" ? line.events.flatMap((event) => ("message" in event && event.message) || []) : [];

/**
 * It quotes the transcript, so it goes to disk only once that is there: the user may have asked for none. Without a
 * place it stays in memory, as it does once the file has failed.
 */
export function openJournal(report: (problem: string) => void, place?: Place): Journal {
  const transcript = () => readTranscript(place?.transcript ?? "");
  let lastCall: Message[] = [];
  /** The client writes the transcript of a run that only pins or switches when it is over, and may not wait for us then. */
  function hasOnlyChoices(): boolean {
    const lines = file.saved();
    const hasOnlyNotices = lines.every((line) => messagesIn(line).every(({ role }) => role === "notice"));
    return hasOnlyNotices && lines.some(({ type }) => type === "pin" || type === "switch");
  }
  const file: FileJournal<Batch | Watched> = fileJournal(place?.path, {
    maskSecrets: place?.maskSecrets,
    sourcesOf: (line) => [...messagesIn(line), ...lastCall, ...file.saved().flatMap(messagesIn).reverse()],
    upgrade: (lines, version) => upgradeJournal(lines, version, () => transcript().rows),
    mayWrite: () => existsSync(place?.transcript ?? "") || hasOnlyChoices(),
    onFailure: ({ message }) => report(`pins, state and counters will not survive a resume: ${message}`),
  });
  file.load(() => transcript().messages);
  const stops = stopsOf(file.saved());
  const path: Stop[] = [];
  let batchEvents: Event[] = [];

  function save(line: Line): void {
    file.save(line);
    addLine(stops, line);
  }

  const branch = createBranch({
    get: file.get,
    add(key: string, decision: Decision) {
      if (key === OPEN_BATCH) batchEvents.push(decision as Event);
      else save({ ...decision, after: key });
    },
  });

  function goTo(stop: Stop): void {
    path.push(stop);
    branch.advance(stop.key);
    branch.replay([...stop.batch.events, ...stop.decisions]);
  }

  return {
    log: branch,
    saved: file.saved,
    close: file.flush,
    events: () => path.flatMap(({ batch, decisions }) => [...batch.events, ...decisions]),
    seeCall(call) {
      lastCall = [{ role: "assistant", id: call.id, text: "", calls: [call] }];
    },

    cut() {
      const { batch } = path.findLast(({ batch }) => batch.replaces) ?? {};
      return batch?.lacks && { lacks: batch.lacks, isLast: batch === path.at(-1)?.batch };
    },
    watched: () => path.findLast(({ watched }) => watched)?.watched?.hashes ?? {},
    saveWatched: (hashes) => save({ type: "watched", after: path.at(-1)?.key ?? START_KEY, hashes }),

    startBatch() {
      batchEvents = [];
      branch.advance(OPEN_BATCH);
    },
    endBatch(ties, replaces) {
      if (!ties) return branch.rewind(path.length);
      const previous = path.at(-1)?.key ?? START_KEY;
      const key = keyAfter(replaces ? START_KEY : previous, ties);
      save({ type: "rows", after: key, previous, ties, replaces, events: batchEvents });
      path.push(stops.get(key) as Stop);
      branch.rename(key);
    },

    align(listed) {
      if (place && stops.size === 0) parentsLines(place.transcript, listed).forEach(save);
      const batches = file.saved().filter((line) => line.type === "rows");
      const keyByUuid = new Map(
        batches.flatMap(({ ties }) => ties.flatMap(({ uuid, key }) => (uuid ? [[uuid, key]] : []))),
      );
      // Another plugin may have rewritten a row after we saw it.
      const rows = listed.map((row) => ({ ...row, key: keyByUuid.get(row.uuid ?? "") ?? row.key }));
      const cutFold = foldCutBy(stops, rows);
      if (cutFold) save(cutBatch(cutFold, rows));
      const found = pathTo(stops, rows);
      const differsAt = path.findIndex((stop, at) => stop !== found.path[at]);
      const shared = differsAt === -1 ? path.length : differsAt;
      const hasMoved = shared < path.length || shared < found.path.length;
      path.splice(shared);
      if (hasMoved) branch.rewind(shared);
      found.path.slice(shared).forEach(goTo);
      return { ids: idsOf(listedAt(path).ties, rows.slice(0, found.rowCount)), hasMoved };
    },
  };
}
