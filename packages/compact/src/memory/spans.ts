import type { Prompt } from "../message.ts";
import type { Entry, Unlisted } from "../record/entry.ts";
import { estimateTokens } from "../tokens.ts";
import type { Place } from "../transcript.ts";

/** The model's side of the conversation between two user-role messages. */
export interface Answer {
  /** Its last message, which stays in the context. */
  id: string;
  /** A user-role message has followed it. */
  closed: boolean;
}

/** A prompt and the folded work that followed it. */
export interface Span {
  /** Its id is empty for work that no prompt precedes. */
  prompt: Prompt;
  /** Counted from 1. */
  number: number;
  promptPlace: Place;
  imageHandles: string[];
  /** The turn before its first. */
  startTurn: number;
  calls: number;
  /** Of its first and its last message after the prompt. */
  start?: Place;
  end?: Place;
  /** The record, oldest first. */
  entries: Entry[];
  unlisted: Unlisted;
  /** The files of the edits that are not listed. */
  unlistedFiles?: string[];
  answers: Answer[];
}

export const newSpan = (prompt: Prompt, number: number, promptPlace: Place, startTurn: number): Span => ({
  prompt,
  number,
  promptPlace,
  startTurn,
  imageHandles: [],
  calls: 0,
  entries: [],
  unlisted: {},
  answers: [],
});

/** A copy that can be added to. */
export const reopened = (span: Span): Span => ({
  ...span,
  entries: [...span.entries],
  unlisted: { ...span.unlisted },
  answers: [...span.answers],
});

export function closeAnswer({ answers }: Span): void {
  const answer = answers.pop();
  if (answer) answers.push({ ...answer, closed: true });
}

export const repliesOf = ({ entries }: Span): Entry[] => entries.filter(({ kind }) => kind === "reply");

/** A shorter prompt, such as "yes" or "go on", sets no task. */
const TASK_TOKENS = 15;

export const isTask = ({ prompt }: Span): boolean => estimateTokens(prompt.text) >= TASK_TOKENS;
