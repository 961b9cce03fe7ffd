import { type ChatMessage, chatFormat } from "@se/harness";
import { chatCall, chatUsage, fieldsOf, listOf } from "@se/harness/plumbing";
import type { Json } from "../client.ts";
import { instructionsIn, messagesIn, numberIn, type Protocol, type Reading } from "./protocol.ts";

function read(body: Json): Reading<ChatMessage> {
  const all = messagesIn(body.messages);
  const instructions = all.slice(0, instructionsIn(all));
  return {
    history: all.slice(instructions.length),
    fixed: [instructions, body.tools],
    tools: listOf(body.tools)
      .map((tool) => fieldsOf(tool.function ?? tool.custom))
      .map(({ name, description }) => ({ name: String(name), description })),
    model: { maxOutputTokens: numberIn(body.max_completion_tokens ?? body.max_tokens) },
    withHistory: (messages) => ({ ...body, messages: [...instructions, ...messages] }),
  };
}

const entriesOf = ({ delta, message }: Json): Json[] => listOf(fieldsOf(delta ?? message).tool_calls);

/** Each call, put together from the entries of `tool_calls` in which it arrived. */
function madeIn(events: readonly Json[]): { call: Json; entries: Json[] }[] {
  const calls: { place: string; id: unknown; entries: Json[] }[] = [];
  for (const choice of events.flatMap(({ choices }) => listOf(choices))) {
    for (const entry of entriesOf(choice)) {
      const place = `${choice.index} ${entry.index}`;
      // Some servers give every call the same index, and some repeat the id in every piece.
      const open = calls.findLast((call) => call.place === place && (!entry.id || entry.id === call.id));
      if (open) open.entries.push(entry);
      else calls.push({ place, id: entry.id, entries: [entry] });
    }
  }
  return calls.map(({ id, entries }) => {
    const [type, field] = entries[0]?.custom ? ["custom", "input"] : ["function", "arguments"];
    const pieces = entries.map((entry) => fieldsOf(entry[type]));
    const name = pieces.find((piece) => piece.name)?.name;
    return {
      entries,
      call: { id, type, [type]: { name, [field]: pieces.map((piece) => piece[field] ?? "").join("") } },
    };
  });
}

export const chat: Protocol<ChatMessage> = {
  name: "chat",
  paths: { reply: "/chat/completions" },
  format: chatFormat,
  read,

  usageIn: ({ usage, choices }) => usage ?? listOf(choices)[0]?.usage,
  tokensIn: chatUsage,
  // The stream ends with a line that is not JSON.
  isLast: () => false,
  showsHostedWork: () => false,
  startsCall: ({ choices }) => listOf(choices).some((choice) => entriesOf(choice).length > 0),
  callsIn: (events) => madeIn(events).map(({ call }) => chatCall(call)),

  divert(events, callId, { name }, wrap) {
    const { call = {}, entries = [] } = madeIn(events).find((made) => made.call.id === callId) ?? {};
    function diverted(entry: Json): Json[] {
      if (entry !== entries[0]) return entries.includes(entry) ? [] : [entry];
      const { custom: _custom, ...rest } = entry;
      return [{ ...rest, type: "function", function: { name, arguments: JSON.stringify(wrap(call)) } }];
    }
    function inChoice(choice: Json): Json {
      const field = choice.delta ? "delta" : "message";
      const calls = entriesOf(choice).flatMap(diverted);
      return { ...choice, [field]: { ...fieldsOf(choice[field]), tool_calls: calls.length > 0 ? calls : undefined } };
    }
    return events.map((event) => (event.choices ? { ...event, choices: listOf(event.choices).map(inChoice) } : event));
  },

  restore(history, unwrap) {
    const reasons = new Map<unknown, string | undefined>();
    return history.map((message) => {
      const reason = message.role === "tool" && reasons.get(message.tool_call_id);
      if (reason) return { ...message, content: reason };
      const given = listOf(message.tool_calls);
      const calls = given.map((entry) => {
        const { function: called, ...rest } = entry;
        const refused = unwrap(fieldsOf(called).arguments, chatCall);
        reasons.set(entry.id, refused?.reason);
        return refused ? { ...rest, ...refused.made } : entry;
      });
      return calls.some((entry, at) => entry !== given[at]) ? { ...message, tool_calls: calls } : message;
    });
  },
};
