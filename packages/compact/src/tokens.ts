import { textTokens } from "@se/text";
import { argumentLines, type Message } from "./message.ts";

export const IMAGE_TOKENS = 1200;
export const MESSAGE_TOKENS = 4;

/** Within about a quarter of a typical tokenizer, for prose in most scripts, source, JSON and numbers. */
export function estimateTokens(content: string | Message): number {
  return typeof content === "string" ? textTokens(content) : messageTokens(content);
}

/** Messages never change, so each is measured once however many requests it is part of. */
const measured = new WeakMap<Message, number>();

function messageTokens(message: Message): number {
  let tokens = measured.get(message);
  if (tokens !== undefined) return tokens;
  tokens = MESSAGE_TOKENS + estimateTokens(message.text) + estimateTokens(message.details ?? "");
  if (message.role === "tool" && message.frame) tokens += estimateTokens(message.frame);
  if (message.role === "assistant") {
    const calls = message.calls.flatMap((call) => [call.name, ...argumentLines(call.input)]);
    tokens += estimateTokens([message.reasoning ?? "", ...calls].join("\n"));
  }
  if (message.role !== "notice") tokens += IMAGE_TOKENS * (message.images?.length ?? 0);
  measured.set(message, tokens);
  return tokens;
}

export const totalTokens = (items: readonly (string | Message)[]): number =>
  items.reduce((sum: number, item) => sum + estimateTokens(item), 0);

/** The leading items that fit. */
export function within(items: readonly string[], tokens: number): string[] {
  let left = tokens;
  const end = items.findIndex((item) => {
    left -= estimateTokens(item) + 1;
    return left < 0;
  });
  return items.slice(0, end === -1 ? undefined : end);
}

/** Sizes in the provider's own tokens, for a caller that knows them from its usage. */
export interface Sizes {
  /** The provider's tokens for each estimated one. */
  scale: number;
  of(message: Message): number;
  /** The size that it has if it stays through a fold, which may cost it its reasoning. */
  kept(message: Message): number;
  /** The size of what the last fold left before the messages. Estimated unless given. */
  thread?: number;
}

export const ESTIMATED: Sizes = { scale: 1, of: estimateTokens, kept: estimateTokens };

export const sumOf = (messages: readonly Message[], size: (message: Message) => number): number =>
  messages.reduce((sum, message) => sum + size(message), 0);
