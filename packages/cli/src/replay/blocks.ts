import { type Call, estimateTokens, type Message, type Reply } from "@se/compact";
import { countTokens as o200k } from "gpt-tokenizer/encoding/o200k_base";

/** The tokenizer's time grows with the square of a word's length. A digit ends any word, at the cost of a token. */
const LONG_RUN = /(?<![^\s\d])[^\s\d]{200,}|(?<!\s)\s{200,}/g;
const NO_SPECIAL_TOKENS = { disallowedSpecial: new Set<string>() };

export const countTokens = (text: string): number =>
  o200k(
    text.replace(LONG_RUN, (run) => run.replace(/.{200}/gsu, "$&0")),
    NO_SPECIAL_TOKENS,
  );

/** The values in a call's arguments, each with the name of its field. */
export function argumentsOf(value: unknown, name = ""): [name: string, text: string][] {
  if (!value || typeof value !== "object") return [[name, String(value)]];
  return Object.entries(value).flatMap(([key, field]) => argumentsOf(field, key));
}

export const callText = ({ name, input }: Call): string =>
  [name, ...argumentsOf(input).map(([, text]) => text)].join("\n");

/** A message as it stands in a request. */
export interface Block {
  message: Message;
  text: string;
  tokens: number;
  /** The part of `tokens` that is reasoning, if the recorded usage shows it. */
  reasoning?: number;
  /** The part of `tokens` that an arm added to the recorded message. */
  added?: number;
}

const blocks = new WeakMap<Message, Block>();

/** By our own count. Messages never change, so each is counted once for all requests and all arms. */
export function blockOf(message: Message): Block {
  let block = blocks.get(message);
  if (block) return block;
  const parts = message.role === "assistant" ? [message.reasoning, message.text, ...message.calls.map(callText)] : [];
  const framed = message.role === "tool" && message.frame ? [message.frame, message.text, message.details] : [];
  const text = [...parts, ...framed].filter(Boolean).join("\n") || message.text;
  // The tokenizer knows only text. The message's frame and its images are as the core estimates them.
  const frame = estimateTokens({ role: "user", id: "", text: "", images: "images" in message ? message.images : [] });
  block = { message, text, tokens: frame + countTokens(text) };
  blocks.set(message, block);
  return block;
}

/** Our count of these messages without their reasoning. */
export function textTokensOf(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => {
    const reasoning = message.role === "assistant" && message.reasoning;
    return sum + blockOf(reasoning ? withoutReasoning(message) : message).tokens;
  }, 0);
}

const bare = new WeakMap<Reply, Reply>();

/** The same object each time, so that it too is counted once. */
export function withoutReasoning(reply: Reply): Reply {
  const copy = bare.get(reply) ?? { ...reply, reasoning: undefined };
  bare.set(reply, copy);
  return copy;
}

/** The history in a request, against that in the request before it. */
export interface Sent {
  blocks: readonly Block[];
  tokens: number;
  /** Tokens at the start that are the same in both. */
  shared: number;
  rewritten: boolean;
}

export function compare(blocks: readonly Block[], before: readonly Block[] = []): Sent {
  let tokens = 0;
  let shared = 0;
  let same = 0;
  for (const [index, block] of blocks.entries()) {
    tokens += block.tokens;
    const old = before[index];
    if (
      same === index &&
      (old?.message === block.message || (old?.text === block.text && old.tokens === block.tokens))
    ) {
      same++;
      shared = tokens;
    }
  }
  return { blocks, tokens, shared, rewritten: same < before.length };
}
