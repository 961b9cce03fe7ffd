import { memoryDriver } from "@se/store";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  answer,
  isFolded,
  json,
  noisyLog,
  open,
  outputsOf,
  reachable,
  reading,
  readings,
  source,
  testing,
  text,
  turn,
  user,
} from "./fixtures.ts";

const bytes = (value) => JSON.stringify(value);
const idsOf = (prompt, type) =>
  prompt.flatMap(({ content }) =>
    [...content].filter((part) => part.type === type).map(({ toolCallId }) => toolCallId),
  );
/** The lengths at which a history is sent. */
const requestsIn = (history) => history.flatMap(({ role }, at) => (role === "assistant" ? [] : [at + 1]));

const move = fc.oneof(
  fc.nat(8).map((n) => (id) => turn(id, "readFile", { path: `m${n}.js` }, json({ content: source(n) }))),
  fc
    .nat(3)
    .map(
      (n) => (id) =>
        turn(
          id,
          "bash",
          { command: "npm test" },
          json({ stdout: noisyLog(`spec ${n}`), exitCode: 1, note: `note ${id}` }),
        ),
    ),
  fc
    .nat(8)
    .map(
      (n) => (id) => turn(id, "edit", { path: `m${n}.js`, oldText: "a * ", newText: `${id} * ` }, text(`edited ${id}`)),
    ),
  fc.constant((id) => turn(id, "harness_track", { key: id, value: "kept" }, text("Tracked."))),
  fc.constant((id) => [answer(`Answer ${id}.`), user(`Request ${id}.`)]),
  fc.constant((id) => [user(`Interruption ${id}.`)]),
);
const histories = fc
  .array(move, { minLength: 25, maxLength: 45 })
  .map((moves) => [user("Start."), ...moves.flatMap((make, at) => make(`id${at}`))]);

test("any instance sends the same bytes, each request extends the last until a fold, and nothing is lost", async () => {
  let folds = 0;
  await fc.assert(
    fc.asyncProperty(histories, fc.constantFrom("balanced", "lean"), async (history, profile) => {
      const [warm, seldom] = [open({ profile }), open({ profile, driver: memoryDriver(), conversationId: "a" })];
      let before = [];
      for (const [count, end] of requestsIn(history).entries()) {
        const foldsBefore = warm.harness.stats().folds;
        const prompt = await warm.send(history.slice(0, end));
        if (warm.harness.stats().folds === foldsBefore)
          expect(bytes(prompt.slice(0, before.length))).toBe(bytes(before));
        expect(idsOf(prompt, "tool-result")).toEqual(idsOf(prompt, "tool-call"));
        if (count % 7 === 0)
          expect(bytes(await seldom.send(structuredClone(history.slice(0, end))))).toBe(bytes(prompt));
        before = prompt;
      }
      const cold = open({ profile });
      expect(bytes(await cold.send(history))).toBe(bytes(before));
      expect([...warm.warnings, ...cold.warnings]).toEqual([]);
      folds += warm.harness.stats().folds;

      const known = bytes(before) + bytes(await reachable(before, cold.recall));
      for (const { value } of outputsOf(history)) {
        for (const string of [value.content ?? value.stdout ?? value, value.note ?? ""])
          expect(known.includes(bytes(string).slice(1, -1))).toBe(true);
      }
      for (const { role, content } of history) if (role === "user") expect(bytes(before)).toContain(bytes(content[0]));
    }),
    { seed: 5, numRuns: 12 },
  );
  expect(folds).toBeGreaterThan(6);
});

test("a retry sends the same bytes and counts nothing twice", async () => {
  const { send, harness } = open();
  const history = [user("Go."), ...testing(1)];
  expect(bytes(await send(history))).toBe(bytes(await send(history)));
  expect(harness.stats().receipts).toBe(1);
});

test("the counters of instances that serve one request each add up to those of one instance", async () => {
  const history = [user("Go."), ...testing(1), ...readings(0, 25), ...testing(2)];
  const one = open();
  const sum = { receipts: 0, folds: 0 };
  for (const end of requestsIn(history)) {
    const fresh = open();
    await Promise.all([one, fresh].map(({ send }) => send(history.slice(0, end))));
    for (const key of Object.keys(sum)) sum[key] += fresh.harness.stats()[key];
  }
  expect(one.harness.stats()).toMatchObject(sum);
  expect(sum.receipts).toBe(2);
  expect(sum.folds).toBeGreaterThan(0);
});

