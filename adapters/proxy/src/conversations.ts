// The conversations that are in memory. One that has left it is opened again from its history and the store.
import { createHistoryConversation, type Format, type HistoryConversation, type Totals } from "@se/harness";
import { addTotals } from "@se/harness/plumbing";
import { LRUCache } from "lru-cache";
import type { Client } from "./client.ts";
import type { ProxyOptions } from "./options.ts";
import { STAND_IN_PATTERN } from "./stand-in.ts";

export interface Open<M> {
  conversation: HistoryConversation<M>;
  recallTool: string;
}

export interface Conversations {
  get<M>(id: string): Open<M> | undefined;
  open<M>(id: string, format: Format<M>, recallTool: string, client?: Client<M>, parentId?: string): Open<M>;
  /** Keeps a conversation in memory. `bytes` is the size of its newest request. */
  keep<M>(id: string, open: Open<M>, bytes: number): void;
  totals(): Totals;
}

const MIB = 1024 * 1024;
/** A conversation takes about ten times its request's size in memory. One that is opened again costs some CPU. */
const KEPT = { bytes: 32 * MIB, leastBytes: MIB / 32, forMs: 60 * 60_000 };

/** By then the request has left, and the model is at work. */
const SAVE_AFTER_MS = 100;

export function createConversations(options: ProxyOptions, onFault: (message: string) => void): Conversations {
  const { settings, driver, maskSecrets, lessons, root, onEvent } = options;
  // This also checks the settings before the first request.
  let gone = createHistoryConversation({ format: {} as Format<unknown>, settings }).totals();
  const kept = new LRUCache<string, Open<unknown>>({
    maxSize: KEPT.bytes,
    ttl: KEPT.forMs,
    ttlAutopurge: true,
    dispose({ conversation }) {
      gone = addTotals(gone, conversation.totals());
    },
  });
  return {
    get: <M>(id: string) => kept.get(id) as Open<M> | undefined,
    open: (conversationId, format, recallTool, client, parentId) => ({
      recallTool,
      conversation: createHistoryConversation({
        settings,
        driver,
        maskSecrets,
        lessons,
        root,
        onEvent,
        onFault,
        conversationId,
        // Histories with the same opening get the same id, as when an app starts each with an example.
        mayShareId: !client?.conversationOf,
        savesAfterMs: SAVE_AFTER_MS,
        parentId,
        recallTool,
        format: client?.format?.(format) ?? format,
        wording: client?.wording,
        standIn: client?.standIn ?? STAND_IN_PATTERN,
      }),
    }),
    keep(id, open, bytes) {
      const size = Math.min(KEPT.bytes, Math.max(KEPT.leastBytes, bytes));
      // The cache takes a new size only with a new value.
      const before = kept.peek(id)?.conversation;
      kept.set(id, { ...open } as Open<unknown>, { size, noDisposeOnSet: before === open.conversation });
    },
    totals: () => [...kept.values()].reduce((all, { conversation }) => addTotals(all, conversation.totals()), gone),
  };
}
