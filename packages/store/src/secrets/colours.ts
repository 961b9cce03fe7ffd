import { joinOverlaps, type Secret } from "./secret.ts";

const COLOUR = /(?:\p{Cc}|\\u001b)\[[\d;]{0,30}[mK]/gu;

/** Searches a text as a terminal shows it, since `jq` and `grep` put colours between a name and its value. */
export function findThroughColours(text: string, find: (plain: string) => Secret[]): Secret[] {
  const found = joinOverlaps(find(text.replace(COLOUR, "")));
  const colours = text.matchAll(COLOUR);
  let next = found.length > 0 ? colours.next().value : undefined;
  let removed = 0;

  /** The place in `text` of a character of the plain text. Places must be asked for in order. */
  function placeOf(plainAt: number): number {
    for (; next && next.index <= plainAt + removed; next = colours.next().value) removed += next[0].length;
    return plainAt + removed;
  }
  return found.map((secret) => ({
    ...secret,
    start: placeOf(secret.start),
    end: placeOf(secret.end - 1) + 1,
  }));
}
