// The messages of a request. OpenCode makes them from its rows, and other plugins may have changed them since.
import type { SessionContext } from "@opencode/plugin/promise/session";
import { fields, textOf } from "@se/clients/fields";
import { callsIn, isReply, isSummary, offerIn, type Row, resultId, typedAt } from "@se/clients/opencode-2";
import type { Changes, Edit } from "@se/harness";

export type Sent = SessionContext["messages"][number];
type Part = Sent["content"][number];
type ResultPart = Extract<Part, { type: "tool-result" }>;

/** A row as a request has it. */
export interface Turn {
  row: Row;
  /** The texts of a row that is no reply. */
  texts?: string[];
}

const resultsOf = ({ role, content }: Sent): ResultPart[] =>
  role === "tool" ? content.filter((part) => part.type === "tool-result") : [];

/** Each message with the row that it was made from. A result has no id, and belongs to the reply before it. */
function withRows(messages: readonly Sent[], rows: readonly Row[]): { message: Sent; row?: Row }[] {
  const byId = new Map<string | undefined, Row>(rows.map((row) => [row.id, row]));
  let reply: Row | undefined;
  return messages.map((message) => {
    if (message.role === "assistant") reply = byId.get(message.id);
    return { message, row: message.role === "tool" ? reply : byId.get(message.id) };
  });
}

/** A result's fields in a row. */
function stateOf({ result: { type, value } }: ResultPart): object {
  if (type === "error") return typeof value === "string" ? { error: { message: value }, content: [] } : fields(value);
  if (type === "content") return { content: value };
  return { content: [{ type: "text", text: type === "text" ? String(value) : JSON.stringify(value) }] };
}

/** A reply's row with the texts, calls and results of its messages. */
function replyAsSent(row: Row & { type: "assistant" }, messages: readonly Sent[]): Row {
  const parts = messages.flatMap(({ content }) => content);
  const calls = callsIn(row).flatMap((stored) => {
    const call = parts.find((part) => part.type === "tool-call" && part.id === stored.id);
    const result = messages.flatMap(resultsOf).find(({ id }) => id === stored.id);
    const state = { ...stored.state, input: fields(call).input, ...(result && stateOf(result)) };
    return call ? { ...stored, state } : [];
  });
  const said = parts.filter((part) => part.type === "text").map(({ text }) => ({ type: "text", text }));
  return { ...row, content: [...row.content.filter(({ type }) => type === "reasoning"), ...said, ...calls] } as Row;
}

/** The rows that the request has, with its words, so that what another plugin has withheld stays withheld. */
export function turnsIn(messages: readonly Sent[], rows: readonly Row[]): Turn[] {
  const byRow = Map.groupBy(withRows(messages, rows), ({ row }) => row);
  return rows.flatMap((row): Turn[] => {
    const own = byRow.get(row)?.map(({ message }) => message);
    // A summary that the provider made is sent as the provider's own messages.
    if (!own) return isSummary(row) ? [{ row, texts: ["The provider's summary."] }] : [];
    if (isReply(row)) return [{ row: replyAsSent(row, own) }];
    return [
      { row, texts: own.flatMap(({ content }) => content.flatMap((part) => (part.type === "text" ? part.text : []))) },
    ];
  });
}

export function resultsIn(messages: readonly Sent[]): { callId: string; text: string }[] {
  return messages.flatMap(resultsOf).map((part) => {
    const { error, content } = fields(stateOf(part));
    return { callId: part.id, text: [fields(error).message, textOf(content)].filter(Boolean).join("\n") };
  });
}

const textParts = (text: string | undefined): Part[] => (text ? [{ type: "text", text }] : []);

/** What OpenCode added to the prompt stays. */
function promptParts(parts: readonly Part[], row: Row, { text, note, keepsImages }: Edit & { kind: "prompt" }): Part[] {
  const typed = row.type === "user" ? parts.filter(({ type }) => type === "text")[typedAt(row)] : undefined;
  const staying = parts.flatMap((part) => {
    if (part === typed) return textParts(text);
    return part.type === "media" && !keepsImages ? [] : part;
  });
  return [...staying, ...textParts(offerIn(row)), ...textParts(note)];
}

function withResult(part: Part, row: Row, edits: Changes["edits"]): Part {
  if (part.type !== "tool-result") return part;
  const index = callsIn(row).findIndex(({ id }) => id === part.id);
  const edit = edits.get(resultId(row, index));
  if (edit?.kind !== "result") return part;
  const files = part.result.type === "content" ? part.result.value.filter(({ type }) => type === "file") : [];
  const value = [{ type: "text" as const, text: edit.text }, ...files];
  return { ...part, result: files.length > 0 ? { type: "content", value } : { type: "text", value: edit.text } };
}

function contentOf({ role, content }: Sent, row: Row, edits: Changes["edits"]): readonly Part[] {
  const edit = edits.get(row.key);
  if (edit?.kind === "remove") return [];
  if (edit?.kind === "reply") return role === "tool" ? [] : textParts(edit.text);
  if (edit?.kind === "prompt") return promptParts(content, row, edit);
  if (role === "tool") return content.map((part) => withResult(part, row, edits));
  if (edit?.kind === "drop-reasoning") return content.filter(({ type }) => type !== "reasoning");
  return [...content, ...textParts(offerIn(row))];
}

/** The request's messages with the core's edits. One that no row accounts for stays as it is. */
export function render(messages: readonly Sent[], rows: readonly Row[], { edits }: Changes): Sent[] {
  const paired = withRows(messages, rows);
  const rendered = paired.flatMap(({ message, row }) => {
    const content = row ? contentOf(message, row, edits) : message.content;
    return row && content.length === 0 ? [] : ({ ...message, content } as Sent);
  });
  const [first] = rows;
  const edit = first && !paired.some(({ row }) => row === first) ? edits.get(first.key) : undefined;
  if (edit?.kind !== "prompt") return rendered;
  // What follows the provider's own summary needs a message of its own.
  const after = paired.findIndex(({ row }) => row);
  return rendered.toSpliced(after === -1 ? rendered.length : after, 0, {
    role: "user",
    content: textParts(edit.note),
  } as Sent);
}
