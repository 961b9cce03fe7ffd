// Many instances on one store, calls whose tools change, and what an app can see and steer.
import { memoryDriver } from "@se/store";
import { expect, test } from "vitest";
import {
  answer,
  handleIn,
  isFolded,
  noisyLog,
  open,
  outputsOf,
  RECALL,
  reachable,
  reading,
  readings,
  source,
  testing,
  text,
  turn,
  user,
} from "./fixtures.ts";

const tokensIn = (prompt) => JSON.stringify(prompt).length / 4;
const work = (from, to) =>
  Array.from({ length: to - from }, (_, i) => from + i).flatMap((n) => [
    ...reading(n),
    ...turn(`e${n}`, "edit", { path: `m${n}.js`, oldText: `step${n}x1(`, newText: `one${n}(` }, text("Edited.")),
    ...(n % 4 ? [] : testing(n)),
    ...(n % 7 ? [] : turn(`t${n}`, "harness_track", { key: `k${n}`, value: "v" }, text("Tracked."))),
    ...(n % 5 ? [] : [answer(`Answer ${n}.`), user(`Request ${n}.`)]),
  ]);

function sharedStore() {
  const state = { up: true, driver: memoryDriver(), reads: 0, written: [] };
  const through = (name) => async (argument) => {
    if (!state.up) throw Object.assign(new Error("The archive is unavailable."), { name: "ArchiveUnavailable" });
    if (name === "read") state.reads++;
    if (name === "write") state.written.push(argument);
    return state.driver[name](argument);
  };
  const driver = { read: through("read"), write: through("write"), list: through("list") };
  return { state, instance: (more) => open({ driver, conversationId: "a", ...more }) };
}

test("a new instance takes up at the last fold, reads little, and sends what a full play would", async () => {
  const { state, instance } = sharedStore();
  const history = [user("Go."), ...work(0, 45)];
  await instance().send(history);
  const alone = open();
  for (let n = 45; n < 70; n += 4) {
    history.push(...work(n, n + 4));
    state.reads = 0;
    expect(await instance().send(history)).toEqual(await alone.send(history));
    expect(state.reads).toBeLessThan(10);
  }
  const edited = history.with(0, user("Go on."));
  expect(await instance().send(edited)).toEqual(await open().send(edited));
  expect(await instance().recall({})).not.toContain("bookmark");
});

test("such an instance recovers from the history a text that the store has lost", async () => {
  const { state, instance } = sharedStore();
  const history = [user("Go."), ...work(0, 45)];
  await instance().send(history);
  const { send, recall } = instance();
  const prompt = await send(history);
  state.driver = memoryDriver();
  expect(await reachable(prompt, recall)).toContain(noisyLog("spec 0"));
  expect(await instance().recall({ search: "spec 0 on one euro" })).toContain("not ok 301");
});

test("a damaged bookmark is ignored, and no secret is stored", async () => {
  const { state, instance } = sharedStore();
  const history = [user("Go."), ...work(0, 30)];
  const prompt = await instance().send(history);
  const bookmark = state.written.find(({ label }) => label === "bookmark");
  await state.driver.write({ ...bookmark, text: bookmark.text.replaceAll("Answer 5.", "Answer 6.") });
  expect(await instance().send(history)).toEqual(prompt);

  const secret = `ghp_${"Zq7Lm2Xc9".repeat(4)}`;
  await instance().send(history.with(0, user(`Use ${secret}.`)));
  expect(JSON.stringify(state.written)).not.toContain(secret);
  const fetching = turn("f", "fetch", { headers: { "x-api-key": secret.slice(4) } }, text("ok"));
  for (let n = 30; n < 45; n += 3)
    await instance().send([...history, ...work(30, n), ...fetching, ...readings(50, 52)]);
  expect(JSON.stringify(state.written)).not.toContain(secret.slice(4));
});

