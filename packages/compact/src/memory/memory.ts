import type { Todo } from "../message.ts";
import type { Limits } from "../profiles.ts";
import type { Place } from "../transcript.ts";
import type { KnownFile } from "./files.ts";
import { repliesOf, type Span } from "./spans.ts";

/** Where to find a prompt that has left the context, and its replies. */
export interface Exchange {
  number: number;
  opening: string;
  places: Place[];
}

/** What earlier folds left. Pass it from one plan to the next; its fields are not an interface. */
export interface Memory {
  turns: number;
  /** Those whose prompt is still in the context. */
  spans: Span[];
  /** The others, oldest first. */
  promptsGone?: Exchange[];
  files: KnownFile[];
  /** The to-do list. */
  agenda: Todo[];
  /** Of the last call that changed it. */
  agendaPlace?: Place;
  last?: Checkpoint;
}

/** The decisions of one fold: with the messages that it folded, enough to make its memory again. */
export interface Checkpoint {
  version: 1;
  /** The id of the first message that stayed as it was. */
  keepFrom: string;
  /** The transcript of what was folded. */
  handle: string;
  keptTurns: number;
  /** The size of the notes and replies that stayed. */
  digestTokens: number;
  /** How many prompts this fold moved to the archive. They are the oldest, unless `archivedIds` names them. */
  archivedPrompts: number;
  archivedIds?: string[];
  /** Always 0. It stays because it is part of the stored format. */
  barePrompts: number;
  /** The size of all that stands before `keepFrom`, and of its start that the next fold is expected to leave as it is. */
  threadTokens?: number;
  settledTokens?: number;
  /** The parts of the record that this fold thinned, with the size that each was given. */
  thinnedTo?: Partial<Limits>;
}

/** `earlier` is the handle of a transcript from before this memory, such as one that the host summarised. */
export function emptyMemory(earlier?: string): Memory {
  const memory = { turns: 0, spans: [], files: [], agenda: [] };
  const counts = { keptTurns: 0, digestTokens: 0, archivedPrompts: 0, barePrompts: 0 };
  return earlier ? { ...memory, last: { version: 1, keepFrom: "", handle: earlier, ...counts } } : memory;
}

const OPENING_CHARS = 200;

export const exchangeOf = (span: Span): Exchange => ({
  number: span.number,
  opening: span.prompt.text.slice(0, OPENING_CHARS),
  places: [span.promptPlace, ...repliesOf(span).map(({ place }) => place)],
});

/** Moves the spans of these prompts out of the context. */
export function withoutPrompts(memory: Memory, ids: readonly string[]): Memory {
  if (ids.length === 0) return memory;
  const leaving = new Set(ids);
  const gone = memory.spans.filter(({ prompt }) => leaving.has(prompt.id)).map(exchangeOf);
  return {
    ...memory,
    spans: memory.spans.filter(({ prompt }) => !leaving.has(prompt.id)),
    promptsGone: [...(memory.promptsGone ?? []), ...gone],
  };
}
