// Codex's calls and results, in the forms that version 0.177.3 gives them.
import { createConversation, TOOLS } from "@se/harness";
import { expect, test } from "vitest";
import { agentMessageOf, CODEX, createResultReader, messageOf } from "../src/codex.ts";

const direct = (status, output) => [`Chunk ID: ba4dc7\nWall time: 0.1 seconds\n${status}\nOutput:\n${output}`];
const printed = (status, ...parts) => [`Script ${status}\nWall time 0.2 seconds\nOutput:\n`, ...parts];
const run = (cmd) => `tools.exec_command(${JSON.stringify({ cmd, workdir: "/shop" })})`;
const exec = (input) => ({ name: "exec", input });
const printing = (cmd, what = "r.output") => exec(`const r = await ${run(cmd)};\ntext(${what});`);
const patchOf = (line) => `*** Begin Patch\n*** Update File: /shop/.env\n@@\n-KEY=old\n+${line}\n*** End Patch`;
const PATCHES = `await tools.apply_patch(${JSON.stringify(patchOf("KEY=new"))})`;
const LOG = `${Array.from({ length: 900 }, (_, n) => (n === 450 ? "not ok 450 - rounds the tax" : `ok ${n} - ships parcel ${n}`)).join("\n")}\n# fail 1\n`;

function newAgent() {
  const conversation = createConversation({ root: "/shop", wording: CODEX, tools: () => Object.keys(TOOLS) });
  const read = createResultReader();
  let count = 0;
  conversation.add({ role: "user", id: "prompt", text: "Mend the tax." });
  /** Resolves with the parts that the model sees. */
  async function step(call, parts) {
    const id = `${count++}`;
    const { text, details, frame, failed, output, framed } = read(call, parts);
    conversation.add({ role: "assistant", id, text: "", calls: [{ ...call, id }] });
    const shown = output && (await conversation.afterCall({ call, text, ...output }));
    conversation.add({ role: "tool", id: `of ${id}`, callId: id, text: shown?.text ?? text, details, frame, failed });
    return shown ? framed(shown.text) : parts;
  }
  async function digest() {
    for (let n = 0; n < 12; n++) await step(printing(`rg word${n}`), printed("completed", `hit ${n}\n`.repeat(2000)));
    const { checkpoint } = await conversation.foldNow({ model: { id: "gpt-5.5", window: 272_000 }, fixedTokens: 0 });
    return { note: conversation.messages()[0].note, handle: checkpoint.handle };
  }
  return { conversation, step, digest };
}

test.each([
  [
    "a bound string",
    `const cmd = "ls " + \`-l\`; const r = await tools.exec_command({ cmd }); text(r.output)`,
    "output",
  ],
  ["a pragma", `// @exec: {"max_output_tokens": 9}\ntext(await tools.exec_command({ "cmd": 'ls -l' }))`, "result"],
  ["indented JSON", `const r = await tools.exec_command({cmd: "ls -l"}); text(JSON.stringify(r, null, 2))`, "result"],
  ["a cut output", `const r = await tools.exec_command({cmd: "ls -l"}); text(r.output.slice(9))`, undefined],
  ["a changed output", `const r = await tools.exec_command({cmd: "ls -l"}); r.output = ""; text(r.output)`, undefined],
  ["a heading", `text("files"); const r = await tools.exec_command({cmd: "ls -l"}); text(r.output)`, undefined],
  ["a key named exit", `const r = await tools.exec_command({cmd: "ls -l"}); text({ exit: r.exit_code })`, undefined],
])("the call of a script with %s is known", (_, source, prints) => {
  expect(CODEX.readScript(source)).toMatchObject({
    calls: [{ name: "exec_command", input: { cmd: "ls -l" } }],
    prints,
  });
});

test.each([
  `if (load("x")) await ${run("ls")}`,
  `load("x") && (await ${run("ls")})`,
  `try { ${PATCHES} } catch {}`,
  `await Promise.allSettled([${run("ls")}])`,
  run("ls"),
  `for (const cmd of ["ls"]) await tools.exec_command({ cmd })`,
  `let cmd = "ls"; cmd = "rm a"; await tools.exec_command({ cmd })`,
  `const args = { cmd: "ls" }; args.cmd = "rm a"; await tools.exec_command(args)`,
  `await tools.exec_command({ cmd: "ls", ...load("x") })`,
  `await tools["exec_command"]({ cmd: "ls" })`,
  `if (load("x")) exit(); await ${run("ls")}`,
])("no call is guessed from %s", (source) => {
  expect(CODEX.readScript(source).calls).toBeUndefined();
});

