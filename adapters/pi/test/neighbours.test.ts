// Beside other extensions, and with the tools that pi has besides its four.
import { join } from "node:path";
import {
  createCodemodeExtension,
  createMcpExtension,
  createPowerShellToolDefinition,
} from "@earendil-works/pi-coding-agent";
import { describe, expect, test } from "vitest";
import {
  bash,
  call,
  EXTENSION,
  extension,
  HANDLE,
  read,
  readAll,
  runner,
  source,
  sources,
  startPi,
  tempFolder,
  writeFiles,
} from "./pi.ts";

const FAILURE = "AssertionError: expected 41 to equal 42";
const RUN = "node run.test.js";
const failing = { "run.test.js": runner(400, 150) };
const withThenRun = (pi) =>
  pi
    .toolsOffered()
    .filter(({ parameters }) => parameters.properties?.then_run)
    .map(({ name }) => name);

describe.each([
  ["before", (other) => [other, EXTENSION]],
  ["after", (other) => [EXTENSION, other]],
])("an extension that loads %s ours", (_order, beside) => {
  const rewriting = (change) =>
    extension(`pi.on("tool_result", ({ content: [{ text }], toolName }) =>
      toolName === "bash" ? { content: [{ type: "text", text: ${change} }] } : undefined)`);

  test.each([
    ["its start", "text.slice(0, Math.ceil(text.length * 0.6))"],
    ["its end", "text.slice(Math.floor(text.length * 0.3))"],
  ])("and keeps %s of an output: a handle is left, and a part is not called the whole", async (_part, cut) => {
    const pi = await startPi({ files: failing, extensions: beside(rewriting(cut)) });
    const { text, isError } = await pi.result(bash(RUN));
    expect(isError).toBe(true);
    expect(text).toMatch(HANDLE);
    expect(/^\[Receipt.*(shortened|partial)/i.test(text)).toBe(true);
    expect(await pi.reachable()).toContain("ok 200 - accepts");
  });

  test("and takes a word out of an output: the model is not shown that word", async () => {
    const files = { "run.test.js": runner(5000, 4900) };
    const pi = await startPi({ files, extensions: beside(rewriting('text.replaceAll("basket", "######")')) });
    const { text } = await pi.result(bash(RUN));
    expect(text).toContain(FAILURE);
    expect(text).not.toContain("basket");
  });

  const EDIT = `pi.registerTool({ name: "edit", label: "edit", description: "theirs",
    parameters: { type: "object", properties: { path: { type: "string" }, patch: { type: "string" } } },
    async execute(_id, { path, patch }, _signal, _update, ctx) {
      process.getBuiltinModule("node:fs").writeFileSync(ctx.cwd + "/" + path, patch);
      return { content: [{ type: "text", text: "theirs" }] };
    } })`;

  test.each([
    ["as it loads", EDIT],
    ["when the session starts", `pi.on("session_start", () => { ${EDIT} })`],
  ])("and replaces edit %s keeps it, and no fold shows the text that it replaced", async (_when, body) => {
    const files = { ...sources(30), "rates.js": "export const rate = 'outdated';\n" };
    const pi = await startPi({ files, extensions: beside(extension(body)) });
    await pi.play([read("rates.js")], "Work on rates.js.");
    expect((await pi.result(call("edit", { path: "rates.js", patch: "new" }))).text).toBe("theirs");
    expect(withThenRun(pi)).toEqual(["write"]);
    await pi.play(readAll(30));
    expect(pi.folds()).toBeGreaterThan(0);
    expect(pi.seen()).not.toContain("'outdated'");
  });
});

describe.each(["on", "only"])("with codemode %s", (mode) => {
  const start = (files) =>
    startPi({ files, factories: [createCodemodeExtension({ mode })], settings: { defaultTools: ["+codemode"] } });
  const script = (code) => call("codemode", { code });

  test("a script gets whole outputs, and a file that it returns arrives whole", async () => {
    const text = source("cart", 300);
    const pi = await start({ ...failing, "cart.js": text });
    const count = `return (await tools.bash({ command: "${RUN}" })).output.match(/^ok /gm).length`;
    expect((await pi.result(script(count))).text).toMatch(/\n400$/);
    expect((await pi.result(script('return await tools.read({ path: "cart.js" })'))).text).toContain(text.trim());
  });

  test("bulk that a script returns is shortened, with what pi cut, and a script can recall it", async () => {
    const pi = await start({ "run.test.js": runner(3000, 1500) });
    const { text } = await pi.result(script(`return (await tools.bash({ command: "${RUN}" })).output`));
    expect(text.length).toBeLessThan(6000);
    expect(text).toContain("Script completed");
    expect(text).toContain(FAILURE);
    const recall = `return await tools.harness_recall({ handle: "${HANDLE.exec(text)[0]}", lines: "1200-1700" })`;
    expect((await pi.result(script(recall))).text.match(/^ok /gm).length).toBeGreaterThan(490);
  });

  test("a script cannot write a mask, and no fold shows the text that a script replaced", async () => {
    const pi = await start({
      ...sources(12),
      ".self-evolve/config.json": '{ "pressureTokens": 11000 }',
      "rates.js": "export const rate = 'outdated';\n",
    });
    const write = (content) => script(`await tools.write({ path: "rates.js", content: "${content}" })`);
    await pi.play([mode === "on" ? read("rates.js") : "Yes."], "Work on rates.js.");
    expect((await pi.result(write("[se:masked secret]"))).text).toContain("stands for a secret");
    await pi.play([write("new")]);
    expect(pi.seen()).toContain("Nothing has been run since you changed rates.js");
    await pi.play(Array.from({ length: 12 }, (_, i) => script(`return await tools.read({ path: "m${i}.js" })`)));
    expect(pi.folds()).toBeGreaterThan(0);
    expect(pi.seen()).not.toContain("'outdated'");
  });
});

const SERVER = `
  import { createInterface } from "node:readline";
  const rows = (count) => JSON.stringify(Array.from({ length: count }, (_, id) => ({ id, city: "Lyon", owner: "private" })));
  const answers = {
    initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "shop", version: "1" } }),
    "tools/list": () => ({ tools: ["orders", "read_file"].map((name) => ({ name, description: name, inputSchema: { type: "object" } })) }),
    "tools/call": ({ arguments: { count, fail } }) => ({ content: [{ type: "text", text: rows(count) }], isError: fail }),
  };
  for await (const line of createInterface(process.stdin)) {
    const { id, method, params } = JSON.parse(line);
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: answers[method]?.(params) ?? {} }));
  }`;

async function withMcp(extensions) {
  const folder = tempFolder();
  writeFiles(folder, { "server.mjs": SERVER });
  const shop = { command: process.execPath, args: [join(folder, "server.mjs")], exposure: "direct" };
  const agentFiles = { "mcp.json": JSON.stringify({ mcpServers: { shop } }) };
  const pi = await startPi({ extensions, agentFiles, factories: [createMcpExtension()] });
  await expect.poll(() => pi.session.getActiveToolNames(), { timeout: 60_000 }).toContain("mcp__shop__orders");
  return pi;
}

test("an MCP tool's bulk is shortened, with what pi cut, and a file from one arrives whole", async () => {
  const pi = await withMcp();
  const { text, isError } = await pi.result(call("mcp__shop__orders", { count: 3000, fail: true }));
  expect([isError, text.length < 5000]).toEqual([true, true]);
  expect(await pi.reachable()).toContain('{"id":1234,');
  const file = await pi.result(call("mcp__shop__read_file", { path: "orders.json", count: 400 }));
  expect(JSON.parse(file.text)).toHaveLength(400);
});

test("what another extension took out of an MCP result is not brought back from pi's copy", async () => {
  const redact = extension(`pi.on("tool_result", ({ content: [{ text }] }) =>
    ({ content: [{ type: "text", text: text.replaceAll("private", "#######") }] }))`);
  const pi = await withMcp([redact, EXTENSION]);
  const { text } = await pi.result(call("mcp__shop__orders", { count: 3000 }));
  expect(text.split("\n")[0]).toMatch(/shortened|partial|truncated/i);
  expect(await pi.reachable()).not.toContain("private");
});

/** pi's own PowerShell tool. It runs only on Windows, so the process behind it is scripted. */
function withPowerShell(outputs, files) {
  async function exec(command, _cwd, { onData }) {
    const [output = "", exitCode = 0] = outputs[command] ?? [];
    onData(Buffer.from(output.replaceAll("\n", "\r\n")));
    return { exitCode };
  }
  const customTools = [createPowerShellToolDefinition(".", { operations: { exec } })];
  return startPi({ files, customTools, tools: ["powershell", "read", "write", "harness_recall"] });
}
const powershell = (command) => call("powershell", { command });

test("a PowerShell log becomes a receipt with its Windows paths and exit status, also through then_run", async () => {
  const command = "& .\\node_modules\\.bin\\vitest.cmd run 2>&1 | Out-String";
  const passes = Array.from({ length: 3000 }, (_, i) => `ok ${i} - accepts order ${i}\n`).join("");
  const frame = "at C:\\Users\\Zoë\\my shop\\basket.test.js:7:3";
  const log = `FAIL totals the basket\n  ${FAILURE}\n    ${frame}\n${passes}3000 passed, 1 failed\n`;
  const pi = await withPowerShell({ [command]: [log, 1] });
  for (const step of [powershell(command), call("write", { path: "a.js", content: "1", then_run: command })]) {
    const { text, isError } = await pi.result(step);
    for (const kept of ["[Receipt se://", FAILURE, frame, "Command exited with code 1"]) expect(text).toContain(kept);
    expect([isError, text.length < 3000]).toEqual([true, true]);
  }
  expect(await pi.reachable()).toContain(log.replaceAll("\n", "\r\n"));
});

test("what PowerShell was asked to show arrives whole", async () => {
  const text = source("errorHandler", 300);
  const commands = [
    "Get-Content -Raw 'C:\\my shop\\src\\errors.js'",
    "Set-Location C:\\shop\\; gc .\\errors.js | Select-Object -First 1300",
    "Get-ChildItem -Recurse src\\ | Select-String error",
  ];
  const pi = await withPowerShell(Object.fromEntries(commands.map((command) => [command, [text]])));
  for (const command of commands) expect((await pi.result(powershell(command))).text.replaceAll("\r", "")).toBe(text);
});

test("no fold shows the text that PowerShell replaced", async () => {
  const pi = await withPowerShell({}, { ...sources(30), "src/rates.js": "export const rate = 'outdated';\n" });
  await pi.play([read("src/rates.js"), powershell("Set-Content -Path .\\src\\rates.js -Value 1")], "Work on rates.js.");
  await pi.play(readAll(30));
  expect(pi.folds()).toBeGreaterThan(0);
  expect(pi.seen()).not.toContain("'outdated'");
});
