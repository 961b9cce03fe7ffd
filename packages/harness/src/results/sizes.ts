// How much of a result arrives, by what it is and by what the host allows.
import { isProse } from "@se/compact";
import { packText } from "@se/pack";
import { parseCommand } from "@se/reducer";
import { charsForTokens, taper } from "@se/text";
import { type NamedCall, posixCommandOf } from "../calls/roles.ts";
import type { FullSettings } from "../settings.ts";

/** What the sizes depend on, of a tool's output as the host hands it over. */
interface HostOutput {
  call: NamedCall;
  text: string;
  failed?: boolean;
  exitCode?: number;
  /** Present if the host cut `text` from a longer output. */
  whole?: unknown;
  maxChars?: number;
}

export interface ExcerptSizes {
  /** Up to this length the text arrives whole. */
  thresholdChars: number;
  /** The greatest length of its excerpt. */
  maxChars: number;
}

/**
 * What is not a log may be just what the model wanted, so it arrives whole up to these lengths. A fold removes it later
 * anyway. Nothing in prose or source can be guessed from the rest, so they get more than data does. A text of no known
 * format may be either.
 */
const WHOLE_CHARS = { writing: 100_000, unknown: 50_000, data: 32_000 };
/** The same for the bulk of a tool that failed, and for an acknowledgement. */
const UNWANTED_CHARS = 10_240;
const LONG_STRING = /(?<!\\)"(?:[^"\\\n]|\\.){4000}/;
const WRITTEN_FORMATS = ["source", "markdown", "diff"];
/** What is left of a very long text. If the model asked for it, or may have, that is more than for unasked bulk. */
const LEAST_EXCERPT_CHARS = { wanted: 16_000, bulk: 4000 };
/** A host may show only a short preview of a long log. A receipt of up to this length takes its place all the same. */
const RECEIPT_CHARS = 32_000;

const SENDS_TO_A_FORGE =
  /^(?:gh|glab) api (?!graphql|.*(?:-X|--method) ?GET\b).*(?:\b(?:POST|PUT|PATCH)\b|-[fF] |--(?:raw-)?field|--input)/s;

/** A forge answers a new comment or the like with the whole record, which nobody asked to see. */
function isAcknowledgement(command: string): boolean {
  const stages = parseCommand(command)
    .flat()
    .filter(({ words }) => words[0] !== "cd");
  return stages.length > 0 && stages.every((stage) => SENDS_TO_A_FORGE.test(stage.words.join(" ")));
}

/** The start of a text is enough to tell its format. */
function natureOf(text: string): keyof typeof WHOLE_CHARS {
  const format = packText(text.slice(0, WHOLE_CHARS.data), { thresholdChars: 0 })?.shape ?? "text";
  // A report can come as one long string in JSON, but a list of records is data whatever its fields say.
  const mayBeProse = format === "text" || (format === "json" && LONG_STRING.test(text.slice(0, WHOLE_CHARS.data)));
  if (WRITTEN_FORMATS.includes(format) || (mayBeProse && isProse(text))) return "writing";
  return format === "text" ? "unknown" : "data";
}

/** The most of this output that the host lets through. */
export const hostLimitOf = ({ text, whole, maxChars }: HostOutput): number =>
  maxChars ?? (whole ? text.length : Number.POSITIVE_INFINITY);

/** For a text that is no log, and that the model did not plainly ask to see. */
export function excerptSizes(text: string, output: HostOutput, settings: FullSettings): ExcerptSizes {
  let thresholdChars = settings.packThresholdTokens ? charsForTokens(text, settings.packThresholdTokens) : 0;
  let least = LEAST_EXCERPT_CHARS.bulk;
  // If the user set `packThresholdTokens`, use it and skip the guess.
  if (!settings.packThresholdTokens) {
    const mayBeWanted = !output.failed && !output.exitCode && !isAcknowledgement(posixCommandOf(output.call));
    thresholdChars = mayBeWanted ? WHOLE_CHARS.data : UNWANTED_CHARS;
    const nature = text.length > thresholdChars ? natureOf(text) : "data";
    if (nature === "writing") least = LEAST_EXCERPT_CHARS.wanted;
    if (nature === "writing" || mayBeWanted) thresholdChars = WHOLE_CHARS[nature];
  }
  const tapered = taper(text.length, Math.min(thresholdChars, hostLimitOf(output)), least);
  const wanted = settings.excerptChars ? settings.excerptChars * 2 : tapered;
  return { thresholdChars, maxChars: Math.min(wanted, output.maxChars ?? wanted) };
}

/** For a text that is shortened only because it is over the host's limit. */
export function oversizedSizes(text: string, limit: number): ExcerptSizes {
  return { thresholdChars: limit, maxChars: taper(text.length, limit, Math.min(limit, LEAST_EXCERPT_CHARS.wanted)) };
}

export const receiptLimitOf = (output: HostOutput): number =>
  output.maxChars ?? Math.max(hostLimitOf(output), RECEIPT_CHARS);
