// `/responses/compact` answers with the prompts that it was sent and one sealed item, and the client starts its next
// history with those. That is a new conversation, in which our notes would be the user's words and their handles lead nowhere.
import { type Edit, type ResponsesMessage, responsesFormat } from "@se/harness";
import { listOf } from "@se/harness/plumbing";
import type { Json } from "../client.ts";

const partsOf = (content: unknown): Json[] =>
  typeof content === "string" ? [{ type: "input_text", text: content }] : listOf(content);

/** A prompt comes back with an id of the provider's, so it is known by its words. */
function keyOf({ type, role, content, call_id: callId }: Json): string {
  const words = partsOf(content).map(({ text }) => text ?? "");
  return role === "user" ? `user ${words.join("")}` : `${type} ${callId}`;
}

const withParts = (prompt: Json): Json => ({ type: "message", ...prompt, content: partsOf(prompt.content) });

/** The reply with each prompt and result as the client has it, and with the prompts that a fold had removed. */
export function asTheClientHasIt(
  reply: Json,
  history: readonly ResponsesMessage[],
  edits: ReadonlyMap<string, Edit>,
): Json {
  /** By the key of what was sent, oldest first. */
  const originals = new Map<string, { item: Json; removedBefore: Json[] }[]>();
  const removed: Json[] = [];
  for (const [at, items] of history.entries()) {
    const [item = {}] = items;
    const edit = edits.get(`${at}`);
    if (item.role !== "user" && edit?.kind !== "result") continue;
    const [sent] = responsesFormat.write([items], { edits: new Map(edit && [["0", edit]]), keepFrom: 0 }).flat();
    if (!sent) {
      removed.push(withParts(item));
      continue;
    }
    const original = { item, removedBefore: item.role === "user" ? removed.splice(0) : [] };
    originals.set(keyOf(sent), [...(originals.get(keyOf(sent)) ?? []), original]);
  }

  function restored(given: Json): Json[] {
    const { item, removedBefore = [] } = originals.get(keyOf(given))?.pop() ?? {};
    if (!item) return [given];
    const own = item.role === "user" ? { content: partsOf(item.content) } : { output: item.output };
    return [...removedBefore, { ...given, ...own }];
  }
  // From the newest on, since a provider may keep only the last of two prompts with the same words.
  return { ...reply, output: listOf(reply.output).toReversed().map(restored).toReversed().flat() };
}
