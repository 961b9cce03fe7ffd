import type { Message } from "@se/compact";
import type { Request, Step } from "../../sessions/recording.ts";
import { clamp } from "../billing/anchor.ts";
import { blockOf, textTokensOf } from "../blocks.ts";
import { type Growth, growthsIn } from "./growth.ts";
import { tokenizerRatios } from "./tokenizer.ts";

/** The provider's count of a recorded message. */
export interface Size {
  /** Without the reasoning. It includes the rows that the client added beside the message and did not record. */
  tokens: number;
  reasoning: number;
  /** Our count of the same text. */
  ours: number;
  /** The tokenizer ratio of the model that counted it. */
  ratio: number;
}

export interface Learned {
  /** By the message's id. */
  sizes: Map<string, Size>;
  /** For each model, its tokens for each of ours. */
  ratios: Map<string, number>;
  /** The ids of the replies whose reasoning the provider no longer counts, from this request on. */
  forgotten: Map<Request, string[]>;
}

/** If less than this share of the added messages' estimate is left beside the output, not all of the output was sent back. */
const LEAST_ADDED_SHARE = 0.5;

/** The reply's part of the growth. `estimate` is that of the other messages. */
function replyTokens({ reply, output, lostCache }: Growth, grown: number | undefined, estimate: number, ratio: number) {
  if (!reply) return 0;
  const shown = ratio * blockOf(reply).tokens;
  if (grown === undefined) return output ?? shown;
  if (output !== undefined && grown - output >= LEAST_ADDED_SHARE * estimate) return output;
  // With no output to go by, reasoning is the part of the growth that no text explains.
  if (reply.reasoning !== undefined && (output !== undefined || !lostCache)) {
    const text = Math.min(grown, ratio * textTokensOf([reply]));
    return clamp(grown - estimate, text, output ?? grown);
  }
  return Math.min(shown, (grown * shown) / (shown + estimate));
}

/** Gives each recorded message its size, from the output of each reply and the growth from one request to the next. */
export function learnSizes(steps: readonly Step[]): Learned {
  const growths = growthsIn(steps);
  const learned: Learned = { sizes: new Map(), ratios: tokenizerRatios(growths), forgotten: new Map() };
  /** The replies whose reasoning the provider still counts. */
  let reasoned: string[] = [];
  let lastRatio = 1;

  function note(message: Message, total: number, ratio: number): void {
    const ours = textTokensOf([message]);
    const reasons = message.role === "assistant" && message.reasoning !== undefined;
    const reasoning = reasons ? Math.max(0, total - ratio * ours) : 0;
    learned.sizes.set(message.id, { tokens: total - reasoning, reasoning, ours, ratio });
    if (reasoning > 0) reasoned.push(message.id);
  }

  /** Some models drop earlier reasoning at each new prompt. The growth then falls short by that much. */
  function droppedIn({ added, tokens }: Growth, expected: number): number {
    if (tokens === undefined || added.every(({ role }) => role === "tool")) return 0;
    const held = reasoned.reduce((sum, id) => sum + (learned.sizes.get(id)?.reasoning ?? 0), 0);
    return tokens < expected - held / 2 ? held : 0;
  }

  for (const growth of growths) {
    const { request, reply, added, tokens, lostCache } = growth;
    const ratio = learned.ratios.get(request.model) ?? 1;
    const estimates = added.map((message) => ratio * blockOf(message).tokens);
    const estimate = estimates.reduce((sum, own) => sum + own, 0);

    let ofReply = replyTokens(growth, undefined, estimate, lastRatio);
    if (reply) note(reply, ofReply, lastRatio);
    const dropped = droppedIn(growth, ofReply + estimate);
    // A request that shrank for another reason says nothing of what was added to it.
    const grown = tokens !== undefined && tokens + dropped > 0 ? tokens + dropped : undefined;
    if (dropped > 0) {
      learned.forgotten.set(request, reasoned);
      reasoned = [];
    } else if (reply && grown !== undefined) {
      ofReply = replyTokens(growth, grown, estimate, ratio);
      if (reasoned.at(-1) === reply.id) reasoned.pop();
      note(reply, ofReply, ratio);
    }

    // While the cache holds, all growth is at the end. Otherwise what the text does not explain is left to the fixed part.
    const left = grown === undefined ? estimate : Math.max(0, grown - ofReply);
    const ofAdded = lostCache ? Math.min(left, estimate) : left;
    for (const [at, message] of added.entries()) note(message, (ofAdded * (estimates[at] ?? 0)) / estimate, ratio);
    lastRatio = ratio;
  }
  return learned;
}
