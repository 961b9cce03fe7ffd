// What the user's plugins withhold from the model stays withheld, in the real OpenCode.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "@test/hosts/anthropic.ts";
import { ADDRESS, mailer, REDACT } from "@test/hosts/redaction.ts";
import { describe, expect, test } from "vitest";
import { calls, MODEL, NO_SANDBOX, PLUGIN, startOpenCode } from "./opencode.ts";
import { FAILURE, FILES, handleIn, lastResult, reading, runTests } from "./project.ts";

const LONG = { timeout: 400_000 };
const LEAN = { ...FILES, ".self-evolve/config.json": { profile: "lean" } };
const AFTER_CALLS = `"tool.execute.after": async ({ tool }, result) => {
  if (tool === "bash") result.output = (${REDACT})(result.output);
}`;
const IN_REQUESTS = `"experimental.chat.messages.transform": async (_input, { messages }) => {
  for (const { tool, state } of messages.flatMap(({ parts }) => parts))
    if (tool === "bash" && state.output) state.output = (${REDACT})(state.output);
}`;

describe.skipIf(NO_SANDBOX)("an address stays out of receipts, folds, summaries and recall", () => {
  test.each([
    ["outputs, and is found in the project's folder", AFTER_CALLS, ".opencode/plugin/theirs.js", [PLUGIN]],
    ["requests before ours", IN_REQUESTS, "theirs.js", ["./theirs.js", PLUGIN]],
    ["requests after ours", IN_REQUESTS, "theirs.js", [PLUGIN, "./theirs.js"]],
  ])("with a plugin that filters %s", LONG, async (_when, hook, path, plugin) => {
    const files = {
      ...LEAN,
      [path]: `export const Theirs = async () => ({ ${hook} });`,
      "opencode.json": { plugin },
      ".opencode/package-lock.json": { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } },
      ".opencode/node_modules/.keep": "",
      "mail.test.js": mailer([300, 2000], 1),
      "one.js": `console.log("${ADDRESS} bounced once"); setTimeout(() => {}, 700);`,
    };
    const { server, play, inSession } = await startOpenCode({ files, config: { plugin: [] } });
    const [one, many] = [calls.shell("node one.js"), calls.shell("node mail.test.js")];
    await play("Test.", [one, many, ...reading(0, 22), one, "Ran."]);
    expect(server.seen()).toContain("<folded>");
    await inSession("summarize", { providerID: "anthropic", modelID: MODEL });
    await play("Search.", [calls.recall({ search: "bounced" }), "Done."]);
    expect(lastResult(server.requests.at(-1))).toContain("[address] bounced");
    expect(JSON.stringify([server.requests, server.asides])).not.toContain(ADDRESS);
  });
});

test.skipIf(NO_SANDBOX)(
  "a resume restores outputs, folds and summarised turns from OpenCode's record",
  LONG,
  async () => {
    const opencode = await startOpenCode({ files: LEAN });
    const { server, play, inSession, home } = opencode;
    await play("Test.", [runTests, ...reading(0, 22), "Surveyed the rules."]);
    const receipt = handleIn(lastResult(server.requests[1]));
    await inSession("summarize", { providerID: "anthropic", modelID: MODEL });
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
