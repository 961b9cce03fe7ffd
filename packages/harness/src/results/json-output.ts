import { fieldsOf } from "../calls/roles.ts";

type Path = string[];

interface Stream {
  name: string;
  path: Path;
  text: string;
}

/** The text inside a JSON value. */
export interface Inner {
  text: string;
  /** It came from `stdout` and `stderr`. */
  fromProcess: boolean;
  exitCode?: number;
  failed: boolean;
  /** A copy of the value with other text in its place. Its shape stays, since a provider may check that. */
  withText(value: unknown, text: string): unknown;
}

/** Deep enough for `{ output: [{ stdout }] }` and for one wrapper around that. */
const DEPTH = 3;
/** More than this many is a table of runs, not the output of one call. */
const MOST_PROCESSES = 20;
/** Any other field of a process that is this long is output too, such as an interleaved copy of both streams. */
const STREAM_CHARS = 1000;
const TEXT_KEYS = ["content", "contents", "text", "output", "result", "data", "value"];
const EXIT_KEYS = ["exitCode", "exit_code", "returnCode", "returncode", "return_code"];

const isObject = (value: unknown): value is Record<string, unknown> => !!value && typeof value === "object";

function withField(value: unknown, [key, ...rest]: Path, field: unknown): unknown {
  if (key === undefined) return field;
  const replaced = withField(fieldsOf(value)[key], rest, field);
  return Array.isArray(value) ? value.with(Number(key), replaced) : { ...fieldsOf(value), [key]: replaced };
}

/** The usual ways in which a tool reports a failure without throwing. */
export function reportsFailure(value: unknown): boolean {
  const { error, isError, success, ok, applied, timedOut, signal, status, outcome } = fieldsOf(value);
  const ended = timedOut === true || !!signal || fieldsOf(outcome).type === "timeout";
  return !!error || isError === true || [success, ok, applied].includes(false) || status === "failed" || ended;
}

const ERROR_MESSAGE =
  /^\W*(?:\w*error(?::| (?:while|when|read|writ|edit|creat|execut|runn|apply))|(?:failed|unable) to |could not |cannot |ENOENT\b)/i;
/** A longer text that starts in that way is a log or a file. */
const MESSAGE_CHARS = 2000;

/** Many tools catch their error and return its message. */
export const isErrorMessage = (text: string): boolean => text.length <= MESSAGE_CHARS && ERROR_MESSAGE.test(text);

function exitCodeOf(fields: Record<string, unknown>, keys: string[]): number | undefined {
  const outcome = fieldsOf(fields.outcome);
  return [...keys.map((key) => fields[key]), outcome.exitCode, outcome.exit_code].find(
    (code) => typeof code === "number",
  );
}

function processesIn(value: unknown, path: Path = []): { path: Path; fields: Record<string, unknown> }[] {
  if (!isObject(value)) return [];
  if (typeof value.stdout === "string" || typeof value.stderr === "string") return [{ path, fields: value }];
  if (path.length === DEPTH || (Array.isArray(value) && value.length > MOST_PROCESSES)) return [];
  return Object.entries(value).flatMap(([key, field]) => processesIn(field, [...path, key]));
}

/** The text items of an MCP result. Those that `encode` its structured content say nothing more than that does. */
function mcpItemsIn(value: unknown): (Stream & { encodes: boolean })[] {
  const { content, structuredContent } = fieldsOf(value);
  if (!Array.isArray(content)) return [];
  const encodings = [0, 2].map((indent) => JSON.stringify(structuredContent, null, indent));
  return content
    .map(fieldsOf)
    .flatMap(({ type, text }, at) =>
      type === "text" && typeof text === "string"
        ? [{ name: "content", path: ["content", `${at}`, "text"], text, encodes: encodings.includes(text) }]
        : [],
    );
}

/** The streams as one text, which takes the place of the first. A copy of another is not told twice. */
function joined(streams: Stream[], copies: Stream[]): Pick<Inner, "text" | "withText"> {
  const distinct = streams.filter(
    ({ text }, index) => text.length < STREAM_CHARS || streams.findIndex((other) => other.text === text) === index,
  );
  const mark = `[joined with ${streams[0]?.name}]`;
  return {
    text: distinct.map(({ name, text }, index) => (index === 0 ? text : `[${name}]\n${text}`)).join("\n"),
    withText: (current, text) =>
      [...streams, ...copies].reduce(
        (copy, { path }, index) => withField(copy, path, index === 0 ? text : mark),
        current,
      ),
  };
}

/** Both streams make one log: a failure is often in one and its summary in the other. */
export function streamsIn(value: unknown): Inner | undefined {
  const processes = processesIn(value);
  if (processes.length === 0 || processes.length > MOST_PROCESSES) return undefined;
  const streams = processes.flatMap(({ path, fields }) =>
    [...new Set(["stdout", "stderr", ...Object.keys(fields)])].flatMap((name) => {
      const text = fields[name];
      const least = /^std(?:out|err)$/.test(name) ? 1 : STREAM_CHARS;
      return typeof text === "string" && text.length >= least ? [{ name, path: [...path, name], text }] : [];
    }),
  );
  const codes = processes.map(({ fields }) => exitCodeOf(fields, [...EXIT_KEYS, "code", "status"]));
  const exitCode = codes.find(Boolean) ?? codes[0];
  const copies = mcpItemsIn(value).filter(({ encodes, text }) => encodes || streams.some((own) => own.text === text));
  return {
    ...joined(streams, streams.length > 0 ? copies : []),
    fromProcess: true,
    exitCode,
    failed: !!exitCode || [value, ...processes.map(({ fields }) => fields)].some(reportsFailure),
  };
}

function stringsIn(value: unknown, path: Path = []): { path: Path; text: string }[] {
  if (typeof value === "string") return [{ path, text: value }];
  if (!isObject(value) || path.length === DEPTH || (Array.isArray(value) && value.length > 1)) return [];
  return Object.entries(value).flatMap(([key, field]) => stringsIn(field, [...path, key]));
}

/** An MCP result may have several text items, and the same again as structured content. */
export function mcpTextIn(value: unknown): Inner | undefined {
  const items = mcpItemsIn(value);
  const { structuredContent } = fieldsOf(value);
  const structured = stringsIn(structuredContent, ["structuredContent"])
    .filter(({ text }) => text.length >= STREAM_CHARS)
    .map((field) => ({ ...field, name: "structuredContent" }));
  const streams = [...items.filter(({ encodes }) => !encodes), ...structured];
  if (items.length === 0 || items.length > MOST_PROCESSES || streams.length === 0) return undefined;
  const exitCode = exitCodeOf(fieldsOf(structuredContent), EXIT_KEYS);
  return {
    ...joined(
      streams,
      items.filter(({ encodes }) => encodes),
    ),
    fromProcess: exitCode !== undefined,
    exitCode,
    failed: !!exitCode || [value, structuredContent].some(reportsFailure),
  };
}

/** The one string that a value is there to carry, as in `{ path, content }`. `chars` is the length of its JSON. */
export function mainStringIn(value: unknown, chars: number): Inner | undefined {
  const main = stringsIn(value)
    .sort((a, b) => b.text.length - a.text.length)
    .find(({ path, text }) => text.length > chars / 2 || TEXT_KEYS.includes(path.at(-1) ?? "text"));
  if (!main) return undefined;
  const exitCode = exitCodeOf(fieldsOf(value), EXIT_KEYS);
  return {
    text: main.text,
    fromProcess: exitCode !== undefined,
    exitCode,
    failed: !!exitCode || reportsFailure(value),
    withText: (current, text) => withField(current, main.path, text),
  };
}
