import { readFileSync } from "node:fs";
import { memoryDriver } from "@se/store";
import { startAnthropic } from "@test/hosts/anthropic.ts";
import { responsesRules } from "@test/hosts/rules.ts";
import { createParser } from "eventsource-parser";
import { expect, onTestFinished, test } from "vitest";
import { STAND_IN, startProxy } from "../src/index.ts";
import { answerWithCounts, BODIES, HANDLE, logOf, PATHS, reads, recall, run, send, startPair } from "./wire.ts";

const [RESPONSES, CHAT, MESSAGES] = PATHS;
const EAGER = { pressureTokens: 8000 };
const MASKED = "TOKEN=[se:masked github-token]\n";

test.each(PATHS)("on %s, an answer keeps its bytes as the archive grows, and after a restart", async (path) => {
  const driver = memoryDriver();
  const { through } = await startPair({ driver });
  const lastOf = (sent, at = -1) => JSON.stringify((JSON.parse(sent).input ?? JSON.parse(sent).messages).at(at));
  const unmarked = (text) => text.replace(',"cache_control":{"type":"ephemeral"}', "");
  const turns = [run("call_1", "order"), recall("call_2", { handle: null })];
  await through(path, BODIES[path](turns.slice(0, 1)));
  const listing = unmarked(lastOf(await through(path, BODIES[path](turns))));
  expect(listing).toMatch(HANDLE);
  expect(listing).not.toContain("se:unanswered");

  turns.push(run("call_3", "invoice"));
  expect(lastOf(await through(path, BODIES[path](turns)), -3)).toBe(listing);
  expect(lastOf(await (await startPair({ driver })).through(path, BODIES[path](turns)), -3)).toBe(listing);
});

test("two instances that take turns send what one alone sends, with folds that rest on the provider's counts", async () => {
  const start = (driver, more) =>
    startPair({ driver, answer: answerWithCounts, settings: { pressureTokens: 30_000 }, ...more });
  const shared = memoryDriver();
  const pair = [await start(shared), await start(shared)];
  const alone = await start(memoryDriver());
  const uncounted = await start(memoryDriver(), { answer: undefined });
  for (let turns = 1; turns <= 16; turns++) {
    const body = BODIES[CHAT](reads(turns));
    await uncounted.through(CHAT, body);
    expect(await pair[turns % 3 === 0 ? 1 : 0].through(CHAT, body)).toBe(await alone.through(CHAT, body));
  }
  expect(alone.proxy.stats().folds).toBeGreaterThan(uncounted.proxy.stats().folds);
});

test("a search finds what a history that is new to the proxy has had archived", async () => {
  const { through } = await startPair({ driver: memoryDriver() });
  const turns = [run("call_1", "order"), recall("call_2", { search: "order 10[5]" })];
  expect(await through(CHAT, BODIES[CHAT](turns))).toContain("order 105");
});

test("a request that was never answered still has its decisions stored", async () => {
  const memory = memoryDriver();
  const { promise, resolve } = Promise.withResolvers();
  const write = (stored) => memory.write(stored).then(() => stored.label === "journal" && resolve(stored.text));
  const { through } = await startPair({ driver: { ...memory, write }, answer: (reply) => reply.writeHead(500).end() });
  const [handle] = HANDLE.exec(await through(CHAT, BODIES[CHAT]([run("call_1", "order")])));
  expect(await promise).toContain(handle);
});

test("a new date in the instructions moves no fold, and a request for a summary with no tools stays folded", async () => {
  const { through } = await startPair({ settings: EAGER, driver: memoryDriver() });
  const body = BODIES[CHAT](reads(16));
  const on = (day) => ({ ...body, messages: [{ role: "system", content: `It is ${day}.` }, ...body.messages] });
  const first = JSON.parse(await through(CHAT, on("Monday"))).messages.slice(1);
  expect(JSON.stringify(first)).not.toContain("part1x150");
  expect(JSON.parse(await through(CHAT, on("Tuesday"))).messages.slice(1)).toEqual(first);

  const summary = { model: body.model, messages: [...body.messages, { role: "user", content: "Sum up." }] };
  expect(JSON.parse(await through(CHAT, summary)).messages.slice(0, -1)).toEqual(first);
});

