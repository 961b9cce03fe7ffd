import { findThroughColours } from "./colours.ts";
import { findNamed } from "./named.ts";
import { claimOf } from "./names.ts";
import { findPlaced } from "./placed.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { joinOverlaps, type Secret } from "./secret.ts";
import { findTokens } from "./tokens.ts";

const MASK = /\[se:masked [a-z\d-]+\]/;

export interface MaskedSecret {
  start: number;
  end: number;
  mask: string;
}

function secretsIn(text: string): Secret[] {
  // The shortcut for ids, numbers and single words, of which JSON has thousands.
  if (/^\w{0,15}$/.test(text)) return [];
  const byContext = findThroughColours(text, (plain) => [...findPlaced(plain), ...findNamed(plain)]);
  return [...findPrivateKeys(text), ...findTokens(text), ...byContext];
}

/** The value of a field is judged as it would be in JSON, and is a secret as a whole or not at all. */
function isSecretField(name: string, text: string): boolean {
  if (!claimOf(name)) return false;
  const opening = `{${JSON.stringify(name)}:"`;
  return findNamed(JSON.stringify({ [name]: text }))[0]?.start === opening.length;
}

const linesOf = (text: string): Secret[] =>
  Array.from(text.matchAll(/.+/g), ({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
    kind: "secret",
  }));

/**
 * The secrets of a text in order, each with its mask. Different secrets get different masks, so that two values that
 * differ never look equal. `name` is that of the field which holds the text, as in `{ "password": "…" }`.
 */
export function findSecrets(text: string, name = ""): MaskedSecret[] {
  const numbers = new Map<string, Map<string, number>>();
  const secrets = joinOverlaps([...secretsIn(text), ...(isSecretField(name, text) ? linesOf(text) : [])]);
  return secrets.map(({ start, end, kind, identity = text.slice(start, end) }) => {
    const known = numbers.get(kind) ?? new Map<string, number>();
    const number = known.get(identity) ?? known.size + 1;
    numbers.set(kind, known.set(identity, number));
    return { start, end, mask: `[se:masked ${kind}${number > 1 ? `-${number}` : ""}]` };
  });
}

/** As `maskSecrets`, for the value of a field with this name. */
export function maskField(text: string, name?: string): string {
  let masked = "";
  let at = 0;
  for (const { start, end, mask } of findSecrets(text, name)) {
    masked += text.slice(at, start) + mask;
    at = end;
  }
  return masked + text.slice(at);
}

/** Replaces keys, tokens and passwords by a mask. Lines keep their numbers, and masking twice changes nothing. */
export const maskSecrets = (text: string): string => maskField(text);

export const containsMask = (text: string): boolean => MASK.test(text);
