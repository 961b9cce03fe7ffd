// JSON that holds no secret, and yet reads back exactly. Whatever secret a log of ours quotes, the client's own record
// of the session has too. So the log keeps a mask, and enough to find the secret there again.
import { createHash } from "node:crypto";
import { maskSecrets } from "@se/store";

/** It is a stored format. All but `mask` describe the secret as JSON spells it. */
interface Gap {
  mask: string;
  length: number;
  /** A hash that can be slid along a text. `check` is a stronger one, for the few places that this one matches. */
  sum: number;
  check: string;
}

/** Stands in place of a string that had secrets. */
interface Masked {
  "se:masked": (string | Gap)[];
}

const MASK = /(\[se:masked [a-z\d-]+\])/;
const BASE = 31;
const TABLE_SIZE = 2 ** 16;

const isMasked = (value: unknown): value is Masked => Array.isArray((value as Masked | null)?.["se:masked"]);
const checkOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 8);
const step = (sum: number, code: number): number => (Math.imul(sum, BASE) + code) | 0;

function gapFor(mask: string, secret: string): Gap {
  const spelled = JSON.stringify(secret).slice(1, -1);
  const sum = spelled.split("").reduce((total, char) => step(total, char.charCodeAt(0)), 0);
  return { mask, length: spelled.length, sum, check: checkOf(spelled) };
}

function withGaps(key: string, text: string): string | Masked {
  // Some secrets are known only by their name, as in `{ "api_key": "…" }`.
  const name = /^[\w-]{1,30}$/.test(key) && maskSecrets(key) === key ? `${key}: ` : "";
  const masked = maskSecrets(name + text).slice(name.length);
  if (masked === text) return text;
  // Text and masks take turns, so a secret is what lies between two pieces of text.
  const pieces = masked.split(MASK);
  let at = 0;
  return {
    "se:masked": pieces.map((piece, index) => {
      const [from, next] = [at, pieces[index + 1] ?? ""];
      if (index % 2 === 0 || text.startsWith(piece, at)) {
        at += piece.length;
        return piece;
      }
      at = index + 2 === pieces.length ? text.length - next.length : text.indexOf(next, at + 1);
      return gapFor(piece, text.slice(from, at));
    }),
  };
}

export const stringifyMasked = (value: unknown): string =>
  JSON.stringify(value, (key, part) => (typeof part === "string" ? withGaps(key, part) : part));

/** The places in `json` at which a text of this length with one of these sums may start. */
function placesOf(json: string, length: number, sums: readonly number[]): number[] {
  // A transcript can have tens of megabytes, and a table is faster to ask than a set.
  const isWanted = new Uint8Array(TABLE_SIZE);
  for (const sum of sums) isWanted[sum & (TABLE_SIZE - 1)] = 1;
  const places: number[] = [];
  let [sum, weight] = [0, 1];
  for (let at = 0; at < json.length; at++) {
    sum = step(sum, json.charCodeAt(at));
    if (at < length) weight = step(weight, 0);
    else sum = (sum - Math.imul(weight, json.charCodeAt(at - length))) | 0;
    if (isWanted[sum & (TABLE_SIZE - 1)] && sums.includes(sum)) places.push(at + 1 - length);
  }
  return places;
}

/** By their checks, the texts in `json` that may be the secrets of these gaps. */
function findSecrets(gaps: readonly Gap[], json: string): Map<string, string> {
  const candidates = [...Map.groupBy(gaps, ({ length }) => length)].flatMap(([length, alike]) =>
    placesOf(json, length, [...new Set(alike.map(({ sum }) => sum))]).map((at) => json.slice(at, at + length)),
  );
  return new Map([...new Set(candidates)].map((spelled) => [checkOf(spelled), spelled]));
}

function parseEach(lines: readonly string[], fill: (gap: Gap) => string): unknown[] {
  const revive = (_key: string, value: unknown): unknown =>
    isMasked(value)
      ? value["se:masked"].map((piece) => (typeof piece === "string" ? piece : fill(piece))).join("")
      : value;
  return lines.flatMap((line) => {
    try {
      return [JSON.parse(line, line.includes('"se:masked"') ? revive : undefined)];
    } catch {
      // A process was killed while it wrote this line.
      return [];
    }
  });
}

/** Parses lines of JSON. `original` gives the client's record, as JSON. A secret that is not in it stays a mask. */
export function parseMasked(lines: readonly string[], original?: () => string): unknown[] {
  const gaps: Gap[] = [];
  const masked = parseEach(lines, (gap) => {
    gaps.push(gap);
    return gap.mask;
  });
  if (!original || gaps.length === 0) return masked;
  const secrets = findSecrets(gaps, original());
  return parseEach(lines, ({ check, mask }) => JSON.parse(`"${secrets.get(check) ?? mask}"`));
}