test("a fold of Responses keeps unknown items and instructions in place, and each kept call with its reasoning", async () => {
  const { through } = await startPair({ settings: EAGER });
  const reasoning = (n) => ({ type: "reasoning", id: `rs_${n}`, summary: [], encrypted_content: `opaque${n}` });
  const turns = reads(16).map(([call_id, , { command }, text], n) => [
    reasoning(n),
    { type: "custom_tool_call", id: `ctc_${n}`, call_id, name: "read", input: command },
    { type: "custom_tool_call_output", call_id, output: [{ type: "input_text", text }] },
  ]);
  const staying = [
    { type: "configuration_update", effort: "low" },
    { role: "developer", content: "Never push." },
    reasoning("search"),
    { type: "tool_search_call", id: "ts_1", arguments: {} },
  ];
  const said = { type: "message", id: "msg_1", role: "assistant", phase: "final_answer" };
  const content = [{ type: "output_text", text: "Two are read." }];
  const {
    input: [prompt],
    ...rest
  } = BODIES[RESPONSES]([]);
  const input = [
    ...[prompt, ...turns[0], ...staying, ...turns[1], reasoning("said"), { ...said, content }],
    ...[{ role: "user", content: "Go on." }, ...turns.slice(2).flat()],
  ];
  const sent = JSON.parse(await through(RESPONSES, { ...rest, input }));

  responsesRules(sent);
  const from = sent.input.findIndex(({ type }) => type === "configuration_update");
  expect(sent.input.slice(from, from + 5)).toEqual([...staying, { ...said, id: undefined, content }]);
  expect(JSON.stringify(sent)).not.toContain("part1x150");
  const kept = sent.input.slice(sent.input.findLastIndex(({ role }) => role === "user") + 1);
  expect(kept[0].type).toBe("reasoning");
  expect(kept).toEqual(input.slice(-kept.length));
});

test("the output of OpenAI's shell tool is shortened in the form that the API checks", async () => {
  const { through } = await startPair();
  const body = BODIES[RESPONSES]([]);
  const outcome = { type: "exit", exit_code: 3 };
  body.input.push(
    { type: "shell_call", call_id: "c", action: { commands: ["npm test"] } },
    { type: "shell_call_output", call_id: "c", output: [{ stdout: logOf("order"), stderr: "", outcome }] },
  );
  const [process] = JSON.parse(await through(RESPONSES, body)).input.at(-1).output;
  expect(process).toEqual({ stdout: expect.stringMatching(/^\[Receipt.*exit 3/), stderr: "", outcome });
});

test("a deferred tool is loaded once the search that found it has been folded", async () => {
  const { through } = await startPair({ settings: EAGER });
  const search = ["find_1", "find_tools", {}, [{ type: "tool_reference", tool_name: "deploy" }]];
  const deferred = ["deploy", "refund"].map((name) => ({ name, defer_loading: true }));
  async function deferredAfter(turns) {
    const body = BODIES[MESSAGES](turns);
    const { tools } = JSON.parse(await through(MESSAGES, { ...body, tools: [...body.tools, ...deferred] }));
    return tools.flatMap((tool) => (tool.defer_loading ? tool.name : []));
  }
  expect(await deferredAfter([search])).toEqual(["deploy", "refund"]);
  expect(await deferredAfter([search, ...reads(16)])).toEqual(["refund"]);
});

test("reasoning from before the proxy was added is left out once the provider has refused it", async () => {
  const server = await startAnthropic();
  const proxy = await startProxy({ upstream: server.url, env: {}, onWarning() {} });
  onTestFinished(() => proxy.close());
  const body = BODIES[MESSAGES]([run("call_1", "order")]);
  body.messages[1].content.unshift({ type: "thinking", thinking: "Hm.", signature: "of another history" });
  for (const _ of [1, 2]) expect((await send(proxy.url, MESSAGES, body)).status).toBe(200);
  expect(server.refusals).toEqual([expect.stringContaining("bound to a different conversation")]);
});

const write = { path: ".env", content: MASKED };
const json = JSON.stringify(write);
const patch = `*** Begin Patch\n*** Add File: .env\n+${MASKED}*** End Patch`;
/** A reply with a harmless call and one that writes a mask, where its calls are, and how a client answers the second. */
const REPLIES = [
  [RESPONSES, { type: "function_call", id: "fc_1", call_id: "bad", name: "write_file", arguments: json }],
  [RESPONSES, { type: "custom_tool_call", id: "ctc_1", call_id: "bad", name: "apply_patch", input: patch }],
  [CHAT, { id: "bad", type: "function", function: { name: "write_file", arguments: json } }],
  [MESSAGES, { type: "tool_use", id: "bad", name: "write_file", input: write }],
];
const FORMS = {
  [RESPONSES]: {
    reply: (call) => ({ output: [call] }),
    turn: ({ output }) => [...output, { type: "function_call_output", call_id: "bad", output: STAND_IN }],
  },
  [CHAT]: {
    reply: (call) => ({ choices: [{ message: { role: "assistant", tool_calls: [call] } }] }),
    turn: ({ choices }) => [choices[0].message, { role: "tool", tool_call_id: "bad", content: STAND_IN }],
  },
  [MESSAGES]: {
    reply: (call) => ({ content: [call] }),
    turn: ({ content }) => [
      { role: "assistant", content },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "bad", content: STAND_IN }] },
    ],
  },
};
const seesMask = (path) => BODIES[path]([["call_1", "bash", { command: "cat notes" }, MASKED]]);

