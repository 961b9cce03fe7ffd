import { type ResponsesMessage, responsesFormat, responsesMessages } from "@se/harness";
import { fieldsOf, listOf, responsesCall, responsesUsage } from "@se/harness/plumbing";
import type { Json } from "../client.ts";
import { asTheClientHasIt } from "./compaction.ts";
import { instructionsIn, messagesIn, numberIn, type Protocol, type Reading, type Tool } from "./protocol.ts";

const toolsIn = (tools: unknown, namespace?: string): Tool[] =>
  listOf(tools).flatMap(({ type, name = type, description, tools: inner }) =>
    inner ? toolsIn(inner, String(name)) : { name: String(name), namespace, description },
  );

/** An item with an id and nothing else is a reference too. */
const isReference = ({ type, role }: Json): boolean => type === "item_reference" || (!type && !role);

function read(body: Json): Reading<ResponsesMessage> {
  const all = Array.isArray(body.input) ? messagesIn(body.input) : [];
  const instructions = all.slice(0, instructionsIn(all));
  const added = all.flatMap(({ type, tools }) => (type === "additional_tools" ? listOf(tools) : []));
  return {
    history: responsesMessages(all.slice(instructions.length)),
    fixed: [body.instructions, instructions, body.tools],
    tools: toolsIn([...listOf(body.tools), ...added]),
    model: {
      maxOutputTokens: numberIn(body.max_output_tokens),
      serverHistory: !!(body.previous_response_id || body.conversation) || all.some(isReference),
    },
    withHistory: (messages) => ({ ...body, input: [...instructions, ...messages.flat()] }),
  };
}

/** The items that an event has, finished or not. */
const itemsIn = (event: Json): Json[] => listOf(event.item ? [event.item] : fieldsOf(event.response ?? event).output);

/** A later event has more of a call than an earlier one. */
function madeIn(events: readonly Json[]): Json[] {
  const calls = events.flatMap(itemsIn).filter(responsesCall);
  return [...new Map(calls.map((item) => [item.call_id, item])).values()];
}

/** The result of a call that did not run, in the form that the API wants for its tool. */
function failureOf({ type, call_id: id }: Json, reason: string): Json {
  const result = { type: `${type}_output`, call_id: id, output: reason };
  if (type === "apply_patch_call") return { ...result, status: "failed" };
  const process = { stdout: "", stderr: reason, outcome: { type: "exit", exit_code: 1 } };
  return type === "shell_call" ? { ...result, output: [process] } : result;
}

export const responses: Protocol<ResponsesMessage> = {
  name: "responses",
  paths: { reply: "/responses", count: "/responses/input_tokens", compaction: "/responses/compact" },
  format: responsesFormat,
  read,
  compacted: asTheClientHasIt,

  usageIn: (event) => fieldsOf(event.response ?? event).usage,
  tokensIn: responsesUsage,
  isLast: ({ type }) => type === "response.completed" || type === "response.incomplete",
  showsHostedWork: (event) => itemsIn(event).some((item) => String(item.type).endsWith("_call") && !item.call_id),
  startsCall: (event) => itemsIn(event).some(responsesCall),
  callsIn: (events) => madeIn(events).flatMap((item) => responsesCall(item) ?? []),

  divert(events, callId, { name, namespace }, wrap) {
    const made = madeIn(events).find((item) => item.call_id === callId) ?? {};
    const call = {
      type: "function_call",
      // The client stores the item, and an id must start as its type's do.
      id: typeof made.id === "string" ? made.id.replace(/^[a-z]+_/, "fc_") : made.id,
      call_id: callId,
      name,
      namespace,
      arguments: JSON.stringify(wrap(made)),
    };
    const diverted = (item: Json): Json => (item.call_id === callId ? { ...call, status: item.status } : item);
    const withOutput = (reply: Json): Json =>
      reply.output ? { ...reply, output: listOf(reply.output).map(diverted) } : reply;
    return events.flatMap((event): Json[] => {
      if (event.response) return [{ ...event, response: withOutput(fieldsOf(event.response)) }];
      // The pieces of the call's own arguments.
      if (made.id && event.item_id === made.id) return [];
      if (fieldsOf(event.item).call_id !== callId) return [withOutput(event)];
      const item = diverted(fieldsOf(event.item));
      if (event.type !== "response.output_item.added") return [{ ...event, item }];
      const place = { item_id: call.id, output_index: event.output_index, sequence_number: event.sequence_number };
      return [
        { ...event, item: { ...item, arguments: "" } },
        { type: "response.function_call_arguments.delta", ...place, delta: call.arguments },
        { type: "response.function_call_arguments.done", ...place, name: call.name, arguments: call.arguments },
      ];
    });
  },

  restore(history, unwrap) {
    const failures = new Map<unknown, Json | undefined>();
    return history.map((given) => {
      const items = given.map((item) => {
        if (item.type === "function_call_output") return failures.get(item.call_id) ?? item;
        if (item.type !== "function_call") return item;
        const refused = unwrap(item.arguments, responsesCall);
        failures.set(item.call_id, refused && failureOf(refused.made, refused.reason));
        return refused?.made ?? item;
      });
      return items.some((item, at) => item !== given[at]) ? items : given;
    });
  },
};
