import { fieldsOf } from "../calls/roles.ts";
import { type Inner, isErrorMessage, mainStringIn, mcpTextIn, reportsFailure, streamsIn } from "./json-output.ts";

/** What a tool returned, whether a string or any JSON value, as text. */
export interface ValueReading {
  text: string;
  /** What the value holds around that text. */
  details?: string;
  failed?: boolean;
  exitCode?: number;
  fromProcess?: boolean;
  /** The value is `{ edit, then_run }`, and the text is that of the command. */
  thenRun?: boolean;
  /** The value with other text in its place. It is a string if the whole value was the text. Absent if it must stay. */
  withText?(text: string): unknown;
}

export interface ValueSource {
  /** The value is sent as it is, not as JSON. */
  isText: boolean;
  /** The provider defines the tool and checks the form of its output. */
  fixedForm?: boolean;
  /** The call had a `then_run` command. */
  thenRun?: boolean;
}

/** With more than this around its text, a JSON value is treated as one document. */
const MOST_AROUND_CHARS = 4000;

function readingOf({ text, fromProcess, exitCode, failed, withText }: Inner, value: unknown): ValueReading {
  return {
    text,
    fromProcess,
    exitCode,
    // Without a status, nothing says that it went well.
    failed: failed || (exitCode === 0 ? false : undefined),
    details: JSON.stringify(withText(value, "…")),
    withText: (other) => withText(value, other),
  };
}

/** A tool that stringifies its process's result by itself. */
function readEncoded(text: string): ValueReading | undefined {
  if (!text.startsWith("{") || !/"std(?:out|err)"/.test(text)) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  const inner = streamsIn(value);
  // Only what a round trip keeps: a file that merely holds such JSON must not be rewritten.
  if (!inner || ![0, 2].some((indent) => JSON.stringify(value, null, indent) === text)) return undefined;
  return { ...readingOf(inner, value), withText: (other) => JSON.stringify(inner.withText(value, other)) };
}

function readJson(value: unknown, fixedForm?: boolean): ValueReading {
  const json = JSON.stringify(value) ?? "";
  const inner = streamsIn(value) ?? mcpTextIn(value) ?? mainStringIn(value, json.length);
  const reading = inner && readingOf(inner, value);
  if (reading && (fixedForm || (reading.details?.length ?? 0) <= MOST_AROUND_CHARS)) return reading;
  const whole = { text: json, failed: inner?.failed || reportsFailure(value) || undefined };
  return fixedForm ? whole : { ...whole, withText: (text) => text };
}

function readFused(value: Record<string, unknown>): ValueReading {
  const reading = readJson(value.then_run);
  return {
    ...reading,
    thenRun: true,
    details: `${JSON.stringify(value.edit)}\n${reading.details ?? ""}`,
    withText: (text) => ({ ...value, then_run: reading.withText?.(text) }),
  };
}

function read(value: unknown, { isText, fixedForm, thenRun }: ValueSource): ValueReading {
  if (isText && typeof value === "string") return readEncoded(value) ?? { text: value, withText: (text) => text };
  return thenRun && "then_run" in fieldsOf(value) ? readFused(fieldsOf(value)) : readJson(value, fixedForm);
}

/** Finds the text in a tool's value, and whether the value says that the call failed. */
export function readValue(value: unknown, source: ValueSource): ValueReading {
  const reading = read(value, source);
  const saysSo = reading.failed === undefined && !reading.fromProcess && isErrorMessage(reading.text);
  return saysSo ? { ...reading, failed: true } : reading;
}

/** Whether an edit tool's value says that the change was not made, in which case `then_run` must not run. */
export const editFailed = (value: unknown): boolean =>
  reportsFailure(value) ||
  (typeof value === "string" && (/^\W*(?:error|failed)\b/i.test(value) || isErrorMessage(value)));