test("an edited or regenerated history gets its own prompt and state, also when calls overlap", async () => {
  const track = (value) => turn("t", "harness_track", { key: "port", value }, text("Tracked."));
  const [first, second] = ["5433", "6000"].map((port) => [
    user("Go."),
    ...readings(0, 3),
    ...track(port),
    ...readings(3, 30),
  ]);
  const { send, harness } = open();
  const prompts = await Promise.all([first, second, first.slice(0, 7), first, second].map((history) => send(history)));
  const alone = await Promise.all([first, second, first.slice(0, 7)].map((history) => open().send(history)));
  expect(prompts.map(bytes)).toEqual([...alone, alone[0], alone[1]].map(bytes));
  expect(bytes(alone[1])).toContain("port = 6000");
  expect(await harness.tools.harness_state.execute({}, {})).toContain("port = 6000");
});

test("a result that the caller changed in place is seen as changed", async () => {
  const { harness } = open();
  const prompt = [user("Go."), ...testing(1)];
  const params = { prompt, tools: [{ type: "function", name: "harness_recall" }] };
  const send = () => harness.middleware.transformParams({ params, model: { modelId: "any" } });
  await send();
  prompt[2].content[0].output.value.stdout = noisyLog("shipping");
  expect(bytes((await send()).prompt)).toContain("shipping on one euro");
});

const CACHE = { anthropic: { cacheControl: { type: "ephemeral" } } };
const LONG_CACHE = { anthropic: { cacheControl: { type: "ephemeral", ttl: "1h" } } };

test("cache breakpoints stay at every level of a shortened result", async () => {
  const marked = (value) => {
    const output = {
      type: "content",
      value: [{ type: "text", text: value, providerOptions: CACHE }],
      providerOptions: CACHE,
    };
    const [call, { content }] = turn("c", "bash", { command: "npm test" }, output);
    return [
      user("Go."),
      call,
      { role: "tool", content: [{ ...content[0], providerOptions: CACHE }], providerOptions: CACHE },
    ];
  };
  expect(await open().send(marked(noisyLog()))).toEqual(marked(expect.stringContaining("se://")));
});

test("a breakpoint that the caller moves to the last message follows it, and moves no fold", async () => {
  const history = [user("Go."), ...readings(0, 30)];
  const [plain, marked] = [open(), open()];
  for (const end of requestsIn(history)) {
    const mark = (prompt) => prompt.with(-1, { ...prompt.at(-1), providerOptions: CACHE });
    expect(await marked.send(mark(history.slice(0, end)))).toEqual(mark(await plain.send(history.slice(0, end))));
  }
});

test("a breakpoint on a folded message moves to the prompt whose note stands for it, in its order", async () => {
  const history = [
    user("One."),
    ...readings(0, 4),
    answer("Done."),
    { ...user("Two."), providerOptions: CACHE },
    ...readings(4, 30),
  ];
  const signed = { ...LONG_CACHE, openai: { itemId: "fc_1" } };
  history[3] = { ...history[3], content: [{ ...history[3].content[0], providerOptions: signed }] };
  const [one, , two] = await open().send(history);
  expect(one.content[1]).toEqual({
    type: "text",
    text: expect.stringContaining("<folded>"),
    providerOptions: LONG_CACHE,
  });
  expect(two.providerOptions).toEqual(CACHE);
});

test("system messages, attached documents, links and pictures outlive a fold, and a picture can be recalled too", async () => {
  const file = (mediaType, data) => ({ type: "file", mediaType, data });
  const [spec, link] = [
    file("application/pdf", { type: "data", data: new Uint8Array([1, 2]) }),
    file("image/png", { type: "url", url: "https://example.com/a.png" }),
  ];
  const picture = file("image/png", { type: "data", data: new Uint8Array([3, 4, 5]) });
  const [system, rule] = ["Be brief.", "Never push."].map((content) => ({ role: "system", content }));
  const history = [
    system,
    user("One.", spec, link, picture),
    ...readings(0, 3),
    rule,
    answer("Done."),
    user("Two."),
    ...readings(3, 30),
  ];
  const { send, recall } = open();
  const prompt = await send(history);
  expect(prompt.slice(0, 5).map(({ role }) => role)).toEqual(["system", "user", "assistant", "user", "system"]);
  expect([prompt[0], prompt[4]]).toEqual([system, rule]);
  expect(prompt[1].content.slice(1, -1)).toEqual([spec, link, picture]);

  const handle = [...prompt[1].content.at(-1).text.matchAll(/\[A picture of this prompt: (\S+)\]/g)].at(-1)[1];
  const recalled = await send([...history, ...turn("r", "harness_recall", { handle }, text(await recall({ handle })))]);
  expect(outputsOf(recalled).at(-1).value[1]).toEqual(file("image/png", { type: "data", data: "AwQF" }));
});

