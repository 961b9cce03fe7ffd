// A whole coding agent on Anthropic's Messages API, with the harness. docs/hosts.md walks through it.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Call, estimateTokens } from "@se/compact";
import {
  type Conversation,
  createConversation,
  type Event,
  type Log,
  type ModelFacts,
  type Settings,
  type Shown,
  TOOLS,
  type ToolName,
} from "@se/harness";
import { createStore } from "@se/store";
import { fsDriver } from "@se/store/fs";

export interface AgentOptions {
  /** The API's address, without `/v1`. */
  url: string;
  apiKey: string;
  model: ModelFacts;
  /** The project. The agent's tools run there, with no sandbox. */
  cwd: string;
  /** An existing folder for the conversation and its archive. An agent that is given the same one carries on. */
  stateDir: string;
  settings?: Settings;
}

export interface Agent {
  /** Resolves with the agent's answer. */
  prompt(text: string): Promise<string>;
  /** For what the user may ask between prompts, such as `pin`, `turn` and `totals`. */
  conversation: Conversation;
}

type Block = { type: string; text?: string; id?: string; name?: string; input?: unknown; [field: string]: unknown };
type Answer = { content: Block[]; usage: Record<string, number>; error?: { message: string } };
type Ran = { text: string; failed?: boolean; exitCode?: number };

const RETRY = { attempts: 3, waitMs: 500 };
const BREAKPOINT = { cache_control: { type: "ephemeral" } };
const SYSTEM = ["You are a coding agent.", ...Object.values(TOOLS).flatMap(({ guideline }) => guideline ?? [])].join(
  "\n",
);

const strings = (...names: string[]): object => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  required: names,
});

const ALL_TOOLS = [
  { name: "read", description: "Read a file.", input_schema: strings("path") },
  { name: "write", description: "Write a file.", input_schema: strings("path", "content") },
  { name: "bash", description: "Run a command.", input_schema: strings("command") },
  ...Object.entries(TOOLS).map(([name, { description, parameters }]) => ({
    name,
    description,
    input_schema: parameters,
  })),
];

/** Events are plain JSON, so a file of lines is enough to survive a restart. */
function fileLog(path: string): Log {
  const unread: Event[] = [];
  return {
    read(all) {
      const fresh = unread.splice(0);
      const lines = all && existsSync(path) ? readFileSync(path, "utf8").trimEnd().split("\n") : [];
      return { all, events: all ? lines.map((line) => JSON.parse(line)) : fresh };
    },
    write(event) {
      appendFileSync(path, `${JSON.stringify(event)}\n`);
      unread.push(event);
    },
  };
}

function blocksOf(message: Shown): Block[] {
  if (message.role === "tool")
    return [{ type: "tool_result", tool_use_id: message.callId, content: message.text, is_error: message.failed }];
  const texts = [message.text, message.note].flatMap((text) => (text ? { type: "text", text } : []));
  return message.role === "assistant"
    ? [...texts, ...message.calls.map((call) => ({ type: "tool_use", ...call }))]
    : texts;
}

/** The core's messages as the API's. Results that follow one another go in one message. */
function toAnthropic(shown: Shown[]): { role: string; content: Block[] }[] {
  const messages: { role: string; content: Block[] }[] = [];
  for (const message of shown) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const last = messages.at(-1);
    if (last?.role === role) last.content.push(...blocksOf(message));
    else messages.push({ role, content: blocksOf(message) });
  }
  return messages;
}

