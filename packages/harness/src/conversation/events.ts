import type { BranchState } from "@se/bpe";
import type { Checkpoint, Message, Plan } from "@se/compact";
import type { Position } from "../accounting/comparison.ts";
import type { Split } from "../accounting/split.ts";
import type { Deferral } from "../deferral/choice.ts";
import type { Reasoning } from "../providers/reasoning.ts";
import type { Counted, Shown, Snapshot } from "./state.ts";
import type { Pin } from "./steering/pins.ts";

/** A change that a host makes to one message of its history. A list of them is in an order that is safe to cut short. */
export type Edit = { id: string } & (
  | { kind: "remove" }
  /** The prompt has this text, then the note as a part of its own. Its images stay only with `keepsImages`. */
  | { kind: "prompt"; text: string; note: string; keepsImages: boolean }
  /** The reply is this text alone, with no calls and no reasoning. */
  | { kind: "reply"; text: string }
  /** `image` is a `data:` URL to show after the text. */
  | { kind: "result"; text: string; image?: string }
  | { kind: "drop-reasoning" }
  /** The message is again as it was before the last fold, in its old place. */
  | { kind: "restore" }
);

/** For the user's eyes. Money is in the unit of the prices, and 0 for a model that has none. */
export interface FoldReport {
  turns: number;
  /** The window forced it. */
  forced: boolean;
  tokensBefore: number;
  tokensAfter: number;
  /** What the fold costs once, and saves in each request. */
  cost: number;
  saving: number;
  summary?: Plan["summary"];
}

export interface FoldEvent {
  type: "fold";
  checkpoint: Checkpoint;
  /** The handles of the images that it archived. Only the transcript names them. */
  images?: string[];
  report?: FoldReport;
  /** A host that stores edits in a form of its own leaves these out, and reads each back as an `edit` event. */
  edits?: Edit[];
}

/** What happened in a conversation, as plain JSON. Its state follows from these alone. */
export type Event =
  | {
      type: "message";
      message: Message;
      /** The host's own, such as a summary or another extension's instruction. Folds leave it alone. */
      fixed?: boolean;
      /** Set on a reply that is sent with reasoning. */
      reasoning?: Reasoning;
      /** Set on the message from `beforeSummary`: the handle that it names. */
      earlier?: string;
      /** Set on a reply by a host that stores the usage with it, and so keeps no `counted` event. */
      counted?: Counted;
    }
  /** Someone changed a message, or removed it if there is no `message`. */
  | { type: "edit"; id: string; message?: Shown; reasoning?: Reasoning }
  /** A filter of the user's changed this result or prompt on its way to the model. Folds and recall use the filtered text. */
  | { type: "filtered"; id: string; text: string; isPrompt?: true }
  /** The host summarised the history. Only the `kept` messages follow the summary. */
  | { type: "summary"; message: Message; kept?: readonly string[]; earlier?: string }
  | FoldEvent
  | { type: "unfold"; edits?: Edit[] }
  /** The provider has counted the history as it stands. The reply comes next. */
  | { type: "counted"; counted: Counted }
  /** The provider refused the reasoning that was sent, so none of it is sent again. */
  | { type: "reasoning-refused" }
  /** The whole state at this point, so that the events before it need not be read. */
  | { type: "snapshot"; snapshot: Snapshot }
  | { type: "state"; state: BranchState }
  /** A file was on this machine's disk as a tool showed it. */
  | { type: "on-disk"; path: string }
  /** Lessons, or pins that had been folded away, were put before the model. */
  | { type: "offer"; lessons: string[]; text: string; pins?: { keys: string[]; text: string } }
  | { type: "pin"; pin: Pin }
  | { type: "unpin"; key: string }
  | { type: "switch"; on: boolean }
  /** The host keeps these tools out of the prompt, for the whole session. */
  | { type: "deferred"; deferral: Deferral }
  /** A run has ended. `totals` and `split` are of the whole session so far. */
  | { type: "run"; position: Position; totals: object; split?: Split };

/** Where a host keeps a conversation's events, so that they follow its branches and survive a restart. */
export interface Log {
  /**
   * The events since the last call, those that were written included. It gives all of them, and says so, if `all` is
   * asked for or the history is no longer an extension of what was read.
   */
  read(all: boolean): { all: boolean; events: Iterable<Event> };
  write(event: Event): void;
  /** If `read` leaves out what a host's summary replaced: the events of the history just before each summary. */
  summarised?(): Iterable<Iterable<Event>>;
}

/** For a conversation that lives in one process. It keeps nothing that has been read. */
export function logInMemory(): Log {
  const unread: Event[] = [];
  return { read: () => ({ all: false, events: unread.splice(0) }), write: (event) => void unread.push(event) };
}
