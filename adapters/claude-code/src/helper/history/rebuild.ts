import type { Shown } from "@se/harness";
import type { Listed } from "../../protocol.ts";

/** The client's row for each message that it lists. A rewind can leave such a message without one. */
type RowById = ReadonlyMap<string | undefined, Listed | undefined>;

interface Rebuilt {
  listed: Listed[];
  ids: (string | undefined)[];
}

/** A row that we build holds only text. */
const PICTURE_IS_GONE = "[The picture that came with this is no longer shown.]";

const fromUser = (text: string): Listed => ({ role: "user", text, toolUses: [] });

function built(message: Shown): Listed {
  if (message.role === "assistant") {
    const toolUses = message.calls.map(({ id, name, input }) => ({ tool_use_id: id, tool: name, input }));
    return { role: "assistant", text: message.text, toolUses };
  }
  const text = imageCount(message) > 0 ? `${message.text}\n${PICTURE_IS_GONE}`.trim() : message.text;
  if (message.role !== "tool") return fromUser(text || "[an image]");
  return { ...fromUser(""), toolResults: [{ tool_use_id: message.callId, text, isError: !!message.failed }] };
}

const imageCount = (message?: Shown): number => (message?.role !== "notice" && message?.images?.length) || 0;

/** A reply with only the call that this row answers, if it is a result. */
function callFor({ toolResults }: Listed, old: readonly Listed[]): Listed[] {
  const uses = old.flatMap(({ toolUses }) => toolUses);
  const answered = uses.filter((use) => toolResults?.some(({ tool_use_id }) => tool_use_id === use.tool_use_id));
  const toolUses = answered.map(({ tool_use_id, tool, input }) => ({ tool_use_id, tool, input }));
  return toolUses.length > 0 ? [{ role: "assistant", text: "", toolUses }] : [];
}

const isSearch = ({ toolUses }: Listed): boolean => toolUses.some(({ tool }) => tool === "ToolSearch");

/**
 * The client does not list a prompt that came in mid-turn, a rule or the text of a skill. Each stays or leaves with the
 * listed row before it, its carrier. This gives the id of the carrier for the id of each such message.
 */
function carriersIn(messages: readonly Shown[], rowById: RowById): Map<string, string | undefined> {
  const carriers = new Map<string, string | undefined>();
  let carrier: string | undefined;
  for (const { id, role } of messages) {
    if (rowById.has(id)) carrier = id;
    else if (role !== "assistant") carriers.set(id, carrier);
  }
  return carriers;
}

/**
 * The client's rows for the messages that a fold leaves, and the id of the message behind each row. `old` are its rows now.
 *
 * A prompt or result that did not change is handed back as the client's own row. So it stays the user's word, and keeps
 * its images and whatever the client attached to it, such as the environment. A reply is always built anew, which
 * leaves out its thinking.
 *
 * The picture of a mid-turn prompt can stay only with its carrier, so that result stays too, after its call. It is tied
 * to the first message that it carries, and so is that message's own row at the next fold.
 */
export function rebuild(
  before: readonly Shown[],
  after: readonly Shown[],
  old: readonly Listed[],
  rowById: RowById,
): Rebuilt {
  const was = new Map(before.map((message) => [message.id, message]));
  const carriers = carriersIn(before, rowById);
  const needed = new Set(after.flatMap((message) => (imageCount(message) > 0 && carriers.get(message.id)) || []));
  const kept = new Set<string | undefined>();
  const rebuilt: Rebuilt = { listed: [], ids: [] };
  function push(row: Listed, id?: string): void {
    rebuilt.listed.push(row);
    rebuilt.ids.push(id);
  }

  /** The id of the client's own row that holds this message, if that row is to stay. */
  function ownRowOf(message: Shown): string | undefined {
    const { id, role, text } = message;
    const carrier = carriers.get(id);
    const carrying = carrier && rowById.get(carrier);
    // The result of a search stays in any case.
    if (carrying && (kept.has(carrier) || needed.has(carrier) || callFor(carrying, old).some(isSearch))) return carrier;
    const isSame = was.get(id)?.text === text && imageCount(was.get(id)) === imageCount(message);
    return role !== "assistant" && (isSame || needed.has(id)) ? id : undefined;
  }

  for (const message of after) {
    const own = ownRowOf(message);
    const row = own && rowById.get(own);
    const isEmpty = message.role === "assistant" && !message.text.trim() && message.calls.length === 0;
    if (row && !kept.has(own)) {
      if (message.role !== "tool") for (const call of callFor(row, old)) push(call);
      push(row, message.id);
      kept.add(own);
    } else if (!row && !isEmpty) push(built(message), message.id);
    if (message.note) push(fromUser(message.note));
  }
  return withLoadedTools(rebuilt, old);
}

/**
 * A tool stays loaded only while the result of the search that found it is in the history. So each search that the fold
 * would take stays, with the client's own row for its result, ahead of the first reply.
 */
function withLoadedTools({ listed, ids }: Rebuilt, old: readonly Listed[]): Rebuilt {
  const kept = new Set(listed.flatMap(({ toolUses }) => toolUses.map(({ tool_use_id }) => tool_use_id)));
  const searches = old.flatMap(({ toolUses }) => toolUses.filter(({ tool }) => tool === "ToolSearch"));
  const latest = new Map(searches.map((use) => [JSON.stringify(use.input), use]));
  const rows = [...latest.values()].flatMap(({ tool_use_id }): Listed[] => {
    const result = old.find(({ toolResults }) => toolResults?.[0]?.tool_use_id === tool_use_id);
    if (kept.has(tool_use_id) || !result || result.toolResults?.[0]?.isError) return [];
    return [...callFor(result, old), result];
  });
  const at = listed.findIndex(({ role }) => role === "assistant");
  return { listed: listed.toSpliced(at, 0, ...rows), ids: ids.toSpliced(at, 0, ...rows.map(() => undefined)) };
}
