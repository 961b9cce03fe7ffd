// Which conversation a request belongs to. Only hashes leave this file.
import { createHash } from "node:crypto";
import type { Format } from "@se/harness";
import type { ClientRequest } from "./client.ts";

/** Where providers and gateways take a key. */
const KEY_HEADERS = ["authorization", "x-api-key", "api-key", "x-goog-api-key", "cf-aig-authorization"];

export const hashOf = (...parts: unknown[]): string => createHash("sha256").update(JSON.stringify(parts)).digest("hex");

export function ownerOf({ headers, path }: ClientRequest): string {
  const inQuery = new URL(`http://proxy${path}`).searchParams.get("key");
  return hashOf(inQuery, ...KEY_HEADERS.map((name) => headers[name]));
}

export interface Opening {
  /** The history up to its first result, or all of it if it has none. */
  hash: string;
  /** Set if it has a result: the request that led to that result's call, by its number of messages and its hash. */
  before?: { length: number; hash: string };
}

/**
 * Many conversations start with the same words. What tells them apart is the first call, whose id the provider chose,
 * and its result. Nothing can be shortened before that.
 */
export function openingOf<M>(history: readonly M[], format: Format<M>, owner: string): Opening {
  const hashUpTo = (end: number): string => hashOf(owner, ...history.slice(0, end).map(format.fingerprint));
  let replyAt = 0;
  for (const [at, message] of history.entries()) {
    const roles = format.read(message, at, () => undefined).map((one) => one.message.role);
    if (roles.includes("tool")) return { hash: hashUpTo(at + 1), before: { length: replyAt, hash: hashUpTo(replyAt) } };
    if (roles.includes("assistant")) replyAt = at;
  }
  return { hash: hashUpTo(history.length) };
}