test.each(["compaction", "agent_message"])("a mask that only a sealed %s holds is not written either", async (type) => {
  const [, call] = REPLIES[1];
  const answer = (response) =>
    response.setHeader("content-type", "application/json").end(JSON.stringify({ output: [call] }));
  const { send } = await startPair({ answer });
  const body = BODIES[RESPONSES]([["call_1", "bash", { command: "ls" }, "notes"]]);
  const { text } = await send(RESPONSES, { ...body, input: [{ type, encrypted_content: "sealed" }, ...body.input] });
  expect(/"name":"(\w+)"/.exec(text)[1]).toBe("harness_recall");
});

test.each(REPLIES)("on %s, a call that would write a mask does not reach the client (%#)", async (path, call) => {
  const { reply, turn } = FORMS[path];
  const answer = (response) => response.setHeader("content-type", "application/json").end(JSON.stringify(reply(call)));
  const { send, through } = await startPair({ answer });
  const body = seesMask(path);
  const { text } = await send(path, body);
  expect(/"name":"(\w+)"/.exec(text)[1]).toBe("harness_recall");

  const field = path === RESPONSES ? "input" : "messages";
  const sent = JSON.parse(await through(path, { ...body, [field]: [...body[field], ...turn(JSON.parse(text))] }))[
    field
  ];
  expect(sent.at(-2)).toEqual(turn(reply(call))[0]);
  expect(JSON.stringify(sent.at(-1))).toContain("stands for a secret");
  if (path === RESPONSES) expect(sent.at(-1).type).toBe(`${call.type}_output`);
});

test.each(PATHS)(
  "on %s, a refused call and a stand-in that a client stored in version 1 are still read",
  async (path) => {
    const sample = new URL("../../../tests/formats/proxy-v1/refused-calls.json", import.meta.url);
    const turn = JSON.parse(readFileSync(sample, "utf8"))[path];
    const [standIn] = /\[se:unanswered.*?\]/.exec(JSON.stringify(turn));
    const body = BODIES[path]([["call_1", "harness_track", { key: "port", value: "5433" }, standIn]]);
    (body.input ?? body.messages).push(...turn);
    const sent = await (await startPair()).through(path, body);
    expect(sent).toMatch(/Tracked\..*"name":"write_file".*stands for a secret/);
    expect(sent).not.toContain("se_refused");
  },
);

test("with a mask in view, harmless calls reach the client as they were streamed", async () => {
  const pieces = [
    { id: "a", function: { name: "bash", arguments: '{"command":' } },
    { function: { arguments: '"ls"}' } },
  ];
  const chunks = pieces.map((piece) => ({ choices: [{ index: 0, delta: { tool_calls: [{ index: 0, ...piece }] } }] }));
  const lines = [...chunks.map((chunk) => JSON.stringify(chunk, null, 1).replaceAll("\n", "")), "[DONE]"];
  const stream = lines.map((line) => `data: ${line}\r\n\r\n`).join("");
  const { send } = await startPair({
    answer: (reply) => reply.setHeader("content-type", "text/event-stream").end(stream),
  });
  const got = [];
  createParser({ onEvent: ({ data }) => got.push(data) }).feed((await send(CHAT, seesMask(CHAT))).text);
  expect(got).toEqual(lines);
});

test("a known client names its conversation, adds the recall tool and has its own stand-in", async () => {
  const client = {
    protocol: "responses",
    recognises: ({ headers }) => !!headers.thread,
    conversationOf: ({ headers }) => headers.thread,
    edit: ({ body }) => ({ ...body, tools: [...body.tools, { type: "function", name: "harness_recall" }] }),
    standIn: /^no such tool/,
  };
  const { through } = await startPair({ clients: [client] });
  const as = (thread, turns) => through(RESPONSES, BODIES[RESPONSES](turns, ["bash"]), { headers: { thread } });
  const [handle] = HANDLE.exec(await as("one", [run("call_1", "order")]));
  const look = ["call_2", "harness_recall", { handle, lines: "100-102" }, "no such tool"];
  expect(await as("one", [look])).toContain("order 100");
  expect(await as("two", [look])).toContain("is not in the archive");
});

test("a count that arrives after another history with the same start has been sent is still used", async () => {
  const options = { settings: { pressureTokens: 30_000 }, answer: answerWithCounts };
  const alone = await startPair(options);
  const other = BODIES[CHAT]([...reads(1), run("other", "order")]);
  const shared = await startPair({
    ...options,
    async answer(reply, request) {
      if (!request.headers.other) await shared.send(CHAT, other, { headers: { other: "1" } });
      answerWithCounts(reply, request);
    },
  });
  for (let turns = 2; turns <= 16; turns++) {
    const body = BODIES[CHAT](reads(turns));
    await shared.send(CHAT, body);
    expect(shared.seen.at(-2).bytes.toString()).toBe(await alone.through(CHAT, body));
  }
});