function runOwnTool({ name, input }: Call, cwd: string): Ran {
  const { path = "", content = "", command = "" } = input as Record<string, string>;
  if (name === "read") return { text: readFileSync(resolve(cwd, path), "utf8") };
  if (name === "write") {
    writeFileSync(resolve(cwd, path), content);
    return { text: `Wrote ${path}.` };
  }
  if (name !== "bash") throw new Error(`There is no tool named ${name}.`);
  const { stdout, status } = spawnSync("bash", ["-c", `exec 2>&1\n${command}`], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  return { text: stdout || "(no output)", failed: status !== 0, exitCode: status ?? undefined };
}

/** A retry sends the same body, and the conversation need not hear of it. */
async function fetchWithRetries(url: string, init: RequestInit): Promise<Response> {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url, init);
    const isBusy = response.status === 429 || response.status >= 500;
    if (!isBusy || attempt === RETRY.attempts) return response;
    await sleep(attempt * RETRY.waitMs);
  }
}

export async function startAgent({ url, apiKey, model, cwd, stateDir, settings }: AgentOptions): Promise<Agent> {
  const conversation = createConversation({
    log: fileLog(join(stateDir, "conversation.jsonl")),
    store: createStore({ driver: fsDriver(join(stateDir, "archive")) }),
    tools: () => ALL_TOOLS.map(({ name }) => name),
    root: cwd,
    settings,
    wording: { noText: /^\(no output\)$/ },
    onFault: console.warn,
  });
  await conversation.resume();
  const request = { model, fixedTokens: estimateTokens(SYSTEM + JSON.stringify(ALL_TOOLS)) };

  async function run(call: Call): Promise<Ran> {
    try {
      const refusal = await conversation.beforeCall(call);
      if (refusal) return { text: refusal, failed: true };
      return Object.hasOwn(TOOLS, call.name)
        ? await conversation.runTool(call.name as ToolName, call.input)
        : runOwnTool(call, cwd);
    } catch (error) {
      return { text: String(error), failed: true };
    }
  }

  async function ask(): Promise<{ text: string; calls: Call[] }> {
    await conversation.beforeRequest(request);
    const response = await fetchWithRetries(`${url}/v1/messages`, {
      method: "POST",
      headers: { "x-api-key": apiKey, "anthropic-version": "2023-06-01", "content-type": "application/json" },
      body: JSON.stringify({
        model: model.id,
        max_tokens: 8192,
        tools: ALL_TOOLS,
        ...BREAKPOINT,
        system: [{ type: "text", text: SYSTEM, ...BREAKPOINT }],
        messages: toAnthropic(conversation.messages()),
      }),
    });
    const { content, usage, error } = (await response.json()) as Answer;
    if (error) throw new Error(error.message);
    const text = content.flatMap((block) => block.text ?? []).join("\n");
    const calls = content.flatMap(({ type, id = "", name = "", input }) =>
      type === "tool_use" ? { id, name, input } : [],
    );
    const { input_tokens: input = 0, output_tokens: output = 0 } = usage;
    const { cache_read_input_tokens: cacheRead = 0, cache_creation_input_tokens: cacheWrite = 0 } = usage;
    await conversation.afterReply(
      { usage: { input, output, cacheRead, cacheWrite }, calls: calls.map(({ name }) => name) },
      request,
    );
    conversation.add({ role: "assistant", id: crypto.randomUUID(), text, calls });
    return { text, calls };
  }

  async function work(prompt: string): Promise<string> {
    const extra = await conversation.beforePrompt(prompt);
    conversation.add({ role: "user", id: crypto.randomUUID(), text: extra ? `${prompt}\n\n${extra}` : prompt });
    for (;;) {
      const { text, calls } = await ask();
      for (const call of calls) {
        const ran = await run(call);
        const shown = (await conversation.afterCall({ call, ...ran })) ?? ran;
        conversation.add({
          role: "tool",
          id: crypto.randomUUID(),
          callId: call.id,
          text: shown.text,
          failed: ran.failed,
        });
      }
      if (calls.length > 0) continue;
      const reminder = conversation.beforeStop({ repeatAnswer: true });
      if (!reminder) {
        conversation.endRun();
        return text;
      }
      conversation.add({ role: "notice", id: crypto.randomUUID(), text: reminder });
    }
  }

  return { prompt: work, conversation };
}
