// Writes a Claude Code transcript with the usage that a provider would report for it.
import { countTokens } from "../src/replay/blocks.ts";
import { claudeTranscript, jsonl, words } from "./sessions.ts";

export interface Provider {
  model?: string;
  /** The provider's tokens for each of o200k. */
  density?: number;
  lifetime?: "5m" | "1h";
  /** The model drops earlier thinking at each prompt. */
  dropsThinking?: boolean;
  /** The client stores the output count from the start of the stream. */
  losesOutput?: boolean;
  isSubagent?: boolean;
}

interface Turn {
  thinking?: number;
  /** Tokens that the client adds beside the result, and does not record. */
  reminder?: number;
}

export interface BilledTranscript {
  /** `attached` is what the client adds to it, and does not record. */
  prompt(text?: string, attached?: number): void;
  call(name: string, input: object, result: string, turn?: Turn): void;
  /** Reads a new file of this many words. */
  read(count: number, turn?: Turn): void;
  answer(turn?: Turn): void;
  wait(minutes: number): void;
  /** The client summarises. `read` is what the cache then supplies. */
  summarise(read: number): void;
  /** The size of each request. */
  sizes: number[];
  text(): string;
}

export const FIXED_TOKENS = 20_000;
const CALL_TOKENS = 20;
const MINUTE_MS = 60_000;

export function billedTranscript(provider: Provider = {}): BilledTranscript {
  const { model = "claude-opus-4-7", density = 1, lifetime = "5m", dropsThinking, losesOutput } = provider;
  const session = claudeTranscript(provider.isSubagent ? { isSidechain: true } : {});
  const sizes: number[] = [];
  let time = Date.parse("2026-03-02T10:00:00Z");
  let lastSent = time;
  let size = FIXED_TOKENS;
  let cached = 0;
  let thought = 0;
  const dated = (): { timestamp: string } => ({ timestamp: new Date(time).toISOString() });
  const tokensOf = (text: string): number => density * (4 + countTokens(text));

  function reply(part: object, thinking = 0): void {
    const cacheRead = time - lastSent > (lifetime === "1h" ? 60 : 5) * MINUTE_MS ? 0 : cached;
    const output = thinking + CALL_TOKENS;
    const usage = {
      input_tokens: 0,
      output_tokens: losesOutput ? 1 : output,
      cache_read_input_tokens: cacheRead,
      cache_creation_input_tokens: size - cacheRead,
      cache_creation: { ephemeral_1h_input_tokens: lifetime === "1h" ? size - cacheRead : 0 },
    };
    const content = [...(thinking ? [{ type: "thinking", thinking: "", signature: "c2ln" }] : []), part];
    lastSent = time;
    time += 1000;
    session.add({ type: "assistant", message: { id: `m${sizes.length}`, model, content, usage }, ...dated() });
    sizes.push(size);
    cached = size;
    size += output;
    thought += thinking;
  }

  function call(name: string, input: object, result: string, { thinking, reminder = 0 }: Turn = {}): void {
    const id = `t${sizes.length}`;
    reply({ type: "tool_use", id, name, input }, thinking);
    session.user([{ type: "tool_result", tool_use_id: id, content: result }], dated());
    size += tokensOf(result) + reminder;
  }

  return {
    sizes,
    call,
    prompt(text = "Go on.", attached = 0) {
      session.user(text, dated());
      size += tokensOf(text) + attached;
      if (!dropsThinking || thought === 0) return;
      size -= thought;
      thought = 0;
      cached = FIXED_TOKENS;
    },
    read: (count, turn) =>
      call("Read", { file_path: `/shop/${sizes.length}.txt` }, `${sizes.length}${words(count - 1)}`, turn),
    answer: (turn) => reply({ type: "text", text: "Done." }, turn?.thinking),
    wait(minutes) {
      time += minutes * MINUTE_MS;
    },
    summarise(read) {
      session.add({ type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid: session.leaf });
      session.user("A summary.", { isCompactSummary: true, ...dated() });
      size = FIXED_TOKENS + tokensOf("A summary.");
      cached = read;
    },
    text: () => jsonl(session.records),
  };
}
