import type { Call } from "@se/compact";
import { type AnthropicMessage, anthropicFormat } from "@se/harness";
import { anthropicUsage, fieldsOf, inputIn, listOf, takesBreakpoints, withBreakpoints } from "@se/harness/plumbing";
import type { Json } from "../client.ts";
import { messagesIn, numberIn, type Protocol, type Reading } from "./protocol.ts";

const isUse = ({ type }: Json): boolean => type === "tool_use";
const callOf = ({ id, name, input }: Json): Call => ({ id: String(id), name: String(name), input });

/** The blocks that an event starts, or those of a whole reply. */
const blocksIn = ({ content, content_block: block }: Json): Json[] => listOf(content ?? [block]);

/** The names of the deferred tools that a search in these messages has found. */
function foundIn(value: unknown): unknown[] {
  return [value].flat().flatMap((one) => {
    const { tool_name: name, content, tool_references: references } = fieldsOf(one);
    const inner = references ?? content;
    return name ?? (typeof inner === "object" ? foundIn(inner) : []);
  });
}

/** A deferred tool is loaded only while a search result refers to it, so one whose result was folded is loaded outright. */
function withFoundTools(body: Json, messages: readonly AnthropicMessage[]): Json {
  if (!listOf(body.tools).some((tool) => tool.defer_loading)) return body;
  const stillFound = foundIn(messages);
  const lost = foundIn(body.messages).filter((name) => !stillFound.includes(name));
  const tools = listOf(body.tools).map((tool) => (lost.includes(tool.name) ? { ...tool, defer_loading: false } : tool));
  return { ...body, tools };
}

function read(body: Json): Reading<AnthropicMessage> {
  const { type = "default", block_binding: binding } = fieldsOf(body.thinking);
  const drops = fieldsOf(binding).prefix_mismatch_behavior === "drop_block";
  return {
    history: messagesIn(body.messages) as unknown as AnthropicMessage[],
    fixed: [body.system, body.tools],
    tools: listOf(body.tools).map(({ name, description }) => ({ name: String(name), description })),
    marksSettled: takesBreakpoints(String(body.model)),
    model: {
      maxOutputTokens: numberIn(body.max_tokens),
      manualThinking: type === "enabled",
      dropsStaleReasoning: drops && (type === "default" || type === "adaptive"),
    },
    withHistory: (messages) => ({ ...withFoundTools(body, messages), messages }),
  };
}

/** A streamed call gets its arguments in pieces. */
function usesIn(events: readonly Json[]): Json[] {
  return events.flatMap((event) =>
    blocksIn(event)
      .filter(isUse)
      .map((use) => {
        const pieces = events.filter(({ index }) => index === event.index).map(({ delta }) => fieldsOf(delta));
        const json = pieces.map(({ partial_json: piece }) => piece ?? "").join("");
        return json ? { ...use, input: inputIn(json) } : use;
      }),
  );
}

export const anthropic: Protocol<AnthropicMessage> = {
  name: "anthropic",
  paths: { reply: "/messages", count: "/messages/count_tokens" },
  format: anthropicFormat,
  read,
  withBreakpoints,

  usageIn: ({ usage, message }) => usage ?? fieldsOf(message).usage,
  tokensIn: anthropicUsage,
  isLast: ({ type }) => type === "message_stop",
  showsHostedWork: (event) => blocksIn(event).some(({ type }) => type === "server_tool_use" || type === "mcp_tool_use"),
  startsCall: (event) => blocksIn(event).some(isUse),
  callsIn: (events) => usesIn(events).map(callOf),

  divert(events, callId, { name }, wrap) {
    const made = usesIn(events).find(({ id }) => id === callId) ?? {};
    const input = wrap({ name: made.name, input: made.input });
    const { index } = events.find(({ content_block: block }) => fieldsOf(block).id === callId) ?? {};
    return events.flatMap((event): Json[] => {
      const content = listOf(event.content).map((block) => (block.id === callId ? { ...block, name, input } : block));
      if (content.length > 0) return [{ ...event, content }];
      if (event.index !== index || event.type === "content_block_stop") return [event];
      const delta = { type: "input_json_delta", partial_json: JSON.stringify(input) };
      const start = { ...event, content_block: { ...made, name, input: {} } };
      return event.content_block ? [start, { type: "content_block_delta", index, delta }] : [];
    });
  },

  restore(history, unwrap) {
    const reasons = new Map<unknown, string | undefined>();
    return history.map((message) => {
      if (typeof message.content === "string") return message;
      const content = message.content.map((block) => {
        const refused = block.type === "tool_use" ? unwrap(block.input, callOf) : undefined;
        if (block.type === "tool_use") reasons.set(block.id, refused?.reason);
        if (refused) return { ...block, ...refused.made };
        const reason = block.type === "tool_result" && reasons.get(block.tool_use_id);
        return reason ? { ...block, content: reason, is_error: true } : block;
      });
      return content.some((block, at) => block !== message.content[at]) ? { ...message, content } : message;
    });
  },
};
