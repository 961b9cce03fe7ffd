import { estimateTokens } from "../tokens.ts";
import type { Place } from "../transcript.ts";

/**
 * One thing that happened in the folded turns, written out. Thinning takes away `full`, then `brief`, then the entry.
 *
 * - `reply`, `remark`: what the model said to the user, and between its calls.
 * - `look`: a call that is certain to have changed nothing.
 * - `text`: a call or a notice whose text cannot be had again. `prose` is one whose result merely reads like that.
 * - `gap`: stands for calls that were thinned out.
 */
export interface Entry {
  kind: "reply" | "remark" | "look" | "call" | "text" | "prose" | "notice" | "gap";
  full?: string;
  brief?: string;
  bare: string;
  place: Place;
  /** The call on one line, by which calls are found to be alike. */
  subject?: string;
  /** The file that its first line names. */
  path?: string;
  /** The `cd` that its command starts with. The written forms leave it out. */
  folder?: string;
  /** It failed, or its result speaks of failure. */
  failed?: boolean;
  /** The start of its brief form, by which repeats are found even after thinning. */
  opening?: string;
  /** For a reply that made no call: the id of its message. */
  id?: string;
  /** How many calls it stands for that are not listed: its repeats, or those of a gap. */
  count?: number;
  /** Where a gap starts, if that is in an earlier transcript than its `place`. */
  start?: Place;
}

/** What a span's record does not list, by kind. Calls of other kinds leave a gap. */
export type Unlisted = Partial<
  Record<"look" | "repeat" | "routine" | "edit" | "todo" | "remark" | "reply" | "notice", number>
>;

/** How many files a note names for the edits that it does not list. */
export const MOST_NAMED_FILES = 4;

/** About the size of the mark that is written for a gap. */
const GAP_TOKENS = 12;
/** Enough of an entry to tell it from others. */
const OPENING_CHARS = 1000;

export const shownOf = ({ full, brief, bare }: Entry): string => full ?? brief ?? bare;

export const sizeOf = (entry: Entry): number =>
  entry.kind === "gap" ? GAP_TOKENS : estimateTokens(shownOf(entry)) + 1;

/** An entry with all that it quotes passed through `change`. */
export function rewritten(entry: Entry, change: (text: string) => string): Entry {
  const result = { ...entry, bare: change(entry.bare) };
  for (const field of ["full", "brief", "subject", "opening"] as const) {
    const text = entry[field];
    if (text) result[field] = change(text);
  }
  return result;
}

/** An entry with only those forms that are shorter than the one before. */
export function withForms(entry: Omit<Entry, "bare">, full: string, brief: string, bare: string): Entry {
  const second = brief.length < full.length ? brief : full;
  const last = bare.length < second.length ? bare : second;
  const opening = entry.subject && second.slice(0, OPENING_CHARS);
  return {
    ...entry,
    ...(opening && { opening }),
    ...(full !== second && { full }),
    ...(second !== last && { brief: second }),
    bare: last,
  };
}
