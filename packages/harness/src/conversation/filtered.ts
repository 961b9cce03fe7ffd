import type { Result } from "@se/compact";
import type { Event } from "./events.ts";
import type { Context } from "./state.ts";

export type SentResult = Pick<Result, "callId" | "text">;

/** An event for each result that reached the model with another text than ours. Only its first change is recorded. */
export function filteredEvents({ messages, shown }: Context, sent: readonly SentResult[]): Event[] {
  // Some providers reuse call ids, so results with the same id are paired in order, from the newest.
  const sentById = Map.groupBy(sent, ({ callId }) => callId);
  return messages.toReversed().flatMap((message): Event[] => {
    const text = message.role === "tool" ? sentById.get(message.callId)?.pop()?.text : undefined;
    const isUnrecorded = message.text === shown.get(message.id)?.message.text;
    return text !== undefined && text !== message.text && isUnrecorded
      ? [{ type: "filtered", id: message.id, text }]
      : [];
  });
}
