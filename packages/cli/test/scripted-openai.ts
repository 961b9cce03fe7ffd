// A scripted model behind OpenAI's Responses API, with its rules and a cache. It also acts as a corporate proxy.
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { zstdDecompressSync } from "node:zlib";
import { responsesRules } from "@test/hosts/rules.ts";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { onTestFinished } from "vitest";

const OUTPUT_TOKENS = 150;
/** As shares of the input price. From GPT-5.6 on, the cache holds only whole requests and their instructions. */
const TERMS = {
  "gpt-5.5": { read: 0.1, write: 1, output: 6, matchesAnywhere: true },
  "gpt-6.3-astra": { read: 0.05, write: 1.25, output: 5 },
};

export const say = (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });

/** The parts of a request as the model sees them. */
export const piecesOf = ({ tools = [], input }) =>
  [tools, ...input.map(({ id, internal_chat_message_metadata_passthrough, ...item }) => item)].map((piece) =>
    JSON.stringify(piece),
  );

export function sharedStart(a, b) {
  const differs = a.findIndex((piece, at) => piece !== b[at]);
  return differs === -1 ? a.length : differs;
}

/** `script` has the replies to the main thread, each an item or a function of the request. `subagent` has a subagent's. */
export function scriptedOpenAi() {
  const model = { script: [], subagent: [], requests: [], refusals: [], upgrades: 0, bill: 0, context: 0 };
  const counts = new Map();
  const tokensOf = (pieces) =>
    pieces.reduce((sum, piece) => sum + (counts.get(piece) ?? counts.set(piece, countTokens(piece)).get(piece)), 0);

  function usageOf({ body, pieces }) {
    const terms = TERMS[body.model];
    const instructions = 1 + body.input.findIndex(({ role }) => role !== "developer");
    const cached = model.requests.map((earlier) => {
      const shared = sharedStart(earlier.pieces, pieces);
      return terms.matchesAnywhere || shared === earlier.pieces.length ? shared : Math.min(shared, instructions);
    });
    const input = tokensOf(pieces);
    const read = tokensOf(pieces.slice(0, Math.max(0, ...cached)));
    model.context += input;
    model.bill += read * terms.read + (input - read) * terms.write + OUTPUT_TOKENS * terms.output;
    const details = { cached_tokens: read, cache_write_tokens: terms.write > 1 ? input - read : 0 };
    return { input_tokens: input, input_tokens_details: details, output_tokens: OUTPUT_TOKENS };
  }

  function replyTo(request) {
    const { body, headers } = request;
    if (body.input.at(-1).type === "compaction_trigger") return { type: "compaction", encrypted_content: "sealed" };
    if (request.kind === "compaction") return say("The tax is mended.");
    const next = (headers["x-codex-parent-thread-id"] ? model.subagent : model.script).shift();
    return typeof next === "function" ? next(body) : next;
  }

  function eventsFor(request) {
    responsesRules({ input: request.body.input.filter(({ type }) => type !== "additional_tools") });
    const usage = usageOf(request);
    const id = model.requests.push(request);
    const { claims = usage.input_tokens, ...item } = replyTo(request);
    const reasoning = item.name
      ? [{ type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: "sealed" }]
      : [];
    const items = [...reasoning, { id: `item_${id}`, ...item, ...(item.name && { call_id: `call_${id}` }) }];
    const counted = { ...usage, input_tokens: claims, total_tokens: claims + OUTPUT_TOKENS };
    return [
      { type: "response.created", response: { id: `resp_${id}` } },
      ...items.map((one) => ({ type: "response.output_item.done", item: one })),
      { type: "response.completed", response: { id: `resp_${id}`, usage: counted } },
    ];
  }

  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    const bytes = await buffer(request);
    if (headers.upgrade) model.upgrades++;
    if (request.method !== "POST" || !/\/responses(?:\?|$)/.test(url))
      return response.writeHead(headers.upgrade ? 426 : 404).end();
    try {
      const body = JSON.parse(headers["content-encoding"] === "zstd" ? zstdDecompressSync(bytes) : bytes);
      const kind = JSON.parse(headers["x-codex-turn-metadata"]).request_kind;
      const events = eventsFor({ url, headers, body, kind, pieces: piecesOf(body) });
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
    } catch ({ message }) {
      model.refusals.push(message);
      response.writeHead(400).end(JSON.stringify({ error: { message } }));
    }
  });
  // As a corporate proxy it reaches only the provider, which is this server again.
  server.on("connect", ({ url }, socket) => {
    if (!url.startsWith("provider.test:")) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    server.emit("connection", socket);
  });
  onTestFinished(() => void server.emit("close"));
  return Object.assign(model, { server });
}
