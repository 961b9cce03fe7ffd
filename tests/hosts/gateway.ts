// OpenAI's two protocols in front of the scripted model, so that one suite can judge all three. It refuses what OpenAI
// refuses, and then translates as a gateway does.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { blocksOf, chatRules, responsesRules } from "./rules.ts";

const MARK = { type: "ephemeral" };

const textsOf = (content) =>
  blocksOf({ content: content ?? [] }).flatMap(({ text }) => (text ? { type: "text", text } : []));
const use = (id, name, json) => ({ type: "tool_use", id, name, input: JSON.parse(json) });
const result = (id, content) => ["user", [{ type: "tool_result", tool_use_id: id, content: textsOf(content) }]];

/** `pieces` are roles with their blocks. A turn's results share one message, and so do the items of a reply. */
function toAnthropic({ model }, system, tools, pieces) {
  const messages = [];
  for (const [role, content] of pieces) {
    const last = messages.at(-1);
    if (last?.role === role && (role === "assistant" || content[0].type === "tool_result"))
      last.content.push(...content);
    else messages.push({ role, content });
  }
  return {
    model,
    messages,
    thinking: { type: "adaptive" },
    system: [{ type: "text", text: system, cache_control: MARK }],
    cache_control: MARK,
    tools: tools.map(({ name, description, parameters }) => ({ name, description, input_schema: parameters })),
  };
}

function totalsOf({
  input_tokens,
  cache_read_input_tokens: read,
  cache_creation_input_tokens: written,
  output_tokens,
}) {
  const input = input_tokens + read + written;
  return { input, output: output_tokens, details: { cached_tokens: read, cache_write_tokens: written } };
}

/** A text in two pieces, as a stream may bring it. */
const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

const responses = {
  request(body) {
    responsesRules(body);
    const pieces = body.input.map((item) => {
      if (item.type === "reasoning") return ["assistant", [JSON.parse(item.encrypted_content)]];
      if (item.type === "function_call") return ["assistant", [use(item.call_id, item.name, item.arguments)]];
      return item.type === "function_call_output"
        ? result(item.call_id, item.output)
        : [item.role, textsOf(item.content)];
    });
    return toAnthropic(body, body.instructions, body.tools, pieces);
  },
  reply({ id, model, content, usage }) {
    const output = content.map((block, at) => {
      const own = { id: `${id}_${at}`, status: "completed" };
      if (block.type === "thinking")
        return { ...own, type: "reasoning", summary: [], encrypted_content: JSON.stringify(block) };
      if (block.type === "tool_use")
        return {
          ...own,
          type: "function_call",
          call_id: block.id,
          name: block.name,
          arguments: JSON.stringify(block.input),
        };
      return {
        ...own,
        type: "message",
        role: "assistant",
        content: [{ type: "output_text", text: block.text, annotations: [] }],
      };
    });
    const { input, output: output_tokens, details } = totalsOf(usage);
    const counted = {
      input_tokens: input,
      output_tokens,
      total_tokens: input + output_tokens,
      input_tokens_details: details,
    };
    return { id, object: "response", model, status: "completed", output, usage: counted };
  },
  stream(response) {
    const items = response.output.flatMap((item, output_index) => [
      { type: "response.output_item.added", output_index, item: { ...item, ...(item.arguments && { arguments: "" }) } },
      ...(item.arguments ? halves(item.arguments) : []).map((delta) => ({
        type: "response.function_call_arguments.delta",
        item_id: item.id,
        output_index,
        delta,
      })),
      { type: "response.output_item.done", output_index, item },
    ]);
    const created = {
      type: "response.created",
      response: { ...response, status: "in_progress", output: [], usage: null },
    };
    return [created, ...items, { type: "response.completed", response }].map(
      (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
    );
  },
};

const chat = {
  request(body) {
    chatRules(body);
    const [system, ...history] = body.messages;
    const pieces = history.map(({ role, content, tool_calls: calls = [], tool_call_id: id }) => {
      const uses = calls.map((call) => use(call.id, call.function.name, call.function.arguments));
      return role === "tool" ? result(id, content) : [role, [...textsOf(content), ...uses]];
    });
    const tools = body.tools.map((tool) => tool.function);
    return { ...toAnthropic(body, system.content, tools, pieces), thinking: undefined };
  },
  reply({ id, model, content, usage }) {
    const calls = content
      .filter(({ type }) => type === "tool_use")
      .map(({ id, name, input }) => ({ id, type: "function", function: { name, arguments: JSON.stringify(input) } }));
    const said = textsOf(content)[0]?.text ?? null;
    const message = { role: "assistant", content: said, ...(calls.length > 0 && { tool_calls: calls }) };
    const { input, output, details } = totalsOf(usage);
    return {
      id,
      model,
      object: "chat.completion",
      choices: [{ index: 0, message, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }],
      usage: {
        prompt_tokens: input,
        completion_tokens: output,
        total_tokens: input + output,
        prompt_tokens_details: details,
      },
    };
  },
  stream({ choices: [{ message, finish_reason }], usage, ...about }) {
    const { tool_calls: calls = [], ...said } = message;
    const pieces = calls.flatMap(({ function: { name, arguments: json }, ...call }, index) => [
      { index, ...call, function: { name, arguments: "" } },
      ...halves(json).map((piece) => ({ index, function: { arguments: piece } })),
    ]);
    const chunks = [
      ...[said, ...pieces.map((piece) => ({ tool_calls: [piece] }))].map((delta) => ({
        choices: [{ index: 0, delta }],
      })),
      { choices: [{ index: 0, delta: {}, finish_reason }] },
      { choices: [], usage },
    ];
    const lines = chunks.map((chunk) => JSON.stringify({ ...about, object: "chat.completion.chunk", ...chunk }));
    return [...lines, "[DONE]"].map((line) => `data: ${line}\n\n`);
  },
};

/** `model` is a `scriptedAnthropic`. Resolves with a URL that has no `/v1`. The server stops when the test ends. */
export async function startGateway(model) {
  async function respond(protocol, body) {
    const answer = await model.respond(protocol.request(body));
    if (!answer.ok) return answer;
    const reply = protocol.reply(await answer.json());
    if (!body.stream) return Response.json(reply);
    return new Response(protocol.stream(reply).join(""), { headers: { "content-type": "text/event-stream" } });
  }
  const server = createServer(async (request, response) => {
    const protocol = { "/v1/responses": responses, "/v1/chat/completions": chat }[request.url];
    const answer = await respond(protocol, await json(request)).catch(({ message }) => {
      model.refusals.push(message);
      return Response.json({ error: { message } }, { status: 400 });
    });
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
