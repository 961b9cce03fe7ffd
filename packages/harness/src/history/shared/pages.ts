// A conversation's decisions as two texts in a shared store. They are a cache: one that is missing, damaged or of another
// version is ignored, and the history is decided again.
import type { Driver } from "@se/store";
import { isOutage } from "./archive.ts";
import { longHash, shortHash } from "./keys.ts";

/** Raise this whenever the fields of a decision, a context or a fold's memory change. */
const VERSION = 3;
/** Above this, reading a page would take longer than deciding again. */
const MAX_CHARS = 8_000_000;

/** The `bookmark` is written at each fold, and has the state after it. The `journal` has the decisions since. */
export type PageName = "bookmark" | "journal";

const SLOTS: Record<PageName, string> = { bookmark: "000000000000", journal: "000000000001" };

export interface PageEntry {
  /** The place of a message in the history, and the stored key there. */
  index: number;
  key: string;
  /** Its decisions, each as a line of JSON with its secrets masked. */
  lines: string[];
}

export interface Page {
  /** The key of the bookmark that it is, or that it continues. Empty before the first fold. */
  bookmarkKey: string;
  /** The places of the messages that have a secret, so that a new instance need not search the others. */
  secrets: number[];
  entries: PageEntry[];
}

export interface Pages {
  /** `sum` tells one page from another. It rejects in an outage. */
  read(name: PageName): Promise<(Page & { sum: string }) | undefined>;
  /** Resolves with the page's `sum`, or with nothing if it is too large to store. */
  write(name: PageName, page: Page): Promise<string | undefined>;
}

/** A conversation that has no pages starts with a copy of its parent's, so that it sends the bytes that the parent sent. */
export function pagesIn(driver: Driver, conversationId: string, parentId?: string): Pages {
  // A page has the form of a text under a prefix that no conversation has, so it is never listed or recalled.
  const idOf = (name: PageName, owner = conversationId): string => `${shortHash(`bookmark ${owner}`)}.${SLOTS[name]}`;
  let mayInherit = !!parentId;

  async function inherit(): Promise<void> {
    const names = Object.keys(SLOTS) as PageName[];
    const own = await Promise.all(names.map((name) => driver.read(idOf(name))));
    for (const name of own.some(Boolean) ? [] : names) {
      const page = await driver.read(idOf(name, parentId));
      if (page) await driver.write({ ...page, id: idOf(name) });
    }
    mayInherit = false;
  }

  return {
    async read(name) {
      try {
        if (mayInherit) await inherit();
        const [first = "", ...lines] = (await driver.read(idOf(name)))?.text.split("\n") ?? [];
        const { version, sum } = JSON.parse(first);
        if (version !== VERSION || sum !== (await longHash(lines.join("\n")))) return undefined;
        const { places, ...head } = JSON.parse(lines.shift() ?? "");
        const entries = (places as [number, string, number][]).map(([index, key, count]) => ({
          index,
          key,
          lines: lines.splice(0, count),
        }));
        return { ...head, entries, sum };
      } catch (error) {
        if (isOutage(error)) throw error;
        return undefined;
      }
    },

    async write(name, { entries, ...head }) {
      const places = entries.map(({ index, key, lines }) => [index, key, lines.length]);
      const body = [JSON.stringify({ ...head, places }), ...entries.flatMap(({ lines }) => lines)].join("\n");
      if (body.length > MAX_CHARS) return undefined;
      const sum = await longHash(body);
      const text = `${JSON.stringify({ version: VERSION, sum })}\n${body}`;
      await driver.write({
        id: idOf(name),
        kind: "text",
        label: name,
        chars: text.length,
        createdAt: Date.now(),
        text,
      });
      return sum;
    },
  };
}
