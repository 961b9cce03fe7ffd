import { fields, string } from "@se/clients/fields";
import type { Reply } from "@se/compact";
import type { ToolOutput } from "@se/harness";
import { classifyOutput } from "@se/reducer";
import { type Block, blockOf, callText } from "../replay/blocks.ts";
import type { Added } from "../sessions/recording.ts";
import { label } from "../terminal.ts";
import type { Share } from "./page-data.ts";
import type { Stays } from "./stays.ts";

const FIXED = "System prompt and tools";
const REASONING = "The model's reasoning";
const OWN = "The harness's digests and tools";
const SHELL_OUTPUT = { log: "logs", content: "files, diffs and hits", other: "other output" };
const MOST_ROWS = 10;

/** Claude Code's `Bash` is pi's `bash`. */
const toolName = (name: string): string => label(name, 28).toLowerCase();

function resultKind({ call, text }: ToolOutput): string {
  const command = string(fields(call.input).command);
  return `${toolName(call.name)}: ${command === undefined ? "results" : SHELL_OUTPUT[classifyOutput(command, text)]}`;
}

/** A reply is divided by the length of its parts, unless the size of its reasoning is known. */
function replyParts(message: Reply, tokens: number, reasoning: number | undefined): [string, number][] {
  const parts: [string, number][] = [
    ["The model's prose", message.text.length + 1],
    [REASONING, reasoning === undefined ? (message.reasoning?.length ?? 0) : 0],
    ...message.calls.map((call): [string, number] => [`${toolName(call.name)}: calls`, callText(call).length]),
  ];
  const length = parts.reduce((sum, [, own]) => sum + own, 0);
  const rest = tokens - (reasoning ?? 0);
  return [[REASONING, reasoning ?? 0], ...parts.map(([name, own]): [string, number] => [name, (rest * own) / length])];
}

function partsOf({ message, tokens, reasoning, added }: Block, recorded: Added | undefined): [string, number][] {
  if (message.role === "assistant") return replyParts(message, tokens, reasoning);
  if (message.role === "notice") return [["Summaries and notices", tokens]];
  if (recorded?.output) return [[resultKind(recorded.output), tokens]];
  const own = recorded ? Math.min(tokens, added === undefined ? blockOf(recorded.message).tokens : tokens - added) : 0;
  return [
    ["Your messages", own],
    [OWN, tokens - own],
  ];
}

/** Adds one arm of one session to the tokens by tool and kind. */
export function addShares(
  shares: Map<string, Share>,
  arm: "plain" | "harness",
  stays: Stays,
  recorded: ReadonlyMap<string, Added>,
): void {
  function add(name: string, tokens: number): void {
    const share = shares.get(name) ?? { name, plain: 0, harness: 0 };
    share[arm] += Math.round(tokens);
    if (tokens > 0) shares.set(name, share);
  }
  const overhead = arm === "harness" ? Math.min(stays.fixed, stays.tools) : 0;
  add(FIXED, stays.fixed - overhead);
  add(OWN, overhead);
  for (const [block, { weight }] of stays.blocks) {
    for (const [name, tokens] of partsOf(block, recorded.get(block.message.id))) add(name, tokens * weight);
  }
}

/** The largest, then the rest in one row. What the harness adds is never hidden in that row. */
export function rankShares(shares: ReadonlyMap<string, Share>): Share[] {
  const ranked = [...shares.values()].filter(({ name }) => name !== OWN).sort((a, b) => b.plain - a.plain);
  const rest = ranked.splice(MOST_ROWS - 2);
  const sum = (arm: "plain" | "harness"): number => rest.reduce((tokens, share) => tokens + share[arm], 0);
  const others = rest.length > 1 ? [{ name: "Everything else", plain: sum("plain"), harness: sum("harness") }] : rest;
  const own = shares.get(OWN);
  return [...ranked, ...others, ...(own ? [own] : [])];
}
