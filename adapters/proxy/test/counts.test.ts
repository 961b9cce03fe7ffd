// Requests that carry a history and ask for no reply to it.
import { readFileSync } from "node:fs";
import { memoryDriver } from "@se/store";
import { expect, test } from "vitest";
import { createLastFacts } from "../src/last-facts.ts";
import { asTheClientHasIt } from "../src/protocols/compaction.ts";
import { BODIES, HANDLE, logOf, PATHS, reads, run, startPair } from "./wire.ts";

const [RESPONSES, CHAT, MESSAGES] = PATHS;
const COMPACT = `${RESPONSES}/compact`;
const OPTIONS = { settings: { pressureTokens: 8000 }, window: 200_000 };

const unmarked = (key, value) => (key === "cache_control" ? undefined : value);
function historyIn(sent) {
  const { input, messages } = JSON.parse(sent, unmarked);
  return input ?? messages;
}

test.each([
  [`${MESSAGES}/count_tokens`, MESSAGES, { max_tokens: 4000 }, {}],
  [`${RESPONSES}/input_tokens`, RESPONSES, { max_output_tokens: 4000 }, {}],
  [COMPACT, RESPONSES, { max_output_tokens: 4000 }, { tools: undefined, model: "gpt-6-luna" }],
])("%s gets what has been sent and decides nothing, also after a restart", async (path, usual, limit, own) => {
  const driver = memoryDriver();
  const { through, proxy, warnings } = await startPair({ ...OPTIONS, driver });
  const alone = await startPair({ ...OPTIONS, driver: memoryDriver() });
  const turns = [...reads(16), run("call_1", "order")];
  const bodyOf = (length) => ({ ...BODIES[usual](turns.slice(0, length)), ...limit });
  const longer = { ...BODIES[usual](turns), ...own };
  expect(await through(path, longer), "a history that is new").toBe(JSON.stringify(longer));

  await alone.through(usual, bodyOf(16));
  const sent = historyIn(await through(usual, bodyOf(16)));
  expect(JSON.stringify(sent)).not.toContain("part1x150");
  const stats = proxy.stats();
  const restarted = await startPair({ ...OPTIONS, driver });
  for (const ask of [through, restarted.through]) {
    const asked = historyIn(await ask(path, longer));
    expect(asked.slice(0, -2)).toEqual(sent);
    expect(JSON.stringify(asked.at(-1))).toContain(JSON.stringify(logOf("order")));
  }
  expect(proxy.stats()).toEqual(stats);

  await through(path, { ...BODIES[usual](turns.slice(0, 3)), ...own });
  const ofAnotherKey = await through(path, longer, { headers: { authorization: "Bearer second-key" } });
  expect(ofAnotherKey).toBe(JSON.stringify(longer));
  expect(await through(usual, bodyOf(17))).toBe(await alone.through(usual, bodyOf(17)));
  expect([warnings, restarted.warnings]).toEqual([[], []]);
});

test("a count without the recall tool is of the whole history, as its request would be", async () => {
  const { through } = await startPair();
  const turns = [run("call_1", "order")];
  expect(await through(MESSAGES, BODIES[MESSAGES](turns))).toMatch(HANDLE);
  expect(await through(`${MESSAGES}/count_tokens`, BODIES[MESSAGES](turns))).toMatch(HANDLE);
  expect(await through(`${MESSAGES}/count_tokens`, BODIES[MESSAGES](turns, ["bash"]))).not.toMatch(HANDLE);
});

test("a request for a summary with no tools stays folded after a restart", async () => {
  const driver = memoryDriver();
  const body = BODIES[CHAT](reads(16));
  const sent = historyIn(await (await startPair({ ...OPTIONS, driver })).through(CHAT, body));
  const prompt = { role: "user", content: "Sum up." };
  const summary = { model: body.model, messages: [...body.messages, prompt] };
  expect(historyIn(await (await startPair({ ...OPTIONS, driver })).through(CHAT, summary))).toEqual([...sent, prompt]);
});

const asItem = ({ content }) => ({
  type: "message",
  role: "user",
  content: typeof content === "string" ? [{ type: "input_text", text: content }] : content,
});
const SEALED = { type: "compaction", encrypted_content: "sealed" };

test("a compaction gives the client its own prompts back, without the notes of a fold", async () => {
  function answer(reply, request) {
    const prompts = request.json().input.filter(({ role }) => role === "user");
    const output = [...prompts.map((prompt) => ({ id: "msg_1", ...asItem(prompt) })), SEALED];
    reply.setHeader("content-type", "application/json").end(JSON.stringify({ id: "cmp_1", output }));
  }
  const { send, seen } = await startPair({ ...OPTIONS, answer });
  const body = BODIES[RESPONSES](reads(16));
  await send(RESPONSES, body);
  const { text } = await send(COMPACT, { model: body.model, input: body.input });
  expect(JSON.stringify(seen[1].json().input[0])).toMatch(HANDLE);
  expect(JSON.parse(text)).toEqual({ id: "cmp_1", output: [{ id: "msg_1", ...asItem(body.input[0]) }, SEALED] });
});

test("it also gives back a prompt that was cut or removed, and a result that the provider kept", () => {
  const prompts = ["Go on.", "An old one.", "A long one.", "Go on."].map((content) => ({ role: "user", content }));
  const result = { type: "function_call_output", call_id: "a", output: "The whole log." };
  const edits = new Map([
    ["1", { kind: "remove" }],
    ["2", { kind: "prompt", text: "A long…", note: "" }],
    ["4", { kind: "result", text: "A receipt." }],
  ]);
  const [summary, cut, last] = ["A gateway's summary.", "A long…", "Go on."].map((content) => asItem({ content }));
  const reply = { output: [summary, cut, last, { ...result, output: "A receipt." }] };
  const history = [...prompts, result].map((item) => [item]);
  expect(asTheClientHasIt(reply, history, edits).output).toEqual([summary, ...prompts.slice(1).map(asItem), result]);
});

test("the facts that version 1 stored are still read", async () => {
  const text = readFileSync(new URL("../../../tests/formats/proxy-facts-v1/facts.json", import.meta.url), "utf8");
  expect(await createLastFacts({ read: async () => ({ text }) }).get("any")).toMatchObject({
    tools: ["harness_recall"],
    model: { id: "claude-sonnet-5-5", window: 200_000, maxOutputTokens: 4000 },
  });
});
