// The real provider packages, with a `fetch` that refuses what their APIs refuse.
import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { memoryDriver } from "@se/store";
import { scriptedAnthropic } from "@test/hosts/anthropic.ts";
import { googleRules, openaiRules, sign } from "@test/hosts/rules.ts";
import { generateText, stepCountIs, tool, wrapLanguageModel } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";
import { isFolded, noisyLog, open, source } from "./fixtures.ts";

const STEPS = 30;
const TOOLS = {
  bash: tool({
    inputSchema: z.object({ command: z.string() }),
    execute: ({ command }) => ({ stdout: noisyLog(command), stderr: "", exitCode: 1 }),
  }),
  read: tool({
    inputSchema: z.object({ path: z.string() }),
    execute: ({ path }) => source(Number(/\d+/.exec(path)[0])),
  }),
};
const callAt = (step) =>
  step % 5 === 1 ? ["bash", { command: `npm test ${step}` }] : ["read", { path: `m${step}.js` }];

/** `api` answers a body, or throws the provider's refusal. */
function serve(create, api) {
  const server = { bodies: [], refusals: [] };
  async function fetch(_url, { body }) {
    try {
      const reply = api(JSON.parse(body), server.bodies.length);
      server.bodies.push(JSON.parse(body));
      return Response.json(reply);
    } catch ({ message }) {
      server.refusals.push(message);
      return Response.json({ type: "error", error: { type: "invalid_request_error", message } }, { status: 400 });
    }
  }
  return Object.assign(server, { provider: create({ apiKey: "none", fetch }) });
}

function run(model, harness, more) {
  return generateText({
    model: wrapLanguageModel({ model, middleware: harness.middleware }),
    tools: { ...TOOLS, ...harness.tools },
    stopWhen: stepCountIs(STEPS + 1),
    maxOutputTokens: 4000,
    messages: [{ role: "user", content: "Read it all." }],
    ...more,
  });
}

function anthropic({ thinks = () => true } = {}) {
  const server = scriptedAnthropic({ thinks });
  const steps = Array.from({ length: STEPS }, (_, step) => ({ name: callAt(step)[0], input: callAt(step)[1] }));
  server.steps.push(...steps);
  return { ...server, bodies: server.requests, provider: createAnthropic({ apiKey: "none", fetch: server.fetch }) };
}

const thinking = (options) => ({ providerOptions: { anthropic: { thinking: options } } });
const DROP = { blockBinding: { prefixMismatchBehavior: "drop_block" } };
const BUDGET = { type: "enabled", budgetTokens: 2000 };
const onlyFirst = (step) => step === 0;

test.each([
  ["claude-opus-5-5", "by default", undefined, {}, undefined],
  ["claude-sonnet-5-5", "between tools", { type: "between_tools" }, {}, undefined],
  ["my-deployment", "at every step, behind an alias", BUDGET, {}, "next user message"],
  ["claude-opus-5-5", "with drop_block", DROP, {}, undefined],
  ["claude-fable-5-1", "adaptively with drop_block", { type: "adaptive", ...DROP }, {}, undefined],
  ["claude-opus-5-5", "never", undefined, { thinks: () => false }, undefined],
  ["claude-opus-4-8", "adaptively", { type: "adaptive" }, {}, undefined],
  ["claude-fable-5", "adaptively", { type: "adaptive" }, {}, undefined],
  ["MiniMax-M3", "behind Anthropic's protocol", { type: "adaptive" }, {}, undefined],
  ["claude-sonnet-4-5", "at every step", BUDGET, {}, undefined],
  ["claude-sonnet-4-5", "once in a loop", BUDGET, { thinks: onlyFirst }, "next user message"],
  ["claude-sonnet-4-6", "adaptively", { type: "adaptive" }, { thinks: onlyFirst }, undefined],
])("Anthropic accepts every request to %s, thinking %s", async (id, _how, options, behaviour, whyNot) => {
  const { provider, bodies, refusals, usages } = anthropic(behaviour);
  // At some of these models' own prices, no fold would pay in so short a run.
  const { harness, warnings } = open({ prices: { input: 1, cacheRead: 0.1 } });
  const prepareStep = ({ messages }) => ({
    messages: messages.map((message, at) => ({
      ...message,
      providerOptions: at === messages.length - 1 ? { anthropic: { cacheControl: { type: "ephemeral" } } } : undefined,
    })),
  });
  expect((await run(provider(id), harness, { ...thinking(options), prepareStep })).text).toBe("Done.");
  expect(refusals).toEqual([]);
  expect(isFolded(bodies.at(-1))).toBe(!whyNot);
  expect(warnings).toEqual(whyNot ? [expect.stringContaining(whyNot)] : []);
  expect(JSON.stringify(bodies)).not.toContain("accepts order 150");
  expect(bodies.every(({ messages }) => messages.at(-1).content.at(-1).cache_control)).toBe(true);
  const sum = (key) => usages.reduce((total, usage) => total + usage[key], 0);
  expect(harness.stats()).toMatchObject({
    cacheRead: sum("cache_read_input_tokens"),
    cacheWrite: sum("cache_creation_input_tokens"),
  });
});

