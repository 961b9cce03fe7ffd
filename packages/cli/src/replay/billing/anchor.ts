import { sizeOf } from "@se/harness/internal";
import type { Usage } from "../../sessions/recording.ts";
import type { Sent } from "../blocks.ts";

/** A request as a provider would count it. */
export interface Load {
  size: number;
  /** The part that the cache does not supply. */
  written: number;
}

/** How the sizes of the messages add up to the provider's count, at one request. */
export interface Scale {
  /** What a request holds besides the history: the system prompt, the tools, and whatever was not recorded. */
  fixed: number;
  /** The share of the history's size that the provider counted. It is below 1 if the client cleared some unrecorded. */
  ratio: number;
  /** The provider's tokens for each of ours, in text that has no recorded size. */
  tokenizer: number;
}

/** If a request shrinks by more than this share of its history, the rest is taken from the fixed part. */
const MOST_CLEARED = 0.5;
/** A cache that lost this share of the history had expired, and would have for a history of any length. */
const EXPIRED = 0.9;

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** The first recorded request holds little history, so it shows the size of the rest. */
export const baseOf = (usage: Usage, sent: Sent): number => Math.max(0, sizeOf(usage) - sent.tokens);

/** The scale under which the recorded history has exactly the recorded size. */
export function scaleOf(usage: Usage, { tokens }: Sent, base: number, tokenizer: number): Scale {
  const size = sizeOf(usage);
  const ratio = tokens > 0 ? Math.min(size / tokens, clamp((size - base) / tokens, 1 - MOST_CLEARED, 1)) : 1;
  return { fixed: size - ratio * tokens, ratio, tokenizer };
}

/** Under a cache that never expires. `extra` is what the arm adds to the fixed part. */
export function idealLoad(sent: Sent, { fixed, ratio }: Scale, extra: number, first: boolean): Load {
  const size = fixed + extra + ratio * sent.tokens;
  return { size, written: first ? size : ratio * (sent.tokens - sent.shared) };
}

export interface Recorded {
  usage: Usage;
  sent: Sent;
  /** The size of the recorded request before it, if there was one. */
  lastSize?: number;
}

/**
 * Under the cache as it was recorded: what it had lost then, the arm loses too. An arm that sends the recorded history
 * gets exactly the recorded figures.
 */
export function anchoredLoad(sent: Sent, { fixed, ratio }: Scale, extra: number, recorded: Recorded): Load {
  const { usage, sent: basis, lastSize } = recorded;
  const { cacheRead } = usage;
  // What a perfect cache would have supplied, in two parts: the fixed one and the history.
  const reusable = lastSize === undefined || basis.rewritten ? fixed + ratio * basis.shared : lastSize;
  const prefix = clamp(reusable, cacheRead, sizeOf(usage));
  const prefixFixed = Math.min(fixed, prefix);
  const held = prefix - prefixFixed;

  const [grown, basisNew, armNew] = [sizeOf(usage) - prefix, basis.tokens - basis.shared, sent.tokens - sent.shared];
  const fresh =
    armNew >= basisNew
      ? grown + ratio * (armNew - basisNew)
      : clamp(ratio * armNew, (grown * armNew) / basisNew, grown);

  const lostFixed = Math.max(0, prefixFixed - cacheRead);
  const lostHeld = prefix - Math.max(cacheRead, prefixFixed);
  const armHeld = basis.shared > 0 ? (held * sent.shared) / basis.shared : ratio * sent.shared;
  const expired = lostFixed > 0 || lostHeld > held * EXPIRED;
  let lost = lostFixed + (expired && armHeld > held ? armHeld : Math.min(lostHeld, armHeld));
  // The recorded rewrite caused that loss, and this arm did not make it.
  if (basis.rewritten && !sent.rewritten && cacheRead > 0) lost = 0;

  const size = Math.max(0, fixed + extra + ratio * sent.tokens);
  const extraWritten = lastSize === undefined || cacheRead === 0 ? extra : 0;
  return { size, written: cacheRead === 0 ? size : clamp(fresh + lost + extraWritten, 0, size) };
}
