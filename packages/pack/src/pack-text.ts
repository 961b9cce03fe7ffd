import { counted, taper } from "@se/text";
import { diff } from "./diff/diff.ts";
import type { Body, Recogniser } from "./format.ts";
import { json } from "./json/json.ts";
import { type Document, MAX_CHARS, MAX_LINES, readDocument } from "./lines/document.ts";
import { plainText } from "./lines/plain-text.ts";
import { paths } from "./paths/paths.ts";
import { table } from "./records/table.ts";
import { search } from "./search/search.ts";
import { source } from "./source/source.ts";

export type PackOptions = {
  /** Where the whole text is archived. Without it the excerpt does not mention recall. */
  handle?: string;
  /** The name under which the model has the recall tool. Default `harness_recall`. */
  recallTool?: string;
  /** A text of at most this length is left alone. Default 10,240. */
  thresholdChars?: number;
  /** The excerpt's greatest length. By default it falls from `thresholdChars` to 4,000 as the text grows. */
  maxChars?: number;
  /** The text was already shortened by someone else, so it must not be presented as the whole output. */
  partial?: boolean;
};

export type Excerpt = {
  /** All that the model sees. */
  text: string;
  /** The text's format: "json", "diff", "search", "paths", "table", "source", "markdown" or "text". */
  shape: string;
};

/** Below this, one recall would cost more than the excerpt saves. */
const DEFAULT_THRESHOLD_CHARS = 10_240;
/** About 1,200 tokens: room for a structure and its exceptions. */
const LEAST_DEFAULT_CHARS = 4_000;
/** Where the threshold is low, an excerpt is at most this share of its text: a smaller saving is not worth what it hides. */
const MAX_SHARE = 0.7;
/** With less room than this, the first line would be all that there is to read. */
const MIN_BODY_CHARS = 100;

/** From the strictest test to the loosest. */
const FORMATS: Recogniser[] = [json, diff, search, paths, source, table];

/** An excerpt that suits the text's format, or `undefined` if the text is better left as it is. */
export function packText(text: string, options: PackOptions = {}): Excerpt | undefined {
  const { thresholdChars = DEFAULT_THRESHOLD_CHARS } = options;
  if (text.length <= thresholdChars) return undefined;
  const { maxChars = taper(text.length, thresholdChars, LEAST_DEFAULT_CHARS) } = options;
  const document = readDocument(text);
  const limit = Math.floor(Math.min(maxChars, Math.max(thresholdChars, text.length * MAX_SHARE)));
  for (const body of readings(document)) {
    const title = titleOf(body, document, text.length, options);
    const budget = limit - title.length;
    const rows = budget >= MIN_BODY_CHARS ? body.render(budget) : [];
    const excerpt = [title, ...rows].join("\n");
    // A format whose skeleton does not fit gives way to a simpler one.
    if (rows.length > 0 && excerpt.length <= limit) return { text: excerpt, shape: body.format };
  }
  return undefined;
}

function* readings(document: Document): Generator<Body> {
  // Counts taken from two ends would be false, so a text that was not read whole has no format.
  for (const recognise of document.unread ? [] : FORMATS) {
    const body = recognise(document);
    if (body) yield body;
  }
  yield plainText(document);
}

function titleOf(body: Body, document: Document, chars: number, options: PackOptions): string {
  const { handle, partial, recallTool = "harness_recall" } = options;
  const size = `${counted(document.lineCount, "line")}, ${counted(chars, "char")}`;
  const byLines = document.lineCount > 1 ? `lines: "A-B"` : "page: N";
  const sentences = [
    `${handle ? `${handle.toWellFormed()} excerpt` : "Excerpt"} of ${body.about} (${size}); … marks what is left out.`,
    partial && "The text was already shortened, so it is not the full output.",
    document.unread &&
      `It is over the limit of ${counted(MAX_CHARS, "char")} or ${counted(MAX_LINES, "line")}, so only its two ends were read.`,
    handle && `More: ${recallTool}(handle, ${byLines}) or ${recallTool}(handle, search: "...").`,
  ];
  return `[${sentences.filter(Boolean).join(" ")}]`;
}
