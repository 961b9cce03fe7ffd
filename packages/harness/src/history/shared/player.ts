// Decides a history so that every instance arrives at the same bytes: each decision follows from what precedes it.
import type { Store } from "@se/store";
import { cacheHasExpired } from "../../conversation/room.ts";
import { type Counted, snapshotOf } from "../../conversation/state.ts";
import type { Activity } from "../../conversation/steering/notices.ts";
import { messagePins } from "../../conversation/steering/steering.ts";
import { decisionsOf, type Journal } from "../../journal/journal.ts";
import type { RequestFacts } from "../../providers/model.ts";
import { createFollower, type Follower, type FollowerOptions } from "../follower.ts";
import type { Format, Incoming, Point } from "../format.ts";

/** A file by its path, a result by the id of its call, or a reply by a passage of its text. */
export type PinTarget = { file: string } | { toolCallId: string } | { reply: string };

/** All that the decisions depend on, besides the history and the settings. */
export interface Situation {
  request: RequestFacts;
  pins: readonly PinTarget[];
}

export interface PlayerOptions<M> extends Omit<FollowerOptions<M>, "format" | "store" | "tools" | "imageAt"> {
  format: Format<M>;
  store: Store;
}

export interface Player<M> extends Follower<M> {
  /** Decides whatever the journal lacks. Returns what is new. */
  play(history: readonly Point<M>[], situation: Situation): Promise<Activity[]>;
  /** The texts that the decisions for the history last played need in the archive. */
  handles(): string[];
}

function isPinned({ message }: Incoming, targets: readonly PinTarget[]): boolean {
  if (message.role === "tool") return targets.some((pin) => "toolCallId" in pin && pin.toolCallId === message.callId);
  return message.role === "assistant" && targets.some((pin) => "reply" in pin && message.text.includes(pin.reply));
}

interface Asked {
  fixedTokens: number;
  held?: boolean;
  /** For the newest request it is worked out from the time. */
  cold?: boolean;
}

const isSameCount = (a: Counted, b: Counted): boolean => a.at === b.at && a.output === b.output && a.size === b.size;

/** For each message, the request that first carried it: as the journal has it, or else as its reply's mark says. */
function requestsFor<M>(history: readonly Point<M>[], format: Format<M>, journal: Journal, now: Asked): Asked[] {
  let next = now;
  const backwards = history.toReversed().map(({ key, message }) => {
    const mark = format.markOf?.(message);
    const recorded = decisionsOf(journal, key, "request").at(-1);
    const asked = recorded ? { cold: false, ...recorded } : next;
    // The cache is cold only for the message at which the request was made.
    next = mark ? { fixedTokens: asked.fixedTokens, held: mark.held, cold: !!mark.cold } : { ...asked, cold: false };
    return asked;
  });
  return backwards.reverse();
}

export function createPlayer<M>(options: PlayerOptions<M>): Player<M> {
  const { format, journal, store, recallTool = "harness_recall" } = options;
  /** The handles that were archived since the last request. */
  let archived: string[] = [];
  let isHeld = false;

  const handles = (): string[] =>
    follower.branch.keys.flatMap((key) => decisionsOf(journal, key, "archived")).flatMap((entry) => entry.handles);

  const follower = createFollower({
    ...options,
    decidesPast: true,
    offersLessons: false,
    // A request that is held is treated as one with no recall tool: nothing new is removed from it.
    tools: () => (isHeld ? [] : [recallTool]),
    store: {
      ...store,
      async put(text, about) {
        const stored = await store.put(text, about);
        archived.push(stored.handle);
        return stored;
      },
    },
    async imageAt(asked) {
      const handle = `se://${/[0-9a-f]{12}/.exec(asked)?.[0]}`;
      // Only an image from this very history is the same for every instance.
      const stored = handles().includes(handle) ? await store.get(handle).catch(() => undefined) : undefined;
      return stored?.kind === "image" ? stored.text : undefined;
    },
  });
  const { branch, engine } = follower;

  function play(history: readonly Point<M>[], { request, pins }: Situation): Promise<Activity[]> {
    const requests = requestsFor(history, format, journal, { fixedTokens: request.fixedTokens });
    function requestAt(index: number): RequestFacts {
      const { fixedTokens = request.fixedTokens, cold } = requests[index] ?? {};
      return { ...request, fixedTokens, cacheIsCold: cold ?? cacheHasExpired(engine.context(), request, time) };
    }
    /** A reply's mark has the usage of the request before it, which another instance may have made. */
    function takeMark(index: number): void {
      const { counted } = format.markOf?.((history[index] as Point<M>).message) ?? {};
      const key = branch.keys.at(-1);
      const known = key && decisionsOf(journal, key, "answered").at(-1);
      if (key && counted && !(known && isSameCount(known.counted, counted)))
        journal.add(key, { type: "answered", counted });
    }
    const time = (options.now ?? Date.now)();
    return follower.prepare(history, {
      requestAt,
      beforeMessage(index) {
        isHeld = !!requests[index]?.held;
        archived = [];
        takeMark(index);
      },
      afterMessage(incoming) {
        const files = follower.read.length === 1 ? pins.filter((pin) => "file" in pin) : [];
        for (const { file } of files) engine.conversation.pin({ kind: "file", path: file });
        for (const { message } of incoming.filter((one) => isPinned(one, pins))) {
          const pin = messagePins(engine.context().messages).find((one) => "id" in one && one.id === message.id);
          if (pin) engine.conversation.pin(pin);
        }
        if (archived.length > 0) branch.write({ type: "archived", handles: archived.splice(0) });
      },
      afterTurn(index) {
        const key = branch.keys.at(-1) ?? "";
        const { fixedTokens, cacheIsCold: cold } = requestAt(index);
        const held = requests[index]?.held;
        if (decisionsOf(journal, key, "request").length === 0)
          branch.write({ type: "request", fixedTokens, ...(held && { held }), ...(cold && { cold }) });
        if (archived.length > 0) branch.write({ type: "archived", handles: archived.splice(0) });
        if (decisionsOf(journal, key, "fold").length > 0)
          branch.write({ type: "snapshot", snapshot: snapshotOf(engine.context()) });
      },
    });
  }

  return { ...follower, play, handles };
}
