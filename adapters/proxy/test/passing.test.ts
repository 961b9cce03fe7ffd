import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { descriptionOf } from "@se/harness/plumbing";
import { describe, expect, onTestFinished, test } from "vitest";
import { startProxy } from "../src/index.ts";
import { BODIES, HANDLE, listen, open, PATHS, run, send, startPair, startUpstream } from "./wire.ts";

const RESPONSES = "/v1/responses";
const withLog = (path = RESPONSES) => BODIES[path]([run("call_1", "order")]);
const sse = (...events) => events.map((event) => `data: ${event === "[DONE]" ? event : JSON.stringify(event)}\n\n`);

test.each(PATHS)("%s keeps unknown fields and headers, and passes a rate limit back", async (path) => {
  const limits = { "retry-after": "7", "x-ratelimit-remaining": "0", "set-cookie": ["a=1", "b=2"] };
  const { send, seen, proxy } = await startPair({ answer: (reply) => reply.writeHead(429, limits).end("Slow down") });
  const body = JSON.stringify({ ...withLog(path), later: { a: [null] } }).replace("{", '{"seed":9007199254740993,');
  const reply = await send(`${path}?beta=true`, body, { headers: { "session-id": "s1" } });

  expect(reply).toMatchObject({ status: 429, headers: limits, text: "Slow down" });
  expect(seen[0]).toMatchObject({
    path: `${path}?beta=true`,
    headers: { "session-id": "s1", authorization: "Bearer first-key" },
  });
  expect(seen[0].json().later).toEqual({ a: [null] });
  expect(seen[0].bytes.toString()).toMatch(HANDLE);
  expect(seen[0].bytes.toString()).toContain('"seed":9007199254740993');
  expect(proxy.stats().requests).toBe(0);
});

test("other paths and methods go both ways as they are, and a redirect is not followed", async () => {
  const elsewhere = await startUpstream();
  const { send, seen } = await startPair({
    answer: (reply) => reply.writeHead(307, { location: elsewhere.url }).end(),
  });
  const bytes = Buffer.from([0, 255, 1]);
  await send("/v1/files", bytes);
  await send("/v1/messages/count_tokens", withLog("/v1/messages"));
  const reply = await send("/v1/responses?limit=2", undefined, { method: "GET" });

  expect(seen[0].bytes).toEqual(bytes);
  expect(seen[1].json()).toEqual(withLog("/v1/messages"));
  expect(seen[2]).toMatchObject({ method: "GET", path: "/v1/responses?limit=2" });
  expect([reply.status, reply.headers.location, elsewhere.seen]).toEqual([307, elsewhere.url, []]);
});

test.each([
  ["/v1", "/v1/models", "/v1/models"],
  ["/v1/", "/models", "/v1/models"],
  ["/openai?api-version=1", "/models?a=b", "/openai/models?api-version=1&a=b"],
  ["/v1", "/v1/../admin", "/v1/admin"],
  ["/v1", "/v1/%2e%2e/admin", "/v1/admin"],
])("under the base %s, %s goes to %s", async (base, path, expected) => {
  const { send, seen } = await startPair({ base });
  await send(path, undefined, { method: "GET" });
  expect(seen[0].path).toBe(expected);
});

test.each(Object.entries({ gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync, zstd: zstdCompressSync }))(
  "a body in %s is read",
  async (encoding, compress) => {
    const { through, seen } = await startPair();
    const headers = { "content-encoding": encoding };
    expect(await through(RESPONSES, compress(JSON.stringify(withLog())), { headers })).toMatch(HANDLE);
    expect(seen[0].headers["content-encoding"]).toBeUndefined();
  },
);

