// A scripted model behind Anthropic's Messages API, on loopback. It refuses what the API refuses, and caches as it does.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { anthropicRules, blocksOf, dropsStaleThinking, sign, signatureAt, toolsInPrompt } from "./rules.ts";

/** How far back from a breakpoint the API looks for a cached prefix. */
const LOOK_BACK = 20;
const PRICES = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };

const textOfBlock = (block) =>
  block.text ?? block.thinking ?? (block.type === "tool_result" ? textOf(block) : JSON.stringify(block.input ?? ""));
export const textOf = (message) => blocksOf(message).map(textOfBlock).join("\n");

const MINUTE_MS = 60_000;
const lifetimeOf = ({ ttl }) => (ttl === "1h" ? 60 : 5) * MINUTE_MS;
/** The tokens that mark where a block starts and ends, and a call's id. */
const FRAMING = { text: 3, thinking: 3, tool_use: 25, tool_result: 20 };

/** What the model reads of a block. A tool's definition is read as JSON. */
function readableOf(block) {
  if (block.type === "tool_use") return block.name + JSON.stringify(block.input);
  return block.type in FRAMING ? textOfBlock(block) : JSON.stringify(block);
}

/** The blocks of the history that the model gets. The API drops stale thinking if asked to, and does not bill it. */
function blocksRead(body) {
  const isStale = (block, at) => block.type === "thinking" && block.signature !== signatureAt(body, at);
  const drops = dropsStaleThinking(body);
  return body.messages.flatMap((message, at) => blocksOf(message).filter((block) => !(drops && isStale(block, at))));
}

/** Puts the definitions of the tools that a tool search loaded after its result. */
function withLoadedTools(history, tools) {
  const definitionOf = (part) =>
    tools.filter((tool) => tool.defer_loading && part.type === "tool_reference" && tool.name === part.tool_name);
  return history.flatMap((block) => [
    block,
    ...(block.type === "tool_result" ? blocksOf(block) : []).flatMap(definitionOf),
  ]);
}

/** Gives a request's input usage. A prefix is stored only at a breakpoint, and each use renews it. */
function createCache(sizeOf, now) {
  const expiries = new Map();
  return ({ tools = [], system, cache_control: automatic }, history) => {
    let key = "";
    let tokens = 0;
    const prompt = [...toolsInPrompt(tools), ...blocksOf({ content: system }), ...withLoadedTools(history, tools)];
    const blocks = prompt.map((block, at, all) => {
      const { cache_control: mark, ...own } = block;
      key = sign([key, own]);
      tokens += sizeOf(own);
      return { key, tokens, mark: mark ?? (at === all.length - 1 ? automatic : undefined) };
    });
    const time = now();
    const marks = blocks.flatMap(({ mark }, at) => (mark ? at : []));
    const reach = marks.flatMap((at) => blocks.slice(Math.max(0, at - LOOK_BACK), at + 1));
    const read = Math.max(0, ...reach.filter((block) => expiries.get(block.key) > time).map((block) => block.tokens));
    for (const at of marks) expiries.set(blocks[at].key, time + lifetimeOf(blocks[at].mark));
    const written = (blocks[marks.at(-1)]?.tokens ?? 0) - read;
    return {
      input_tokens: tokens - read - written,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
    };
  };
}

