import type { Call } from "@se/compact";
import type { Edit, Format, ModelFacts, RequestFacts, Usage } from "@se/harness";
import { isJson } from "../body.ts";
import type { Client, Json } from "../client.ts";

export interface Tool {
  name: string;
  namespace?: string;
  description?: unknown;
}

/** What a request with a history asks for: the model's reply, its size in tokens, or a shorter history. */
export const PURPOSES = ["reply", "count", "compaction"] as const;
export type Purpose = (typeof PURPOSES)[number];

/** What a request's body says. */
export interface Reading<M> extends Pick<RequestFacts, "marksSettled"> {
  history: M[];
  /** The instructions and the tools. */
  fixed: unknown;
  tools: Tool[];
  model: Omit<ModelFacts, "id">;
  /** The body with other messages in place of the history. */
  withHistory(messages: readonly M[]): Json;
}

/** Makes the arguments of the call that stands for a refused one, from that call as the protocol spells it. */
export type Wrap = (made: Json) => Json;

/** A call as the model made it, and why it did not run. */
export interface Refused {
  made: Json;
  reason: string;
}

/** Gives the refused call that a call with these arguments stands for, if it stands for one. */
export type Unwrap = (input: unknown, read: (made: Json) => Call | undefined) => Refused | undefined;

/** Where a protocol has its history, its usage and its calls. An event is one of a stream, or else the whole reply. */
export interface Protocol<M> {
  name: Client["protocol"];
  /** How the path of each kind of request ends. */
  paths: Partial<Record<Purpose, string>>;
  format: Format<M>;
  /** It throws if the history is not a list of messages. */
  read(body: Json): Reading<M>;
  withBreakpoints?(body: Json, edits: Iterable<Edit>): Json;
  /** The reply to a compaction of `history` with these edits, without what they put in. */
  compacted?(reply: Json, history: readonly M[], edits: ReadonlyMap<string, Edit>): Json;

  /** Later events add to what earlier ones reported. */
  usageIn(event: Json): unknown;
  tokensIn(usage: Json): Usage;
  /** A client may hang up as soon as it has this event. */
  isLast(event: Json): boolean;
  /** Whether the provider ran a tool itself, so that the usage covers more than one request. */
  showsHostedWork(event: Json): boolean;
  startsCall(event: Json): boolean;
  /** Takes the events from the first that starts a call. */
  callsIn(events: readonly Json[]): Call[];
  /** The same events, with one call turned into a call of this tool. */
  divert(events: readonly Json[], callId: string, to: Tool, wrap: Wrap): Json[];
  /** The history with each such call as it was made, and the reason as its result. */
  restore(history: readonly M[], unwrap: Unwrap): M[];
}

export function messagesIn(value: unknown): Json[] {
  if (Array.isArray(value) && value.every(isJson)) return value;
  throw new Error("its history is not a list of messages");
}

export const numberIn = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

/** How many messages at the start are instructions. They may hold the date, so they are no part of the history. */
export function instructionsIn(messages: readonly Json[]): number {
  const first = messages.findIndex(
    ({ role, type }) => role !== "system" && role !== "developer" && type !== "additional_tools",
  );
  return first === -1 ? messages.length : first;
}
