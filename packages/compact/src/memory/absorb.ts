import { argumentLines, type Call, type Effect, type Message, type Reply, type Result, resultsOf } from "../message.ts";
import { withoutLeadIn } from "../prose.ts";
import { entriesOf, noticeEntry, type Step, saidEntry } from "../record/entries.ts";
import { type Entry, rewritten } from "../record/entry.ts";
import type { Choose } from "../record/quote.ts";
import { thinned } from "../record/thin.ts";
import { type HandleOf, type Place, placeOfText, placesOfCalls, transcribe } from "../transcript.ts";
import { afterOtherCall, applyEffect, bounded, isDocument } from "./files.ts";
import { type Checkpoint, type Memory, withoutPrompts } from "./memory.ts";
import { closeAnswer, newSpan, reopened, type Span } from "./spans.ts";
import { afterTodos } from "./todos.ts";
import { workedFrom } from "./worked-from.ts";

/** What the user wants in view through every fold. Only the window limits it. */
export interface Pins {
  /** `about` says what the text is, such as the command that printed it. */
  texts?: readonly { about: string; text: string }[];
  /** Such a file is shown whole from `currentText`, so mask any secrets there. */
  isPinnedFile?(path: string): boolean;
}

/** How the planner understands a host's tools and archive. */
export interface Reader {
  /** The handle that the archive will give a text. */
  handleOf: HandleOf;
  /** Without it, or where it returns nothing, the record has the call as it was typed, and its result. */
  effectsOf?: (call: Call, result: Result) => Effect[] | undefined;
  /** Without it, or where it returns nothing, a long result keeps its two ends. */
  chooseLines?: Choose;
  /** Given the texts of a call or a notice, returns what each quote of them passes through, such as a mask for secrets. */
  guardOf?: (originals: readonly string[]) => (written: string) => string;
  pins?: Pins;
}

const valuesOf = ({ input }: Call): string[] => argumentLines(input).map((line) => line.replace(/^\S*:\s/, ""));

/** Brings the files and the to-do list up to date. Returns whether the call is a change to that list. */
function applyStep(memory: Memory, { call, result, callPlace }: Omit<Step, "effects">, effects?: Effect[]): boolean {
  if (!effects && result && !result.failed) memory.files = afterOtherCall(memory.files, valuesOf(call));
  for (const effect of effects ?? []) memory.files = applyEffect(memory.files, effect, memory.turns);
  const change = effects?.find((effect) => effect.kind === "todos");
  const agenda = change && afterTodos(memory.agenda, change);
  if (agenda) Object.assign(memory, { agenda, agendaPlace: callPlace });
  return !!agenda;
}

/** Printed among other output, as by `cat AGENTS.md && ls`, a text to work from can only be kept with all of that output. */
function withDocuments({ files, spans }: Memory, effects: readonly Effect[] = []): readonly Effect[] {
  const isMixed = effects.some(
    (read) =>
      read.kind === "read" &&
      read.text === undefined &&
      !read.scattered &&
      isDocument(read.path) &&
      workedFrom(files, spans).some(({ path }) => path === read.path),
  );
  return isMixed ? [...effects, { kind: "whole" }] : effects;
}

function addReply(span: Span, reply: Reply, place: Place): void {
  if (reply.afterHostMessage) closeAnswer(span);
  // The first thing that the model says after a prompt may be its answer, even if it goes on with a call.
  const isFirst = span.answers.at(-1)?.closed !== false;
  if (!isFirst) span.answers.pop();
  span.answers.push({ id: reply.id, closed: false });
  span.calls += reply.calls.length;
  if (!reply.text.trim()) return;
  const isAnswer = reply.calls.length === 0;
  const entry = saidEntry(
    isAnswer || (isFirst && withoutLeadIn(reply.text)) ? "reply" : "remark",
    reply.text,
    placeOfText(reply, place),
  );
  span.entries.push(isAnswer ? { ...entry, id: reply.id } : entry);
}

/**
 * Adds messages to a memory. `starts` are their lines in the transcript at `handle`. Without a transcript they are not
 * being folded, so their calls change the files and the to-do list, and are not written to the record.
 */
export function absorb(
  before: Memory,
  messages: readonly Message[],
  transcript: { handle: string; starts: number[] } | undefined,
  reader: Reader,
): Memory {
  const { handle = "", starts = [] } = transcript ?? {};
  const memory = { ...before, spans: [...before.spans] };
  const placeOf = (index: number): Place => ({ handle, from: starts[index] ?? 0, to: (starts[index + 1] ?? 1) - 1 });
  const previous = memory.spans.pop();
  let span = previous ? reopened(previous) : newSpan({ role: "user", id: "", text: "" }, 0, placeOf(0), memory.turns);
  memory.spans.push(span);

  const lastResults = new Map<string, string | undefined>();

  function addEntries(entries: Entry[], originals: string[]): void {
    const guard = reader.guardOf?.(originals);
    span.entries.push(...entries.map((entry) => (guard ? rewritten(entry, guard) : entry)));
  }

  function addCalls(reply: Reply, index: number): void {
    const results = resultsOf(messages, index);
    const places = placesOfCalls(reply, placeOf(index));
    for (const [at, call] of reply.calls.entries()) {
      const result = results.get(call.id);
      const callPlace = places[at] as Place;
      const resultPlace = result ? placeOfText(result, placeOf(messages.indexOf(result, index))) : callPlace;
      const effects = result && reader.effectsOf?.(call, result);
      const line = effects?.find((effect) => effect.kind === "command")?.line;
      const step = { call, result, callPlace, resultPlace, earlier: line && lastResults.get(line) };
      if (line) lastResults.set(line, result?.text);
      if (applyStep(memory, step, effects)) span.unlisted.todo = (span.unlisted.todo ?? 0) + 1;
      else if (transcript) {
        const entries = entriesOf({ ...step, effects: withDocuments(memory, effects) }, reader.chooseLines);
        addEntries(entries, [argumentLines(call.input).join("\n"), result?.text ?? "", result?.details ?? ""]);
      }
    }
  }

  for (const [index, message] of messages.entries()) {
    const place = placeOf(index);
    if (message.role === "user") {
      closeAnswer(span);
      if (!span.prompt.id && span.answers.length === 0 && span.entries.length === 0) memory.spans.pop();
      span = newSpan(message, span.number + 1, placeOfText(message, place), memory.turns);
      span.imageHandles = (message.images ?? []).map((image) => reader.handleOf(image, "image"));
      memory.spans.push(span);
      continue;
    }
    span.start ??= place;
    span.end = place;
    if (message.role === "notice" && transcript)
      addEntries([noticeEntry(message, placeOfText(message, place))], [message.text]);
    if (message.role !== "assistant") continue;
    memory.turns++;
    if (message.unsent) continue;
    addReply(span, message, place);
    addCalls(message, index);
  }
  return { ...memory, files: bounded(memory.files, (path) => !!reader.pins?.isPinnedFile?.(path)) };
}

/** Repeats a fold that was made earlier, to get its memory back after a restart. */
export function remember(memory: Memory, folded: readonly Message[], checkpoint: Checkpoint, reader: Reader): Memory {
  const { starts } = transcribe(folded, () => "");
  const absorbed = absorb(memory, folded, { handle: checkpoint.handle, starts }, reader);
  const prompts = absorbed.spans.map(({ prompt }) => prompt.id).filter(Boolean);
  const staying = withoutPrompts(absorbed, checkpoint.archivedIds ?? prompts.slice(0, checkpoint.archivedPrompts));
  return { ...staying, spans: thinned(staying.spans, checkpoint.thinnedTo ?? {}), last: checkpoint };
}
