import type { Message } from "@se/compact";
import type { Edit } from "../conversation/events.ts";
import type { Counted } from "../conversation/state.ts";
import type { Reasoning } from "../providers/reasoning.ts";
import type { ToolOutput } from "../results/shape.ts";

/** One of our messages, read from one of the host's. */
export interface Incoming {
  /** Its id is the same whenever this history is read, and no other message in it has that id. */
  message: Message;
  reasoning?: Reasoning;
  /** Folds leave it alone. */
  fixed?: boolean;
  /** Set on a result that may be shortened. Whatever it leaves out is taken from the result and its call. */
  output?: Partial<ToolOutput>;
  /** What stands before `output.text` in the result, if that is the output of an edit's `then_run`. */
  lead?: string;
  /** Set on a result whose call may be missing, as when the provider keeps the history. */
  toolName?: string;
  /** Set on a reply: the ids of its calls that the provider runs, for which no result is awaited. */
  providerCalls?: string[];
  /** The provider wrote this as a summary of what precedes it. */
  isProviderSummary?: boolean;
  /** The host summarised the history, and this message now starts it. */
  startsAnew?: boolean;
  /** The ids of messages from before that summary, which the host sends again after this one. */
  followedBy?: readonly string[];
}

/** How a request differs from the history that the host has. */
export interface Changes {
  /** By the id of our message. One that is not here goes as it is. */
  edits: ReadonlyMap<string, Edit>;
  /** The index of the first message after those that were folded. */
  keepFrom: number;
}

/** What a reply says of its request. It lets instances that share nothing but the history make the same decisions. */
export interface Mark {
  /** New results went whole, and nothing was folded. */
  held?: boolean;
  /** The cache was taken to have expired. */
  cold?: boolean;
  counted?: Counted;
}

/** How to read and edit the messages of a host that hands over its whole history for each request. */
export interface Format<M> {
  /** Strings, numbers and bytes that are the same for as long as the message is, however its cache marks move. */
  fingerprint(message: M): unknown[];
  /** `inputOf` gives the arguments of an earlier call. */
  read(message: M, index: number, inputOf: (callId: string) => unknown): Incoming[];
  /** The messages to send. It must not change those that it is given. */
  write(history: readonly M[], changes: Changes): M[];
  /** For a host that can store a `Mark` with a reply: that mark, or `{}` if it has none. Nothing for any other message. */
  markOf?(message: M): Mark | undefined;
}

/** One of the host's messages, with the key of the history that it ends. */
export interface Point<M> {
  message: M;
  key: string;
  fingerprint: readonly unknown[];
}

const sameBytes = (a: unknown, b: unknown): boolean =>
  a instanceof Uint8Array && b instanceof Uint8Array && a.length === b.length && a.every((byte, at) => byte === b[at]);

export const sameFingerprint = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a === b || (a.length === b.length && a.every((item, at) => Object.is(item, b[at]) || sameBytes(item, b[at])));
