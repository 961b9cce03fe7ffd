// Version 1 of a session log knew each secret by its checksums. These can confirm a guess, so they are only read.
import { createHash } from "node:crypto";

/** It is a stored format. They describe the secret as JSON spells it. */
export interface Checksums {
  length: number;
  /** A hash that can be slid along a text. `check` is a stronger one, for the few places that this one matches. */
  sum: number;
  check: string;
}

const BASE = 31;
const TABLE_SIZE = 2 ** 16;

const checkOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 8);
const step = (sum: number, code: number): number => (Math.imul(sum, BASE) + code) | 0;

/** The places in `json` at which a text of this length with one of these sums may start. */
function placesOf(json: string, length: number, sums: readonly number[]): number[] {
  // A transcript can have tens of megabytes, and a table is faster to ask than a set.
  const isWanted = new Uint8Array(TABLE_SIZE);
  for (const sum of sums) isWanted[sum & (TABLE_SIZE - 1)] = 1;
  const places: number[] = [];
  let sum = 0;
  let weight = 1;
  for (let at = 0; at < json.length; at++) {
    sum = step(sum, json.charCodeAt(at));
    if (at < length) weight = step(weight, 0);
    else sum = (sum - Math.imul(weight, json.charCodeAt(at - length))) | 0;
    if (isWanted[sum & (TABLE_SIZE - 1)] && sums.includes(sum)) places.push(at + 1 - length);
  }
  return places;
}

/** By their checks, the secrets in `json` that have these checksums. */
export function findByChecksums(wanted: readonly Checksums[], json: string): Map<string, string> {
  const checks = new Set(wanted.map(({ check }) => check));
  const candidates = [...Map.groupBy(wanted, ({ length }) => length)].flatMap(([length, alike]) =>
    placesOf(json, length, [...new Set(alike.map(({ sum }) => sum))]).map((at) => json.slice(at, at + length)),
  );
  const found = [...new Set(candidates)].filter((spelled) => checks.has(checkOf(spelled)));
  return new Map(found.map((spelled) => [checkOf(spelled), JSON.parse(`"${spelled}"`)]));
}
