import { createHarness } from "@se/ai-sdk";
import { memoryDriver } from "@se/store";
import { expect, test } from "vitest";
import { handleIn, json, noisyLog, open, outputsOf, RECALL, reachable, source, text, turn, user } from "./fixtures.ts";

const log = noisyLog();
const receipt = expect.stringMatching(/^\[.*se:\/\/[\s\S]{0,1500}expected 21, got 19[\s\S]{0,500}$/);
const TEST = { command: "npm test" };

async function shown(name, input, output, options, params) {
  const { send, recall } = open(options);
  const prompt = await send([user("Go."), ...turn("c", name, input, output)], params);
  return { output: outputsOf(prompt)[0], archived: await reachable(prompt, recall) };
}

test.each([
  ["text", (value) => text(value)],
  ["error-text", (value) => ({ type: "error-text", value })],
  ["a JSON string", (value) => json(value)],
  ["stdout", (stdout) => json({ stdout, stderr: "", exitCode: 1, seconds: 3 })],
  ["stderr", (stderr) => ({ type: "error-json", value: { stdout: "", stderr, code: 2 } })],
  ["output", (output) => json({ output, exit_code: 1 })],
  ["a wrapper", (stdout) => json({ ok: false, result: { stdout } })],
  ["an MCP result", (value) => json({ content: [{ type: "text", text: value }], isError: true })],
  [
    "content",
    (value) => ({
      type: "content",
      value: [
        { type: "text", text: value },
        { type: "media", data: "AAAA", mediaType: "image/png" },
      ],
    }),
  ],
])("a log in %s becomes a receipt, and all around it stays", async (_name, wrap) => {
  const { output, archived } = await shown("bash", TEST, wrap(log));
  expect(output).toEqual(wrap(receipt));
  expect(archived).toBe(log);
});

test("a log in JSON that the tool stringified stays JSON", async () => {
  const { output } = await shown("bash", TEST, text(JSON.stringify({ stdout: log, exitCode: 1 })));
  expect(JSON.parse(output.value)).toEqual({ stdout: receipt, exitCode: 1 });
});

test("a failure in one stream and its summary in the other are one receipt", async () => {
  const stderr = "TypeError: rate is not a function\n    at taxOn (src/tax.js:4:9)";
  const { output, archived } = await shown("bash", TEST, json({ stdout: log, stderr, exitCode: 1 }));
  expect(output.value.stdout).toMatch(/FAILED, exit 1[\s\S]*1 failed[\s\S]*rate is not a function/);
  expect(output.value.stderr).toBe("[joined with stdout]");
  expect(archived).toBe(`${log}\n[stderr]\n${stderr}`);
});

test("a tool of any name that returns a process's streams is read as a shell", async () => {
  expect((await shown("verify", {}, json({ stdout: log, stderr: "" }))).output.value.stdout).toEqual(receipt);
});

test("options name the tools that no guess would find", async () => {
  const file = text(JSON.stringify(rows));
  expect((await shown("peek", { path: "a.js" }, file)).output.value).toContain("excerpt");
  expect((await shown("peek", { path: "a.js" }, file, { readers: ["peek"] })).output).toEqual(file);
  expect((await shown("box", TEST, text(log), { shells: ["box"] })).output.value).toEqual(receipt);
  expect((await shown("bash", TEST, text(log), { ignoreTools: ["bash"] })).output.value).toBe(log);
});

test.each([
  ["readFile", { path: "a.js" }, (value) => json({ path: "a.js", content: value })],
  ["str_replace_based_edit_tool", { command: "view", path: "a.js" }, text],
  ["bash", { command: "cat a.js" }, (stdout) => json({ stdout, stderr: "", exitCode: 0 })],
  ["shell", { command: ["bash", "-lc", "cat a.js"] }, text],
])("a file from %s arrives whole, until it is over the stated size", async (name, input, wrap) => {
  expect((await shown(name, input, wrap(source(1, 1500)))).output).toEqual(wrap(source(1, 1500)));
  const { output, archived } = await shown(name, input, wrap(source(1, 7000)));
  expect(output).toEqual(wrap(expect.stringMatching(/^\[se:\/\/\w+ excerpt[\s\S]{5000,16000}$/)));
  expect(archived).toBe(source(1, 7000));
  expect(handleIn(await shown(name, input, wrap(source(1, 1500)), { window: 32_000 }))).toBeDefined();
});

const rows = Array.from({ length: 1600 }, (_, id) => ({ id, state: id === 412 ? "refunded" : "paid" }));

test("large JSON becomes an excerpt in text, and an error stays an error", async () => {
  const { output, archived } = await shown("orders", {}, json(rows));
  expect(output).toEqual({ type: "text", value: expect.stringMatching(/excerpt of a JSON array[\s\S]*refunded/) });
  expect(JSON.parse(archived)).toEqual(rows);
  expect((await shown("orders", {}, { type: "error-json", value: rows })).output.type).toBe("error-text");
});

test("the output of a tool that the provider defines keeps its form", async () => {
  const tools = [RECALL, { type: "provider", name: "shell" }, { type: "provider", name: "finder" }];
  const wrap = (stdout) => json({ output: [{ stdout, stderr: "", outcome: { type: "exit", exitCode: 1 } }] });
  const { output } = await shown("shell", { action: { commands: ["npm test"] } }, wrap(log), {}, { tools });
  expect(output).toEqual(wrap(receipt));
  expect(output.value.output[0].stdout).toContain("FAILED, exit 1");
  expect((await shown("finder", {}, json(rows), {}, { tools })).output).toEqual(json(rows));
});

test("denials, approvals, unknown outputs and the provider's own results are left alone", async () => {
  const own = { toolCallId: "p", toolName: "bash" };
  const prompt = [
    user("Go."),
    ...turn("a", "bash", TEST, { type: "execution-denied", reason: log }),
    ...turn("b", "bash", TEST, { type: "future", value: log }),
    { role: "assistant", content: [{ type: "tool-call", ...own, input: TEST, providerExecuted: true }] },
    { role: "tool", content: [{ type: "tool-approval-response", approvalId: "x", approved: true }] },
    {
      role: "assistant",
      content: [
        { type: "tool-result", ...own, output: text(log) },
        { type: "future", log },
      ],
    },
    user("And?"),
  ];
  const { send, warnings } = open({ compact: false });
  expect(await send(prompt)).toEqual(prompt);
  expect(warnings).toEqual([]);
});

test("a repeated read becomes a pointer, and asking once more gets the text", async () => {
  const file = json({ content: source(1) });
  const reads = ["a", "b", "c"].flatMap((id) => turn(id, "readFile", { path: "a.js" }, file));
  expect(outputsOf(await open().send([user("Go."), ...reads]))).toEqual([
    file,
    json({ content: expect.stringContaining("Same output") }),
    file,
  ]);
});

test("a secret is masked in the archive, and a receipt quotes what the tool returned", async () => {
  const key = `ghp_${"a1B2".repeat(9)}`;
  const result = await shown("bash", TEST, text(`${log}\nError: ${key} was refused`), {
    driver: memoryDriver(),
    conversationId: "a",
  });
  expect(result.output.value).toContain(key);
  expect(result.archived).not.toContain(key);
  expect(result.archived).toContain("[se:masked github-token] was refused");
});

test.each([
  [{ windows: 1000 }, /"windows" is not a setting.*window,/],
  [{ window: "128k" }, /"window" must be a whole number/],
  [{ shells: "bash" }, /"shells" must be a list/],
  [{ prices: { cacheRead: 0.3 } }, /"prices" must be/],
  [{ prices: { input: 3, tiers: 2 } }, /"prices" must be/],
  [{ profile: "tiny" }, /must be one of balanced/],
  [{ driver: memoryDriver() }, /needs a "conversationId"/],
  [{ driver: { getItem() {} }, conversationId: "a" }, /unstorageDriver\(storage\)/],
])("bad options %j are refused with the reason", (options, reason) => {
  expect(() => createHarness(options)).toThrow(reason);
});

test("with bpe off, recall is the only tool", () => {
  expect(Object.keys(createHarness({ bpe: false }).tools)).toEqual(["harness_recall"]);
});

const item = (value) => ({ type: "text", text: value });
const JOINED = expect.stringMatching(/^\[joined with \w+\]$/);

test.each([
  [
    "several items",
    { content: [item(log), item("killed after 3 s")] },
    { content: [item(receipt), item(JOINED)] },
    `${log}\n[content]\nkilled after 3 s`,
  ],
  [
    "its text again as structured content",
    { content: [item(log)], structuredContent: { output: log, seconds: 3 } },
    { content: [item(receipt)], structuredContent: { output: JOINED, seconds: 3 } },
    log,
  ],
  [
    "its structured content again as text",
    { content: [item(JSON.stringify({ stdout: log, code: 1 }))], structuredContent: { stdout: log, code: 1 } },
    { content: [item(JOINED)], structuredContent: { stdout: receipt, code: 1 } },
    log,
  ],
])("the log in an MCP result with %s gets one receipt", async (_name, result, expected, original) => {
  const { output, archived } = await shown("mcp_bash", TEST, json(result));
  expect(output).toEqual(json(expected));
  expect(archived).toBe(original);
});

test("a field that repeats a stream does not double its failures", async () => {
  const { output, archived } = await shown("bash", TEST, json({ stdout: log, all: log, exitCode: 1 }));
  expect(output).toEqual(json({ stdout: receipt, all: JOINED, exitCode: 1 }));
  expect(archived).toBe(log);
});

test.each([
  [text("Error: permission denied"), "0.19"],
  [text("Error editing file: EACCES"), "0.19"],
  [json({ result: "Failed to write the file" }), "0.19"],
  [json({ applied: false }), "0.19"],
  [text("Updated tax.js"), "0.2"],
])("after an edit that returned %j, the digest has the rate at %s", async (output, rate) => {
  const prompt = await open({ pressureTokens: 12_000 }).send([
    user("Fix it."),
    ...turn("r", "readFile", { path: "tax.js" }, text("export const rate = 0.19;\n")),
    ...turn("e", "editFile", { path: "tax.js", oldText: "0.19", newText: "0.2" }, output),
    ...Array.from({ length: 10 }, (_, n) =>
      turn(`s${n}`, "grep", { pattern: `${n}` }, text("hit ".repeat(2000))),
    ).flat(),
  ]);
  expect(prompt[0].content.at(-1).text).toContain(`export const rate = ${rate};`);
});
