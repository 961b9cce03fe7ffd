import type { Message } from "@se/compact";
import type { Request, Step } from "../../sessions/recording.ts";
import { type Block, blockOf, textTokensOf } from "../blocks.ts";
import { learnSizes, type Size } from "./learn.ts";

/** Counts any arm's messages as the provider would. */
export interface Sizes {
  /** From now on, counts as this request's model does. */
  moveTo(request: Request): void;
  /** That model's tokens for each of ours. */
  ratio(): number;
  blockOf(message: Message): Block;
  /** All that the model wrote in answer to this request. */
  outputOf(request: Request): number;
}

/**
 * A text is taken to be at most this much denser than the session's usual text. The rest of a recorded size is rows that
 * the client added, which stay when the text is shortened. A higher bound would credit the harness with those rows.
 */
const DENSEST = 1.25;

/** The size of a recorded message, without its reasoning, after an arm has changed its text. */
function resized(message: Message, { tokens, ours, ratio }: Size): number {
  const change = textTokensOf([message]) - ours;
  if (change >= 0) return tokens + ratio * change;
  const density = message.role === "assistant" ? tokens / ours : Math.min(tokens / ours, DENSEST * ratio);
  return tokens + density * change;
}

/** A message that the recorded usage says nothing of is counted from its text. */
export function createSizes(steps: readonly Step[]): Sizes {
  const { sizes, ratios, forgotten } = learnSizes(steps);
  const withoutReasoning = new Set<string>();
  let ratio = ratios.values().next().value ?? 1;
  let blocks = new WeakMap<Message, Block>();
  const lastBlocks = new WeakMap<Message, Block>();

  function count(message: Message): Block {
    const { text, tokens } = blockOf(message);
    const size = sizes.get(message.id);
    if (!size) return { message, text, tokens: ratio * tokens };
    const reasons = message.role === "assistant" && message.reasoning !== undefined;
    const toModel = ratio / size.ratio;
    const reasoning = reasons && !withoutReasoning.has(message.id) ? toModel * size.reasoning : 0;
    const own = resized(message, size);
    const added = toModel * Math.max(0, own - size.tokens);
    return { message, text, tokens: toModel * own + reasoning, reasoning, added };
  }

  return {
    ratio: () => ratio,
    moveTo(request) {
      const next = ratios.get(request.model) ?? ratio;
      const ids = forgotten.get(request) ?? [];
      if (next !== ratio || ids.length > 0) blocks = new WeakMap();
      ratio = next;
      for (const id of ids) withoutReasoning.add(id);
    },
    blockOf(message) {
      let block = blocks.get(message);
      if (block) return block;
      // The reports follow a block by its identity, so one whose size is unchanged stays the same object.
      const last = lastBlocks.get(message);
      block = count(message);
      if (last?.tokens === block.tokens) block = last;
      blocks.set(message, block);
      lastBlocks.set(message, block);
      return block;
    },
    outputOf: ({ reply, usage }) => Math.max(usage?.output ?? 0, reply ? Math.round(count(reply).tokens) : 0),
  };
}
