import type { Shown } from "@se/harness";
import type { Listed } from "../../protocol.ts";

const fromUser = (text: string): Listed => ({ role: "user", text, toolUses: [] });

function built(message: Shown): Listed {
  const { text } = message;
  if (message.role === "assistant") {
    const toolUses = message.calls.map(({ id, name, input }) => ({ tool_use_id: id, tool: name, input }));
    return { role: "assistant", text, toolUses };
  }
  if (message.role !== "tool") return fromUser(text || "[an image]");
  return { ...fromUser(""), toolResults: [{ tool_use_id: message.callId, text, isError: !!message.failed }] };
}

const imageCount = (message?: Shown): number => (message?.role !== "notice" && message?.images?.length) || 0;

/**
 * The client's rows for the messages that a fold leaves, and the id of the message behind each row.
 *
 * A prompt or result that did not change is handed back as the client's own row. So it stays the user's word, and keeps
 * its images and whatever the client attached to it, such as the environment. A reply is always built anew, which
 * leaves out its thinking.
 */
export function rebuild(
  before: readonly Shown[],
  after: readonly Shown[],
  rowById: ReadonlyMap<string | undefined, Listed | undefined>,
): { listed: Listed[]; ids: (string | undefined)[] } {
  const old = new Map(before.map((message, at) => [message.id, { message, follows: before[at - 1]?.id }]));
  const listed: Listed[] = [];
  const ids: (string | undefined)[] = [];
  const kept = new Set<string | undefined>();

  for (const message of after) {
    const { id, text, note } = message;
    const row = rowById.get(id);
    const was = old.get(id);
    const isSame =
      message.role !== "assistant" && was?.message.text === text && imageCount(was.message) === imageCount(message);
    // A row that the client does not list, such as the text of a skill, comes back with the row before it.
    const comesAlong = isSame && !row && kept.has(was.follows);
    if (comesAlong || (isSame && row)) kept.add(id);
    const isEmpty = message.role === "assistant" && !text.trim() && message.calls.length === 0;
    if (!comesAlong && !isEmpty) {
      listed.push(isSame && row ? row : built(message));
      ids.push(id);
    }
    if (note) {
      listed.push(fromUser(note));
      ids.push(undefined);
    }
  }
  return { listed, ids };
}
