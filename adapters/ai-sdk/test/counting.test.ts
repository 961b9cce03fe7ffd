// The middleware learns sizes from the usage, and any instance still sends the same bytes.
import { createAnthropic } from "@ai-sdk/anthropic";
import { memoryDriver } from "@se/store";
import { scriptedAnthropic } from "@test/hosts/anthropic.ts";
import { generateText, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { isFolded, open, RECALL, reading, readings, source, user } from "./fixtures.ts";

const TOOLS = { read: tool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => source(n) }) };
const reads = (from, to) => Array.from({ length: to - from }, (_, i) => ({ name: "read", input: { n: from + i } }));

/** A provider that counts three times what the scripted one does. `harnessFor` gives the instance for each request. */
function chat(send, harnessFor, store = (messages) => messages) {
  const server = scriptedAnthropic({ thinks: () => false });
  async function fetch(url, init) {
    const response = await server.fetch(url, init);
    const body = (await response.text()).replace(/(input_tokens":)(\d+)/g, (_all, name, n) => name + 3 * n);
    return new Response(body, response);
  }
  const model = createAnthropic({ apiKey: "none", fetch })("claude-sonnet-4-6");
  const messages = [];
  async function prompt(content, steps) {
    messages.push({ role: "user", content });
    server.steps.push(...steps, "Done.");
    while (server.steps.length > 0) {
      const harness = harnessFor();
      const result = await send({
        model: wrapLanguageModel({ model, middleware: harness.middleware }),
        tools: { ...TOOLS, ...harness.tools },
        stopWhen: stepCountIs(1),
        maxOutputTokens: 4000,
        messages,
      });
      messages.push(...store(JSON.parse(JSON.stringify(await result.responseMessages))));
    }
  }
  return { server, prompt };
}

function one(options) {
  const { harness } = open(options);
  return () => harness;
}
const withoutOptions = (messages) =>
  JSON.parse(JSON.stringify(messages), (key, value) => (key === "providerOptions" ? undefined : value));

async function requestsOf(...how) {
  const { server, prompt } = chat(...how);
  await prompt("Read them.", reads(0, 14));
  return server.requests;
}

test.each([
  ["generateText", generateText],
  ["streamText", streamText],
])(
  "with %s the true count keeps requests in the window, and a new instance needs no store to agree",
  async (_name, send) => {
    const options = { window: 40_000, minFoldTokens: 1e9 };
    const requests = await requestsOf(send, one(options));
    expect(Math.max(...requests.map((body) => JSON.stringify(body).length * 0.75))).toBeLessThan(36_000);
    expect(JSON.stringify(requests)).not.toContain('"counted"');
    expect(await requestsOf(send, () => open(options).harness)).toEqual(requests);
  },
);

test("an app that stores no provider options has its sizes learned through a shared store", async () => {
  const options = { window: 40_000, minFoldTokens: 1e9 };
  const shared = { ...options, driver: memoryDriver(), conversationId: "a" };
  const expected = await requestsOf(generateText, one(options));
  expect(await requestsOf(generateText, () => open(shared).harness, withoutOptions)).toEqual(expected);
  expect(await requestsOf(generateText, one(options), withoutOptions)).not.toEqual(expected);
});

test("after a pause that outlasts the cache it folds at once, and later instances keep that fold", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const prices = { input: 3, cacheRead: 0.003, cacheWrite: 3.75 };
  const { server, prompt } = chat(generateText, () => open({ prices }).harness);
  await prompt("Read them.", reads(0, 12));
  await prompt("And now?", []);
  expect(isFolded(server.requests)).toBe(false);
  vi.advanceTimersByTime(6 * 60_000);
  await prompt("I am back.", reads(12, 14));
  const firstPrompts = server.requests.slice(-3).map(({ messages }) => messages[0]);
  expect(isFolded(firstPrompts[0])).toBe(true);
  expect(firstPrompts).toEqual(Array(3).fill(firstPrompts[0]));
});

const CLAUDE = { modelId: "claude-sonnet-4-6", specificationVersion: "v4" };
const CHEAP_READS = { prices: { input: 3, cacheRead: 0.003, cacheWrite: 3.75 } };

/** Sends a request, and adds a reply that reads a file, with its marks, and the result. */
async function step({ harness: { middleware } }, history, n, ...before) {
  const params = await middleware.transformParams({ params: { prompt: history, tools: [RECALL] }, model: CLAUDE });
  const [call, result] = reading(n);
  const usage = { inputTokens: { noCache: JSON.stringify(params.prompt).length / 4 }, outputTokens: { total: 20 } };
  const doGenerate = async () => ({ content: [...before, ...call.content], usage });
  const { content } = await middleware.wrapGenerate({ params, model: CLAUDE, doGenerate });
  history.push(
    { role: "assistant", content: [{ ...call.content[0], providerOptions: content.at(-1).providerMetadata }] },
    result,
  );
  return params.prompt;
}

test("replies that use a provider's tool keep the cache warm too", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const server = open(CHEAP_READS);
  const history = [user("Go."), ...readings(0, 20)];
  const search = { type: "tool-call", toolName: "web_search", input: "{}", providerExecuted: true };
  await step(server, history, 20);
  for (let n = 21; n < 25; n++) {
    vi.advanceTimersByTime(3 * 60_000);
    expect(isFolded(await step(server, history, n, search))).toBe(false);
  }
});

test("a server takes over the fold that another made when it retried after the cache had expired", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const first = open(CHEAP_READS);
  const second = open(CHEAP_READS);
  const history = [user("Go."), ...readings(0, 20)];
  await step(first, history, 20);
  expect(isFolded(await first.send(history, CLAUDE))).toBe(false);
  vi.advanceTimersByTime(10 * 60_000);
  expect(isFolded(await step(second, history, 21))).toBe(true);
  expect(await first.send(history, CLAUDE)).toEqual(await second.send(history, CLAUDE));
});