describe("the very bytes are sent, and the user is told once, for", () => {
  const json = (more) => Buffer.from(JSON.stringify({ ...withLog(), ...more }, null, 1));
  const huge = () => json({ padding: " ".repeat(64 * 1024 * 1024) });
  const failing = { protocol: "responses", recognises: () => true, edit: () => null.body };
  const reference = { type: "item_reference", id: "rs_1" };
  test.each([
    ["a body that is not JSON", () => Buffer.from('{"input": [hunter2'), /not a JSON object/],
    ["a body that is not UTF-8", () => Buffer.from(json({ user: "é" }).toString(), "latin1"), /UTF-8/],
    ["a history of another form", () => json({ input: [null, 3] }), /not a list of messages/],
    ["an unknown encoding", json, /Content-Encoding/, { "content-encoding": "lz4" }],
    ["a body over the limit", huge, /64 MiB/],
    ["a body that unpacks to over the limit", () => zstdCompressSync(huge()), /64 MiB/, { "content-encoding": "zstd" }],
    ["previous_response_id", () => json({ previous_response_id: "resp_1" }), /with the provider/],
    ["a stored conversation", () => json({ conversation: { id: "conv_1" } }), /with the provider/],
    ["a reference to a stored item", () => json({ input: [reference, ...withLog().input] }), /with the provider/],
    ["a fault of ours", json, /sent as it came/, {}, [failing]],
  ])("%s", async (_name, make, warning, headers = {}, clients = []) => {
    const { send, seen, warnings } = await startPair({ clients });
    const bytes = make();
    for (const _ of [1, 2]) expect((await send(RESPONSES, bytes, { headers })).status).toBe(200);
    expect(seen.map((request) => request.bytes.equals(bytes))).toEqual([true, true]);
    expect(seen[0].headers).toMatchObject(headers);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
    expect(warnings[0]).not.toContain("hunter2");
  });

  test.each(PATHS)("an agent on %s that has the harness, even beside se mcp", async (path) => {
    const { through, warnings } = await startPair();
    const signed = `"name":"harness_recall","description":${JSON.stringify(descriptionOf("harness_recall"))}`;
    for (const turns of [[], [run("call_1", "order")]]) {
      const tools = ["mcp__se__harness_recall", "harness_recall"];
      const body = JSON.stringify(BODIES[path](turns, tools)).replace('"name":"harness_recall"', signed);
      expect(await through(path, body)).toBe(body);
    }
    expect(warnings).toEqual([expect.stringContaining("has the harness already")]);
  });

  test.each(PATHS)("a request on %s that another proxy has worked on", async (path) => {
    const second = await startPair({ settings: { pressureTokens: 2000 } });
    const first = await startPair({ upstream: second.proxy.url });
    const alone = await startPair();
    const turns = Array.from({ length: 30 }, (_, n) => run(`call_${n}`, `order${n}`));
    for (const body of [BODIES[path]([]), BODIES[path](turns)]) {
      await first.send(path, body);
      expect(second.seen.at(-1).bytes.toString()).toBe(await alone.through(path, body));
    }
    expect([first.warnings, second.warnings]).toEqual([[], [expect.stringContaining("has the harness already")]]);
  });

  test.each(PATHS)("a conversation on %s with no recall tool, even past the window", async (path) => {
    const { through, warnings } = await startPair({ window: 4000 });
    for (const length of [0, 1, 12]) {
      const turns = Array.from({ length }, (_, n) => run(`call_${n}`, `order${n}`));
      const body = JSON.stringify(BODIES[path](turns, ["bash"]), null, 1);
      expect(await through(path, body)).toBe(body);
    }
    expect(warnings).toEqual([expect.stringContaining("se mcp")]);
  });
});

const STREAMS = {
  "/v1/responses": sse(
    { type: "response.output_item.added", item: { type: "function_call", call_id: "c", name: "bash" } },
    {
      type: "response.completed",
      response: { usage: { input_tokens: 900, output_tokens: 7, input_tokens_details: { cached_tokens: 800 } } },
    },
  ),
  "/v1/chat/completions": sse(
    { choices: [{ delta: { tool_calls: [{ index: 0, id: "c", function: { name: "bash" } }] } }], usage: null },
    { choices: [], usage: { prompt_tokens: 900, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 800 } } },
    "[DONE]",
  ),
  "/v1/messages": sse(
    {
      type: "message_start",
      message: { usage: { input_tokens: 100, cache_read_input_tokens: 800, output_tokens: 1 } },
    },
    { type: "message_delta", usage: { output_tokens: 7, input_tokens: null } },
    { type: "message_stop" },
  ),
};

