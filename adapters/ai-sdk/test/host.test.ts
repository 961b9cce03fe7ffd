import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAnthropic } from "@ai-sdk/anthropic";
import { breakableDriver } from "@test/hosts/host.ts";
import { hostSuite } from "@test/hosts/suite.ts";
import { generateText, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { z } from "zod";
import { open } from "./fixtures.ts";

const toolsIn = (cwd) => ({
  readFile: tool({
    inputSchema: z.object({ path: z.string() }),
    execute: ({ path }) => readFileSync(join(cwd, path), "utf8"),
  }),
  writeFile: tool({
    inputSchema: z.object({ path: z.string(), content: z.string() }),
    execute: ({ path, content }) => writeFileSync(join(cwd, path), content) ?? "Written.",
  }),
  bash: tool({
    inputSchema: z.object({ command: z.string() }),
    execute({ command }) {
      const { stdout, stderr, status } = spawnSync(command, { cwd, shell: true, encoding: "utf8" });
      return { stdout, stderr, exitCode: status };
    },
  }),
});

for (const [name, send] of Object.entries({ generateText, streamText })) {
  hostSuite(`The middleware with ${name}`, {
    marksSettled: true,
    lacks: {
      summary: "The app owns the history, and the SDK never summarises it.",
      off: "There is no switch. An app leaves the middleware out instead.",
    },
    async start({ server, cwd, settings, mayDropBlocks }) {
      const blockBinding = mayDropBlocks ? { prefixMismatchBehavior: "drop_block" } : undefined;
      const model = createAnthropic({ apiKey: "none", baseURL: `${server.url}/v1` })("claude-sonnet-5-5");
      const { driver, breakStore } = breakableDriver();
      const options = {
        ...settings,
        driver,
        conversationId: "one",
        window: 200_000,
        prices: { input: 3, cacheRead: 0.3, cacheWrite: 3.75 },
      };
      let { harness } = open(options);
      const messages = [];
      return {
        async prompt(content) {
          messages.push({ role: "user", content });
          const result = await send({
            model: wrapLanguageModel({ model, middleware: harness.middleware }),
            tools: { ...toolsIn(cwd), ...harness.tools },
            providerOptions: { anthropic: { thinking: { type: "adaptive", blockBinding } } },
            stopWhen: stepCountIs(100),
            maxOutputTokens: 4000,
            messages,
          });
          messages.push(...(await result.responseMessages));
        },
        restart() {
          ({ harness } = open(options));
        },
        rewind() {
          messages.length = messages.findLastIndex(({ role }) => role === "user");
        },
        fork() {
          options.conversationId = "two";
          ({ harness } = open(options));
        },
        pin(file) {
          options.pins = [{ file }];
          harness.setPins(options.pins);
        },
        counts: () => harness.stats(),
        breakStore,
        calls: {
          read: (path) => ({ name: "readFile", input: { path } }),
          shell: (command) => ({ name: "bash", input: { command } }),
          write: (path, content) => ({ name: "writeFile", input: { path, content } }),
          recall: (input) => ({ name: "harness_recall", input }),
        },
      };
    },
  });
}