test("what is stored is the same whatever password a folded result held", async () => {
  async function storedWith(password) {
    const { state, instance } = sharedStore();
    const log = noisyLog().replace("order 150", `DB_PASSWORD=${password}`);
    const settings = turn("s", "bash", { command: "make check" }, text(log));
    const history = [user("Go."), ...settings, ...work(0, 30)];
    const prompt = await instance().send(history);
    state.reads = 0;
    expect([await instance().send(history), state.reads < 5]).toEqual([prompt, true]);
    return state.written.map(({ id, label, text: stored }) => ({ id, label, stored }));
  }
  const stored = await storedWith("otter42");
  expect(stored.map(({ label }) => label)).toContain("bookmark");
  expect(await storedWith("heron77")).toEqual(stored);
});

test("a secret in a folded call is stored in no form, and does not keep the decisions from being shared", async () => {
  const { state, instance } = sharedStore();
  const token = "ghp_Zqx73LmwXrt914PwyHbv58nYcUgdKsWm2kRt";
  const run = (id, command) => turn(id, "bash", { command }, text("ok"));
  const calls = [...run("a", `deploy ${token}`), ...run("b", "DB_PASSWORD=otter42x npm run migrate")];
  const { send, warnings } = instance();
  await send([user("Go."), ...calls, ...work(0, 16)]);
  expect([state.written.some(({ label }) => label === "bookmark"), warnings]).toEqual([true, []]);
  expect(JSON.stringify(state.written)).not.toMatch(/LmwXrt|otter/);
});

test("a history with secrets is taken up from the store too, each with its own", async () => {
  const { state, instance } = sharedStore();
  const historyWith = (password) => [user(`Log in with DB_PASSWORD=${password} and go.`), ...work(0, 20)];
  const warm = instance();
  await warm.send(historyWith("otter42"));
  state.written.length = 0;
  for (const password of ["otter42", "heron77"]) {
    const expected = await open().send(historyWith(password));
    expect(JSON.stringify(expected)).toContain(password);
    expect(await instance().send(historyWith(password))).toEqual(expected);
    expect(await warm.send(historyWith(password))).toEqual(expected);
  }
  expect(state.written.filter(({ label }) => label !== "journal")).toEqual([]);
});

test("servers keep each other's folds when the system prompt grows, also after a rewind and a loss of texts", async () => {
  const { state, instance } = sharedStore();
  const options = { pressureTokens: 30_000 };
  const system = (words) => ({ role: "system", content: "Be brief. ".repeat(words) });
  const early = [user("Go."), ...work(0, 14)];
  const history = [...early, ...work(14, 30)];
  const [, ...sentEarly] = await instance(options).send([system(1), ...early]);
  const [, ...sent] = await instance(options).send([system(1), ...history]);
  const [, ...unshared] = await open(options).send([system(4000), ...history]);
  expect([isFolded(sentEarly), unshared]).not.toContainEqual(sent);

  const later = instance(options);
  expect((await later.send([system(4000), ...history])).slice(1)).toEqual(sent);
  const pages = state.written.filter(({ label }) => label === "bookmark" || label === "journal");
  state.driver = memoryDriver();
  for (const page of pages) await state.driver.write(page);
  expect(await reachable(sent, later.recall)).toContain(source(0));
  expect((await instance(options).send([system(4000), ...early])).slice(1)).toEqual(sentEarly);
});

test("a new instance sends a last step with no tools as the step before it was sent", async () => {
  const { instance } = sharedStore();
  const history = [user("Go."), ...work(0, 20)];
  const before = await instance().send(history);
  const last = await instance().send([...history, ...testing(99)], { tools: [] });
  expect([isFolded(before), last]).toEqual([true, [...before, ...testing(99)]]);
});

test("the fields of a bookmark are those of its version", async () => {
  const { state, instance } = sharedStore();
  await instance().send([user("Go."), ...work(0, 30)]);
  const fields = new Set();
  for (const { text: page } of state.written.filter(({ label }) => label === "bookmark" || label === "journal")) {
    JSON.parse(`[${page.split("\n")}]`, (key, value) => {
      if (!/^\d*$/.test(key)) fields.add(key);
      return value;
    });
  }
  // If this fails, raise VERSION in the harness's pages.ts before you update the snapshot.
  await expect(`${[...fields].sort().join("\n")}\n`).toMatchFileSnapshot("bookmark-fields.txt");
});

