// What each provider's API refuses, as its docs state it. Each function throws the refusal of a request body.
import { createHash } from "node:crypto";

function demand(holds, message) {
  if (!holds) throw new Error(message);
}

export const sign = (value) =>
  createHash("sha256")
    .update(JSON.stringify(value, (key, field) => (key === "cache_control" ? undefined : field)))
    .digest("hex");

export const blocksOf = ({ content = [] } = {}) =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;
const ofType = (message, type) => blocksOf(message).filter((block) => block.type === type);
const isTurn = ({ role }) => role !== "system";

/** The API keeps a deferred tool out of the prompt. Its definition stands where a tool search refers to it. */
export const toolsInPrompt = (tools) => tools?.filter((tool) => !tool.defer_loading);

/** The signature of thinking that follows the first `end` messages. */
export const signatureAt = ({ system, tools, messages }, end) =>
  sign([
    system,
    toolsInPrompt(tools),
    messages
      .slice(0, end)
      .filter(isTurn)
      .map((message) => blocksOf(message).filter(({ type }) => type !== "thinking")),
  ]);

/** How many thinking blocks follow another history than the one that they were made after. */
export const staleThinking = (body) =>
  body.messages.filter((message, at) =>
    ofType(message, "thinking").some(({ signature }) => signature !== signatureAt(body, at)),
  ).length;

export const dropsStaleThinking = ({ thinking }) => thinking?.block_binding?.prefix_mismatch_behavior === "drop_block";

export const BINDING_MODEL = /(?:opus|sonnet|haiku)-5-5|fable-5-[12]|mythos-5-2/;

export function anthropicRules(body) {
  const { thinking, model } = body;
  const messages = body.messages.filter(isTurn);
  demand(messages[0].role === "user", "the first message must be the user's");
  const lifetimes = [
    ...JSON.stringify([body.tools, body.system, body.messages, { cache_control: body.cache_control }]).matchAll(
      /"cache_control":(\{[^}]*\})/g,
    ),
  ];
  demand(lifetimes.length <= 4, "at most 4 blocks with cache_control");
  const isLong = lifetimes.map(([, control]) => control.includes("1h"));
  demand(!isLong.some((long, at) => long && isLong[at - 1] === false), "a 1h cache_control must not follow a 5m one");
  for (const [at, message] of [...messages, undefined].entries()) {
    const results = ofType(message, "tool_result").map((block) => block.tool_use_id);
    const calls = ofType(messages[at - 1], "tool_use").map(({ id }) => id);
    demand(results.toSorted().join() === calls.toSorted().join(), "tool_use and tool_result must pair");
    demand(!message || blocksOf(message).length > 0, "messages must have content");
    demand(
      ofType(message, "text").every(({ text }) => text.trim()),
      "text blocks must not be empty",
    );
  }
  demand(
    !BINDING_MODEL.test(model) || dropsStaleThinking(body) || staleThinking(body) === 0,
    "Invalid `signature` in `thinking` block. The block is bound to a different conversation.",
  );
  const opening =
    messages[
      messages.findLastIndex((message) => message.role === "user" && ofType(message, "tool_result").length === 0) + 1
    ];
  demand(
    thinking?.type !== "enabled" || !opening || blocksOf(opening)[0].type === "thinking",
    "a final assistant message must start with a thinking block",
  );
}

/** For the Responses API, where the items of one step have the same number in their ids. */
export function openaiRules({ input }) {
  const ids = (...types) => input.filter(({ type }) => types.includes(type)).map(({ call_id, id }) => call_id ?? id);
  const steps = (list) => list.map((id) => /\d+/.exec(id)[0]).join();
  const references = (prefix) => ids("item_reference").filter((id) => id.startsWith(prefix));
  const calls = steps([...ids("function_call", "shell_call"), ...references("fc_")]);
  demand(calls === steps(ids("function_call_output", "shell_call_output")), "No tool output found for a call");
  demand(
    calls === steps([...ids("reasoning"), ...references("rs_")]),
    "A call was provided without its reasoning item",
  );
}

/** For the Responses API with the whole history in `input`. */
export function responsesRules({ input }) {
  const ids = (ending) => input.flatMap(({ type = "", call_id }) => (call_id && type.endsWith(ending) ? call_id : []));
  demand(ids("_call").toSorted().join() === ids("_output").toSorted().join(), "No tool output found for a call");
  for (const [at, { type, role, content }] of input.entries()) {
    const next = input[at + 1] ?? {};
    demand(
      type !== "reasoning" || (next.id && next.role !== "user"),
      "Item of type 'reasoning' was provided without its required following item",
    );
    const wanted = role === "assistant" ? /^(?:output_text|refusal)$/ : /^input_/;
    demand(
      !role || typeof content === "string" || content.every((part) => wanted.test(part.type)),
      "Invalid part type",
    );
  }
}

export function chatRules({ messages }) {
  let awaited = [];
  for (const { role, content, tool_calls: calls, tool_call_id: id } of [...messages, { content: "" }]) {
    demand(role === "tool" ? awaited.includes(id) : awaited.length === 0, "tool_calls and tool messages must pair");
    demand(calls ? calls.length > 0 : typeof content === "string" || content.length > 0, "a message must have content");
    awaited = role === "tool" ? awaited.filter((other) => other !== id) : (calls ?? []).map((call) => call.id);
  }
}

/** A call's thought signature is taken to be the `sign` of its arguments. */
export function googleRules({ contents }) {
  const count = (content, key) => (content?.parts ?? []).filter((part) => part[key]).length;
  for (const [at, content] of [...contents, undefined].entries()) {
    demand(
      count(content, "functionResponse") === count(contents[at - 1], "functionCall"),
      "calls and responses must pair",
    );
    if (count(content, "functionCall") === 0) continue;
    demand(contents[at - 1]?.role === "user", "a call must follow a user turn");
    demand(content.parts[0].thoughtSignature === sign(content.parts[0].functionCall.args), "missing thought_signature");
  }
}