const PRICES = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
const automatic = (more) => ({ providerOptions: { anthropic: { cacheControl: { type: "ephemeral", ...more } } } });

test.each([
  ["with no set-up", {}],
  ["with a system prompt", { system: "Be brief. ".repeat(2000) }],
  ["with one automatic breakpoint", { system: "Be brief. ".repeat(2000), ...automatic() }],
  ["with an automatic breakpoint for an hour", automatic({ ttl: "1h" })],
])("Claude caches %s, also across a fold, and stats() gives the true cost", async (_name, more) => {
  const { provider, bodies, refusals, usages, bill } = anthropic({ thinks: () => false });
  const { harness } = open({ prices: PRICES });
  await run(provider("claude-sonnet-4-6"), harness, more);
  expect([refusals, isFolded(bodies.at(-1))]).toEqual([[], true]);
  const fixed = usages[0].cache_creation_input_tokens - 20;
  expect(usages.slice(1).filter((usage) => usage.cache_read_input_tokens < fixed)).toEqual([]);
  expect(harness.stats().cost).toBeCloseTo(bill(), 6);
});

test("if a later middleware's breakpoints clash with ours, ours are left out", async () => {
  const { provider, refusals } = anthropic({ thinks: () => false });
  const { providerOptions } = automatic({ ttl: "1h" });
  const transformParams = async ({ params }) => ({
    ...params,
    prompt: params.prompt.with(-1, { ...params.prompt.at(-1), providerOptions }),
  });
  const model = wrapLanguageModel({ model: provider("claude-sonnet-4-6"), middleware: { transformParams } });
  expect((await run(model, open().harness)).text).toBe("Done.");
  expect(refusals).toHaveLength(1);
});

test("with cacheBreakpoints off nothing is marked, and uncached input is not priced as a cache write", async () => {
  const { provider, bodies, bill } = anthropic({ thinks: () => false });
  const { harness } = open({ prices: PRICES, cacheBreakpoints: false });
  await run(provider("claude-sonnet-4-6"), harness);
  expect(JSON.stringify(bodies)).not.toContain("cache_control");
  expect(harness.stats().cost).toBeCloseTo(bill(), 6);
});

test("with bound reasoning a small window is never outgrown, and the provider accepts every request", async () => {
  const { provider, bodies, refusals } = anthropic();
  await run(provider("claude-opus-5-5"), open({ window: 32_000 }).harness);
  expect([refusals, isFolded(bodies.at(-1))]).toEqual([[], true]);
  expect(Math.max(...bodies.map((body) => JSON.stringify(body).length / 4))).toBeLessThan(28_000);
});

test("a deferred tool whose search result is folded is loaded outright", async () => {
  const { provider, bodies, steps } = anthropic({ thinks: () => false });
  const deferred = tool({
    inputSchema: z.object({}),
    execute: () => "ok",
    providerOptions: { anthropic: { deferLoading: true } },
  });
  const reference = { type: "custom", providerOptions: { anthropic: { type: "tool-reference", toolName: "deploy" } } };
  const findTool = tool({
    inputSchema: z.object({}),
    execute: () => "",
    toModelOutput: () => ({ type: "content", value: [reference] }),
  });
  steps[0] = { name: "findTool", input: {} };
  const { harness } = open();
  await run(provider("claude-sonnet-4-6"), harness, {
    tools: { ...TOOLS, findTool, deploy: deferred, other: deferred, ...harness.tools },
  });
  const deferredIn = ({ tools }) => tools.filter((one) => one.defer_loading).map(({ name }) => name);
  expect(JSON.stringify(bodies[1])).toContain("tool_reference");
  expect([deferredIn(bodies[1]), deferredIn(bodies.at(-1))]).toEqual([["deploy", "other"], ["other"]]);
});

test("on Bedrock, Claude gets cache points, and a fold drops its reasoning unless the option for that reaches the API", async () => {
  const create = (options) => createAmazonBedrock({ ...options, region: "us-east-1" });
  async function play(providerOptions) {
    const { provider, bodies } = serve(create, (_body, step) => {
      const [name, input] = callAt(step);
      const thought = { reasoningContent: { reasoningText: { text: "Hm.", signature: "signed" } } };
      const content = [
        thought,
        step === STEPS ? { text: "Done." } : { toolUse: { toolUseId: `t${step}`, name, input } },
      ];
      const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };
      return {
        output: { message: { role: "assistant", content } },
        stopReason: step === STEPS ? "end_turn" : "tool_use",
        usage,
      };
    });
    const { harness, warnings } = open();
    await run(provider("global.anthropic.claude-opus-5-5"), harness, { providerOptions });
    return { last: bodies.at(-1), warnings };
  }
  const unsent = await play(thinking(DROP).providerOptions);
  const thoughtsIn = (body) => JSON.stringify(body).split("reasoningText").length - 1;
  expect([isFolded(unsent.last), unsent.warnings]).toEqual([true, []]);
  const block_binding = { prefix_mismatch_behavior: "drop_block" };
  const { last } = await play({
    bedrock: { additionalModelRequestFields: { thinking: { type: "adaptive", block_binding } } },
  });
  expect([isFolded(last), last.additionalModelRequestFields.thinking.block_binding]).toEqual([true, block_binding]);
  expect(thoughtsIn(unsent.last)).toBeLessThan(thoughtsIn(last));
  expect(last.messages.at(-1).content.at(-1)).toEqual({ cachePoint: { type: "default" } });
});