test("in an outage a new instance still fits the window, answers recalls, and archives once it can", async () => {
  const { state, instance } = sharedStore();
  const history = [user("Go."), ...work(0, 45)];
  const { send, recall, warnings } = instance({ window: 64_000 });
  state.up = false;
  const prompt = await send(history);
  expect(prompt).toEqual(await open({ window: 64_000 }).send(history));
  expect(warnings).toEqual([expect.stringContaining("the window is full")]);
  expect(await reachable(prompt, recall)).toContain(source(0));
  state.up = true;
  await send(history);
  expect(await reachable(prompt, instance().recall)).toContain(source(0));
});

test("a last step with no tools extends the request before it, and a new instance keeps it in the window", async () => {
  const history = [user("Go."), ...work(0, 45)];
  const { send, warnings } = open({ window: 64_000 });
  const before = await send(history);
  history.push(answer("So far."), user("Test it."), ...testing(99));
  const last = await send(history, { tools: [] });
  expect(last.slice(0, before.length)).toEqual(before);
  expect([outputsOf(last).at(-1).value.stdout, warnings]).toEqual([noisyLog("spec 99"), []]);
  expect(tokensIn(await open({ window: 64_000 }).send(history, { tools: undefined }))).toBeLessThan(48_000);
});

test("a search finds texts that expired before the bookmark did", async () => {
  const { state, instance } = sharedStore();
  const history = [user("Go."), ...work(0, 45)];
  await instance().send(history);
  state.driver = memoryDriver();
  await state.driver.write(state.written.find(({ label }) => label === "bookmark"));
  const { send, recall } = instance();
  await send(history);
  expect(await recall({ search: "spec 0 on one euro" })).toContain("not ok 301");
});

test("a call for a title, before or between steps, changes nothing for the conversation", async () => {
  const history = [user("Go."), ...work(0, 20)];
  const title = [{ role: "system", content: "Name this chat. ".repeat(4000) }, user("Go.")];
  const { send, harness } = open({ window: 200_000 });
  expect(await send(history, { tools: [] })).toEqual(history);
  const prompt = await send(history);
  expect(prompt).toEqual(await open({ window: 200_000 }).send(history));
  expect(await send(title, { tools: undefined })).toEqual(title);
  expect(await harness.tools.harness_state.execute({}, {})).toContain("k7 = v");
  expect(await send(history)).toEqual(prompt);
});

test("tools that come and go move no fold", async () => {
  const history = [user("Go."), ...work(0, 30)];
  const more = [RECALL, { type: "function", name: "deploy", description: "Deploys. ".repeat(900) }];
  const { send, harness } = open({ window: 200_000 });
  const prompts = [await send(history), await send(history, { tools: more }), await send(history)];
  expect(prompts).toEqual(Array(3).fill(prompts[0]));
  expect(harness.stats().receipts).toBeLessThan(2);
});

test("many large results of one step stay within the window", async () => {
  const turns = Array.from({ length: 20 }, (_, n) => reading(n));
  const history = [
    user("Go."),
    ...[0, 1].map((at) => ({ role: turns[0][at].role, content: turns.flatMap((one) => one[at].content) })),
  ];
  const { send, recall } = open({ window: 32_000 });
  const prompt = await send(history);
  expect(tokensIn(prompt)).toBeLessThan(24_000);
  expect(outputsOf(prompt)[0].value).toBe(source(0));
  expect(await reachable(prompt, recall)).toContain(source(19));
});

