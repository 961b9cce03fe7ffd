import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, call, EXTENSION, extension, HANDLE, read, runner, source, startPi, writeFiles } from "./pi.ts";

const FAILURE = "AssertionError: expected 41 to equal 42";
const RUN = "node run.test.js";
const failing = { "run.test.js": runner(400, 150) };
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const toolReturning = (name, content) =>
  extension(`pi.registerTool({ name: "${name}", label: "x", description: "x", parameters: { type: "object" },
    execute: async () => ({ content: ${JSON.stringify(content)} }) })`);
const orders = JSON.stringify(Array.from({ length: 3000 }, (_, id) => ({ id, status: "shipped", city: "Lyon" })));

test("a failed command becomes a receipt that keeps its evidence, error flag and exit status", async () => {
  const pi = await startPi({ files: failing });
  const { text, isError } = await pi.result(bash(RUN));
  expect(isError).toBe(true);
  expect(text).toContain(FAILURE);
  expect(text).toContain("400 passed, 1 failed");
  expect(text).toMatch(/Command exited with code 1$/);
  expect(text.length).toBeLessThan(3000);
  expect(text.slice(0, 60)).toMatch(HANDLE);
});

test("recall gives a page, a range, search hits and a listing, and a large page is not shortened again", async () => {
  const pi = await startPi({ files: failing });
  const [handle] = HANDLE.exec((await pi.result(bash(RUN))).text);
  const recall = async (input) => (await pi.result(call("harness_recall", input))).text;
  expect(await recall({ handle, page: 0 })).toContain("\nok 0 - accepts order number 0 from the warehouse\nok 1 ");
  expect((await recall({ handle, lines: "1-400" })).split("\n")).toHaveLength(402);
  expect(await recall({ handle, search: "number 77 ", context: 1 })).toMatch(/77-ok 76 .*\n78:ok 77 .*\n79-ok 78 /);
  expect(await recall({})).toMatch(new RegExp(`${handle} \\d+ chars FAILED bash ${RUN}`));
  expect(await recall({ search: "41 to equal" })).toContain(handle);
  expect(await pi.result(call("harness_recall", { handle: "se://000000000000" }))).toMatchObject({
    isError: true,
    text: expect.stringContaining("not in the archive"),
  });
});

test("a failure at the top of a 5 MB log reaches the model, which it does not in plain pi", async () => {
  const files = { "run.test.js": runner(95_000, 3) };
  const plain = await startPi({ files, extensions: [] });
  expect((await plain.result(bash(RUN))).text).not.toContain(FAILURE);
  const pi = await startPi({ files });
  const { text } = await pi.result(bash(RUN));
  expect(text).toContain(FAILURE);
  const first = await pi.result(call("harness_recall", { handle: HANDLE.exec(text)[0], lines: "1" }));
  expect(first.text).toMatch(/of 95005\]\nok 0 /);
});

test("a command that times out is reduced from its whole output and still says that it timed out", async () => {
  const pi = await startPi({ files: { "run.test.js": `${runner(5000, 3)}; setInterval(() => {}, 1000);` } });
  const { text, isError } = await pi.result(call("bash", { command: RUN, timeout: 4 }));
  expect(isError).toBe(true);
  expect(text).toContain(FAILURE);
  expect(text).toMatch(/Command timed out after 4 seconds$/);
});

test("what the model asked to see arrives whole, whatever words it holds", async () => {
  const text = source("errorHandler", 300);
  const pi = await startPi({ files: { "errors.js": text } });
  expect((await pi.result(read("errors.js"))).text).toBe(text);
  expect((await pi.result(bash("cd . && cat errors.js"))).text).toBe(text);
});

test("unasked bulk becomes an excerpt, and an image beside it stays", async () => {
  const image = { type: "image", mimeType: "image/png", data: PIXEL };
  const pi = await startPi({
    extensions: [EXTENSION, toolReturning("orders", [{ type: "text", text: orders }, image])],
  });
  const { content, text } = await pi.result(call("orders"));
  expect(text).toMatch(/excerpt/i);
  expect(text.length).toBeLessThan(5000);
  expect(content[1]).toEqual(image);
  expect(await pi.reachable()).toContain(orders);
});

