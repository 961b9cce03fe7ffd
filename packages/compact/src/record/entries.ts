// Writes calls, notices and the model's words as entries of the record. It quotes them, and draws no conclusions.
import { clip, findFailure, sliceWhole } from "@se/text";
import { block, continued, inline } from "../markup.ts";
import { isDocument } from "../memory/files.ts";
import { argumentLines, type Call, type Effect, type Notice, type Result } from "../message.ts";
import { countLines, isProse, oneLine } from "../prose.ts";
import { estimateTokens } from "../tokens.ts";
import { cite, type Place } from "../transcript.ts";
import { abridge, inPlace } from "./abridge.ts";
import { type Change, changedLines, countsOf, quoteChanges } from "./changes.ts";
import { type Entry, withForms } from "./entry.ts";
import { type Choose, firstLines, type Quote, quoter } from "./quote.ts";

/** One call, with all that recording it needs. */
export interface Step {
  call: Call;
  callPlace: Place;
  /** A call that was interrupted may have none. */
  result?: Result;
  resultPlace: Place;
  effects: readonly Effect[];
  /** What the same call returned the time before, if that is folded with it. */
  earlier?: string;
}

/** The tokens of an entry's full, brief and bare forms. More detail in each means that thinning starts sooner. */
type Sizes = readonly [full: number, brief: number, bare: number];
const CALL: Sizes = [160, 60, 35];
/** Arguments that an editor or another tool has refused, or that its answer repeats. */
const MINOR_CALL: Sizes = [45, 30, 20];
const CHANGES: Sizes = [170, 70, 25];
const RESULT = {
  look: [50, 25, 0],
  call: [100, 40, 15],
  failed: [160, 80, 40],
  prose: [1500, 150, 0],
  text: [12_000, 300, 0],
  notice: [50, 0, 0],
} satisfies Record<string, Sizes>;
/** A reply that must give way first keeps this much of its two ends. */
const BRIEF_REPLY_TOKENS = 1000;
const SUBJECT_CHARS = 300;
/** A file that holds one value, such as a version or a process id. The text of others is left to the working set. */
const VALUE = /^\S{0,80}\s*$/;
const JSON_START = /^\s*(?:\[\s*)?\{\s*"/;
const FOLDER = /^cd (?:[^\s;&|]+|"[^"\n]*"|'[^'\n]*') && /;

const find = <K extends Effect["kind"]>(effects: readonly Effect[], kind: K) =>
  effects.find((effect): effect is Extract<Effect, { kind: K }> => effect.kind === kind);

const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n");

const formsOf = (entry: Omit<Entry, "bare">, write: (level: 0 | 1 | 2) => string): Entry =>
  withForms(entry, write(0), write(1), write(2));

/** The rest of a PEM block whose first line was cut off. Without that line, the mask would not know a private key. */
const REST_OF_PEM = /^(?:(?!-----BEGIN ).)*?-----END [A-Z\d ]+-----\s?/s;

/** A command or a list of arguments as it was typed. A long one keeps both ends, since either may be what it does. */
function typed(text: string, tokens: number, place: Place): string {
  const size = estimateTokens(text);
  if (size <= tokens * 1.5) return continued(text, "> ");
  const chars = Math.floor((text.length * tokens) / size);
  const start = sliceWhole(text, 0, Math.ceil(chars * 0.75)).replace(/\s\S{0,30}$/, "");
  const end = sliceWhole(text, text.length - Math.floor(chars * 0.25))
    .replace(REST_OF_PEM, "")
    .replace(/^\S{0,30}\s/, "");
  return `${continued(start, "> ")} [… ${cite(place)}] ${continued(end, "> ")}`;
}

function argumentsOf({ input }: Call): string {
  // Of a nested argument's name, such as `questions.0.options.1.label`, the last part says enough.
  const fields = argumentLines(input).map((line) => line.replace(/^(?:\w+\.)+(?=[a-z]\w*:\s)/i, ""));
  return fields.join("; ").replace(/^\{\}$/, "");
}

function statusOf(result: Result | undefined): string {
  if (!result) return "   (no result)";
  if (result.failed) return "   (error)";
  if (result.images?.length) return "   (with a picture)";
  return result.text.trim() || result.details ? "" : "   (no output)";
}

function resultQuoter({ call, result, resultPlace, earlier }: Step, choose?: Choose): Quote {
  if (!result) return () => "";
  const chooseHere = (text: string, chars: number) => choose?.(text, chars, { call, result });
  const quote = quoter(result.text, resultPlace, chooseHere, earlier);
  // The rest of a JSON value, such as its exit code, follows the text in the archive too.
  const { details = "" } = result;
  const quoteDetails = quoter(details, {
    ...resultPlace,
    from: resultPlace.to + 1,
    to: resultPlace.to + countLines(details),
  });
  return (tokens, wholeTokens) => joined(quote(tokens, wholeTokens), quoteDetails(Math.min(tokens, RESULT.call[0])));
}

function kindOf({ result, effects }: Step, readable: () => string): "look" | "call" | "text" | "prose" {
  if (find(effects, "whole")) return "text";
  if (find(effects, "look")) return "look";
  const text = result?.failed ? "" : readable();
  return estimateTokens(text) > RESULT.call[0] && isProse(text) ? "prose" : "call";
}

/** Any call: as it was typed, the status that the host reported, and its result. */
function callEntry(step: Step, choose?: Choose): Entry {
  const { call, callPlace, result, resultPlace, effects } = step;
  const line = find(effects, "command")?.line.trim();
  const folder = line && FOLDER.exec(line)?.[0];
  const words = line?.slice(folder?.length) ?? argumentsOf(call);
  const head = line === undefined ? `call ${inline(call.name)} ` : "$ ";
  const quoteResult = resultQuoter(step, find(effects, "look") ? firstLines : choose);
  // Most of a JSON value is of no use to a reader, so what people wrote in it is chosen even if all would fit.
  const isJson = JSON_START.test(result?.text ?? "") && !find(effects, "whole");
  const quote: Quote = (tokens) => quoteResult(tokens, isJson ? Math.min(tokens, RESULT.call[0]) : tokens);
  const kind = kindOf(step, () => (isJson ? quote(RESULT.prose[0]) : (result?.text ?? "")));
  // A pipe can hide an exit status. The guess only gives such a result more room.
  const mayHaveFailed = kind === "call" && !!result && (result.failed || findFailure(result.text) >= 0);
  const sizes = RESULT[mayHaveFailed ? "failed" : kind];
  const isRefused = result?.failed && line === undefined && kind === "call";
  const usual = isRefused || find(effects, "whole")?.call === false ? MINOR_CALL : CALL;
  const callSizes: Sizes = find(effects, "whole")?.call ? [RESULT.text[0], RESULT.text[1], CALL[2]] : usual;
  const printsFile = kind === "look" && effects.some((one) => one.kind === "read" && one.text && !one.scattered);
  const hidesText = printsFile && !VALUE.test(result?.text ?? "");
  const entry = {
    kind,
    place: { ...callPlace, to: Math.max(callPlace.to, resultPlace.to) },
    subject: clip(oneLine(`${line === undefined ? call.name : ""} ${words}`), SUBJECT_CHARS),
    ...(folder && { folder }),
    ...(mayHaveFailed && { failed: true }),
  };
  return formsOf(entry, (level) => {
    const first = `${head}${typed(words, callSizes[level], callPlace)}`.trimEnd();
    return joined(first + statusOf(result), !hidesText && quote(sizes[level]));
  });
}

function readEntry({ path, text, line, whole }: Extract<Effect, { kind: "read" }>, place: Place): Entry {
  const range = text && line && !whole ? ` ${line}-${line + countLines(text.replace(/\n$/, "")) - 1}` : "";
  const isValue = whole && !!text && VALUE.test(text);
  const bare = joined(`read ${inline(path)}${range}`, isValue && quoter(text, place)(RESULT.look[0]));
  return { kind: "look", bare, place, path, subject: `read ${path}` };
}

function editEntry(path: string, changes: Change[], place: Place): Entry {
  const lines = changedLines(changes);
  const isEverywhere = changes.some((change) => change.kind === "edit" && change.all);
  const head = `${changes[0]?.kind} ${inline(path)}${isEverywhere ? "   (every match)" : ""}`;
  return formsOf({ kind: "call", place, path, subject: `edit ${path}` }, (level) => {
    const { text, isCut } = quoteChanges(lines, CHANGES[level], isDocument(path));
    if (!text) return `${head}   [… ${countsOf(lines)}: ${cite(place)}]`;
    return joined(head, text, isCut && `[… ${countsOf(lines)} in all: ${cite(place)}]`);
  });
}

function textEntry(subject: string, text: string, place: Place, write: (text: string) => string): Entry {
  return formsOf({ kind: "text", place, subject }, (level) => write(abridge(text, RESULT.text[level], inPlace(place))));
}

export function entriesOf(step: Step, choose?: Choose): Entry[] {
  const { effects, callPlace, resultPlace, result } = step;
  const command = find(effects, "command");
  const read = find(effects, "read");
  if (read && !read.scattered && !command && !result?.failed) {
    const attached = find(effects, "attachment")?.text;
    if (!attached) return [readEntry(read, resultPlace)];
    const from = `the result of reading ${read.path}`;
    const place = { ...resultPlace, from: resultPlace.to + 1 - countLines(attached) };
    return [readEntry(read, resultPlace), textEntry(from, attached, place, (text) => block("quoted", text, { from }))];
  }
  // What a command wrote is shown by the command itself.
  const changes =
    command && !command.afterEdit ? [] : effects.filter((one) => one.kind === "edit" || one.kind === "write");
  const edits = Array.from(
    Map.groupBy(changes, ({ path }) => path),
    ([path, own]) => editEntry(path, own, callPlace),
  );
  const isAllShown = edits.length > 0 && changes.length === effects.length;
  return isAllShown ? edits : [...edits, callEntry(step, choose)];
}

/** Only a notice that the host marks as instructions is called so. */
export function noticeEntry({ kind, text }: Notice, place: Place): Entry {
  const subject = clip(oneLine(text), SUBJECT_CHARS);
  if (kind === "instructions") return textEntry(subject, text, place, (body) => block("instructions", body));
  const quote = quoter(text, place);
  const sizes = RESULT[kind ? "text" : "notice"];
  return formsOf({ kind: kind ? "text" : "notice", place, subject }, (level) =>
    joined("A notice:", quote(sizes[level])),
  );
}

/** A remark stays whole or not at all. A reply that is left out leaves a mark. */
export function saidEntry(kind: "reply" | "remark", text: string, place: Place): Entry {
  if (kind === "remark") return { kind, bare: text.trim(), place };
  const brief = abridge(text, BRIEF_REPLY_TOKENS, inPlace(place));
  return withForms({ kind, place }, text, brief, `[This reply is left out: ${cite(place)}]`);
}
