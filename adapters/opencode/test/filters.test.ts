// What the user's plugins withhold from the model stays withheld, in the real OpenCode.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "@test/hosts/anthropic.ts";
import { ADDRESS, mailer, REDACT } from "@test/hosts/redaction.ts";
import { describe, expect, test } from "vitest";
import { NO_SANDBOX, PLUGIN, SOON, startOpenCode } from "./opencode.ts";
import { FAILURE, FILES, handleIn, lastResult, stepsOf } from "./project.ts";

const LONG = { timeout: 400_000 };
const LEAN = { ...FILES, ".self-evolve/config.json": { profile: "lean" } };
const ofVersion1 = (hook) => `export const Theirs = async () => ({ ${hook} });`;
const ofVersion2 = (hook) => `export default { id: "theirs", async setup({ tool, session }) { await ${hook}; } };`;
const AFTER_CALLS = {
  1: ofVersion1(`"tool.execute.after": async ({ tool }, result) => {
    if (tool === "bash") result.output = (${REDACT})(result.output);
  }`),
  2: ofVersion2(`tool.hook("execute.after", (call) => {
    if (call.tool === "shell") call.result = JSON.parse((${REDACT})(JSON.stringify(call.result)));
  })`),
};
const IN_REQUESTS = {
  1: ofVersion1(`"experimental.chat.messages.transform": async (_input, { messages }) => {
    for (const { tool, state } of messages.flatMap(({ parts }) => parts))
      if (tool === "bash" && state.output) state.output = (${REDACT})(state.output);
  }`),
  2: ofVersion2(`Promise.all(["context", "compaction"].map((name) => session.hook(name, (request) => {
    request.messages = request.messages.map((message) =>
      message.role === "tool" ? JSON.parse((${REDACT})(JSON.stringify(message))) : message);
  })))`),
};
/** These leave our recall alone, as a filter of chosen tools would. */
const IN_PROMPTS_TOO = {
  1: ofVersion1(`"experimental.chat.messages.transform": async (_input, { messages }) => {
    for (const part of messages.flatMap(({ parts }) => parts))
      if (part.tool && part.tool !== "harness_recall") part.state.output = (${REDACT})(part.state.output);
      else if (part.type === "text") part.text = (${REDACT})(part.text);
  }`),
  2: ofVersion2(`session.hook("context", (request) => {
    request.messages = request.messages.map((message) =>
      message.content[0]?.name === "harness_recall" ? message : JSON.parse((${REDACT})(JSON.stringify(message))));
  })`),
};

describe.skipIf(NO_SANDBOX).each([1, 2])(
  "in OpenCode %i an address stays out of receipts, folds, summaries and recall",
  (version) => {
    const { calls, reading } = stepsOf(version);
    test.each([
      ["outputs, and is found in the project's folder", AFTER_CALLS, ".opencode/plugin/theirs.js", [PLUGIN]],
      ["requests before ours", IN_REQUESTS, "theirs/index.js", ["./theirs", PLUGIN]],
      ["requests after ours", IN_REQUESTS, "theirs/index.js", [PLUGIN, "./theirs"]],
    ])("with a plugin that filters %s", LONG, async (_when, code, path, plugin) => {
      const files = {
        ...LEAN,
        [path]: code[version],
        "opencode.json": { plugin },
        ".opencode/package-lock.json": { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } },
        ".opencode/node_modules/.keep": "",
        "mail.test.js": mailer([300, 2000], 1),
        "one.js": `console.log("${ADDRESS} bounced once"); setTimeout(() => {}, 700);`,
      };
      // Version 2 quotes the turns that it keeps from its own record, which no filter of requests has passed.
      const config = { plugin: [], compaction: version === 2 ? { preserve_recent_tokens: 1 } : undefined };
      const { server, play, summarise } = await startOpenCode({ version, files, config });
      const [one, many] = [calls.shell("node one.js"), calls.shell("node mail.test.js")];
      await play("Test.", [one, many, ...reading(0, 22), one, "Ran."]);
      expect(server.seen()).toContain("<folded>");
      await summarise();
      await play("Search.", [calls.recall({ search: "bounced" }), "Done."]);
      expect(lastResult(server.requests.at(-1))).toContain("[address] bounced");
      expect(JSON.stringify([server.requests, server.asides])).not.toContain(ADDRESS);
    });
  },
);

test.skipIf(NO_SANDBOX)(
  "a resume restores outputs, folds and summarised turns from OpenCode's record",
  LONG,
  async () => {
    const opencode = await startOpenCode({ files: LEAN });
    const { server, play, home } = opencode;
    const { calls, reading, runTests } = stepsOf(1);
    await play("Test.", [runTests, ...reading(0, 22), "Surveyed the rules."]);
    const receipt = handleIn(lastResult(server.requests[1]));
    await opencode.summarise();
    await opencode.stop();
    rmSync(join(home, ".pi/agent/self-evolve/projects"), { recursive: true });

    const turns = (request) => calls.recall({ handle: handleIn(textOf(request.messages[0])), search: "41 + 2;" });
    server.steps.push(turns, calls.recall({ handle: receipt, search: "1080" }), "Done.");
    const { stderr } = await opencode.run(["opencode", "run", "--session", opencode.session, "Go on."]);
    expect(stderr).toContain("Nothing is missing now.");
    const [folded, log] = server.requests.slice(-2).map(lastResult);
    expect(folded).toContain("return price * 41 + 2;");
    expect(log).toContain(FAILURE);
  },
);

test.skipIf(NO_SANDBOX).each([
  [1, "before"],
  [2, "before"],
  [2, "after"],
])(
  "in OpenCode %i, with a plugin %s ours, it stays out of a pin and a fold that are asked for after a restart",
  LONG,
  async (version, when) => {
    const { calls, reading } = stepsOf(version);
    const files = {
      ...LEAN,
      "list.txt": `${ADDRESS} is on the list`,
      "theirs/index.js": IN_PROMPTS_TOO[version],
      "opencode.json": { plugin: when === "before" ? ["./theirs", PLUGIN] : [PLUGIN, "./theirs"] },
      "one.js": `console.log("${ADDRESS} bounced once");`,
    };
    const { server, play, restart, evolve, told } = await startOpenCode({ version, files, config: { plugin: [] } });
    await play(`Mail to ${ADDRESS} bounced twice.`, [
      calls.read("list.txt"),
      calls.shell("node one.js"),
      ...reading(0, 22),
      "Ran.",
    ]);
    expect(server.seen()).toContain("<folded>");
    await play("Look.", [...Array(3).fill(calls.read("one.js")), "Looked."]);
    await restart();
    await evolve("pin list.txt");
    await evolve("fold");
    await play("Search.", [calls.recall({ search: "bounced" }), "Done."]);
    await expect.poll(() => told().join(), SOON).toContain("Folded");
    expect(server.seen()).toContain("[address] is on the list");
    expect(lastResult(server.requests.at(-1)).match(/\[address\] bounced \w+/g)).toEqual(
      expect.arrayContaining(["[address] bounced twice", "[address] bounced once"]),
    );
    expect(JSON.stringify(server.requests)).not.toContain(ADDRESS);
  },
);
