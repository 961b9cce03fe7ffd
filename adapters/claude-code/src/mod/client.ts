// The part of Claude Code's interface for mods that this one uses. A mod has no Node API: all goes through `$`.
import type { Block, Listed, Row, StepUsage } from "../protocol.ts";

export interface ContextUsage {
  context: {
    tokens?: number;
    window: number;
    breakdown?: {
      rawMaxTokens: number;
      autoCompactThreshold?: number;
      categories: { id: string; kind: string; tokens: number }[];
    };
  };
  promptCache?: { ttl: string };
}

export interface Client {
  plugin: { root: string };
  clock: { after(milliseconds: number, then: () => void): { cancel(): void } };
  env: { get(name: string): Promise<string | undefined>; set(name: string, value?: string): Promise<unknown> };
  config: { list(): Promise<{ key: string; value: unknown }[]> };
  store: {
    get(key: string): Promise<unknown>;
    set(key: string, value: unknown): Promise<unknown>;
    delete(key: string): Promise<unknown>;
  };
  settings: { read(which: { key: "hooks" }): Promise<Record<string, { matcher?: string }[]> | undefined> };
  ui: {
    log(text: string): void;
    invalidate(event: string): void;
    toast(text: string, how: { place: "bar"; key: string; timeoutMs: number }): void;
    status(text?: string): void;
    ask(question: string, how: { header: string; options: string[] }): Promise<string>;
    resolve(drawn: object): { Box(props: object): unknown };
  };
  tool: { register(tool: object): Promise<unknown>; list(): Promise<{ name: string }[]> };
  command: { register(command: object): Promise<unknown>; run(typed: object): Promise<unknown> };
  process: {
    open(child: { argv: string[] }): Promise<{ token: unknown }>;
    send(input: { token: unknown; text: string }): Promise<void>;
    read(child: { token: unknown }): Promise<{ stream: string; text: string } | { exit: object }>;
    close(child: { token: unknown }): Promise<void>;
  };
  session: {
    id(): Promise<string>;
    root(): Promise<string>;
    model(): Promise<string>;
    info(): Promise<{ transcriptPath: string }>;
    usage(detail: { breakdown: "summary" }): Promise<ContextUsage>;
    messages(of: { as: "api"; agentId?: string }): Promise<{ role: string; content: Block[] }[] | { deny: string }>;
    messages(of: { id?: string; agentId?: string }): Promise<Listed[] | { deny: string }>;
    append(row: { agentId?: string; message: Row["message"] }): Promise<unknown>;
    compact(how: { instructions: string }): Promise<unknown>;
  };
}

export interface Compaction {
  trigger: string;
  instructions?: string;
  messages: Listed[];
  agentId?: string;
}

/** What a hook from the user's settings is given. */
interface Classic {
  agent_id?: string;
  permission_mode?: string;
}

/** For each event, what a hook is given and what it answers. */
interface Events {
  "engine.create": [{ plugins: string[] }, unknown];
  "plugin.register": [
    { name: string; uses: { events: string[] }; provides: { hooks: { event: string; matcher?: string }[] } },
    unknown,
  ];
  "telemetry.log": [{ attributes: Record<string, unknown> }, unknown];
  "session.start": [{ isInteractive: boolean }, unknown];
  "session.end": [object, unknown];
  "session.load": [{ id?: string; messages?: unknown[] }, unknown];
  "session.append": [Row, { message?: Row["message"] }];
  "session.compact": [Compaction, { messages?: Listed[]; skip?: string }];
  "prompt.submit": [{ text: string; turnId?: string; context?: string[]; origin: { kind: string } }, unknown];
  "prompt.attachment": [{ type: string; text: string }, { text: string | null }];
  "turn.complete": [{ reason: string }, unknown];
  "tool.describe": [{ tool: string; isDeferred?: true; provider: { plugin: string } }, { isDeferred?: boolean }];
  "tool.offer": [{ tool: string }, { isOffered: boolean }];
  "tool.check": [object, { decision: string; rule?: string; hook?: string; plugin?: string }];
  "tool.call": [{ tool: string; tool_use_id: string }, { deny?: string; result?: { persistedOutputPath?: string } }];
  "tool.run": [{ tool: string; tool_use_id: string }, unknown];
  "ui.render": [{ component: string; requestId: string; props: { text: string; isExpanded?: boolean } }, unknown];
  "command.run": [{ args: string }, unknown];
  "classic.SessionStart": [Classic & { source: string }, unknown];
  "classic.UserPromptSubmit": [Classic, unknown];
  "classic.PostToolBatch": [Classic, unknown];
  "classic.PostCompact": [Classic, unknown];
  "classic.InstructionsLoaded": [Classic, unknown];
  "classic.Stop": [object, { block?: string }];
}

type Given<Name extends keyof Events> = Events[Name][0] & { agentId?: string };
type Hook<Name extends keyof Events> = (
  $: Client,
  event: Given<Name>,
  next: ((event: Given<Name>) => Promise<Events[Name][1]>) & { called?: boolean },
) => Promise<Events[Name][1]> | Events[Name][1];

type Step = AsyncGenerator<unknown, { usage: StepUsage | null; toolUses: { name: string }[] }>;

export interface On {
  <Name extends keyof Events>(name: Name, hook: Hook<Name>): void;
  /** `catch` answers in place of a hook that fails. Without it, the client goes on as if the hook were not there. */
  <Name extends keyof Events>(name: Name, matcher: object, hook: Hook<Name>): { catch(hook: Hook<Name>): void };
  (name: "turn.step", hook: ($: Client, event: { agentId?: string }, next: (event: object) => Step) => Step): void;
}
