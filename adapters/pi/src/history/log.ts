import type {
  CustomEntry,
  ExtensionAPI,
  ExtensionContext,
  SessionEntry,
  SessionManager,
} from "@earendil-works/pi-coding-agent";
import { parseState, serializeState } from "@se/bpe";
import type { Event, Log } from "@se/harness";
import { type Draft, draftsFor } from "./drafts.ts";
import {
  checkedFold,
  ENTRY,
  type FoldEntry,
  NOTICE,
  NOTICE_PREFIX,
  type NoticeDetails,
  type OfferEntry,
  type OnDiskEntry,
  type RunEntry,
  type SteerEntry,
} from "./entries.ts";
import { type Content, contentOf, toEvent } from "./messages.ts";

type Sessions = ExtensionContext["sessionManager"];

/** A conversation's events as entries of pi's session, which is the only place where they are kept. */
export interface SessionLog extends Log {
  /** The entries of a fold, which pi takes only at the end of a turn. */
  takeDrafts(): Draft[];
  /** Appends those entries at once, for a fold that a command made. */
  appendDrafts(): void;
  canAppendDrafts(): boolean;
  /** The projects whose archives this branch has written to. */
  projects: Set<string>;
  /** Lessons that pi-self-evolve kept in this branch, until we have saved a state of our own. */
  legacyLessons: string[];
}

const list = (value: unknown): string[] => (Array.isArray(value) ? value : []);
const isFold = (entry: SessionEntry): entry is CustomEntry<FoldEntry> =>
  entry.type === "custom" && entry.customType === ENTRY.fold;

function steerEvent(data: Partial<SteerEntry> | undefined): Event | undefined {
  if (data?.type === "pin") {
    const texts = data.pin?.kind === "file" ? [data.pin.path] : [data.pin?.id, data.pin?.about, data.pin?.text];
    return texts.every((text) => typeof text === "string") ? (data as SteerEntry) : undefined;
  }
  if (data?.type === "filtered") return typeof data.text === "string" ? (data as SteerEntry) : undefined;
  if (data?.type === "switch") return { type: "switch", on: data.on !== false };
  return data?.type === "unfold" ? { type: "unfold" } : data?.type === "unpin" ? (data as SteerEntry) : undefined;
}

/**
 * Follows the session's leaf, reading only the entries that are new. A resume, a fork and `/tree` read the same entries
 * through the same code, so they arrive at the same conversation.
 */
