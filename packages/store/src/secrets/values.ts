// Where a value starts and ends, given what stands before it.

/** What introduces a value. */
export interface Opening {
  /** The line before the name. */
  lead: string;
  name: string;
  /** What stands between the name and the value, without the value's quote. */
  sign: string;
  /** The line starts after a `\n` in a string, so it also ends with the next one, or with the string. */
  isEscaped: boolean;
}

export interface Value {
  start: number;
  /** What encloses it, if anything. */
  within?: "quotes" | "element" | "block";
  /** The quote that closes it. */
  quote?: string;
  /** Its length, given the text from its start on. */
  lengthIn(text: string): number;
}

/** What a tool puts before a line: its number, its file's or argument's name, or a log's time and source. */
const LABEL =
  /[^\s:=]+[:-]\d+[:-]|[^\s:=]*\.\w+:|[a-z][\w.]*: | *\d+[\t→|:]|(?:[\d-]*T?\d\d:\d\d:[\d.]+Z? |\[[\w .:-]*\] |[\w-]+ +\|)+/;
/** Then indentation, the sign of a diff, a list, a comment or a prompt, and `export`. */
const MARGIN = new RegExp(`^(?:${LABEL.source})?[\\s#$>+-]*(?:export +)?$`);

/** Whether a name with this before it is the first thing on its line, as it is in a file of settings. */
export const startsLine = (lead: string): boolean => MARGIN.test(lead);

/** `NAME=value`, as in an environment file or before a command. There a word is no variable. */
export const isEnvironment = ({ name, sign }: Opening): boolean => /^[A-Z\d_]+$/.test(name) && /^(?:=|:-)$/.test(sign);

export const isInQuery = ({ lead, sign }: Opening): boolean => sign === "=" && /[?&]$/.test(lead);

/** A further field of `Server=db;Password=…`. */
export const isInConnectionString = ({ lead, name, sign }: Opening): boolean =>
  sign === "=" && !name.includes(".") && /\w=[^;=]*; ?$/.test(lead);

/** A prefix as in `b"…"` or `@"…"`, and a quote that may be escaped because the text is itself in a string. */
const QUOTE = /[bru@]?("""|'''|\\{0,7}["'`])/y;
/** From YAML's `|` or `>` to the text on the next line, which may have a number before it. */
const BLOCK = /[|>][+-]?\r?\n(?: {0,9}\d+[\t→:])?( {1,100})(?=\S)/y;
const BLOCK_LINE = /\r?\n(?: {0,9}\d+[\t→:])?( {1,100})(\S.*)/y;

// Every value also ends at an ellipsis, which is where an excerpt cut its line.
const END_OF_LINE = /[\r\n…]/;
const END_OF_ESCAPED_LINE = /\\{1,7}[nr"]|["\n]/;
const END_OF_ELEMENT = /<\/|\]\]>|[\r\n…]/;
const END_IN_QUERY = /[\s…"'`&<>\\)]/;
/** A value that has its line to itself may hold any sign. Only the next field of a connection string ends it. */
const END_ON_OWN_LINE = /[\s…]|;[\w ]{1,30}=|[,;](?!\S)/;
/** Any other also ends with the string, list or element around it. */
const END_INSIDE_LINE = /[\s…"'`]|\\{1,7}[nrt"']|[,;&][\w .-]{1,30}[=:]|[,;)\]}]{1,9}(?![^\s"'`\\])|<\//;
/** A field of a connection string may have spaces, and in braces a semicolon too. */
const CONNECTION_FIELD = /^(?:\{[^}\n]{0,200}\}|[^;="'\r\n…]+(?=;))/;
/** The further words of a passphrase that has no quotes. */
const MORE_WORDS = /(?: [\p{L}\d][\p{L}\d!?'_-]{0,30}){1,9}(?![^\r\n])/uy;

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const upTo =
  (end: RegExp): Value["lengthIn"] =>
  (text) =>
    end.exec(text)?.index ?? text.length;

/** A string that does not close was cut off, and ends with its line. */
function lengthOfString(text: string, quote: string): number {
  const escapedQuote = quote === "'" ? "''" : `${quote.startsWith("\\") ? "\\\\" : "\\"}${quote}`;
  for (let at = 0; at < text.length; at++) {
    if (at > 0 && text.startsWith(escapedQuote, at)) at += escapedQuote.length - 1;
    else if (text.startsWith(quote, at) || END_OF_LINE.test(text.charAt(at))) return at;
    else if (text[at] === "\\" && !END_OF_LINE.test(text.charAt(at + 1))) at++;
  }
  return text.length;
}

function lengthOfBare(ahead: string, opening: Opening): number {
  const text = opening.isEscaped ? ahead.slice(0, upTo(END_OF_ESCAPED_LINE)(ahead)) : ahead;
  if (isInQuery(opening)) return upTo(END_IN_QUERY)(text);
  const field = isInConnectionString(opening) && CONNECTION_FIELD.exec(text);
  if (field) return field[0].length;
  if (!startsLine(opening.lead) || !/[:=]/.test(opening.sign)) {
    const isUnenclosed = isEnvironment(opening) && !/["'`([{>\\]/.test(opening.lead);
    return upTo(isUnenclosed ? END_ON_OWN_LINE : END_INSIDE_LINE)(text);
  }
  const length = upTo(END_ON_OWN_LINE)(text);
  // In `PGPASSWORD=hunter2 psql shop`, the further words are a command.
  if (isEnvironment(opening) && !/^\p{L}+$/u.test(text.slice(0, length))) return length;
  return length + (matchAt(MORE_WORDS, text, length)?.[0].length ?? 0);
}

/** In `print("Password: " + name)`, the quote after the sign closes a string and opens none. */
function closesString({ lead, sign }: Opening, quote: string, next: string): boolean {
  const isOpen = (lead + sign).split(quote).length % 2 === 0;
  return isOpen && !/[^\s,.;:+)\]}]/.test(next);
}

/** The value that follows an opening which ends at `at`. */
export function valueAt(text: string, at: number, opening: Opening): Value | undefined {
  if (/(?<!=)>(?:<!\[CDATA\[)?$/.test(opening.sign))
    return { start: at, within: "element", lengthIn: upTo(END_OF_ELEMENT) };
  const block = matchAt(BLOCK, text, at);
  if (block) return { start: at + block[0].length, within: "block", lengthIn: upTo(END_OF_LINE) };
  const [prefixed, quote] = matchAt(QUOTE, text, at) ?? [];
  if (!prefixed || !quote) return { start: at, lengthIn: (rest) => lengthOfBare(rest, opening) };
  const start = at + prefixed.length;
  if (closesString(opening, quote, text.charAt(start))) return undefined;
  return { start, within: "quotes", quote, lengthIn: (rest) => lengthOfString(rest, quote) };
}

/** The further lines of a block whose first line stands from `start` to `end`. */
export function restOfBlock(text: string, start: number, end: number): { start: number; end: number }[] {
  const indent = /( *)$/.exec(text.slice(Math.max(0, start - 100), start))?.[1]?.length ?? 0;
  const lines = [];
  for (let line = matchAt(BLOCK_LINE, text, end); line; line = matchAt(BLOCK_LINE, text, BLOCK_LINE.lastIndex)) {
    const [, spaces = "", content = ""] = line;
    if (spaces.length < indent) break;
    lines.push({ start: BLOCK_LINE.lastIndex - content.length, end: BLOCK_LINE.lastIndex });
  }
  return lines;
}
