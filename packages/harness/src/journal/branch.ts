import type { Event, Log } from "../conversation/events.ts";
import { type Decision, type Journal, START_KEY } from "./journal.ts";

/** One path through a journal, as a conversation's log. A host that resumes, rewinds or forks does so with this. */
export interface Branch extends Log {
  /** The key of each point on the path, oldest first. */
  readonly keys: readonly string[];
  /** Goes back to the first `length` points. */
  rewind(length: number): void;
  /** Goes on to a further point. Whatever is written from now on goes under its key. */
  advance(key: string): void;
  /** Gives the newest point another key, for a host that learns it only from what was written there. */
  rename(key: string): void;
  /** Tells the conversation of what is on record already, in the history or in the journal. */
  replay(known: readonly Decision[]): void;
  /** As `log.write`, for any decision. */
  write(decision: Decision): void;
  /** The events of the whole path. */
  events(): readonly Event[];
}

function eventsOf(decision: Decision): Event[] {
  switch (decision.type) {
    case "prepared":
      return [{ type: "run", position: decision.position, totals: {} }];
    // These are read by whoever walks the history.
    case "result":
    case "hand-over":
    case "request":
    case "answered":
    case "archived":
      return [];
    default:
      return [decision];
  }
}

export function createBranch(journal: Journal): Branch {
  const keys: string[] = [];
  /** For each point, the number of events before it. */
  const starts: number[] = [];
  const events: Event[] = [];
  /** How many events the conversation has read. It reads them all again after a rewind. */
  let readCount: number | undefined;

  const replay: Branch["replay"] = (known) => void events.push(...known.flatMap(eventsOf));

  return {
    keys,
    replay,
    events: () => events,

    rewind(length) {
      events.splice(length === 0 ? 0 : (starts[length] ?? events.length));
      if (length === 0 || events.length < (readCount ?? 0)) readCount = undefined;
      keys.splice(length);
      starts.splice(length);
    },

    advance(key) {
      keys.push(key);
      starts.push(events.length);
    },

    rename: (key) => void keys.splice(-1, 1, key),

    write(decision) {
      // The switch is for the whole session, so it must outlast a rewind.
      const key = decision.type === "switch" ? START_KEY : (keys.at(-1) ?? START_KEY);
      journal.add(key, decision);
      replay([decision]);
    },

    read(all) {
      const from = all ? undefined : readCount;
      readCount = events.length;
      const unread = events.slice(from);
      const snapshotAt = unread.findLastIndex(({ type }) => type === "snapshot");
      if (snapshotAt !== -1) return { all: true, events: unread.slice(snapshotAt) };
      if (from !== undefined) return { all: false, events: unread };
      // The start has every switch, also those of other branches.
      const atStart = journal.get(START_KEY).flatMap(eventsOf);
      return { all: true, events: [...atStart, ...unread.filter(({ type }) => type !== "switch")] };
    },
  };
}
