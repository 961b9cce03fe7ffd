import type { Checkpoint } from "@se/compact";
import type { Event, FoldReport, Split } from "@se/harness";

/** The types under which we write to pi's session file. They are a stored format: old ones must stay readable. */
export const ENTRY = {
  fold: "self-evolve-fold",
  run: "self-evolve-run",
  state: "self-evolve-state",
  onDisk: "self-evolve-on-disk",
  offer: "self-evolve-offered",
  /** What the user did with `/evolve`: a pin, an unfold or a switch. Also what their filter did to a result. */
  steer: "self-evolve-steer",
  /** Written by pi-self-evolve 0.1.0. */
  legacyState: "self-evolve-bpe",
} as const;

/** Messages that the model sees. All start with `NOTICE_PREFIX`, as pi-self-evolve's do. */
export const NOTICE = {
  reminder: "self-evolve-fusion",
  lessons: "self-evolve-lessons",
  handOver: "self-evolve-handover",
} as const;
export const NOTICE_PREFIX = "self-evolve-";

/** Stands before the edits that carry the fold out. */
export interface FoldEntry extends Checkpoint {
  /** The handles of the images that it archived, if any. */
  images?: string[];
  report?: FoldReport;
}

/** Going on past such an entry could cut the chain of handles that leads to the older turns. */
export function checkedFold(data: Partial<FoldEntry> | null): FoldEntry {
  const { version, keepFrom, handle, keptTurns, digestTokens, archivedPrompts, barePrompts } = data ?? {};
  const counted = [keptTurns, digestTokens, archivedPrompts, barePrompts].every(Number.isFinite);
  const { archivedIds = [], threadTokens = 0, settledTokens = 0 } = data ?? {};
  const extended = Array.isArray(archivedIds) && [threadTokens, settledTokens].every(Number.isFinite);
  if (extended && version === 1 && typeof keepFrom === "string" && typeof handle === "string" && counted)
    return data as FoldEntry;
  throw new Error("a fold in the session file is damaged, or is from a newer release");
}

export interface RunEntry {
  version: 1;
  /** Whose archive the run wrote to, since a session can be forked into another folder. */
  project: string;
  /** Follows the branch. */
  meter: Extract<Event, { type: "run" }>["position"];
  /** Of the whole session so far: what was spent on a branch stays spent when the branch is left. */
  totals: object;
  split?: Split;
}

/** A file that was on this machine's disk as a tool showed it. */
export interface OnDiskEntry {
  version: 1;
  path: string;
}

/** Lessons or pins that were added to a prompt or a result. */
export interface OfferEntry {
  version: 1;
  lessons: string[];
  pins?: { keys: string[]; text: string };
  text: string;
}

export type SteerEntry = { version: 1 } & Extract<Event, { type: "pin" | "unpin" | "unfold" | "switch" | "filtered" }>;

/** In the `details` of a result that was shortened. */
export interface ShortenedDetails {
  selfEvolve?: { kind: string; handle: string };
}

export interface NoticeDetails {
  version: 1;
  lessons?: string[];
  handle?: string;
  images?: string[];
}
