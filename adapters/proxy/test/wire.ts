// A proxy between a plain HTTP client and an upstream that the test writes, both on loopback.
import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { STAND_IN, startProxy } from "../src/index.ts";

export const HANDLE = /se:\/\/[0-9a-f]{12}/;

export const logOf = (word) =>
  Array.from({ length: 600 }, (_, i) => (i === 300 ? "FAIL totals: expected 41" : `ok ${i} - ${word} ${i}`)).join("\n");

export async function listen(handle) {
  const server = createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** It keeps every request in `seen`, and answers `{}` unless `answer` is given. */
export async function startUpstream(answer = undefined) {
  const seen = [];
  const { url } = await listen(async (request, response) => {
    const bytes = await buffer(request);
    const { method, url: path, headers } = request;
    seen.push({ method, path, headers, bytes, json: () => JSON.parse(bytes) });
    if (answer) answer(response, seen.at(-1));
    else response.writeHead(200, { "content-type": "application/json" }).end("{}");
  });
  return { url, seen };
}

/** Resolves with the reply as soon as it has headers. Unlike `fetch`, it adds and decodes nothing. */
export async function open(url, path, body, { headers = {}, method = "POST" } = {}) {
  const request = httpRequest(url, { path, method, headers: { authorization: "Bearer first-key", ...headers } });
  request.end(body === undefined || typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  const [reply] = await once(request, "response");
  return reply;
}

export async function send(...args) {
  const reply = await open(...args);
  return { status: reply.statusCode, headers: reply.headers, text: (await buffer(reply)).toString() };
}

export async function startPair({ answer, base = "", ...options } = {}) {
  const { url, seen } = await startUpstream(answer);
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  const proxy = await startProxy({ upstream: url + base, env: {}, onWarning, ...options });
  onTestFinished(() => proxy.close());
  /** Resolves with the body that the upstream got, as text. */
  const through = (...args) => send(proxy.url, ...args).then(() => seen.at(-1).bytes.toString());
  return { proxy, seen, warnings, through, upstream: url, send: (...args) => send(proxy.url, ...args) };
}

export const run = (id, word) => [id, "bash", { command: "npm test" }, logOf(word)];
export const recall = (id, input) => [id, "harness_recall", input, STAND_IN];

const source = (n) => Array.from({ length: 200 }, (_, i) => `export const part${n}x${i} = ${i * n};`).join("\n");
export const reads = (count) =>
  Array.from({ length: count }, (_, n) => [`read_${n}`, "bash", { command: `cat m${n}.js` }, source(n)]);

/** A reply of Chat Completions that counts far more tokens than an estimate would. */
export function answerWithCounts(reply, { bytes }) {
  const usage = { prompt_tokens: Math.round(bytes.length / 1.5), completion_tokens: 30 };
  reply.setHeader("content-type", "application/json").end(JSON.stringify({ usage }));
}

const TOOLS = ["bash", "harness_recall"];
const PROMPT = { role: "user", content: "Run the tests." };

/** For each protocol, a request with these turns. A turn is a call's id, name and arguments, and its result. */
export const BODIES = {
  "/v1/responses": (turns, tools = TOOLS) => ({
    model: "gpt-5.5",
    tools: tools.map((name) => ({ type: "function", name })),
    input: [
      PROMPT,
      ...turns.flatMap(([call_id, name, input, output]) => [
        { type: "function_call", call_id, name, arguments: JSON.stringify(input) },
        { type: "function_call_output", call_id, output },
      ]),
    ],
  }),
  "/v1/chat/completions": (turns, tools = TOOLS) => ({
    model: "gpt-5.5",
    tools: tools.map((name) => ({ type: "function", function: { name } })),
    messages: [
      PROMPT,
      ...turns.flatMap(([id, name, input, content]) => [
        {
          role: "assistant",
          tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(input) } }],
        },
        { role: "tool", tool_call_id: id, content },
      ]),
    ],
  }),
  "/v1/messages": (turns, tools = TOOLS) => ({
    model: "claude-sonnet-5-5",
    tools: tools.map((name) => ({ name })),
    messages: [
      PROMPT,
      ...turns.flatMap(([id, name, input, content]) => [
        { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] },
      ]),
    ],
  }),
};
export const PATHS = Object.keys(BODIES);
