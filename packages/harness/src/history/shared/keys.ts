// Each point of a history gets the hash of all that leads to it.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { fieldName, maskField } from "@se/store/plumbing";
import { type Format, type Point, sameFingerprint } from "../format.ts";
import { pacer } from "../pace.ts";

export interface HashedPoint<M> extends Point<M> {
  /** The hash of this message alone. */
  digest: string;
  /** The same with its secrets masked, once it has been searched for them. */
  maskedDigest?: string;
}

/** 128 bits. */
const KEY_CHARS = 32;
/** So many messages are hashed side by side. */
const BATCH = 32;

export const shortHash = (text: string): string => bytesToHex(sha256(utf8ToBytes(text))).slice(0, KEY_CHARS);

/** The platform hashes several times faster, but in another thread. Below this length, getting there takes longer. */
const LONG_CHARS = 4000;

/** The same hash, for a text that may be long. */
export async function longHash(data: string | Uint8Array): Promise<string> {
  if (typeof data === "string" && data.length < LONG_CHARS) return shortHash(data);
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data);
  return bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))).slice(0, KEY_CHARS);
}

async function digestOf(fingerprint: readonly unknown[]): Promise<string> {
  const parts: string[] = [];
  for (const item of fingerprint) {
    const text = item instanceof Uint8Array ? await longHash(item) : String(item);
    parts.push(`${(typeof item)[0]}${text.length}`, text);
  }
  return longHash(parts.join(" "));
}

/** `before` has the points of the last history under the same seed. Only messages that differ from it are hashed. */
export async function pointsOf<M>(
  history: readonly M[],
  format: Pick<Format<M>, "fingerprint">,
  seed: string,
  before: readonly HashedPoint<M>[],
): Promise<HashedPoint<M>[]> {
  const points: HashedPoint<M>[] = [];
  const breathe = pacer();
  for (const [at, message] of history.entries()) {
    const known = before[at];
    if (!known || !sameFingerprint(known.fingerprint, format.fingerprint(message))) break;
    points.push(Object.assign(known, { message }));
    if (at % BATCH === 0) await breathe();
  }
  while (points.length < history.length) {
    const batch = history.slice(points.length, points.length + BATCH).map(async (message) => {
      const fingerprint = format.fingerprint(message);
      return { message, fingerprint, digest: await digestOf(fingerprint) };
    });
    for (const one of await Promise.all(batch))
      points.push({ ...one, key: shortHash((points.at(-1)?.key ?? seed) + one.digest) });
    await breathe();
  }
  return points;
}

/** A fingerprint lists keys and values in turn. In `name, "DB_PASSWORD", value, "…"` the name stands further back. */
function maskedItem(item: unknown, at: number, items: readonly unknown[]): unknown {
  if (typeof item !== "string" && typeof item !== "number") return item;
  const key = items[at - 1];
  const masked = maskField(`${item}`, typeof key === "string" ? fieldName({ name: items[at - 2] }, key) : "");
  return masked === `${item}` ? item : masked;
}

/** Searches a message for secrets, unless that has been done. */
export async function maskedDigestOf(point: HashedPoint<unknown>): Promise<string> {
  if (point.maskedDigest === undefined) {
    const masked = point.fingerprint.map(maskedItem);
    point.maskedDigest = sameFingerprint(masked, point.fingerprint) ? point.digest : await digestOf(masked);
  }
  return point.maskedDigest;
}

/**
 * The keys under which a history's decisions may be stored. The archive has the rest of a history, so a hash of it with
 * its secrets would confirm a guess at one. `maySkip` spares the search of a message that is taken to have none.
 */
export async function storedKeysOf(
  points: readonly HashedPoint<unknown>[],
  seed: string,
  maySkip: (index: number) => boolean,
): Promise<string[]> {
  const keys: string[] = [];
  const breathe = pacer();
  let isExact = true;
  for (const [at, point] of points.entries()) {
    const digest = maySkip(at) ? point.digest : (point.maskedDigest ?? (await maskedDigestOf(point)));
    isExact &&= digest === point.digest;
    keys.push(isExact ? point.key : shortHash((keys.at(-1) ?? seed) + digest));
    await breathe();
  }
  return keys;
}
