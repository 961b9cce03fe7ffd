// OpenCode's messages as one history that only grows, with the turns from before its summaries.
import { eventsOf, idOf, isReply, isSummary, keptBy, partsOf, type Stored } from "@se/clients/opencode";
import type { Message } from "@se/compact";
import type { Incoming } from "@se/harness";
import type { Point } from "@se/harness/internal";
import { outputOf } from "./outputs.ts";

export interface History {
  /** Takes all the messages that OpenCode has stored. */
  seeAll(all: readonly Stored[]): void;
  /** Takes the messages that OpenCode would send, which start at its last summary. */
  see(messages: readonly Stored[]): void;
  points(): Point<Incoming[]>[];
  /** The messages from which a decision under this key may quote a secret, the likeliest first. */
  sourcesFor(key: string): Message[];
}

/** A message and its results, as they were before OpenCode cleared any from the history. */
export function sourcesIn(message: Stored): Message[] {
  const parts = message.parts.map((part) =>
    part.type === "tool" && part.state.status === "completed"
      ? { ...part, state: { ...part.state, time: { ...part.state.time, compacted: undefined } } }
      : part,
  );
  return eventsOf({ ...message, parts }).map((event) => event.message);
}

const createdAt = ({ info }: Stored): number => info.time.created;

function read(stored: Stored): Incoming[] {
  const calls = partsOf(stored, "tool");
  // A reply's own event comes first, and then one for each of its calls.
  return eventsOf(stored).map(({ message, fixed, reasoning }, at) => {
    const call = calls[at - 1];
    const state = call?.state.status === "completed" ? call.state : undefined;
    return {
      message,
      fixed,
      reasoning,
      output: call && state && !state.time.compacted ? outputOf(call, state) : undefined,
    };
  });
}

/** OpenCode clears old results and plugins filter them, so a message's id does not vouch for its text. */
const fingerprintOf = (incoming: readonly Incoming[]): unknown[] =>
  incoming.flatMap(({ message, startsAnew, followedBy }) => [message.text, startsAnew, followedBy?.length]);

export function createHistory(): History {
  /** Oldest first. */
  let known: readonly Stored[] = [];
  /** The turns that the last request had after its summary, although they are older. */
  let kept: readonly Stored[] = [];
  const readBefore = new WeakMap<Stored, Incoming[]>();

  function incomingOf(stored: Stored, summaries: readonly Stored[]): Incoming[] {
    const incoming = readBefore.get(stored) ?? read(stored);
    readBefore.set(stored, incoming);
    if (summaries.some(({ info }) => info.role === "assistant" && info.parentID === stored.info.id))
      return incoming.map((one) => ({ ...one, startsAnew: true }));
    if (!isSummary(stored)) return incoming;
    const turns = stored === summaries.at(-1) ? kept : keptBy(stored, known);
    const followedBy = turns.flatMap((turn) => incomingOf(turn, [])).map(({ message }) => message.id);
    return incoming.map((one) => ({ ...one, followedBy }));
  }

  return {
    seeAll(all) {
      known = all;
    },

    see(messages) {
      const [first] = messages;
      const hasSummary = first && messages.some(isSummary);
      kept = hasSummary ? messages.filter((message) => createdAt(message) < createdAt(first)) : [];
      // A message that is missing from the request and is newer than these has been undone.
      const since = hasSummary ? createdAt(kept[0] ?? first) : 0;
      const summarised = known.filter((message) => createdAt(message) < since);
      known = [...summarised, ...kept, ...messages.filter((message) => !kept.includes(message))];
      for (const message of messages) readBefore.delete(message);
    },

    points() {
      const summaries = known.filter(isSummary);
      return known.map((stored) => {
        const incoming = incomingOf(stored, summaries);
        // A message's id names the history that it ends: OpenCode only appends, and a fork's copies keep their ids.
        return { message: incoming, key: idOf(stored), fingerprint: fingerprintOf(incoming) };
      });
    },

    sourcesFor(key) {
      const end = known.findIndex((message) => idOf(message) === key) + 1;
      // Only the reply that follows: a later message could be undone while the decision stays.
      const reply = known.slice(end, end + 1).filter(isReply);
      return [...reply, ...known.slice(0, end).reverse()].flatMap(sourcesIn);
    },
  };
}
