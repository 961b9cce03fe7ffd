// Chooses what a fold's record quotes of a long result.
import type { Call, Choose } from "@se/compact";
import { packText } from "@se/pack";
import { chooseLines, type Runner } from "@se/reducer";
import { clip } from "@se/text";
import { posixCommandOf } from "../calls/roles.ts";

/** An excerpt's first line takes about this much of its length, and the record has no use for it. */
const TITLE_CHARS = 110;
const PACKED_FORMATS = ["json", "diff", "search", "paths"];
/** Larger JSON is bulk, for which an excerpt shows the shape. */
const MOST_JSON_CHARS = 200_000;
/** Several words, or a run of a script that has no spaces. */
const WORDS = /\S \S{1,40} \S|[^\p{ASCII}]{4}/u;
/** Beside whole paragraphs, fields that lie deeper than this are noise. An address counts as this deep. */
const MOST_DEPTH = 3;
const LEAST_FIELD_CHARS = 160;
/** A shorter text may be in both a call and its answer by chance. */
const LEAST_ECHO_CHARS = 40;
const ECHO_CHARS = 110;
/** A receipt's own lines name places in its log, which would be taken for places in the folded turns. */
const OWN_MARK = /^\[(?:Receipt se:|… lines? \d).*\]$/gm;

interface Field {
  name: string;
  value: string;
  /** The lowest are kept first. */
  rank: number;
}

function* fieldsOf(value: unknown, name: string, depth: number): Generator<Field> {
  if (value && typeof value === "object") {
    const isList = Array.isArray(value);
    for (const [key, inner] of Object.entries(value))
      yield* fieldsOf(inner, isList ? name : key, depth + Number(!isList));
  } else if (value !== null && value !== "") {
    const text = String(value);
    yield {
      name,
      value: text,
      rank: WORDS.test(text) ? 0 : depth + (/^https?:/.test(text) ? MOST_DEPTH - 1 : 0),
    };
  }
}

/** One value, or one on each line. */
function parsed(json: string): unknown {
  try {
    return JSON.parse(/^\{.*\}\n\{/.test(json) ? `[${json.split("\n").join()}]` : json);
  } catch {
    return undefined;
  }
}

const lettersOf = (text: string): string => text.replace(/\\[nrt]|[^\p{L}\p{N}]/gu, "");

/** A ticket or a review as JSON: what people wrote in it first, then its outer fields. Addresses come last. */
function writtenFields(json: string, maxChars: number, call: Call): string | undefined {
  const all = [...fieldsOf(parsed(json) ?? null, "value", 0)];
  const written = all.filter(({ rank }) => rank === 0);
  if (written.length === 0) return undefined;
  // An answer that repeats what the call sent is an acknowledgement, whose news is in its first few fields.
  const sent = lettersOf(JSON.stringify(call.input) ?? "");
  const isEcho = written.some(
    ({ value }) => value.length > LEAST_ECHO_CHARS && sent.includes(lettersOf(value.slice(0, 200))),
  );
  const wanted = isEcho
    ? all.filter(({ rank }) => rank > 0 && rank <= MOST_DEPTH)
    : all.toSorted((a, b) => a.rank - b.rank);
  let left = isEcho ? Math.min(maxChars, ECHO_CHARS) : maxChars;
  // A long field must not take the room of the others.
  const most = Math.max(LEAST_FIELD_CHARS, (2 * left) / (written.length + 1));
  const isCrowded = written.reduce((sum, { value }) => sum + value.length, 0) > left;

  const kept = new Map<Field, string>();
  for (const field of wanted) {
    if (left <= 0 || field.rank > MOST_DEPTH) break;
    const text = `${field.name}: ${field.rank === 0 && isCrowded ? clip(field.value, Math.floor(most)) : field.value}`;
    kept.set(field, text);
    left -= text.length + 1;
  }
  return all.flatMap((field) => kept.get(field) ?? []).join("\n");
}

export function lineChooser(runners?: readonly Runner[]): Choose {
  return (text, maxChars, { call, result: { failed } }) => {
    const fields = /^\s*[[{]/.test(text) && text.length <= MOST_JSON_CHARS && writtenFields(text, maxChars, call);
    if (fields) return fields;
    const excerpt = !failed && packText(text, { thresholdChars: 0, maxChars: maxChars + TITLE_CHARS });
    if (excerpt && PACKED_FORMATS.includes(excerpt.shape)) return excerpt.text.slice(excerpt.text.indexOf("\n") + 1);
    const status = failed ? { failed } : { exitCode: 0 };
    const lines = chooseLines(text.replace(OWN_MARK, ""), {
      ...status,
      command: posixCommandOf(call),
      runners,
      maxChars,
    });
    return lines.length > 0 ? lines : undefined;
  };
}
