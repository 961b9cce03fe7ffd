// What the user's plugins withhold from the model stays withheld, in the real OpenCode.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "@test/hosts/anthropic.ts";
import { ADDRESS, mailer, REDACT } from "@test/hosts/redaction.ts";
import { describe, expect, test } from "vitest";
import { NO_SANDBOX, PLUGIN, startOpenCode } from "./opencode.ts";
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

test.skipIf(NO_SANDBOX)(
  "in OpenCode 2 it also stays out of a fold that is asked for after a restart",
  LONG,
  async () => {
    const { calls, reading } = stepsOf(2);
    const files = {
      ...FILES,
      "theirs/index.js": IN_REQUESTS[2],
      "opencode.json": { plugin: ["./theirs", PLUGIN] },
      "one.js": `console.log("${ADDRESS} bounced once");`,
    };
    const { server, play, restart, evolve } = await startOpenCode({ version: 2, files, config: { plugin: [] } });
    await play("Test.", [calls.shell("node one.js"), ...reading(0, 9), "Ran."]);
    await restart();
    expect(await evolve("fold")).toContain("Folded");
    await play("Search.", [calls.recall({ search: "bounced" }), "Done."]);
    expect(lastResult(server.requests.at(-1))).toContain("[address] bounced");
    expect(JSON.stringify(server.requests)).not.toContain(ADDRESS);
  },
);
