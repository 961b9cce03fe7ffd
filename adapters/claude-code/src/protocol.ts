// What the mod, inside Claude Code, asks of the helper, a Node process. Each question and each answer is a line of JSON.
import type { Block, Row } from "@se/clients/claude-code";

export type { Block, Row };

/** A row as the client lists it, and as it takes it back after a compaction. One with a `handle` stays as it is. */
export interface Listed {
  role: "user" | "assistant";
  text: string;
  toolUses: { tool_use_id: string; tool: string; input: unknown }[];
  toolResults?: { tool_use_id: string; text: string; isError: boolean }[];
  handle?: string;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

/** What the client knows of the main conversation's next request. */
export interface Facts {
  model: string;
  window: number;
  /** The size at which the client summarises, unless that is off. */
  summarisesAt?: number;
  fixedTokens: number;
  measuredTokens?: number;
  cachesForAnHour: boolean;
  /** The part of `fixedTokens` that is the client's own tools. */
  builtInTokens?: number;
  hasToolSearch?: boolean;
}

/** The user's hooks and mods that may change a result. */
export interface Filters {
  /** For the names of the tools, as a hook's `matcher` is written. An empty one covers every tool. */
  matchers: string[];
  /** A mod gets each row after we do. */
  modFollows: boolean;
}

export interface StepUsage {
  model: string;
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens: number;
  cache_creation_input_tokens: number;
  ephemeral_1h_input_tokens?: number;
}

export interface DueFold {
  /** The size of the next request without it. */
  tokens: number;
  window: number;
  /** Whether to bring it about through the threshold at which the client compacts by itself. */
  hasThreshold: boolean;
  /** What it saves, as the start of a sentence for the user. */
  gain?: string;
  /** It is due only to bring back the turns that a rewind into a fold has left out. */
  isRestoring?: boolean;
}

/** Without `agentId`, it is the main conversation. */
interface InLoop {
  agentId?: string;
}

export interface Operations {
  /** Opens a session, unless it is open. */
  open(session: { id: string; cwd: string; transcript: string }): {
    tools: { name: string; description: string; inputSchema: object }[];
    /** Whoever started the client reads a stream of its events, and would take a fold's for the end of a turn. */
    isStreamed: boolean;
    /** It was opened with checkpoints of code, which a terminal or a program has left. */
    hadCheckpoints: boolean;
    /** The words that may follow `/evolve`. */
    commandHint: string;
  };
  /** Brings the main conversation level with the client's list of it. */
  align(now: { listed: Listed[]; facts: Facts; tools: string[]; filters: Filters }): void;
  /** The built-in tools to defer in this session. With `isUnmeasured`, `deferred` must follow. */
  chooseDeferred(now: { inPrompt: string[]; hasReplies: boolean }): { tools: string[]; isUnmeasured: boolean };
  /** The size of the built-in tools, now that the client has moved some. It answers with those that stay deferred. */
  deferred(size: { builtInTokens: number }): string[];
  add(added: InLoop & { rows: Row[] }): void;
  /** A subagent has one of our tools. */
  offered(offer: InLoop & { tool: string }): void;
  beforePrompt(prompt: { text: string }): string | undefined;
  /** Why the call must not run, if it must not. */
  beforeCall(about: InLoop & { call: ToolCall }): string | undefined;
  /** A shell command is about to start, and waits for the answer. */
  beforeCommand(command: { callId: string }): void;
  /** The text to send in place of the result's, if any. */
  afterCall(about: InLoop & { call: ToolCall; result: Block; savedTo?: string; filters: Filters }): string | undefined;
  runTool(about: InLoop & { call: ToolCall }): { text: string; image?: string } | { error: string };
  afterReply(reply: InLoop & { usage: StepUsage; calls: string[] }): void;
  beforeStop(how: { repeatAnswer: boolean }): string | undefined;
  endRun(loop: InLoop): void;
  /** A note for the model on the files that have changed, of those that the client no longer watches. */
  changedFiles(loop: InLoop): string | undefined;
  /** Only until the first request after a fold is answered. The fold shows these pins, which prompts had brought back. */
  justFolded(loop: InLoop): { pinTexts: string[] } | undefined;
  /** For the status line. */
  status(nothing: object): string;
  /** Whether the client may have checkpoints of code for this session. */
  hasCheckpoints(nothing: object): boolean;
  dueFold(loop: InLoop): DueFold | undefined;
  /** With `isAsked` it folds whatever the price. Without rows, the notice says why it did not. */
  fold(now: InLoop & { listed: Listed[]; isAsked: boolean }): { listed?: Listed[]; notice: string };
  /** Archives the history. */
  beforeSummary(loop: InLoop): void;
  /** What the client's summary leaves, with the way back to the archive. */
  afterSummary(left: InLoop & { listed: Listed[] }): Listed[];
  command(typed: { args: string }): string;
  close(nothing: object): void;
}

export type Operation = keyof Operations;
export type Input<Name extends Operation> = Parameters<Operations[Name]>[0];
export type Output<Name extends Operation> = ReturnType<Operations[Name]>;

/** A line holds a list of these. They are carried out in order, and the last one is answered. */
export interface Question {
  operation: Operation;
  input: unknown;
}

export interface Answer {
  value?: unknown;
  /** For the user. None is given twice. */
  problems: string[];
}

/** The client puts this before the name of each of our tools. */
export const TOOL_PREFIX = "mcp__se__";
