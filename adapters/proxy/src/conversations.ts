// The conversations that are in memory. One that has left it is opened again from its history and the store.
import { createHistoryConversation, type Format, type HistoryConversation, type Totals } from "@se/harness";
import { addTotals, type Decision, type HistoryOptions } from "@se/harness/plumbing";
import { LRUCache } from "lru-cache";
import type { Client } from "./client.ts";
import type { ProxyOptions } from "./options.ts";
import { STAND_IN_PATTERN } from "./stand-in.ts";

export interface Open<M> {
  conversation: HistoryConversation<M>;
  recallTool: string;
}

export interface Setup<M> extends Pick<HistoryOptions<M>, "parentId" | "lessons"> {
  format: Format<M>;
  recallTool: string;
  client?: Client<M>;
}

export interface Conversations {
  get<M>(id: string): Open<M> | undefined;
  open<M>(id: string, setup: Setup<M>): Open<M>;
  totals(): Totals;
  /** Takes all out of memory. */
  clear(): void;
}

interface Kept extends Open<unknown> {
  /** Its size after its first request here. */
  firstSize?: number;
  /** That of its newest request. */
  model?: string;
}

const MIB = 1024 * 1024;
/** A conversation takes about ten times its text's size in memory. One that is opened again costs some CPU. */
const KEPT = { chars: 32 * MIB, leastChars: MIB / 32, forMs: 60 * 60_000 };
/** For so many requests, the counts by which a history folds as before outlast its conversation. Each takes about 500 bytes. */
const MOST_FACTS = 50_000;

/** By then the request has left, and the model is at work. */
const SAVE_AFTER_MS = 100;

export function createConversations(options: ProxyOptions, onFault: (message: string) => void): Conversations {
  const { settings, driver, maskSecrets, root, onEvent, onRun } = options;
  // This also checks the settings before the first request.
  let gone = createHistoryConversation({ format: {} as Format<unknown>, settings }).totals();
  const facts = new LRUCache<string, readonly Decision[]>({ max: MOST_FACTS });
  const kept = new LRUCache<string, Kept>({
    maxSize: KEPT.chars,
    sizeCalculation: ({ conversation }) => Math.min(KEPT.chars, Math.max(KEPT.leastChars, conversation.size())),
    ttl: KEPT.forMs,
    ttlAutopurge: true,
    dispose({ conversation, model }, id) {
      const run = { totals: conversation.totals(), split: conversation.split() };
      gone = addTotals(gone, run.totals);
      const about = { session: id.slice(0, 32), profile: conversation.settings.profile, model };
      if (run.totals.requests > 0) void conversation.guard("write telemetry", () => onRun?.(run, about));
    },
  });

  function resize(id: string, conversation: unknown, model: string): void {
    const open = kept.peek(id);
    if (!open || open.conversation !== conversation) return;
    // The cache takes a new size only with a new value.
    kept.set(id, { firstSize: open.conversation.size(), ...open, model }, { noDisposeOnSet: true });
  }

  function get<M>(id: string): Open<M> | undefined {
    const open = kept.get(id);
    // Histories that share an id, and branches that were left, add up for as long as the conversation is in use.
    if (open?.firstSize && open.conversation.size() - open.firstSize > KEPT.chars) kept.delete(id);
    return kept.peek(id) as Open<M> | undefined;
  }

  function open<M>(id: string, { client, format, ...setup }: Setup<M>): Open<M> {
    const made = createHistoryConversation({
      ...setup,
      settings,
      driver,
      maskSecrets,
      root,
      onEvent,
      onFault,
      conversationId: id,
      // Histories with the same opening get the same id, as when an app starts each with an example.
      mayShareId: !client?.conversationOf,
      savesAfterMs: SAVE_AFTER_MS,
      facts: { get: (key) => facts.get(id + key), set: (key, some) => void facts.set(id + key, some) },
      format: client?.format?.(format) ?? format,
      wording: client?.wording,
      standIn: client?.standIn ?? STAND_IN_PATTERN,
    });
    const conversation: HistoryConversation<M> = {
      ...made,
      prepare: (history, request) =>
        made.prepare(history, request).finally(() => resize(id, conversation, request.model.id)),
    };
    const opened = { conversation, recallTool: setup.recallTool };
    kept.set(id, opened as Kept);
    return opened;
  }

  return {
    get,
    open,
    clear: () => kept.clear(),
    totals: () => [...kept.values()].reduce((all, { conversation }) => addTotals(all, conversation.totals()), gone),
  };
}
