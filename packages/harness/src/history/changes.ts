import type { Edit } from "../conversation/events.ts";
import type { Context, Entry, Shown } from "../conversation/state.ts";
import type { Changes, Incoming } from "./format.ts";

const imagesOf = (message: Shown): string[] => (message.role === "notice" ? [] : (message.images ?? []));

/** The one edit that turns a message as the host has it into what the model is to see. */
function editFor({ message: own, reasoning }: Incoming, entry: Entry | undefined): Edit | undefined {
  const { id } = own;
  if (!entry) return { kind: "remove", id };
  const now = entry.message;
  const { text, note = "" } = now;
  const hasSameImages = imagesOf(now).length === imagesOf(own).length;
  const isSame = text === own.text && !note && hasSameImages;

  if (now.role === "tool") {
    const image = hasSameImages ? undefined : now.images?.at(-1);
    return isSame ? undefined : { kind: "result", id, text, image };
  }
  if (now.role !== "assistant" || own.role !== "assistant")
    return isSame ? undefined : { kind: "prompt", id, text, note, keepsImages: hasSameImages };
  const isBare = now.calls.length < own.calls.length || now.reasoning !== own.reasoning || now.details !== own.details;
  if (!isSame || isBare) return { kind: "reply", id, text };
  return reasoning && !entry.reasoning ? { kind: "drop-reasoning", id } : undefined;
}

/** `read` has what was read of each of the host's messages. */
export function changesTo(read: readonly (readonly Incoming[])[], { shown, memory }: Context): Changes {
  const edits = read.flat().flatMap((one) => editFor(one, shown.get(one.message.id)) ?? []);
  const keepFrom = read.findIndex((some) => some.some(({ message }) => message.id === memory.last?.keepFrom));
  return { edits: new Map(edits.map((edit) => [edit.id, edit])), keepFrom: Math.max(0, keepFrom) };
}

/** For a request that is the history as it came, but for the reasoning of these messages. */
export function withoutReasoningOf(read: readonly (readonly Incoming[])[]): Changes {
  const ids = read.flat().flatMap(({ message, reasoning }) => (reasoning ? message.id : []));
  return { edits: new Map(ids.map((id) => [id, { kind: "drop-reasoning", id }])), keepFrom: 0 };
}
