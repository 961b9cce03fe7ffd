// Quoted text must not be able to end its quote, or to pass for the user's or the harness's words.

/** Our own tags, and the one in which some hosts address the model. `<file>` alone is common in usage lines. */
const TAG = /<(?= ?(?:\/ ?file\b|file\s+path\b|\/? ?(?:folded|quoted|instructions|system-reminder)\b))/gi;
/** Whatever a reader might take for the start of a new line. */
const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/g;

const inert = (text: string): string => text.replace(TAG, "<\\").toWellFormed();

/** Only our own lines start at the margin, so a text is safe once each of its lines has a prefix. */
export const prefixed = (prefix: string, text: string): string =>
  prefix + inert(text).replace(LINE_BREAK, `\n${prefix}`);

export const indented = (text: string): string => prefixed("  ", text).replace(/^ {2}$/gm, "");

/** A text that starts on one of our lines. Its further lines start with `prefix`. */
export const continued = (text: string, prefix: string): string => prefixed(prefix, text).slice(prefix.length);

/** For a name within one of our lines. */
export const inline = (text: string): string => inert(text).replace(LINE_BREAK, "\\n");

/** A text that keeps its own indentation, so that the model can copy from it. */
export function block(tag: string, text: string, attributes: Record<string, string | undefined> = {}): string {
  const given = Object.entries(attributes).flatMap(([name, value]) =>
    value ? `${name}=${inline(JSON.stringify(value))}` : [],
  );
  return `<${[tag, ...given].join(" ")}>\n${inert(text)}\n</${tag}>`;
}

export const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? [title, ...lines] : []);
