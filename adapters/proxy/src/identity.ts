// Which conversation a request belongs to. Only hashes leave this file.
import { createHash } from "node:crypto";
import type { Format } from "@se/harness";
import type { ClientRequest } from "./client.ts";

/** The headers and parameters in which providers and gateways take a key. */
const KEY_NAME = /^key$|(?:authorization|(?:api|subscription|virtual)[-_]?key)$/i;

export const hashOf = (...parts: unknown[]): string => createHash("sha256").update(JSON.stringify(parts)).digest("hex");

export function ownerOf({ headers, path }: ClientRequest): string {
  const given = [...new URL(`http://proxy${path}`).searchParams, ...Object.entries(headers)];
  return hashOf(...given.filter(([name]) => KEY_NAME.test(name)).sort());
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
