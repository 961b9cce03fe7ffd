// The whole-history host of docs/hosts.md.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { anthropicFormat, createHistoryConversation, TOOLS } from "@se/harness";
import { breakableDriver } from "@test/hosts/host.ts";
import { hostSuite } from "@test/hosts/suite.ts";

const MODEL = { id: "claude-sonnet-5-5", window: 200_000, prices: { input: 3, cacheRead: 0.3, cacheWrite: 3.75 } };
const NAMES = ["read", "write", "bash", ...Object.keys(TOOLS)];
const MARK = { cache_control: { type: "ephemeral" } };

function runOwnTool({ name, input }, cwd) {
  if (name === "read") return { content: readFileSync(join(cwd, input.path), "utf8") };
  if (name === "write") return { content: writeFileSync(join(cwd, input.path), input.content) ?? "Written." };
  const { stdout, status } = spawnSync(input.command, { cwd, shell: true, encoding: "utf8" });
  return { content: stdout, is_error: status !== 0 };
}

hostSuite("A host that hands over Anthropic's messages", {
  lacks: { sign: "It offers TOOLS as they are.", summary: "It never summarises.", off: "It has no switch." },
  start({ server, cwd, settings }) {
    const { driver, breakStore } = breakableDriver();
    const options = { format: anthropicFormat, settings, driver, conversationId: "one" };
    let conversation = createHistoryConversation(options);
    const history = [];
    const pins = [];

    async function run(call) {
      const refusal = conversation.beforeCall(call);
      if (refusal) return { content: refusal, is_error: true };
      if (!(call.name in TOOLS)) return runOwnTool(call, cwd);
      return { content: (await conversation.runTool(call.name, call.input)).text };
    }

    async function step() {
      const request = { model: MODEL, tools: NAMES, fixedTokens: 100, pins };
      const { messages, answered } = await conversation.prepare(history, request);
      const response = await server.respond({
        ...MARK,
        model: MODEL.id,
        thinking: { type: "adaptive" },
        tools: NAMES.map((name) => ({ name })),
        system: [{ type: "text", text: "Work.", ...MARK }],
        messages: structuredClone(messages),
      });
      if (response.status >= 500) return step();
      const { content, usage } = await response.json();
      const calls = content.filter(({ type }) => type === "tool_use");
      const { input_tokens: input, output_tokens: output } = usage;
      const { cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite } = usage;
      await answered({ usage: { input, output, cacheRead, cacheWrite }, calls: calls.map(({ name }) => name) });
      history.push({ role: "assistant", content });
      return calls;
    }

    return {
      async prompt(content) {
        history.push({ role: "user", content });
        for (let calls = await step(); calls.length > 0; calls = await step()) {
          const results = [];
          for (const call of calls) results.push({ type: "tool_result", tool_use_id: call.id, ...(await run(call)) });
          history.push({ role: "user", content: results });
        }
      },
      restart() {
        conversation = createHistoryConversation(options);
      },
      rewind: () => history.splice(history.findLastIndex(({ content }) => typeof content === "string")),
      fork() {
        conversation = createHistoryConversation(options);
      },
      pin: (file) => pins.push({ file }),
      counts: () => conversation.totals(),
      breakStore,
      calls: {
        read: (path) => ({ name: "read", input: { path } }),
        shell: (command) => ({ name: "bash", input: { command } }),
        write: (path, content) => ({ name: "write", input: { path, content } }),
        recall: (input) => ({ name: "harness_recall", input }),
      },
    };
  },
});
