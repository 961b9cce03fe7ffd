// The loop of docs/hosts.md in memory. The test plays the model and the tools.
import { estimateTokens } from "@se/compact";
import { createConversation, TOOLS } from "@se/harness";
import { createStore, memoryDriver } from "@se/store";

export const HANDLE = /se:\/\/[0-9a-f]{12}/;
export const FAILURE = "AssertionError: expected 41 to equal 42";
export const TOKEN = `ghp_${"Kq4Vn8Rt2".repeat(4)}`;
export const PRICES = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
export const MODEL = { id: "claude-sonnet-4-6", window: 200_000, prices: PRICES };
/** Under these settings, about eight reads make a fold due. */
export const EAGER = { pressureTokens: 10_000 };

const FIXED_TOKENS = 2000;
const OUTPUT_TOKENS = 20;

export const source = (n) =>
  Array.from(
    { length: 70 },
    (_, i) => `export function part${n}Step${i}(value) {\n  return value * ${i} + ${n};\n}\n`,
  ).join("\n");
/** A line that only the module `n` has. */
export const lineOf = (n) => `return value * 33 + ${n};`;

const passes = (from, to) =>
  Array.from({ length: to - from }, (_, i) => `ok ${from + i} - accepts order number ${from + i} from the warehouse`);
export const LOG = [
  ...passes(0, 250),
  "FAIL totals the basket",
  `  ${FAILURE}`,
  "",
  ...passes(250, 500),
  "500 passed, 1 failed",
].join("\n");

/** A step is a call, with what its tool returns. */
export const step = (name, input, ran) => ({ name, input, ran });
export const read = (path, text) => step("read", { path }, { text });
export const reading = (from, to) =>
  Array.from({ length: to - from }, (_, i) => read(`m${from + i}.js`, source(from + i)));
export const runTests = (command = "npm test", text = LOG) =>
  step("bash", { command }, { text, failed: true, exitCode: 1 });
export const track = (key, value) => step("harness_track", { key, value });

export const textOf = (messages) => messages.flatMap(({ text, note }) => [text, note ?? []].flat()).join("\n");

/** What a provider would be sent of each message. */
export const wire = (messages) =>
  messages.map(({ role, text, note, calls, callId }) => ({ role, text, note: note || undefined, calls, callId }));

/** The places of the requests that do not start with the one before. */
export const rewritesIn = (requests) =>
  requests.flatMap((request, at) => {
    const before = wire(requests[at - 1] ?? []);
    return JSON.stringify(before) === JSON.stringify(wire(request.slice(0, before.length))) ? [] : at;
  });

/** A log that keeps lines of JSON, as a file would. */
function logOf(lines) {
  let readUpTo = 0;
  let wasCut = false;
  return {
    read(asked) {
      const all = asked || wasCut;
      const events = lines.slice(all ? 0 : readUpTo).map((line) => JSON.parse(line));
      readUpTo = lines.length;
      wasCut = false;
      return { all, events };
    },
    write: (event) => void lines.push(JSON.stringify(event)),
    cutTo(length) {
      lines.length = length;
      wasCut = true;
    },
  };
}

/** A store whose driver rejects everything while `isDown` is set. */
export function unreliableStore() {
  const driver = memoryDriver();
  const through = (name) => (argument) =>
    state.isDown ? Promise.reject(new Error("the disk is gone")) : driver[name](argument);
  const state = {
    isDown: false,
    store: createStore({ driver: { read: through("read"), write: through("write"), list: through("list") } }),
  };
  return state;
}

let ids = 0;

/**
 * With `reasoning`, every reply is added with reasoning of that kind. `facts` join those of each request, and
 * `count(messages, n)` gives the usage of the nth. Other options go to `createConversation`.
 */
