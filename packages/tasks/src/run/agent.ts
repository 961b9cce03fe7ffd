import { existsSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shell-quote";
import { withScratch, writeJson } from "../files.ts";
import { type ProxyOptions, startProxy } from "../proxy/proxy.ts";
import { NODE, PI_CLI } from "../sandbox/runtime.ts";
import { type Exit, execute, type Sandbox, SESSION, WORKSPACE } from "../sandbox/sandbox.ts";
import type { ResolvedArm } from "./arm.ts";
import { createDialogue } from "./dialogue.ts";
import { byLine, createWitness } from "./session.ts";

export interface AgentOptions extends Pick<ProxyOptions, "upstream" | "key" | "capUsd" | "ledger"> {
  arm: ResolvedArm;
  prompts: string[];
  /** Runs before each prompt of several, while pi waits. */
  beforePrompt?(index: number): Promise<void>;
  /** Whether pi loads the repository's rule files and skills. */
  instructions?: boolean;
  tools: string[];
  seconds: number;
  signal?: AbortSignal;
}

export interface AgentExit extends Exit {
  capped: boolean;
  /** See `createWitness`. */
  witnessed: string;
  /** How many of the prompts pi was given. */
  sent: number;
  /** Why it was given no more, if no reply says so. */
  problem?: string;
}

export const SESSION_FILE = "session.jsonl";
const SOCKET = "/run/model.sock";
/** Of the sandbox's own loopback, and not one that a repository's tests are likely to want. */
const PORT = "28473";

/** The sandbox with what the arm adds to it. */
export const armed = (sandbox: Sandbox, { extension, record }: ResolvedArm): Sandbox => ({
  ...sandbox,
  mounts: [...(extension?.mounts ?? [])],
  env: {
    PI_OFFLINE: "1",
    PI_CODING_AGENT_DIR: `${SESSION}/agent`,
    SE_MODEL_PORT: PORT,
    SE_MODEL_SOCKET: SOCKET,
    ...(extension && { SE_STATE_DIR: `${SESSION}/state` }),
    ...(record.profile && { SE_PROFILE: record.profile }),
  },
});

function modelsFile({ provider, upstream, inCatalogue, inherited, record }: ResolvedArm) {
  const { contextWindow, maxTokens, reasoning, samplingParams, api, prices } = { ...inherited, ...record };
  // With threads the history is on the server, and a fallback has other prices: the proxy could bound neither.
  const bounded = api === "anthropic-messages" && { supportsMessageThreads: false, allowedFallbackModels: [] };
  const model = {
    contextWindow,
    maxTokens,
    reasoning,
    samplingParams,
    cost: prices,
    compat: { ...inherited?.compat, ...record.compat, ...bounded },
  };
  // pi picks a provider's dialect by looking for its host anywhere in the URL, so the host stays in the path.
  const baseUrl = `http://127.0.0.1:${PORT}/${new URL(record.baseUrl).hostname}`;
  const models = inCatalogue
    ? { modelOverrides: { [upstream.model]: model } }
    : { models: [{ ...inherited, id: upstream.model, api, ...model }] };
  return { providers: { [provider]: { baseUrl, apiKey: "sk-held-by-the-proxy", ...models } } };
}

const SKILL_FOLDERS = [".pi/skills", ".agents/skills", ".claude/skills"];

/** Skills are named one folder at a time, since trusting the project would load its settings and packages too. */
const instructionFlags = (workspace: string): string[] =>
  SKILL_FOLDERS.filter((folder) => existsSync(join(workspace, folder))).flatMap((folder) => [
    "--skill",
    join(WORKSPACE, folder),
  ]);

function commandFor(workspace: string, { arm, tools, prompts, instructions }: AgentOptions): string[] {
  const { provider, upstream, record, extension } = arm;
  const mode = prompts.length > 1 ? "rpc" : "json";
  const added = [...(record.extension?.name === "harness" ? ["harness_*"] : []), ...(record.tools ?? [])];
  return [
    ...[NODE, "--import", "/opt/se/bridge.mjs", PI_CLI, "--mode", mode, "--session", `${SESSION}/${SESSION_FILE}`],
    // The repository configures the agent only as far as the task says, so both arms start alike.
    ...["--no-approve", "--no-extensions", "--no-skills", "--no-prompt-templates", "--no-themes"],
    ...(instructions ? instructionFlags(workspace) : ["--no-context-files"]),
    ...["--provider", provider, "--model", upstream.model, "--tools", [...tools, ...added].join(",")],
    ...(record.thinking ? ["--thinking", record.thinking] : []),
    ...(extension ? ["--extension", extension.entry] : []),
  ];
}

/** A line of bash that sets the task's variables, if it has any. */
function exportsOf({ commandEnv = {} }: Sandbox): string | undefined {
  const assignments = Object.entries(commandEnv).map(([name, value]) => `${name}=${quote([value])}`);
  return assignments.length > 0 ? `export ${assignments.join(" ")}` : undefined;
}

/** Runs pi on the prompts in the sandbox, behind a proxy that lives as long as it does. */
export function runAgent(base: Sandbox, options: AgentOptions): Promise<AgentExit> {
  const { arm, prompts, beforePrompt, seconds } = options;
  writeJson(join(base.session, "agent/models.json"), modelsFile(arm));
  writeJson(join(base.session, "agent/settings.json"), {
    cacheWarming: "off",
    transport: "sse",
    shellCommandPrefix: exportsOf(base),
  });
  const { settings } = arm.record;
  if (settings) writeJson(join(base.session, "agent/self-evolve/config.json"), { version: 1, ...settings });

  // A socket's path has at most 107 bytes, which a run folder's may exceed.
  return withScratch(async (scratch) => {
    const socket = join(scratch, "model.sock");
    const cap = new AbortController();
    const proxy = await startProxy({ ...options, socket, onCap: () => cap.abort() });
    try {
      const sandbox = armed(base, arm);
      sandbox.mounts?.push({ at: SOCKET, from: socket });
      const witness = createWitness();
      const signal = AbortSignal.any([cap.signal, ...(options.signal ? [options.signal] : [])]);
      const dialogue = prompts.length > 1 ? createDialogue(prompts, beforePrompt) : undefined;
      const exit = await execute(sandbox, commandFor(base.workspace, options), {
        input: dialogue?.start ?? prompts[0],
        seconds,
        signal,
        onOutput: byLine((line) => {
          witness.hear(line);
          dialogue?.hear(line);
        }),
      });
      const played = (await dialogue?.outcome()) ?? { sent: 1 };
      return { ...exit, ...played, capped: cap.signal.aborted, witnessed: witness.digest() };
    } finally {
      await proxy.close();
    }
  });
}