export function sessionLog(
  pi: ExtensionAPI,
  sessions: Sessions,
  session: () => { closed: boolean; project: { key: string } },
): SessionLog {
  let leafRead: string | null | undefined;
  let drafts: Draft[] = [];
  /** The content of each entry that has been edited. */
  const edited = new Map<string, Content>();

  function customEvent({ customType, data }: CustomEntry): Event | undefined {
    if (customType === ENTRY.fold) return { type: "fold", checkpoint: checkedFold(data as FoldEntry) };
    if (customType === ENTRY.steer) return steerEvent(data as SteerEntry);
    const fields = (data ?? {}) as Partial<RunEntry & OnDiskEntry & OfferEntry>;
    if (customType === ENTRY.onDisk) return { type: "on-disk", path: String(fields.path) };
    if (customType === ENTRY.offer) {
      const pins = fields.pins && { keys: list(fields.pins.keys), text: String(fields.pins.text) };
      return { type: "offer", lessons: list(fields.lessons), text: "", pins };
    }
    if (customType === ENTRY.run) {
      if (typeof fields.project === "string") log.projects.add(fields.project);
      return fields.meter && { type: "run", position: fields.meter, totals: {} };
    }
    const saved = customType === ENTRY.state || customType === ENTRY.legacyState ? parseState(data) : undefined;
    if (saved) log.legacyLessons = saved.lessons;
    return saved && { type: "state", state: saved.state };
  }

  function eventsOf(entry: SessionEntry): Event[] {
    if (entry.type === "custom") return [customEvent(entry) ?? []].flat();
    if (entry.type === "context_edit") {
      const { targetId: id, replacement } = entry;
      const target = sessions.getEntry(id);
      if (!replacement || !target) return [{ type: "edit", id }];
      edited.set(id, replacement.content);
      const { message, reasoning } = toEvent(target, replacement.content) ?? {};
      return message ? [{ type: "edit", id, message, reasoning }] : [];
    }
    const event = toEvent(entry);
    if (!event || entry.type !== "custom_message" || !entry.customType.startsWith(NOTICE_PREFIX))
      return event ? [event] : [];
    const { lessons, handle } = (entry.details ?? {}) as NoticeDetails;
    const earlier = entry.customType === NOTICE.handOver ? handle : undefined;
    return [
      { ...event, earlier },
      { type: "offer", lessons: list(lessons), text: "" },
    ];
  }

  /** pi's last summary starts the history anew: of what precedes it, only the state and the entries that it kept count. */
  function allEvents(path: SessionEntry[]): Event[] {
    edited.clear();
    Object.assign(log, { projects: new Set(), legacyLessons: [] });
    const at = path.findLastIndex(({ type }) => type === "compaction");
    const summary = path[at];
    if (summary?.type !== "compaction") return path.flatMap(eventsOf);
    const before = path.slice(0, at);
    const keptFrom = before.findIndex(({ id }) => id === summary.firstKeptEntryId);
    const kept = before
      .slice(keptFrom === -1 ? at : keptFrom)
      .filter(({ type }) => type !== "custom" && type !== "compaction");
    // An unfold brings back what a fold removed, and pi goes by the last edit of each message.
    const lastEdits = new Map(
      kept.filter((entry) => entry.type === "context_edit").map((edit) => [edit.targetId, edit]),
    );
    const lastFold = before.findLast(isFold);
    const message = toEvent(summary)?.message ?? { role: "user", id: summary.id, text: summary.summary };
    return [
      ...before.filter((entry) => entry.type === "custom" && !isFold(entry)).flatMap(eventsOf),
      { type: "summary", message, earlier: lastFold && checkedFold(lastFold.data ?? null).handle },
      ...kept
        .filter((entry) => entry.type !== "context_edit" || lastEdits.get(entry.targetId) === entry)
        .flatMap(eventsOf)
        // The usage of these replies is that of the history before the summary.
        .map((event) => (event.type === "message" ? { ...event, counted: undefined } : event)),
      ...path.slice(at + 1).flatMap(eventsOf),
    ];
  }

  /** The switch is for the whole session, so the newest counts, on whichever branch it is. */
  function lastSwitch(): Event[] {
    const steers = sessions.getEntries().filter((entry) => entry.type === "custom" && entry.customType === ENTRY.steer);
    return steers
      .flatMap(eventsOf)
      .filter(({ type }) => type === "switch")
      .slice(-1);
  }

  function contentNow(id: string): Content {
    const entry = sessions.getEntry(id);
    return edited.get(id) ?? (entry && contentOf(entry)) ?? [];
  }

  function contentBeforeFold(): (id: string) => Content {
    const path = sessions.getBranch();
    const edits = path.slice(0, path.findLastIndex(isFold)).filter((entry) => entry.type === "context_edit");
    const contents = new Map(edits.map(({ targetId, replacement }) => [targetId, replacement?.content]));
    return (id) => contents.get(id) ?? contentOf(sessions.getEntry(id) as SessionEntry) ?? [];
  }

  /** pi gives a command no way to edit the context, so this uses the session manager's own method. */
  function append(entries: readonly Draft[]): void {
    const manager = sessions as Partial<SessionManager>;
    if (!manager.appendContextEdit) throw new Error("This version of pi does not let a command change the history.");
    for (const entry of entries) {
      if (entry.type === "custom") pi.appendEntry(entry.customType, entry.data);
      else if (entry.type === "context_edit") manager.appendContextEdit(entry.targetId, entry.replacement);
    }
  }

  function write(event: Event): void {
    // pi stores the usage with the reply.
    if (event.type === "counted") return;
    if (event.type === "fold") {
      const { checkpoint, images, report, edits = [] } = event;
      const data: FoldEntry = { ...checkpoint, ...(images && { images }), report };
      drafts = [{ type: "custom", customType: ENTRY.fold, data }, ...draftsFor(edits, contentNow)];
    } else if (event.type === "unfold") {
      const data: SteerEntry = { version: 1, type: "unfold" };
      const restoring = draftsFor(event.edits ?? [], contentNow, contentBeforeFold());
      append([{ type: "custom", customType: ENTRY.steer, data }, ...restoring]);
    } else if (event.type === "run") {
      const { position: meter, totals, split } = event;
      pi.appendEntry<RunEntry>(ENTRY.run, { version: 1, project: session().project.key, meter, totals, split });
    } else if (session().closed) return;
    else if (event.type === "state") pi.appendEntry(ENTRY.state, serializeState(event.state));
    else if (event.type === "on-disk") pi.appendEntry<OnDiskEntry>(ENTRY.onDisk, { version: 1, path: event.path });
    else if (event.type === "offer") {
      const { lessons, pins, text } = event;
      pi.appendEntry<OfferEntry>(ENTRY.offer, { version: 1, lessons, ...(pins && { pins }), text });
    } else pi.appendEntry(ENTRY.steer, { version: 1, ...event });
  }

  const log: SessionLog = {
    write,
    projects: new Set(),
    legacyLessons: [],
    takeDrafts: () => drafts.splice(0),
    appendDrafts: () => append(drafts.splice(0)),
    canAppendDrafts: () => "appendContextEdit" in sessions,
    summarised() {
      const path = sessions.getBranch();
      const histories = path.flatMap(({ type }, at) => (type === "compaction" ? [allEvents(path.slice(0, at))] : []));
      // Reading those replaced what is known of the whole branch's edits and projects.
      allEvents(path);
      return histories;
    },
    read(wantsAll) {
      const fresh: SessionEntry[] = [];
      let id = sessions.getLeafId();
      while (!wantsAll && id !== null && id !== leafRead) {
        const entry = sessions.getEntry(id);
        if (entry) fresh.push(entry);
        id = entry?.parentId ?? null;
      }
      const all = wantsAll || id !== leafRead || fresh.some(({ type }) => type === "compaction");
      leafRead = sessions.getLeafId();
      return {
        all,
        events: all ? [...allEvents(sessions.getBranch()), ...lastSwitch()] : fresh.reverse().flatMap(eventsOf),
      };
    },
  };
  return log;
}
