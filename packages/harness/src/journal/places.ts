// Whatever secret a log of ours quotes, the client's own record of the session has too. So the log says where. A place
// is made only of the text around the secret, and so it is the same whatever the secret is.
import { fieldName, findSecrets, type MaskedSecret } from "@se/store/plumbing";

/** A message of the client's. Any string in it may be quoted. */
export interface Source {
  id: string;
  calls?: readonly { id: string; input: unknown }[];
}

/** It is a stored format. */
export interface Place {
  /** The message or call, and the name of the field in it. */
  id: string;
  field: string;
  /** The secret follows the occurrence of `before` that has `skip` others before it, and runs up to `after`. */
  before: string;
  skip: number;
  after: string;
  /** Only so many characters were quoted, before a cut. */
  quoted?: number;
}

/** A secret in a text of ours, with the text on each side of it, up to any other secret. */
export interface Quote {
  before: string;
  secret: string;
  after: string;
}

interface Field {
  id: string;
  name: string;
  /** With a line break at each end, so that something stands on both sides of every secret. */
  text: string;
}

/** Enough to hold a name and its sign. */
const CONTEXT_CHARS = 24;
/** A digest may indent a line differently, so only so much of what stands before a secret is compared. */
const SIGN_CHARS = 6;

function fieldsIn(id: string, holder: object): Field[] {
  return Object.entries(holder).flatMap(([key, value]): Field[] => {
    if (typeof value === "object") return value ? fieldsIn(id, value) : [];
    return [{ id, name: fieldName(holder, key), text: `\n${value}\n` }];
  });
}

/** A client may store a reply in several rows, but a call is always found by its own id. */
const fieldsOf = ({ id, calls = [], ...rest }: Source): Field[] => [
  ...fieldsIn(id, rest),
  ...calls.flatMap((call) => fieldsIn(`call ${call.id}`, { input: call.input })),
];

function* occurrences(text: string, part: string): Generator<number> {
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, at + 1)) yield at;
}

/** What stands between `before` and `after`, at each occurrence of `before`. */
function* candidatesAt(fields: readonly Field[], { before, after, quoted }: Place): Generator<string | undefined> {
  for (const { text } of fields) {
    for (const at of occurrences(text, before)) {
      const start = at + before.length;
      const line = text.slice(start, text.indexOf("\n", start) + 1);
      const length = quoted ?? line.indexOf(after, 1);
      yield length > 0 && length < line.length ? line.slice(0, length) : undefined;
    }
  }
}

const secretAt = (fields: readonly Field[], place: Place): string | undefined =>
  [...candidatesAt(fields, place)][place.skip];

/** Returns a function that gives the secret at a place, if these messages have it. */
export function secretReader(sources: readonly Source[]): (place: Place) => string | undefined {
  const all = sources.flatMap(fieldsOf);
  const byId = Map.groupBy(all, ({ id, name }) => `${id} ${name}`);
  return (place) => {
    const own = byId.get(`${place.id} ${place.field}`);
    if (own) return secretAt(own, place);
    // A message that we knew by another id. No secret is better than a wrong one, so there must be only one.
    const [only, ...others] = new Set([...candidatesAt(all, place)].filter(Boolean));
    return others.length === 0 ? only : undefined;
  };
}

/** Describes the secret at `start` of a field by the text around it, short of the field's other `secrets`. */
function describe(alike: readonly Field[], field: Field, secrets: MaskedSecret[], start: number, quote: Quote): Place {
  const { id, name, text } = field;
  const end = start + quote.secret.length;
  const from = Math.max(secrets.findLast((other) => other.end <= start)?.end ?? 0, text.lastIndexOf("\n", start - 1));
  const next = secrets.find((other) => other.end > end)?.start ?? text.length;
  const before = text.slice(Math.max(from, start - CONTEXT_CHARS), start);
  const after = text.slice(end, Math.min(next, text.indexOf("\n", end) + 1, end + CONTEXT_CHARS));

  const earlier = alike.slice(0, alike.indexOf(field));
  const skip = [...earlier.map((other) => other.text), text.slice(0, start - 1)].flatMap((part) => [
    ...occurrences(part, before),
  ]).length;
  const place = { id, field: name, before, skip, after };
  if (after) return place;
  // Our text ends the secret sooner than the client's does.
  const goesOnAlike = quote.after !== "" && text.startsWith(quote.after.charAt(0), end);
  return goesOnAlike ? { ...place, after: quote.after.charAt(0) } : { ...place, quoted: quote.secret.length };
}

/** Returns a function that finds the place of a secret. It looks through the messages in their order. */
export function secretFinder(sources: readonly Source[]): (quote: Quote) => Place | undefined {
  const fields = sources.flatMap(fieldsOf);
  const known = new Map<Field, MaskedSecret[]>();
  function secretsOf(field: Field): MaskedSecret[] {
    const secrets =
      known.get(field) ??
      findSecrets(field.text.slice(1, -1), field.name).map((one) => ({
        ...one,
        start: one.start + 1,
        end: one.end + 1,
      }));
    known.set(field, secrets);
    return secrets;
  }

  function placeAt(field: Field, at: number, quote: Quote): Place | undefined {
    const alike = fields.filter(({ id, name }) => id === field.id && name === field.name);
    const place = describe(alike, field, secretsOf(field), at, quote);
    // A secret that holds the very text which follows it would be read back cut short.
    return secretAt(alike, place) === quote.secret ? place : undefined;
  }

  return (quote) => {
    const sign = quote.before.slice(-SIGN_CHARS);
    let similar: [Field, number] | undefined;
    for (const field of fields) {
      for (const at of occurrences(field.text, quote.secret)) {
        const around = secretsOf(field).find(({ end }) => end > at);
        if (around?.start === at && around.end === at + quote.secret.length) return placeAt(field, at, quote);
        // Pointing at the same word in an ordinary sentence would give it away, so it must stand under the same name.
        const isNamedAlike = sign !== "" && field.text.endsWith(sign, at) && !(around && around.start < at);
        if (around?.start === at || isNamedAlike) similar ??= [field, at];
      }
    }
    const [field, at = 0] = similar ?? [];
    return field && placeAt(field, at, quote);
  };
}
