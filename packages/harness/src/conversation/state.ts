import { type BranchState, emptyState } from "@se/bpe";
import { emptyMemory, estimateTokens, type Memory, type Message } from "@se/compact";
import type { Position } from "../accounting/comparison.ts";
import type { Deferral } from "../deferral/choice.ts";
import type { Reasoning } from "../providers/reasoning.ts";
import type { Pin } from "./steering/pins.ts";

/** A message as the model sees it. A fold puts a `note` after the text of a prompt. */
export type Shown = Message & { note?: string };

/** In the provider's tokens. */
export interface Size {
  tokens: number;
  /** The part of them that is reasoning, be it shown or hidden. */
  reasoning: number;
}

/** What the provider counted for one request. It is a stored format. */
export interface Counted {
  /** The whole request, and the reply with its reasoning. Both are 0 if the usage says nothing of them. */
  size: number;
  output: number;
  /** When it was answered, in milliseconds since 1970. */
  at: number;
  /** Another model may count differently. */
  model: string;
  /** The host's estimate of the system prompt and the tools, if it gave one. */
  fixedTokens?: number;
  /** The id of the first message after the last fold, or empty. It is set where the history may be decided again in another way. */
  fold?: string;
  /** What the cache supplied of it, if anything. */
  cacheRead?: number;
  /** Whether it wrote to the provider's longer cache. Absent if it wrote nothing. */
  cachedLonger?: boolean;
}

/** The same recent text as the provider counted it and as we estimated it. */
export interface Sample {
  counted: number;
  estimated: number;
}

/** How well one assumption has predicted the size of recent requests. */
export interface Fit {
  sample: Sample;
  error: number;
}

/** The fits of the assumptions that the provider keeps a reply's reasoning for the next request, and that it drops it. */
export type Retention = Record<"kept" | "dropped", Fit>;

/** What the usage of the requests so far has shown. */
export interface Counts {
  sample: Sample;
  retention?: Retention;
  /** What a request holds besides the messages that we know of. */
  fixed?: number;
  /** The size of the reply that is about to be added. */
  output?: number;
  /** The last count that could be used. */
  last?: Counted;
  /** When the last request was answered, and whether the last write was to the longer cache. */
  cache?: { at: number; isLonger?: boolean };
  /** A fold or a summary has changed the history since the last count. */
  isRewritten?: boolean;
  /** The most that the cache has supplied just after such a change. It shows where the host's breakpoint is. */
  marked?: number;
}

export interface Entry {
  message: Shown;
  fixed?: boolean;
  reasoning?: Reasoning;
  /** Set once the provider has counted it. */
  size?: Size;
}

/** `at` counts the messages that came before it. */
export type Placed = Entry & { at: number };

/** All that is known of one branch of a conversation. Only `applyEvent` changes it. */
export interface Context {
  /** What the folds have left, and the messages since that the next fold may take. */
  memory: Memory;
  messages: Message[];
  /** What the model sees, in order, by id. */
  shown: Map<string, Placed>;
  /** How many messages have come. */
  count: number;
  /** The places of replies that were removed, since a later fold may bring their text back. */
  gone: Map<string, number>;
  /** The newest message that is sent is one of the host's own. */
  endsFixed: boolean;
  /** How things stood before the last fold, while that fold can be undone. */
  undo?: { memory: Memory; folded: Message[]; shown: Placed[]; keptFrom: number; count: number };
  /** After an unfold, only the window forces a fold until this many more prompts have come. */
  heldForPrompts: number;
  onDisk: Set<string>;
  state: BranchState;
  offeredLessons: Set<string>;
  pins: Pin[];
  /** The keys of pins that were made since the last fold, and so may be out of the model's view. */
  newPins: string[];
  /** Pins that joined a prompt. They are not the user's words, so a fold takes them out of it again. */
  broughtBack: string[];
  /** The files on disk that the host's summary has put out of the folds' memory. */
  summarisedFiles: string[];
  /** A filter of the user's has been seen to change a result in a request. */
  filtersRequests?: boolean;
  on: boolean;
  counts: Counts;
  position?: Position;
  deferral?: Deferral;
}

export const emptyContext = (): Context => ({
  memory: emptyMemory(),
  messages: [],
  shown: new Map(),
  count: 0,
  gone: new Map(),
  endsFixed: false,
  heldForPrompts: 0,
  onDisk: new Set(),
  state: emptyState(),
  offeredLessons: new Set(),
  pins: [],
  newPins: [],
  broughtBack: [],
  summarisedFiles: [],
  on: true,
  counts: { sample: { counted: 0, estimated: 0 } },
});

export const isSent = (message: Message): boolean => message.role !== "assistant" || !message.unsent;

export const tokensOf = (message: Shown): number => estimateTokens(message) + estimateTokens(message.note ?? "");

/** A context as plain JSON. It leaves out what is needed only to undo the last fold. */
export interface Snapshot extends Omit<Context, "shown" | "gone" | "onDisk" | "offeredLessons" | "undo"> {
  shown: Placed[];
  gone: [string, number][];
  onDisk: string[];
  offeredLessons: string[];
}

/** Events change these lists in place. */
const listsOf = (from: Context | Snapshot): Pick<Context, "messages" | "pins" | "newPins" | "broughtBack"> => ({
  messages: [...from.messages],
  pins: [...from.pins],
  newPins: [...from.newPins],
  broughtBack: [...from.broughtBack],
});

export function snapshotOf(context: Context): Snapshot {
  const { undo: _undo, ...rest } = context;
  return {
    ...rest,
    ...listsOf(context),
    shown: [...context.shown.values()],
    gone: [...context.gone],
    onDisk: [...context.onDisk],
    offeredLessons: [...context.offeredLessons],
  };
}

export const contextOf = (snapshot: Snapshot): Context => ({
  ...snapshot,
  ...listsOf(snapshot),
  shown: new Map(snapshot.shown.map((entry) => [entry.message.id, entry])),
  gone: new Map(snapshot.gone),
  onDisk: new Set(snapshot.onDisk),
  offeredLessons: new Set(snapshot.offeredLessons),
});