test("a repeated read is a pointer, asking once more gets the text, and a changed file is never a pointer", async () => {
  const text = source("cart");
  const pi = await startPi({ files: { "cart.js": text } });
  const again = async () => (await pi.result(read("cart.js"))).text;
  expect(await again()).toBe(text);
  expect(await again()).toMatch(/^\[Same output as the last such call/);
  expect(await again()).toBe(text);
  writeFiles(pi.cwd, { "cart.js": `${text}// more` });
  expect(await again()).toBe(`${text}// more`);
});

test("a rerun that fails in the same way is a pointer that still fails", async () => {
  const pi = await startPi({
    files: { "run.test.js": `console.log(${JSON.stringify(source("dump", 15))}); process.exitCode = 3` },
  });
  await pi.result(bash(RUN));
  expect(await pi.result(bash(RUN))).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^\[Same output.*\n\nCommand exited with code 3$/),
  });
});

test.each([
  ["the model has no recall tool", { tools: ["bash"] }],
  ["the tool is in ignoreTools", { agentFiles: { "self-evolve/config.json": '{ "ignoreTools": ["ba*"] }' } }],
])("nothing is removed when %s", async (_case, options) => {
  const pi = await startPi({ files: failing, ...options });
  const { text } = await pi.result(bash(RUN));
  expect(text).toContain("ok 300 - accepts");
  expect(text).not.toMatch(HANDLE);
});

test("when the archive cannot be written the original stays, and the user is told once", async () => {
  const pi = await startPi({ files: failing, agentFiles: { "self-evolve/projects": "in the way" } });
  for (const command of [RUN, `${RUN} again`])
    expect((await pi.result(bash(command))).text).toContain("ok 300 - accepts");
  expect(pi.notices.filter((notice) => notice.includes("shorten a result"))).toHaveLength(1);
});

test("a script that calls a tool gets its whole output", async () => {
  const script =
    extension(`pi.registerTool({ name: "count", label: "x", description: "x", parameters: { type: "object" },
    async execute(_id, _input, _signal, _update, ctx) {
      const { result } = await ctx.executeTool("bash", { command: "${RUN}" });
      return { content: [{ type: "text", text: String(result.content[0].text.match(/^ok /gm).length) }] };
    } })`);
  const pi = await startPi({ files: failing, extensions: [EXTENSION, script] });
  expect((await pi.result(call("count"))).text).toBe("400");
});

test("an output that another extension shortened is not brought back, nor presented as the whole log", async () => {
  const filter = extension(`pi.on("tool_result", ({ content, toolName }) => toolName !== "bash" ? undefined :
    { content: [{ type: "text", text: content[0].text.split("\\n").slice(-300).join("\\n") }] })`);
  const pi = await startPi({ files: { "run.test.js": runner(5000, 3) }, extensions: [filter, EXTENSION] });
  const { text } = await pi.result(bash(RUN));
  expect(text).not.toContain(FAILURE);
  expect(text.split("\n")[0]).toMatch(/shortened|partial/i);
});

test("what a later extension leaves of an output is all that the model gets", async () => {
  const cut = extension(
    `pi.on("tool_result", ({ content }) => ({ content: [{ type: "text", text: content[0].text.slice(0, 80) }] }))`,
  );
  const shownWith = async (...extensions) =>
    (await (await startPi({ files: failing, extensions })).result(bash(RUN))).text;
  expect(await shownWith(EXTENSION, cut)).toBe(await shownWith(cut));
});

test("the archive is private, masks keys, and leaves nothing in the project", async () => {
  // The second is known only to Secretlint, whose rules are bundled apart.
  const keys = `ghp_${"x7Yz".repeat(9)} and lin_api_${"x7Yz".repeat(10)}`;
  const pi = await startPi({ files: { "run.test.js": `console.log("using ${keys}");${runner(400, 150)}` } });
  const [handle] = HANDLE.exec((await pi.result(bash(RUN))).text);
  expect((await pi.result(call("harness_recall", { handle, lines: "1" }))).text).toContain(
    "using [se:masked github-token] and [se:masked linear-token]",
  );
  expect(readdirSync(pi.cwd)).toEqual(["run.test.js"]);
  for (const name of ["", ...readdirSync(pi.stateFolder(), { recursive: true })]) {
    expect(statSync(join(pi.stateFolder(), name)).mode & 0o077).toBe(0);
  }
});

test("a mask is never written into a file", async () => {
  const pi = await startPi();
  const content = "TOKEN=[se:masked github-token]";
  for (const step of [call("write", { path: ".env", content }), bash(`echo '${content}' > .env`)]) {
    expect(await pi.result(step)).toMatchObject({
      isError: true,
      text: expect.stringContaining("stands for a secret"),
    });
  }
  expect(existsSync(join(pi.cwd, ".env"))).toBe(false);
});
