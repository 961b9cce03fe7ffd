import type { Result } from "@se/compact";
import type { Position } from "../accounting/comparison.ts";
import type { Event } from "../conversation/events.ts";
import type { Counted } from "../conversation/state.ts";

/** What the model sees in place of the result with this id. */
export interface ResultDecision extends Pick<Result, "id" | "text" | "images" | "shortened"> {
  type: "result";
}

/** What a journal holds. None of it can be read from the host's own history. It is a stored format. */
export type Decision =
  | Event
  | ResultDecision
  /** Every decision up to this point is in the journal. `position` is where the accounts stand after the request. */
  | { type: "prepared"; position: Position }
  /** What to put after the summary that the host is about to make. */
  | { type: "hand-over"; text: string; handle?: string }
  /** For servers: what a request was like, so that its decisions can be made again. `held` means that none was carried out. */
  | { type: "request"; fixedTokens: number; held?: boolean; cold?: boolean }
  /** For servers: what the provider counted for that request. It takes effect with the next message. */
  | { type: "answered"; counted: Counted }
  /** For servers: the texts that the decisions since the last such entry need in the archive. */
  | { type: "archived"; handles: string[] };

/**
 * Decisions, each under the key of the history before it. A retry, a rewind, a fork or a restart has the same keys as
 * far as it has the same history, and so it finds its own decisions.
 */
export interface Journal {
  get(key: string): readonly Decision[];
  add(key: string, decision: Decision): void;
}

/** The key of the empty history. What is decided under it holds on every branch. */
export const START_KEY = "";

/** Whether this is a fact of a request, which stays true if the decisions are made again. */
export const isFact = ({ type }: Decision): boolean => type === "request" || type === "answered";

export interface MemoryJournal extends Journal {
  /** Removes the decisions under this key, except those that `keeps` accepts. */
  forget(key: string, keeps?: (decision: Decision) => boolean): void;
  clear(): void;
}

export function journalInMemory(): MemoryJournal {
  const decisions = new Map<string, readonly Decision[]>();
  const get: Journal["get"] = (key) => decisions.get(key) ?? [];
  return {
    get,
    add: (key, decision) => void decisions.set(key, [...get(key), decision]),
    forget: (key, keeps = () => false) => void decisions.set(key, get(key).filter(keeps)),
    clear: () => decisions.clear(),
  };
}

type OfType<T extends Decision["type"]> = Extract<Decision, { type: T }>;

/** The decisions of one type under a key, oldest first. */
export const decisionsOf = <T extends Decision["type"]>(journal: Journal, key: string, type: T): OfType<T>[] =>
  journal.get(key).filter((decision): decision is OfType<T> => decision.type === type);
