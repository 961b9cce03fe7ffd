// How each event changes a context.
import { type Checkpoint, emptyMemory, type Message } from "@se/compact";
import type { Reasoning } from "../providers/reasoning.ts";
import { withShortened, withText } from "../results/old-data.ts";
import { forgetReasoning, forgetStaleReasoning, learn, sizeOfReply } from "./counting.ts";
import type { Edit, Event, FoldEvent } from "./events.ts";
import { type Context, contextOf, isSent, type Placed, type Shown, type Size, tokensOf } from "./state.ts";
import { pinKey } from "./steering/pins.ts";

/** A user who unfolds wants to ask about old turns. This leaves room for three prompts and their answers. */
export const PROMPTS_AFTER_UNFOLD = 3;

/** Works out the memory that a fold left. */
export type Refold = (context: Context, checkpoint: Checkpoint) => Pick<Context, "memory" | "messages">;

/** A message as a fold takes it, without what the harness has added to it. */
function foldable({ broughtBack }: Context, message: Shown): Message {
  const added = message.role === "user" ? broughtBack.filter((text) => message.text.includes(text)) : [];
  if (!message.note && added.length === 0) return message;
  const { note: _note, ...own } = message;
  return { ...own, text: added.reduce((text, pins) => text.replace(pins, "").trimEnd(), own.text) };
}

function addMessage(
  context: Context,
  { message: given, fixed, reasoning, earlier, counted }: Event & { type: "message" },
): void {
  const message =
    given.role === "assistant" && context.endsFixed ? { ...given, afterHostMessage: true } : withShortened(given);
  if (counted) learn(context, counted);
  const isReply = message.role === "assistant" && isSent(message);
  const size = isReply ? sizeOfReply(context, { message }) : undefined;
  if (isReply) context.counts = { ...context.counts, output: undefined };
  context.shown.set(message.id, { message, fixed, reasoning, size, at: context.count++ });
  if (!fixed) context.messages.push(foldable(context, message));
  if (isSent(message)) context.endsFixed = !!fixed;
  if (message.role === "user" && !fixed && context.heldForPrompts > 0) context.heldForPrompts--;
  if (earlier && context.memory.turns === 0) context.memory = emptyMemory(earlier);
}

function bringBack(context: Context, message: Shown): void {
  const at = context.gone.get(message.id);
  if (at === undefined) return;
  const entries = [...context.shown.values(), { message, at }].sort((a, b) => a.at - b.at);
  context.shown = new Map(entries.map((entry) => [entry.message.id, entry]));
}

/** A count holds only for the text that was counted. */
function sizeAfterEdit(
  { message, reasoning, size }: Placed,
  edited: Shown,
  reasoningNow?: Reasoning,
): Size | undefined {
  if (!size || tokensOf(edited) !== tokensOf(message)) return undefined;
  return reasoning && !reasoningNow ? { tokens: size.tokens - size.reasoning, reasoning: 0 } : size;
}

function editMessage(context: Context, id: string, message?: Shown, reasoning?: Reasoning): void {
  const { shown, messages } = context;
  const entry = shown.get(id);
  const at = messages.findIndex((other) => other.id === id);
  if (!entry && message) bringBack(context, message);
  if (!entry) return;
  if (!message) {
    shown.delete(id);
    if (entry.message.role === "assistant" && entry.message.text) context.gone.set(id, entry.at);
    if (at !== -1) messages.splice(at, 1);
    return;
  }
  const follows = entry.message.role === "assistant" && entry.message.afterHostMessage;
  const edited =
    follows && message.role === "assistant" ? { ...message, afterHostMessage: true } : withShortened(message);
  shown.set(id, { ...entry, message: edited, reasoning, size: sizeAfterEdit(entry, edited, reasoning) });
  if (at !== -1) messages[at] = foldable(context, edited);
}

function applyEdit(context: Context, edit: Edit): void {
  const { id } = edit;
  const message = context.shown.get(id)?.message;
  if (edit.kind === "reply") editMessage(context, id, { role: "assistant", id, text: edit.text, calls: [] });
  if (!message || edit.kind === "reply" || edit.kind === "restore") return;
  if (edit.kind === "remove") editMessage(context, id);
  // The reasoning stays in the message, so that it is archived with its turn.
  else if (edit.kind === "drop-reasoning") editMessage(context, id, message);
  else if (edit.kind === "result") editMessage(context, id, withText(message, edit.text));
  else {
    const images = edit.keepsImages ? {} : { images: undefined };
    editMessage(context, id, { ...message, ...images, text: edit.text, note: edit.note });
  }
}

