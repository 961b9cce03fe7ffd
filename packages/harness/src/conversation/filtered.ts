import type { Result } from "@se/compact";
import type { Event } from "./events.ts";
import type { Context } from "./state.ts";

/** For a prompt, `callId` is the prompt's id. */
export type SentResult = Pick<Result, "callId" | "text">;

/** An event for each result or prompt that reached the model with another text than ours. Only its first change is recorded. */
export function filteredEvents({ messages, shown }: Context, sent: readonly SentResult[]): Event[] {
  // Some providers reuse call ids, so results with the same id are paired in order, from the newest.
  const sentById = Map.groupBy(sent, ({ callId }) => callId);
  return messages.toReversed().flatMap((message): Event[] => {
    const text = sentById.get(message.role === "tool" ? message.callId : message.id)?.pop()?.text;
    const isUnrecorded = message.text === shown.get(message.id)?.message.text;
    return text !== undefined && text !== message.text && isUnrecorded
      ? [{ type: "filtered", id: message.id, text, ...(message.role !== "tool" && { isPrompt: true }) }]
      : [];
  });
}