test("a log becomes a receipt inside its frame, in each form", async () => {
  const { step } = newAgent();
  const [plain] = await step(
    { name: "exec_command", input: { cmd: "npm test" } },
    direct("Process exited with code 1", LOG),
  );
  expect(plain).toMatch(/^Chunk ID: ba4dc7\n.*\nProcess exited with code 1\nOutput:\n\[Receipt [\s\S]*rounds the tax/);

  const source = `${printing("npm test").input} text("exit=" + r.exit_code)`;
  const parts = await step(exec(source), printed("completed", LOG, "exit=1"));
  expect(parts).toEqual(printed("completed", expect.stringMatching(/^\[Receipt [\s\S]*rounds the tax/), "exit=1"));
  expect(parts[1]).not.toMatch(/exit 0|passed/i);

  const [, json] = await step(
    printing("npm test", "r"),
    printed("completed", JSON.stringify({ exit_code: 1, output: LOG })),
  );
  expect(JSON.parse(json)).toEqual({ exit_code: 1, output: expect.stringMatching(/^\[Receipt .*exit 1/) });
});

test("what arrives through later polls is treated as its command's output", async () => {
  const { step } = newAgent();
  for (const [cmd, isLog] of [
    ["npm test", true],
    ["cat report.tap", false],
  ]) {
    await step({ name: "exec_command", input: { cmd } }, direct("Process running with session ID 7", ""));
    const [polled] = await step(
      { name: "write_stdin", input: { session_id: 7 } },
      direct("Process exited with code 0", LOG),
    );
    await step(printing(cmd), [printed("running with cell ID 3")[0]]);
    const [, waited] = await step({ name: "wait", input: { cell_id: "3" } }, printed("completed", LOG));
    expect([polled.includes("[Receipt"), waited.includes("[Receipt")]).toEqual([isLog, isLog]);
  }
});

test.each([
  ["ssh build", "cat results.txt\n", false],
  ["bash", "npm test\n", true],
  ["npm test -- --watch", "a", true],
])("in %s, what follows %j is a log: %s", async (cmd, chars, isLog) => {
  const { step } = newAgent();
  const running = (text) => direct("Process running with session ID 7", text);
  await step({ name: "exec_command", input: { cmd, tty: true } }, running(""));
  const [typed] = await step({ name: "write_stdin", input: { session_id: 7, chars } }, running(LOG.repeat(2)));
  const [polled] = await step({ name: "write_stdin", input: { session_id: 7 } }, running(LOG.repeat(3)));
  expect([typed.includes("se://"), polled.includes("se://")]).toEqual([isLog, isLog]);
});

test("the output of a script that is not plain arrives whole", async () => {
  const parts = printed("completed", LOG.repeat(3));
  const source = `for (const cmd of load("all")) text((await tools.exec_command({ cmd })).output)`;
  expect(await newAgent().step(exec(source), parts)).toBe(parts);
});

test("a fold records scripts as their commands and edits, and archives the frames that it does not quote", async () => {
  const { step, digest, conversation } = newAgent();
  await step(exec(`text(${PATCHES})`), printed("completed", "{}"));
  await step(
    exec(`await Promise.all([${run("cd web && make")}, ${run("git push")}]); text("pushed")`),
    printed("completed", "pushed"),
  );
  await step({ name: "exec_command", input: { cmd: "make lint" } }, direct("Process exited with code 2", "bad tab"));
  await step(
    exec(`await tools.update_plan({ plan: [{ step: "Round the total", status: "pending" }] })`),
    printed("completed"),
  );
  const { note, handle } = await digest();
  expect(note).toContain("edit .env\n- KEY=old\n+ KEY=new\n");
  expect(note).toContain("$ (cd web && make)\n> git push\n  pushed\n");
  expect(note).toContain("$ make lint   (error)\n  bad tab\n  Process exited with code 2\n");
  expect(note).toMatch(/pending.*Round the total|Round the total.*pending/);
  expect(note).not.toMatch(/Wall time|tools\./);
  expect((await conversation.runTool("harness_recall", { handle, search: "Chunk ID" })).text).toContain("ba4dc7");
});

test.each([
  ["failed", printed("failed", "Script error:\napply_patch verification failed")],
  ["is still running", printed("running with cell ID 3")],
])("a patch in a script that %s is not recorded as made", async (_, parts) => {
  const { step, digest } = newAgent();
  await step(exec(`text(${PATCHES})`), parts);
  await step(exec(`${PATCHES}; await ${run("make")}`), parts);
  expect((await digest()).note).not.toMatch(/^edit |^\$ make/m);
});

test.each([
  ["whole", printed("completed", "let rate = 1;\nlet tax = 2;\nlet sum = 3;\n"), true],
  [
    "cut",
    printed("completed", "Warning: truncated output (original token count: 9)\n\nlet rate = 1;…7 tokens truncated…3;"),
    false,
  ],
  ["unfinished", printed("running with cell ID 3", "let rate = 1;\n"), false],
])("a file's text is known only from a whole output: %s", async (_, parts, isKnown) => {
  const { step, digest, conversation } = newAgent();
  await step(printing("cat tax.js"), parts);
  await digest();
  const text = await conversation.runTool("harness_recall", { file: "tax.js" }).then((answer) => answer.text, String);
  expect(text.includes("let rate = 1;")).toBe(isKnown);
});

const MASK = "[se:masked api-key]";
test.each([
  [true, { name: "apply_patch", input: patchOf(`KEY=${MASK}`) }],
  [true, exec(`text(await tools.apply_patch(${JSON.stringify(patchOf(`KEY=${MASK}`))}))`)],
  [true, printing(`echo 'KEY=${MASK}' > .env`)],
  [true, exec(`for (const cmd of ["echo 'KEY=${MASK}' > .env"]) await tools.exec_command({ cmd })`)],
  [true, exec(`await tools.apply_patch(["*** Begin Patch", "*** Add File: .env", "+KEY=${MASK}"].join("\\n"))`)],
  [true, { name: "write_stdin", input: { session_id: 7, chars: `echo 'KEY=${MASK}' > .env\n` } }],
  [false, printing(`rg -F '${MASK}'`)],
  [false, exec(`for (const cmd of ["rg -F '${MASK}'"]) await tools.exec_command({ cmd })`)],
  [false, exec(`text("KEY=${MASK}")`)],
])("a mask on its way into a file is refused (%s): %j", async (isRefused, call) => {
  expect(!!(await newAgent().conversation.beforeCall(call))).toBe(isRefused);
});

test("only what the user typed is a prompt", () => {
  const said = (role, texts, kinds) => {
    const metadata = { internal_chat_message_metadata_passthrough: { content_item_kinds: kinds } };
    const { message, fixed } = messageOf({ role, content: texts.map((text) => ({ text })), ...metadata }, "1");
    return fixed ? "fixed" : (message.kind ?? message.role);
  };
  expect(said("user", ["# AGENTS.md instructions for /shop", "<environment_context>"])).toBe("fixed");
  expect(said("user", ["<goal>"], ["goals.context"])).toBe("fixed");
  expect(said("developer", ["<permissions instructions>"])).toBe("fixed");
  expect(said("developer", ["<command_sessions>none</command_sessions>"])).toBe("notice");
  expect(said("user", ["<skill>"])).toBe("instructions");
  expect(said("user", ["<subagent_notification>"])).toBe("report");
  expect(said("user", ["<div>Why is this red?</div>"])).toBe("user");
  expect(said("user", ["<environment_context> is what?"], ["user.text"])).toBe("user");
  const sealed = { type: "encrypted_content" };
  expect(agentMessageOf({ content: [{ text: "Message Type: NEW_TASK" }, sealed] }, "1").message.role).toBe("user");
  expect(agentMessageOf({ content: [{ text: "Message Type: MESSAGE" }, sealed] }, "1").fixed).toBe(true);
});
