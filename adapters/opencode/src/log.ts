import { type Added, eventsOf, idOf, isReply, isSummary, type Stored, sinceSummary } from "@se/clients/opencode";
import type { Message } from "@se/compact";
import type { Event, Log, RequestFacts } from "@se/harness";
import { type Config, fileLog, openCodeFiles } from "@se/node";

/**
 * OpenCode stores the messages, and we store all else. `after` names the newest message at the time, so an event is
 * undone with that message. An `edit` holds a shortened result, and a `summary` the text that follows a compaction.
 */
export type Saved = Event & { after: string; request?: RequestFacts; project?: string };

/** A message and its results, from which the secrets that our file masks are read back. */
function sourcesIn(message: Stored): Message[] {
  // OpenCode keeps the output of a call that it has cleared from the history.
  const parts = message.parts.map((part) =>
    part.type === "tool" && part.state.status === "completed"
      ? { ...part, state: { ...part.state, time: { ...part.state.time, compacted: undefined } } }
      : part,
  );
  return eventsOf({ ...message, parts }).map((event) => event.message);
}

const readSaved = (file: ReturnType<typeof fileLog<Saved>>, all: readonly Stored[]): Saved[] =>
  file.read(true, () => all.flatMap(sourcesIn)).events;

export const savedIn = (session: string, all: readonly Stored[]): Saved[] =>
  readSaved(fileLog(openCodeFiles(session).log), all);

export interface SessionLog extends Log {
  readonly saved: readonly Saved[];
  /** Reads the file again. */
  load(all: readonly Stored[]): void;
  /** Whether another OpenCode has worked on the session since. */
  isStale(): boolean;
  save(event: Saved): void;
  /** Takes the messages from which the next events may quote. */
  see(messages: readonly Stored[]): void;
  /** Takes the messages that OpenCode would send. `all` are those it has stored, the summarised ones included. */
  follow(messages: readonly Stored[], all?: readonly Stored[]): void;
  /** The ids of the replies whose reasoning a fold has dropped. */
  withoutReasoning(): Set<string>;
  /** What follows the request for a summary with this id. */
  handOver(id: string): (Event & { type: "summary" }) | undefined;
  isShortened(id: string): boolean;
}

/** These stand in for a part of a message, and are not events of their own. */
const isText = ({ type }: Event): boolean => type === "edit" || type === "summary";
const changesHistory = ({ type }: Event): boolean => type === "fold" || type === "unfold";
const isSame = (a: Event, b?: Event): boolean =>
  a === b ||
  (a.type === b?.type &&
    "message" in a &&
    "message" in b &&
    a.message?.id === b.message?.id &&
    a.message?.text === b.message?.text);

/** Weaves the saved events in between OpenCode's messages. `labels` go with each run's event. */
export function sessionLog(
  session: string,
  config: Config,
  labels: () => Pick<Saved, "request" | "project">,
): SessionLog {
  /** By id, every message that OpenCode has, in order. */
  let known = new Map<string, Stored>();
  const file = fileLog<Saved>(openCodeFiles(session).log, { ...config, sourcesOf });
  // A file that cannot be read fails here, before anything is added to it.
  const saved = readSaved(file, []);
  const stored = new Set([""]);
  let [events, read, newest]: [Event[], number | undefined, string] = [[], undefined, ""];

  /** The reply that an event came from, then the messages before that. A later one could be undone without the event. */
  function sourcesOf(event: Saved): Message[] {
    const messages = [...known.values()];
    const end = messages.findIndex((message) => idOf(message) === event.after) + 1;
    const reply = messages.slice(end, end + 1).filter(isReply);
    return [...reply, ...messages.slice(0, end).reverse()].flatMap(sourcesIn);
  }
  function see(messages: readonly Stored[], isAll: boolean): void {
    // Those from before a summary are not in a request. Any later one that is missing has been undone.
    const since = isAll ? 0 : (messages[0]?.info.time.created ?? 0);
    const older = [...known.values()].filter(({ info }) => info.time.created < since);
    known = new Map([...older, ...messages].map((message) => [idOf(message), message]));
  }

  function save(event: Saved): void {
    file.write(event);
    saved.push(event);
  }
  const handOver: SessionLog["handOver"] = (id) =>
    saved.findLast((event) => event.type === "summary" && event.after === id) as ReturnType<SessionLog["handOver"]>;

  function weave(messages: readonly Stored[]): Event[] {
    const texts = new Map(saved.flatMap((event) => (event.type === "edit" ? [[event.id, event.message?.text]] : [])));
    const shortened = (event: Added): Added => {
      const text = texts.get(event.message.id);
      return text === undefined ? event : { ...event, message: { ...event.message, text } };
    };
    const own = saved.filter((event) => !isText(event));
    const placed = Map.groupBy(own, ({ after }) => after);
    const request = messages.some(isSummary) ? messages[0] : undefined;
    // The turns that a summary keeps come after it, but are older than it.
    const isOld = ({ info }: Stored): boolean => info.time.created <= (request?.info.time.created ?? -1);
    const recent = new Set(messages.filter((message) => !isOld(message)).map(idOf));
    const woven: Event[] = own.filter(
      (event) => stored.has(event.after) && !recent.has(event.after) && !changesHistory(event),
    );
    newest = "";
    for (const [at, message] of messages.entries()) {
      const added = eventsOf(message).map(shortened);
      if (message === request && added[0]) {
        const { earlier, message: note } = handOver(idOf(message)) ?? {};
        const text = [added[0].message.text, note?.text].filter(Boolean).join("\n");
        woven.push({ type: "summary", message: { ...added[0].message, text }, earlier });
      } else woven.push(...added);
      if (!isOld(message)) newest = idOf(message);
      const next = messages[at + 1];
      if (newest && !(next && isOld(next))) woven.push(...(placed.get(newest) ?? []));
    }
    return woven;
  }

  return {
    ...{ saved, save, handOver, isStale: file.isStale },
    load(all) {
      see(all, true);
      saved.splice(0, saved.length, ...readSaved(file, all));
      if (file.isOutdated()) file.replace(saved);
    },
    see: (messages) => see(messages, false),
    isShortened: (id) => saved.some((event) => event.type === "edit" && event.id === id),
    follow(messages, all) {
      if (all) stored.clear();
      for (const id of ["", ...(all ?? []).map(idOf)]) stored.add(id);
      const woven = weave(messages);
      if (!events.every((event, at) => isSame(event, woven[at]))) read = undefined;
      events = woven;
    },
    summarised() {
      const now = newest;
      const allStored = [...known.values()];
      const histories = allStored.flatMap((message, at) =>
        isSummary(message) ? [weave(sinceSummary(allStored.slice(0, at)))] : [],
      );
      newest = now;
      return histories;
    },
    read(all) {
      const from = all ? undefined : read;
      read = events.length;
      return { all: from === undefined, events: events.slice(from) };
    },
    write(event) {
      const placed = { ...event, after: newest, ...(event.type === "run" && labels()) };
      save(placed);
      if (!isText(event)) events.push(placed);
    },
    withoutReasoning: () =>
      new Set(
        events
          .flatMap((event) => ("edits" in event && event.edits) || [])
          .flatMap(({ kind, id }) => (kind === "drop-reasoning" ? id : [])),
      ),
  };
}
