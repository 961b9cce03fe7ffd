// Agents on the providers' own SDKs, which know nothing of the harness but a base URL and an MCP server.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Anthropic from "@anthropic-ai/sdk";
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
import { mcpTools } from "@anthropic-ai/sdk/helpers/beta/mcp";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import {
  Agent,
  MCPServerStdio,
  OpenAIChatCompletionsModel,
  OpenAIResponsesModel,
  run,
  setTraceProcessors,
  setTracingDisabled,
  tool,
} from "@openai/agents";
import OpenAI from "openai";
import { onTestFinished } from "vitest";
import { SE } from "../../../packages/cli/test/se.ts";

// Otherwise the SDK sends each run to OpenAI.
setTracingDisabled(true);
setTraceProcessors([]);

export const MODEL = "claude-sonnet-5-5";
const INSTRUCTIONS = "You are a coding agent.";

export const CALLS = {
  read: (path) => ({ name: "read_file", input: { path } }),
  shell: (command) => ({ name: "bash", input: { command } }),
  write: (path, content) => ({ name: "write_file", input: { path, content } }),
  recall: (input) => ({ name: "harness_recall", input }),
};

function toolsIn(cwd) {
  const taking = (name, names, execute) => ({
    name,
    execute,
    description: name,
    schema: {
      type: "object",
      properties: Object.fromEntries(names.map((one) => [one, { type: "string" }])),
      required: names,
      additionalProperties: false,
    },
  });
  return [
    taking("read_file", ["path"], ({ path }) => readFileSync(join(cwd, path), "utf8")),
    taking(
      "write_file",
      ["path", "content"],
      ({ path, content }) => writeFileSync(join(cwd, path), content) ?? "Written.",
    ),
    taking("bash", ["command"], ({ command }) => {
      const { stdout, stderr, status } = spawnSync(command, { cwd, shell: true, encoding: "utf8" });
      return JSON.stringify({ stdout, stderr, exitCode: status });
    }),
  ];
}

const seMcp = (cwd, home) => ({ command: process.execPath, args: [SE, "mcp"], cwd, env: { HOME: home } });

/** Each agent resolves with a function that takes a base URL and a history, and resolves with the longer history. */
const openaiAgent =
  (Model) =>
  async ({ cwd, home, stream, apiKey = "key" }) => {
    const server = new MCPServerStdio({ ...seMcp(cwd, home), cacheToolsList: true, clientSessionTimeoutSeconds: 120 });
    await server.connect();
    onTestFinished(() => server.close());
    const tools = toolsIn(cwd).map(({ schema, ...rest }) => tool({ ...rest, parameters: schema }));
    return async (url, history) => {
      const model = new Model(new OpenAI({ apiKey, baseURL: `${url}/v1` }), MODEL);
      const agent = new Agent({ name: "coder", instructions: INSTRUCTIONS, model, tools, mcpServers: [server] });
      const result = await run(agent, history, { maxTurns: 100, stream });
      if (stream) for await (const _event of result);
      await result.completed;
      return result.history;
    };
  };

async function anthropicAgent({ cwd, home, stream, apiKey = "key" }) {
  const server = new Client({ name: "coder", version: "1.0.0" });
  await server.connect(new StdioClientTransport(seMcp(cwd, home)));
  onTestFinished(() => server.close());
  const own = toolsIn(cwd).map(({ schema, execute, ...rest }) =>
    betaTool({ ...rest, inputSchema: schema, run: execute }),
  );
  const tools = [...own, ...mcpTools((await server.listTools()).tools, server)];
  return async (baseURL, messages) => {
    const request = { model: MODEL, max_tokens: 4000, system: INSTRUCTIONS, thinking: { type: "adaptive" } };
    const client = new Anthropic({ apiKey, authToken: null, baseURL });
    const runner = client.beta.messages.toolRunner({ ...request, tools, messages, stream });
    await runner.runUntilDone();
    return [...runner.params.messages];
  };
}

export const AGENTS = {
  responses: openaiAgent(OpenAIResponsesModel),
  chat: openaiAgent(OpenAIChatCompletionsModel),
  anthropic: anthropicAgent,
};
