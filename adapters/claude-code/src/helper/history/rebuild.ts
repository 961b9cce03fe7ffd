import type { Shown } from "@se/harness";
import type { Listed } from "../../protocol.ts";

export interface Rebuilt {
  listed: Listed[];
  ids: (string | undefined)[];
}

/** Only the client's own row can hold an image, and a prompt that came in mid-turn has no row that can be handed back. */
const IMAGE_IS_ARCHIVED =
  '[This prompt had an image. To see it, search the folded turns for "image", and recall its handle.]';

const fromUser = (text: string): Listed => ({ role: "user", text, toolUses: [] });

function built(message: Shown): Listed {
  const { text } = message;
  if (message.role === "assistant") {
    const toolUses = message.calls.map(({ id, name, input }) => ({ tool_use_id: id, tool: name, input }));
    return { role: "assistant", text, toolUses };
  }
  if (message.role === "user" && message.images) return fromUser(`${text}\n${IMAGE_IS_ARCHIVED}`.trim());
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
): Rebuilt {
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

/**
 * A tool stays loaded only while the result of the search that found it is in the history. So each search that the fold
 * would take stays, with the client's own row for its result, ahead of the first reply.
 */
export function withLoadedTools({ listed, ids }: Rebuilt, old: readonly Listed[]): Rebuilt {
  const kept = new Set(listed.flatMap(({ toolUses }) => toolUses.map(({ tool_use_id }) => tool_use_id)));
  const searches = old.flatMap(({ toolUses }) => toolUses.filter(({ tool }) => tool === "ToolSearch"));
  const latest = new Map(searches.map((use) => [JSON.stringify(use.input), use]));
  const rows = [...latest.values()].flatMap(({ tool_use_id, tool, input }): Listed[] => {
    const result = old.find(({ toolResults }) => toolResults?.[0]?.tool_use_id === tool_use_id);
    if (kept.has(tool_use_id) || !result || result.toolResults?.[0]?.isError) return [];
    return [{ role: "assistant", text: "", toolUses: [{ tool_use_id, tool, input }] }, result];
  });
  const at = listed.findIndex(({ role }) => role === "assistant");
  return { listed: listed.toSpliced(at, 0, ...rows), ids: ids.toSpliced(at, 0, ...rows.map(() => undefined)) };
}