test("a pointer gets its text back when a fold removes the copy", async () => {
  const again = turn("again", "readFile", { path: "m0.js" }, text(source(0)));
  const history = [user("Go."), ...readings(0, 6), ...again, ...readings(6, 8)];
  const [early, late] = [await open().send(history), await open({ pressureTokens: 14_000 }).send(history)];
  expect(outputsOf(early).at(-3).value).toContain("Same output");
  expect(isFolded(late)).toBe(true);
  expect(outputsOf(late).at(-3).value).toBe(source(0));
});

test("a small window is never outgrown", async () => {
  const { send } = open({ window: 16_000, prices: { input: 3, cacheRead: 0.003, cacheWrite: 30 } });
  const history = [user("Go."), ...readings(0, 120)];
  for (const end of requestsIn(history))
    expect(bytes(await send(history.slice(0, end))).length / 4).toBeLessThan(11_000);
});

test("append-only never folds", async () => {
  const history = [user("Go."), ...readings(0, 40)];
  expect(await open({ profile: "append-only" }).send(history)).toEqual(history);
});

test("a call that the provider answers some replies later is never parted from its result", async () => {
  const own = { toolCallId: "program", toolName: "code_execution" };
  const history = [
    user("Go."),
    ...reading(100, [{ type: "tool-call", ...own, input: {}, providerExecuted: true }]),
    ...readings(0, 25),
    ...reading(101, [{ type: "tool-result", ...own, output: json({ stdout: "all done" }) }]),
    ...readings(25, 40),
  ];
  const { send, recall } = open();
  let prompt = [];
  for (const end of requestsIn(history)) {
    prompt = await send(history.slice(0, end));
    if ((end > 1 && end <= 53) || idsOf(prompt, "tool-result").includes("program"))
      expect(idsOf(prompt, "tool-call")).toContain("program");
  }
  expect(isFolded(prompt)).toBe(true);
  expect(await reachable(prompt, recall)).toContain("all done");
});

test.each([
  ["keeps the history", [], { providerOptions: { openai: { previousResponseId: "resp_1" } } }],
  [
    "has summarised it",
    [{ type: "text", text: "So far…", providerOptions: { anthropic: { type: "compaction" } } }],
    {},
  ],
])("nothing is folded when the provider %s", async (_name, parts, params) => {
  const { send, warnings } = open();
  const prompt = await send([user("Go."), ...testing(1, parts), ...readings(0, 30)], params);
  expect(isFolded(prompt)).toBe(false);
  expect(outputsOf(prompt)[0].value.stdout).toContain("se://");
  expect(warnings).toEqual([expect.stringContaining("old turns are not folded")]);
});

test("a prompt that the harness cannot read goes as it is, with one warning", async () => {
  const { send, warnings } = open();
  const odd = [user("Go."), ...turn("c", "bash", {}, json({ size: 1n }))];
  expect([await send(odd), await send(odd)]).toEqual([odd, odd]);
  expect(warnings).toEqual([expect.stringContaining("could not prepare the prompt")]);
  expect(outputsOf(await send([user("Go."), ...testing(1)]))[0].value.stdout).toContain("se://");
});

test("the stats say when prices are borrowed, and `prices` is one list or a list for each model", async () => {
  async function noteWith(options) {
    const { harness, send } = open(options);
    await send([user("Go.")], { modelId: "claude-opus-4-9" });
    return harness.stats().priceNote;
  }
  expect(await noteWith({})).toContain("priced as claude-opus-4-8");
  expect(await noteWith({ prices: { input: 3, currency: "USD" } })).toBeUndefined();
  expect(await noteWith({ prices: { "claude-*": { input: 3 } } })).toBeUndefined();
});