test("a conversation with bound reasoning goes on when the harness is added to it", async () => {
  const { provider, refusals, bodies } = anthropic();
  const model = provider("claude-opus-5-5");
  const first = await run(model, open({ reducer: false }).harness, { stopWhen: stepCountIs(4) });
  const messages = [{ role: "user", content: "Read it all." }, ...first.responseMessages];
  const { harness, warnings } = open();
  expect((await run(model, harness, { messages })).text).toBe("Done.");
  expect(refusals).toHaveLength(1);
  expect(warnings).toContainEqual(expect.stringContaining("sent again without it"));
  expect(JSON.stringify(bodies[6])).toMatch(/^(?!.*Thought 3").*Thought 4"/);
});

test("an instance that starts in an outage sends no reasoning that is bound to a receipt", async () => {
  const { provider, refusals, bodies } = anthropic();
  const model = provider("claude-opus-5-5");
  const first = await run(model, open().harness, { stopWhen: stepCountIs(4) });
  const driver = { ...memoryDriver(), write: () => Promise.reject(new Error("down")) };
  const messages = [{ role: "user", content: "Read it all." }, ...first.responseMessages];
  expect((await run(model, open({ driver, conversationId: "a" }).harness, { messages })).text).toBe("Done.");
  expect(refusals).toEqual([]);
  expect(JSON.stringify(bodies)).not.toContain("outage");
});

function openai(action) {
  return serve(createOpenAI, ({ input, model }, step) => {
    openaiRules({ input });
    const [name, args] = callAt(step);
    const common = { id: `fc_${step}`, call_id: `call_${step}`, status: "completed" };
    const call = action
      ? { type: "shell_call", ...common, action: action(step) }
      : { type: "function_call", ...common, name, arguments: JSON.stringify(args) };
    const done = {
      type: "message",
      role: "assistant",
      id: "msg",
      content: [{ type: "output_text", text: "Done.", annotations: [] }],
    };
    const output = [
      { type: "reasoning", id: `rs_${step}`, encrypted_content: `secret ${step}`, summary: [] },
      step === STEPS ? done : call,
    ];
    return { id: `resp_${step}`, created_at: 1, model, output, usage: { input_tokens: 10, output_tokens: 2 } };
  });
}

test.each([true, false])("OpenAI accepts every folded request, with store %s", async (store) => {
  const { provider, bodies, refusals } = openai();
  const { harness, warnings } = open();
  expect((await run(provider("gpt-6"), harness, { providerOptions: { openai: { store } } })).text).toBe("Done.");
  expect([...refusals, ...warnings]).toEqual([]);
  expect(isFolded(bodies.at(-1))).toBe(true);
});

test("OpenAI's own shell tool gets its receipt in the form that the API wants", async () => {
  const { provider, bodies, refusals } = openai((step) => ({ commands: [`npm test ${step}`] }));
  const { harness } = open();
  const shell = provider.tools.shell({
    execute: ({ action }) => ({
      output: [{ stdout: noisyLog(action.commands[0]), stderr: "", outcome: { type: "exit", exitCode: 1 } }],
    }),
  });
  await run(provider("gpt-6"), harness, { tools: { shell, ...harness.tools } });
  expect(refusals).toEqual([]);
  expect(bodies.at(-1).input.at(-1).output).toEqual([
    { stdout: expect.stringMatching(/se:\/\/[\s\S]*got 19/), stderr: "", outcome: { type: "exit", exit_code: 1 } },
  ]);
});

test("Google accepts every folded request, each call with its signature", async () => {
  const { provider, bodies, refusals } = serve(createGoogleGenerativeAI, ({ contents }, step) => {
    googleRules({ contents });
    const [name, args] = callAt(step);
    const parts = [step === STEPS ? { text: "Done." } : { functionCall: { name, args }, thoughtSignature: sign(args) }];
    return {
      candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 2 },
    };
  });
  const { harness, warnings } = open();
  expect((await run(provider("gemini-3-pro-preview"), harness)).text).toBe("Done.");
  expect([...refusals, ...warnings]).toEqual([]);
  expect(isFolded(bodies.at(-1))).toBe(true);
});