function eventsOf({ content, stop_reason, ...message }) {
  const streamed = content.flatMap((block, index) => {
    const { type, text, thinking, signature, input } = block;
    const [start, ...deltas] = {
      text: [
        { type, text: "" },
        { type: "text_delta", text },
      ],
      thinking: [
        { type, thinking: "" },
        { type: "thinking_delta", thinking },
        { type: "signature_delta", signature },
      ],
      tool_use: [
        { ...block, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
      ],
    }[type];
    return [
      { type: "content_block_start", index, content_block: start },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ];
  });
  return [
    { type: "message_start", message: { ...message, content: [] } },
    ...streamed,
    { type: "message_delta", delta: { stop_reason }, usage: message.usage },
    { type: "message_stop" },
  ];
}

/**
 * A step of the script is a text, a call `{ name, input }`, a list of these, or a function from the request to one.
 * A request with no tools, such as one for a title or a summary, takes no step and is kept in `asides`.
 * `thinks` says whether the reply to the Nth request starts with thinking.
 * A request for which `isOverloaded` holds gets an error that a client may retry, and is kept in `turnedAway`.
 *
 * By default four characters are a token, a reply's output is 20, and the cache never expires.
 * - `countTokens` counts a text. With it, a reply's output is its true size, and dropped thinking is not billed.
 * - `hiddenTokens` gives the size of the Nth reply's thinking, whose text is then left out. It needs `countTokens`.
 * - `now` is the clock by which the cache expires, in milliseconds.
 * - `prices` are those of `bill`, in dollars for a million tokens.
 */
export function scriptedAnthropic({
  thinks = (_n, body) => !!body.thinking && body.thinking.type !== "disabled",
  isOverloaded = (_body) => false,
  countTokens = undefined,
  hiddenTokens = undefined,
  now = () => 0,
  prices = PRICES,
} = {}) {
  const [requests, asides, refusals, usages, steps] = [[], [], [], [], []];
  const turnedAway = [];
  const hiddenBySignature = new Map();

  function sizeOf(block) {
    if (!countTokens) return Math.ceil(JSON.stringify(block).length / 4);
    return countTokens(readableOf(block)) + (FRAMING[block.type] ?? 0) + (hiddenBySignature.get(block.signature) ?? 0);
  }
  const inputUsageOf = createCache(sizeOf, now);

  function usageOf(body, reply) {
    if (!countTokens) return { ...inputUsageOf(body, body.messages.flatMap(blocksOf)), output_tokens: 20 };
    const output_tokens = reply.reduce((sum, block) => sum + sizeOf(block), 0);
    return { ...inputUsageOf(body, blocksRead(body)), output_tokens };
  }

  function thinkingFor(n, body) {
    const signature = signatureAt(body);
    if (hiddenTokens) hiddenBySignature.set(signature, hiddenTokens(n));
    return { type: "thinking", thinking: hiddenTokens ? "" : `Thought ${n}`, signature };
  }

  const usageByBody = new WeakMap();

  async function answer(body) {
    anthropicRules(body);
    const isAside = !body.tools?.length;
    const n = isAside ? asides.push(body) : requests.push(body);
    let step = isAside ? "A few words." : (steps.shift() ?? "Done.");
    if (typeof step === "function") step = await step(body);
    const thought = !isAside && thinks(n - 1, body) ? [thinkingFor(n - 1, body)] : [];
    const said = [step]
      .flat()
      .map((part, at) =>
        part.name ? { type: "tool_use", id: `toolu_${n}_${at}`, ...part } : { type: "text", text: part },
      );
    const usage = usageOf(body, [...thought, ...said]);
    usages.push(usage);
    usageByBody.set(body, usage);
    const stop_reason = said.some(({ name }) => name) ? "tool_use" : "end_turn";
    return {
      type: "message",
      id: `msg_${usages.length}`,
      role: "assistant",
      model: body.model,
      content: [...thought, ...said],
      stop_reason,
      usage,
    };
  }

  /** Answers a request's body as `fetch` would. */
  async function respond(body) {
    if (isOverloaded(body)) {
      turnedAway.push(body);
      const error = { type: "overloaded_error", message: "Overloaded" };
      return Response.json({ type: "error", error }, { status: 529, headers: { "retry-after-ms": "10" } });
    }
    try {
      const message = await answer(body);
      if (!body.stream) return Response.json(message);
      const events = eventsOf(message).map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
      return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } });
    } catch ({ message }) {
      refusals.push(message);
      return Response.json({ type: "error", error: { type: "invalid_request_error", message } }, { status: 400 });
    }
  }

  const costOf = (usage) =>
    usage.input_tokens * prices.input +
    usage.cache_read_input_tokens * prices.cacheRead +
    usage.cache_creation_input_tokens * prices.cacheWrite +
    usage.output_tokens * prices.output;
  return {
    requests,
    asides,
    refusals,
    turnedAway,
    usages,
    usageOf: (request) => usageByBody.get(request),
    steps,
    respond,
    fetch: (_url, { body }) => respond(JSON.parse(body)),
    /** All the text of the newest request's history. */
    seen: () => requests.at(-1).messages.map(textOf).join("\n"),
    /** In dollars. */
    bill: () => usages.reduce((sum, usage) => sum + costOf(usage), 0) / 1e6,
  };
}

/** The same behind a server, which stops when the test ends. `url` has no `/v1`. */
export async function startAnthropic(options) {
  const model = scriptedAnthropic(options);
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(404).end();
    const body = await json(request);
    const counted =
      request.url.includes("count_tokens") &&
      Response.json({ input_tokens: Math.ceil(JSON.stringify(body).length / 4) });
    const answer = counted || (await model.respond(body));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { ...model, server, url: `http://127.0.0.1:${server.address().port}` };
}