test("a pinned file, result and reply stay whole", async () => {
  const remark = `Before I go on: ${"this remark is long and says little. ".repeat(300)}`;
  const history = [user("Go."), ...readings(0, 3), ...reading(3, [{ type: "text", text: remark }]), ...readings(4, 40)];
  const has = (prompt) =>
    [source(0), source(1), source(2), remark.trim()].map((one) =>
      JSON.stringify(prompt).includes(JSON.stringify(one).slice(1, -1)),
    );
  const pins = [{ file: "m0.js" }, { toolCallId: "read-1" }, { reply: "Before I go on" }];
  const { send, harness } = open();
  expect(has(await send(history))).toEqual([false, false, false, false]);
  harness.setPins(pins);
  const prompt = await send(history);
  expect([isFolded(prompt), ...has(prompt)]).toEqual([true, true, true, false, true]);
  expect(await open({ pins }).send(history)).toEqual(prompt);
  expect(() => harness.setPins([{ path: "m0.js" }])).toThrow('"pins" must be');
});

test("onEvent hears once of each shortened result and fold, and view gives the request's parts", async () => {
  const events = [];
  const { send, harness } = open({ onEvent: (event) => events.push(event) });
  const history = [{ role: "system", content: "Be brief." }, user("Go."), ...testing(1)];
  const handle = handleIn(await send(history));
  for (let n = 0; n < 22; n++) {
    history.push(...reading(n));
    await Promise.all([send(history), send(history)]);
  }
  expect(events).toMatchObject([
    { type: "shortened", kind: "receipt", tool: "bash", callId: "test-1", handle },
    { type: "fold", forced: false, summary: { kept: { prompts: 1, calls: expect.any(Number) } } },
  ]);
  for (const { tokensBefore, tokensAfter } of events) expect(tokensAfter).toBeLessThan(tokensBefore);
  const view = harness.view();
  expect(view.slice(0, 4).map(({ kind }) => kind)).toEqual(["system", "tools", "prompt", "reply"]);
  expect([view[2].text.includes("<folded>"), view.at(-1).text]).toEqual([true, source(21)]);
});

async function statsAfter(result, options) {
  const { harness } = open(options);
  const model = { modelId: "any", specificationVersion: "v2" };
  const params = await harness.middleware.transformParams({
    params: { prompt: [user("Go.")], tools: [RECALL] },
    model,
  });
  await harness.middleware.wrapGenerate({ params, model, doGenerate: async () => ({ content: [], ...result }) });
  return { ...harness.stats(), split: harness.split() };
}

test("ai 5's usage from Bedrock and Google is counted whole", async () => {
  const bedrock = {
    usage: { inputTokens: 10, outputTokens: 5, cachedInputTokens: 900 },
    providerMetadata: { bedrock: { usage: { cacheWriteInputTokens: 70 } } },
  };
  expect(await statsAfter(bedrock)).toMatchObject({ input: 10, cacheRead: 900, cacheWrite: 70, output: 5 });
  const google = {
    usage: { inputTokens: 1000, outputTokens: 5, reasoningTokens: 300, cachedInputTokens: 900 },
    providerMetadata: { google: {} },
  };
  expect(await statsAfter(google)).toMatchObject({ input: 100, cacheRead: 900, output: 305 });
  const openai = { usage: { inputTokens: 1000, outputTokens: 305, reasoningTokens: 300, totalTokens: 1305 } };
  expect(await statsAfter(openai)).toMatchObject({ input: 1000, output: 305 });
});

test("a write for an hour costs twice the input price, and a request that only calls our tools is all loss", async () => {
  const usage = {
    inputTokens: { noCache: 0, cacheRead: 0, cacheWrite: 1e6 },
    raw: { cache_creation: { ephemeral_1h_input_tokens: 1e6 } },
  };
  const content = [{ type: "tool-call", toolName: "harness_state", input: "{}" }];
  const stats = await statsAfter({ usage, content }, { prices: { input: 3, cacheRead: 0.3, cacheWrite: 3.75 } });
  expect(stats).toMatchObject({ cost: 6, tokensSaved: -1e6, split: { tools: { tokens: -1e6 } } });
});
