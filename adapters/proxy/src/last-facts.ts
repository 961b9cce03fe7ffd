// What a conversation's last request said of its model and its recall tool. Its decisions are found by that, and a count,
// a compaction or a request for a summary leaves some of it out. What is stored is a cache: without it such a request goes whole.
import type { HistoryRequest } from "@se/harness/plumbing";
import type { Driver } from "@se/store";
import { LRUCache } from "lru-cache";
import { hashOf } from "./identity.ts";

export interface LastFacts {
  /** Its `tools` has only the recall tool. */
  get(conversationId: string): Promise<HistoryRequest | undefined>;
  set(conversationId: string, facts: HistoryRequest, recallTool: string): void;
}

const VERSION = 1;
const MOST_CHARS = 4_000_000;
/** They are written again so often, so that they do not expire in the store while their conversation goes on. */
const REWRITE_MS = 60 * 60_000;

/** It has the form of a text's id under a prefix that no conversation has, so it is never listed or recalled. */
const idOf = (conversationId: string): string => `${hashOf("facts", conversationId).slice(0, 32)}.000000000000`;

export function createLastFacts(driver: Driver | undefined): LastFacts {
  const texts = new LRUCache<string, string>({
    maxSize: MOST_CHARS,
    ttl: driver && REWRITE_MS,
    sizeCalculation: (text) => text.length,
  });
  return {
    async get(conversationId) {
      const text = texts.get(conversationId) ?? (await driver?.read(idOf(conversationId)))?.text;
      const { version, facts } = JSON.parse(text ?? "{}");
      return version === VERSION ? facts : undefined;
    },
    set(conversationId, facts, recallTool) {
      const text = JSON.stringify({ version: VERSION, facts: { ...facts, tools: [recallTool] } });
      if (texts.get(conversationId) === text) return;
      texts.set(conversationId, text);
      const entry = { id: idOf(conversationId), label: "facts", chars: text.length, createdAt: Date.now() };
      // The conversation reports an outage itself, and its next request tries again.
      driver?.write({ ...entry, kind: "text", text }).catch(() => texts.delete(conversationId));
    },
  };
}
