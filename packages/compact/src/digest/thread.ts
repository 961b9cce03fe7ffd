// Puts the conversation together: each prompt with its note, and the model's replies as messages of their own.
import { clip, countedUngrouped } from "@se/text";
import { inline, section } from "../markup.ts";
import type { Exchange } from "../memory/memory.ts";
import type { Span } from "../memory/spans.ts";
import type { Prompt, Reply } from "../message.ts";
import { oneLine } from "../prose.ts";
import { shownOf } from "../record/entry.ts";
import { recordLines } from "../record/render.ts";
import type { Document } from "./documents.ts";

export type NotedPrompt = Prompt & { note: string };

export interface Parts {
  spans: Span[];
  /** By id, the text of each prompt that has lost its middle, and the prompts that keep their pictures. */
  abridged: ReadonlyMap<string, string>;
  withPictures: ReadonlySet<string>;
  documents: Document[];
  /** How to read the notes. It starts the first one. */
  legend: string;
  /** Where the work stands. It ends the last note. */
  standing: string[];
  /** The turns that stay go straight on from the last note, so a reply there would be a second one in a row. */
  continues: boolean;
}

const NO_REPLY = "[No closing reply: the next message followed the calls.]";
const OPENING_CHARS = 80;
const MOST_OPENINGS = 12;

/** What a prompt costs besides its own text once all that followed it is thinned out: a heading, a gap and a reply's mark. */
export const frameTokens = ({ calls }: Span): number => (calls > 0 ? 80 : 25);

const noteOf = (lines: string[]): string => (lines.length > 0 ? `<folded>\n${lines.join("\n")}\n</folded>` : "");

export function weave({
  spans,
  abridged,
  withPictures,
  documents,
  legend,
  standing,
  continues,
}: Parts): (NotedPrompt | Reply)[] {
  const thread: (NotedPrompt | Reply)[] = [];
  // Work that no prompt precedes, as after a host's summary, is told in the first note.
  let before: string[] = [];
  let turn = Number.NEGATIVE_INFINITY;

  for (const [index, span] of spans.entries()) {
    const isLast = index === spans.length - 1;
    const endTurn = spans[index + 1]?.startTurn ?? Number.POSITIVE_INFINITY;
    const own = documents.filter((document) => document.turn > turn && document.turn <= endTurn);
    turn = endTurn;
    const answers = span.answers.filter(({ closed }) => closed || !isLast || !continues);
    const replies = answers.map(({ id }) => span.entries.find((entry) => entry.id === id));
    const record = [
      ...recordLines(span, new Set(replies.flatMap((reply) => reply ?? []))),
      ...own.map(({ text }) => text),
    ];

    if (span.prompt.id) {
      const { images, ...words } = span.prompt;
      const note = noteOf([
        ...(thread.some(({ role }) => role === "user") ? [] : [legend]),
        ...(before.length > 0 ? ["Before this prompt:", ...before, "After it:"] : []),
        ...span.imageHandles.map((image) => `[A picture of this prompt: ${image}]`),
        ...record,
        ...(isLast ? standing : []),
      ]);
      const text = abridged.get(words.id) ?? words.text;
      thread.push({ ...words, text, ...(withPictures.has(words.id) && { images }), note });
      before = [];
    } else before = record;
    for (const [at, { id }] of answers.entries()) {
      const reply = replies[at];
      const mark = span.unlisted.reply ? "[Any reply here is left out.]" : NO_REPLY;
      thread.push({ role: "assistant", id, text: reply ? shownOf(reply) : mark, calls: [] });
    }
  }
  return thread;
}

/** Names the newest of the prompts that have left the context. */
export function goneLines(gone: Exchange[], recallTool: string): string[] {
  return section(
    `${countedUngrouped(gone.length, "earlier prompt")}, with the calls and the replies, are only in the archive; ${recallTool}(prompt: N) shows one. The last:`,
    gone
      .slice(-MOST_OPENINGS)
      .map(({ number, opening }) => `${number}. ${inline(clip(oneLine(opening), OPENING_CHARS))}`),
  );
}