export async function startAgent({
  lines = [],
  model = MODEL,
  reasoning,
  facts,
  count,
  store = createStore(),
  ...options
} = {}) {
  const log = logOf(lines);
  const faults = [];
  const activity = [];
  const requests = [];
  const usages = [];
  const folds = [];
  const request = { model, fixedTokens: FIXED_TOKENS, ...facts };
  const conversation = createConversation({
    log,
    store,
    tools: () => ["bash", "read", "write", ...Object.keys(TOOLS)],
    onFault: (message) => faults.push(message),
    onEvent: (event) => activity.push(event),
    ...options,
  });
  await conversation.resume();

  /** The provider reads from its cache whatever the last request started with too. */
  function usageOf(messages) {
    const before = requests.at(-1);
    const sizeOf = (some) => estimateTokens(JSON.stringify(wire(some)));
    const changed = messages.findIndex((message, at) => JSON.stringify(message) !== JSON.stringify(before?.[at]));
    const cacheRead = before ? FIXED_TOKENS + sizeOf(changed === -1 ? messages : messages.slice(0, changed)) : 0;
    return { input: 0, output: OUTPUT_TOKENS, cacheRead, cacheWrite: FIXED_TOKENS + sizeOf(messages) - cacheRead };
  }

  async function reply(text, calls) {
    const before = conversation.messages();
    const { edits } = await conversation.beforeRequest(request);
    const messages = conversation.messages();
    if (edits.length > 0) folds.push({ before, edits, after: messages });
    const usage = count?.(messages, requests.length) ?? usageOf(messages);
    requests.push(messages);
    usages.push(usage);
    await conversation.afterReply({ usage, calls: calls.map(({ name }) => name) }, request);
    const message = { role: "assistant", id: `reply-${++ids}`, text, calls };
    conversation.add(reasoning ? { type: "message", message: { ...message, reasoning: "Hm." }, reasoning } : message);
  }

  async function run(call, ran) {
    const refusal = await conversation.beforeCall(call);
    if (refusal) return { text: refusal, failed: true };
    if (!(call.name in TOOLS)) return ran;
    return conversation.runTool(call.name, call.input).catch((error) => ({ text: error.message, failed: true }));
  }

  /** The model makes these calls in one reply. Resolves with the last result as the model gets it. */
  async function act(...steps) {
    const calls = steps.map(({ name, input }) => ({ id: `call-${++ids}`, name, input }));
    await reply("", calls);
    const results = [];
    for (const [at, call] of calls.entries()) {
      const ran = await run(call, steps[at].ran);
      const shown = (await conversation.afterCall({ call, ...ran })) ?? ran;
      conversation.add({ role: "tool", id: `result-${++ids}`, callId: call.id, text: shown.text, failed: ran.failed });
      results.push(shown);
    }
    return results.at(-1);
  }

  async function say(prompt) {
    const extra = await conversation.beforePrompt(prompt);
    conversation.add({ role: "user", id: `prompt-${++ids}`, text: extra ? `${prompt}\n\n${extra}` : prompt });
  }

  const seen = () => textOf(conversation.messages());
  const recall = async (input) => (await conversation.runTool("harness_recall", input)).text;

  return {
    conversation,
    request,
    store,
    faults,
    activity,
    requests,
    usages,
    folds,
    say,
    act,
    reply,
    seen,
    recall,
    /** One prompt, from the user's words to the answer. A list among the steps is made in one reply. */
    async work(prompt, steps = [], answer = "Done.") {
      await say(prompt);
      for (const one of steps) await act(...[one].flat());
      await reply(answer, []);
      return conversation.endRun();
    },
    /** Resolves with the one result of a new prompt. */
    async resultOf(one) {
      await say("Go on.");
      const shown = await act(one);
      await reply("Done.", []);
      return shown;
    },
    /** The host summarises the whole history, as the table in docs/hosts.md has it. */
    async summarise(text) {
      const after = await conversation.beforeSummary();
      conversation.add({ type: "summary", message: { role: "user", id: `summary-${++ids}`, text } });
      if (after.text) {
        const message = { role: "notice", id: `notice-${++ids}`, text: after.text };
        conversation.add({ type: "message", message, fixed: true, earlier: after.handle });
      }
      conversation.afterSummary();
    },
    /** All that is in view, and every archived text that its handles lead to. */
    async reachable() {
      const texts = [seen()];
      const opened = new Set();
      for (const text of texts) {
        for (const [handle] of text.matchAll(new RegExp(HANDLE, "g"))) {
          if (opened.has(handle)) continue;
          opened.add(handle);
          texts.push((await store.get(handle)).text);
        }
      }
      return texts.join("\n");
    },
    /** Returns a function that takes the conversation back to where it is now. */
    checkpoint() {
      const { length } = lines;
      return () => log.cutTo(length);
    },
    /** A new conversation on a copy of the log, which makes it a fork if this one goes on too. */
    restart: (changes = {}) => startAgent({ lines: [...lines], model, reasoning, store, ...options, ...changes }),
  };
}