function fold(context: Context, { checkpoint, edits = [] }: FoldEvent, refold: Refold): void {
  const { memory, messages } = context;
  const shown = [...context.shown.values()];
  const after = refold(context, checkpoint);
  const keptFrom = context.shown.get(checkpoint.keepFrom)?.at ?? 0;
  const folded = messages.slice(0, messages.length - after.messages.length);
  context.undo = { memory, folded, shown: shown.filter(({ at }) => at < keptFrom), keptFrom, count: context.count };
  Object.assign(context, after, { newPins: [] });
  for (const edit of edits) applyEdit(context, edit);
  forgetStaleReasoning(context);
  context.counts = { ...context.counts, isRewritten: true };
}

/** The entries that the last fold left as they were, and all that came since. */
export const entriesSinceFold = ({ shown, undo }: Context): Placed[] =>
  [...shown.values()].filter(({ at }) => at >= (undo?.keptFrom ?? 0));

function unfold(context: Context, edits: readonly Edit[]): void {
  const { undo } = context;
  if (!undo) return;
  context.shown = new Map([...undo.shown, ...entriesSinceFold(context)].map((entry) => [entry.message.id, entry]));
  context.messages = [...undo.folded, ...context.messages];
  Object.assign(context, { memory: undo.memory, undo: undefined, heldForPrompts: PROMPTS_AFTER_UNFOLD + 1 });
  for (const edit of edits) applyEdit(context, edit);
}

function summarise(context: Context, { message, kept = [], earlier }: Event & { type: "summary" }): void {
  const keptIds = new Set(kept);
  const unfolded = new Set(context.messages.map(({ id }) => id));
  const staying = [...context.shown].filter(([id, { fixed }]) => keptIds.has(id) && (fixed || unfolded.has(id)));
  context.shown = new Map([[message.id, { message, fixed: true, at: -1 }], ...staying]);
  context.messages = context.messages.filter(({ id }) => keptIds.has(id));
  context.memory = emptyMemory(earlier ?? context.memory.last?.handle);
  context.endsFixed = staying.at(-1)?.[1].fixed ?? staying.length === 0;
  context.undo = undefined;
  context.gone.clear();
  context.counts = { ...context.counts, isRewritten: true };
  context.summarisedFiles = [...context.onDisk];
  // The summary may have lost them.
  context.newPins = context.pins.map(pinKey);
  // The host would have summarised without the harness too, so its history would now be no larger than ours.
  context.position &&= { ...context.position, hiddenTokens: 0 };
}

function dropReasoning(context: Context): void {
  const { shown } = context;
  forgetReasoning(context, [...shown.values()]);
  for (const [id, entry] of shown) if (entry.reasoning) shown.set(id, { ...entry, reasoning: undefined });
}

function unpin(context: Context, key: string): void {
  context.pins = context.pins.filter((pin) => pinKey(pin) !== key);
  context.newPins = context.newPins.filter((other) => other !== key);
}

/** `shown` keeps the host's own text, since the filter runs again on each request. */
function noteFiltered(context: Context, { id, text, isPrompt }: Event & { type: "filtered" }): void {
  const { messages } = context;
  if (!isPrompt) context.filtersRequests = true;
  const at = messages.findLastIndex((message) => message.id === id);
  const message = messages[at];
  if (message) messages[at] = withText(message, text);
}

export function applyEvent(context: Context, event: Event, refold: Refold): void {
  if (event.type === "message") addMessage(context, event);
  else if (event.type === "edit") editMessage(context, event.id, event.message, event.reasoning);
  else if (event.type === "filtered") noteFiltered(context, event);
  else if (event.type === "summary") summarise(context, event);
  else if (event.type === "fold") fold(context, event, refold);
  else if (event.type === "unfold") unfold(context, event.edits ?? []);
  else if (event.type === "counted") learn(context, event.counted);
  else if (event.type === "reasoning-refused") dropReasoning(context);
  else if (event.type === "snapshot") Object.assign(context, contextOf(event.snapshot));
  else if (event.type === "state") context.state = event.state;
  else if (event.type === "on-disk") context.onDisk.add(event.path);
  else if (event.type === "switch") context.on = event.on;
  else if (event.type === "deferred") context.deferral = event.deferral;
  else if (event.type === "run") context.position = event.position;
  else if (event.type === "unpin") unpin(context, event.key);
  else if (event.type === "pin") {
    unpin(context, pinKey(event.pin));
    context.pins.push(event.pin);
    context.newPins.push(pinKey(event.pin));
  } else if (event.type === "offer") {
    for (const id of event.lessons) context.offeredLessons.add(id);
    context.newPins = context.newPins.filter((key) => !event.pins?.keys.includes(key));
    if (event.pins?.text) context.broughtBack.unshift(event.pins.text);
  }
}
