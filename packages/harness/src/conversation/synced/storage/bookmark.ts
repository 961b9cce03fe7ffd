import type { Driver } from "@se/store";
import { fieldName, maskField, stringifyFields } from "@se/store/plumbing";
import { pacer } from "../pace.ts";
import { cutOf, type Step } from "../steps.ts";
import { isOutage } from "./archive.ts";

/**
 * A bookmark holds the decisions up to a conversation's last fold, so that a new instance need not play the history
 * before it. It is a cache: one that is missing, damaged or of another version is ignored.
 *
 * Raise this whenever the fields of a step or of the fold's memory change.
 */
export const BOOKMARK_VERSION = 2;

/** Above this, reading it would take longer than playing the history. */
const MAX_CHARS = 8_000_000;

export interface Bookmarks {
  /** The steps of a bookmark that was made from the start of this history, on these terms. Rejects in an outage. */
  load(prints: readonly unknown[][], terms: string): Promise<Step[] | undefined>;
  /** `steps` ends with a fold whose texts are all in the archive. */
  save(steps: readonly Step[], prints: readonly unknown[][], terms: string): Promise<void>;
}

async function sha256(data: string | Uint8Array): Promise<string> {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A fingerprint lists keys and values in turn. In `name, "DB_PASSWORD", value, "…"` the name stands further back. */
function maskedAt(items: readonly unknown[], at: number): string {
  const key = items[at - 1];
  return maskField(String(items[at]), typeof key === "string" ? fieldName({ name: items[at - 2] }, key) : "");
}

/** The indexes of the items that have a secret. A bookmark lists them, so that a new instance need not search. */
async function secretsAmong(items: readonly unknown[]): Promise<number[]> {
  const breathe = pacer();
  const found: number[] = [];
  for (const [at, item] of items.entries()) {
    if ((typeof item === "string" || typeof item === "number") && maskedAt(items, at) !== `${item}`) found.push(at);
    await breathe();
  }
  return found;
}

/** The archive has the rest of the history, so a hash of it with its secrets would confirm a guess at one. */
async function keyOf(items: readonly unknown[], terms: string, secrets: readonly number[]): Promise<string> {
  const parts = [`${BOOKMARK_VERSION}`, terms];
  const toMask = new Set(secrets);
  for (const [at, item] of items.entries()) {
    const plain = item instanceof Uint8Array ? await sha256(item) : String(item);
    const text = toMask.has(at) ? maskedAt(items, at) : plain;
    parts.push(`${(typeof item)[0]}${text.length}`, text);
  }
  return sha256(parts.join(" "));
}

/** Of the steps before the last fold's cut, only what the accounts and the archive need. */
function lighten(steps: readonly Step[]): Step[] {
  const last = steps.at(-1);
  const cut = cutOf(last?.fold);
  return steps.map((step, at) => ({
    ...step,
    events: [],
    fold: step === last ? step.fold : step.fold && { ...step.fold, after: undefined },
    outcomes:
      at >= cut
        ? step.outcomes
        : step.outcomes.map(({ shaped, image: _image, ...rest }) => ({
            ...rest,
            shaped: shaped && { ...shaped, text: "" },
          })),
  }));
}

export function createBookmarks(driver: Driver, conversationId: string, masks: boolean): Bookmarks {
  // It has the form of a conversation's text, under a prefix that no conversation has, so it is never listed or recalled.
  const slot = async (): Promise<string> =>
    `${(await sha256(`bookmark ${conversationId}`)).slice(0, 32)}.${"0".repeat(12)}`;
  let clean = new Set<string>();

  /** A bookmark holds text as the model saw it. Masks would change the requests, so one with a secret is not stored. */
  async function hasSecret(texts: Set<string>): Promise<boolean> {
    const breathe = pacer();
    for (const named of texts) {
      if (clean.has(named)) continue;
      const [name = ""] = named.split("\n", 1);
      const text = named.slice(name.length + 1);
      if (maskField(text, name) !== text) return true;
      await breathe();
    }
    clean = texts;
    return false;
  }

  return {
    async load(prints, terms) {
      try {
        const [head = "", body = ""] = (await driver.read(await slot()))?.text.split("\n") ?? [];
        const { length, secrets = [], key, sum } = JSON.parse(head);
        const fits = length <= prints.length && key === (await keyOf(prints.slice(0, length).flat(), terms, secrets));
        return fits && sum === (await sha256(body)) ? JSON.parse(body) : undefined;
      } catch (error) {
        if (isOutage(error)) throw error;
        return undefined;
      }
    },

    async save(steps, prints, terms) {
      const texts = new Set<string>();
      const body = stringifyFields(lighten(steps), (value, name) => {
        // Some secrets are known only by the name before them.
        if (typeof value === "string") texts.add(`${name}\n${value}`);
        return value;
      });
      if (body.length > MAX_CHARS || (masks && (await hasSecret(texts)))) return;
      const items = prints.slice(0, steps.length).flat();
      const secrets = masks ? await secretsAmong(items) : [];
      const head = {
        length: steps.length,
        secrets,
        key: await keyOf(items, terms, secrets),
        sum: await sha256(body),
      };
      const text = `${JSON.stringify(head)}\n${body}`;
      await driver.write({
        id: await slot(),
        kind: "text",
        label: "bookmark",
        chars: text.length,
        createdAt: Date.now(),
        text,
      });
    },
  };
}
