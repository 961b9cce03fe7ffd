// JSON that holds no secret, and yet reads back exactly beside the client's own record of the session.
import { findSecrets, stringifyFields } from "@se/store/plumbing";
import { type Place, type Quote, type Source, secretFinder } from "./places.ts";

/** Stands in place of a secret. It is a stored format. It has a place if one was found, and version 1 has other fields. */
export interface Gap {
  mask: string;
  place?: Place;
}

/** Stands in place of a string or a number that had secrets. */
interface Masked {
  "se:masked": (string | Gap)[];
  number?: true;
}

const isMasked = (value: unknown): value is Masked => Array.isArray((value as Masked | null)?.["se:masked"]);

/** As `stringifyFields`, for all that may quote the history. A number outside a call is ours, such as a count of tokens. */
export const stringifyQuotes = (data: unknown, replace: (value: string | number, name: string) => unknown): string =>
  stringifyFields(data, (value, name, isInCall) =>
    typeof value === "number" && !isInCall ? value : replace(value, name),
  );

function piecesOf(text: string, name: string, placeOf: (quote: Quote) => Place | undefined): Masked["se:masked"] {
  const secrets = findSecrets(text, name);
  return secrets.flatMap(({ start, end, mask }, at) => {
    const before = text.slice(secrets[at - 1]?.end ?? 0, start);
    const after = text.slice(end, secrets[at + 1]?.start);
    const gap = { mask, place: placeOf({ before, secret: text.slice(start, end), after }) };
    return at === 0 ? [before, gap, after] : [gap, after];
  });
}

/** `sources` gives the client's messages from which the value may quote, the likeliest first. */
export function stringifyMasked(value: unknown, sources: () => readonly Source[]): string {
  let finder: ReturnType<typeof secretFinder> | undefined;
  function placeOf(quote: Quote): Place | undefined {
    finder ??= secretFinder(sources());
    return finder(quote);
  }
  return stringifyQuotes(value, (part, name) => {
    const pieces = piecesOf(`${part}`, name, placeOf);
    if (pieces.length === 0) return part;
    return { "se:masked": pieces, number: typeof part === "number" || undefined } satisfies Masked;
  });
}

/** Parses lines of JSON. `fill` gives the text for each secret. */
export function parseMasked(lines: readonly string[], fill: (gap: Gap) => string): unknown[] {
  function revive(_key: string, value: unknown): unknown {
    if (!isMasked(value)) return value;
    const text = value["se:masked"].map((piece) => (typeof piece === "string" ? piece : fill(piece))).join("");
    return value.number && Number.isFinite(Number(text)) ? Number(text) : text;
  }
  return lines.flatMap((line) => {
    try {
      return [JSON.parse(line, line.includes('"se:masked"') ? revive : undefined)];
    } catch {
      // A process was killed while it wrote this line.
      return [];
    }
  });
}
