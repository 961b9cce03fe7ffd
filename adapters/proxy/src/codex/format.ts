// Codex's history: the Responses format, with what Codex means by its messages and puts around its results.
import {
  agentMessageOf,
  callOf,
  createResultReader,
  isFramed,
  isNotification,
  isResult,
  messageOf,
  type ReadResult,
  textsOf,
} from "@se/clients/codex";
import type { Call } from "@se/compact";
import type { Edit, Format, ResponsesMessage } from "@se/harness";
import { listOf } from "@se/harness/plumbing";
import type { Json } from "../client.ts";

const textPart = (text: string): Json => ({ type: "input_text", text });
const userMessage = (text: string): Json => ({ type: "message", role: "user", content: [textPart(text)] });

/** A script can report after its call has been folded, and the provider refuses a result that has no call. */
function withoutOrphans(messages: readonly ResponsesMessage[]): ResponsesMessage[] {
  const calls = new Set(messages.flat().flatMap((item) => (isResult(item) ? [] : item.call_id)));
  return messages.map((items) => {
    const [item = {}] = items;
    if (!isNotification(item) || calls.has(item.call_id)) return items;
    const quoted = JSON.stringify(textsOf(item.output).join("\n"));
    return [userMessage(`[Not from the user. An earlier script that is still running printed: ${quoted}]`)];
  });
}

export function codexFormat(responses: Format<ResponsesMessage>): Format<ResponsesMessage> {
  const calls = new Map<unknown, Call>();
  const readResult = createResultReader();
  /** How a result is read depends on those before it, so each is read once, in the order of the history. */
  const results = new Map<string, { parts: string[]; result: ReadResult }>();

  function resultAt(item: Json, index: number): ReadResult | undefined {
    const call = calls.get(item.call_id);
    if (!call || !isResult(item) || isNotification(item) || !isFramed(call)) return undefined;
    const key = `${index} ${call.id}`;
    const parts = textsOf(item.output);
    const known = results.get(key);
    if (known?.parts.length === parts.length && parts.every((part, at) => part === known.parts[at]))
      return known.result;
    const result = readResult(call, parts);
    results.set(key, { parts, result });
    return result;
  }

  /** Nothing for an edit that the Responses format can make. */
  function edited(items: ResponsesMessage, index: number, edit: Edit | undefined): ResponsesMessage | undefined {
    const item = items.at(-1) ?? {};
    // A subagent's task is sealed, so its note follows it as a message of its own.
    if (edit?.kind === "prompt" && item.type === "agent_message")
      return edit.note ? [...items, userMessage(edit.note)] : items;
    const parts = edit?.kind === "result" && resultAt(item, index)?.framed(edit.text);
    if (!parts) return undefined;
    const others = listOf(item.output).filter(({ text }) => text === undefined);
    return [
      { ...item, output: typeof item.output === "string" ? parts.join("") : [...parts.map(textPart), ...others] },
    ];
  }

  return {
    fingerprint: responses.fingerprint,

    read(items, index, inputOf) {
      for (const call of items.flatMap((item) => callOf(item) ?? [])) calls.set(call.id, call);
      const item = items.at(-1) ?? {};
      // Codex's compaction only starts a new history, which is folded like any other.
      return responses.read(items, index, inputOf).map(({ isProviderSummary: _summary, ...plain }) => {
        const { message } = plain;
        const { id } = message;
        if (message.role === "assistant") return plain;
        if (item.type === "agent_message") return agentMessageOf(item, id);
        if (isNotification(item)) return { message: { role: "notice", id, text: textsOf(item.output).join("\n") } };
        const said = item.type === "message" && messageOf(item, id);
        if (said) return said.message.role === "user" ? plain : said;
        const result = resultAt(item, index);
        if (!result || message.role !== "tool") return plain;
        const { text, details, frame, failed, output } = result;
        return { message: { ...message, text, details, frame, failed }, output };
      });
    },

    write(history, changes) {
      const edits = new Map(changes.edits);
      const own = history.map((items, index) => {
        const changed = edited(items, index, edits.get(`${index}`));
        if (changed) edits.delete(`${index}`);
        return changed ?? items;
      });
      return withoutOrphans(responses.write(own, { ...changes, edits }));
    },
  };
}