test.each(PATHS)("%s passes each piece of a stream before the next is written, and reads its usage", async (path) => {
  const { promise, resolve } = Promise.withResolvers();
  const { proxy } = await startPair({
    answer(reply) {
      reply.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      resolve(reply);
    },
  });
  const reply = await open(proxy.url, path, withLog(path));
  const upstream = await promise;
  for (const piece of STREAMS[path].flatMap((event) => [event.slice(0, 9), event.slice(9)])) {
    upstream.write(piece);
    expect(String((await once(reply, "data"))[0])).toBe(piece);
  }
  // A client that has the last event need not wait for the end, and its hanging up must reach the upstream.
  reply.destroy();
  await once(upstream, "close");
  expect(proxy.stats()).toMatchObject({ requests: 1, input: 100, cacheRead: 800, output: 7 });
});

test("a client that leaves before the reply ends the upstream's request", async () => {
  const { promise, resolve } = Promise.withResolvers();
  const { proxy } = await startPair({ answer: resolve });
  const leave = new AbortController();
  const asked = fetch(proxy.url + RESPONSES, { method: "POST", body: JSON.stringify(withLog()), signal: leave.signal });
  const upstream = await promise;
  const closed = once(upstream, "close");
  leave.abort();
  await expect(asked).rejects.toThrow("aborted");
  await closed;
  expect(upstream.writableEnded).toBe(false);
});

test("a stream that breaks off does so for the client, and an upstream that hangs up gives 502", async () => {
  const answers = [(reply) => reply.write("data: {}\n\n", () => reply.destroy()), (reply) => reply.destroy()];
  const { proxy, send } = await startPair({ answer: (reply) => answers.shift()(reply) });
  await expect(open(proxy.url, RESPONSES, { ...withLog(), stream: true }).then(buffer)).rejects.toThrow();
  expect(await send(RESPONSES, withLog())).toMatchObject({
    status: 502,
    text: expect.stringContaining("did not answer"),
  });
});

test("the upstream is reached through a corporate proxy, unless NO_PROXY names it", async () => {
  const upstream = await startUpstream();
  const asked = [];
  const corporate = await listen((request, reply) => {
    asked.push(request.url);
    reply.writeHead(407).end();
  });
  corporate.server.on("connect", (request, socket) => {
    asked.push(request.url);
    socket.end("HTTP/1.1 407 No\r\n\r\n");
  });
  const secure = upstream.url.replace("http", "https");
  for (const [url, env] of [
    [upstream.url, { HTTP_PROXY: corporate.url }],
    [secure, { https_proxy: corporate.url }],
    [upstream.url, { HTTP_PROXY: corporate.url, NO_PROXY: "127.0.0.1" }],
    [upstream.url, { HTTP_PROXY: corporate.url, NO_PROXY: "shop.example,127.0.0.0/8" }],
    [secure, { HTTP_PROXY: corporate.url }],
  ]) {
    const proxy = await startProxy({ upstream: url, env });
    onTestFinished(() => proxy.close());
    await send(proxy.url, RESPONSES, withLog());
  }
  const through = expect.stringContaining(new URL(upstream.url).host);
  expect([asked, upstream.seen.length]).toEqual([[through, through], 2]);
});

test("a gateway that refuses cache breakpoints gets the request again without ours, and none after that", async () => {
  const isMarked = ({ bytes }) => bytes.includes("cache_control");
  const { send, seen } = await startPair({
    answer: (reply, request) =>
      isMarked(request) ? reply.writeHead(400).end("cache_control: Extra inputs are not permitted") : reply.end("{}"),
  });
  for (const turns of [[], [run("call_1", "order")]])
    expect((await send("/v1/messages", BODIES["/v1/messages"](turns))).status).toBe(200);
  expect(seen.map(isMarked)).toEqual([true, false, false]);
});
