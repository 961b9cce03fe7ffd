import type { Memory } from "./memory/memory.ts";
import type { Message } from "./message.ts";
import { type Prices, ratesAt } from "./prices.ts";
import { type Profile, standingTokens } from "./profiles.ts";
import { estimateTokens, type Sizes, sumOf } from "./tokens.ts";

/** The working set and the index keep about this share of what is folded, until they reach their limits. */
const DIGEST_SHARE = 0.5;
/**
 * Between two pieces of work less of the history is in use, and the cache may be lost in the pause anyway. So a fold there
 * is charged this share of its cost.
 */
const MILESTONE_SHARE = 0.6;

export interface Situation {
  memory: Memory;
  messages: readonly Message[];
  profile: Profile;
  prices?: Prices;
  sizes: Sizes;
  /** The size of the next request if nothing is folded. */
  tokens: number;
  fixedTokens: number;
  milestone: boolean;
  /** The provider's cache keeps nothing of a request whose history has changed. */
  rewritesAll?: boolean;
  /** It keeps only this many tokens. */
  markedTokens?: number;
  cacheIsCold?: boolean;
}

/** What a fold could remove of a message. What the user and the model said stays. */
function foldableTokens(message: Message, sizes: Sizes): number {
  if (message.role === "user") return 0;
  const isAnswer = message.role === "assistant" && message.calls.length === 0;
  return Math.max(0, sizes.of(message) - (isAnswer ? estimateTokens(message.text) * sizes.scale : 0));
}

/**
 * Every request pays rent on what a fold would have removed, and a fold costs one rewrite of what stays. Folding once
 * the rent covers the rewrite costs at most about twice the best choice, with no guess at how long the work will last.
 * `saving` is what the fold removes, once it has been written. Until then that is estimated.
 */
export function foldPays(situation: Situation, saving?: number): boolean {
  const { memory, messages, profile, prices, sizes, tokens, fixedTokens, milestone } = situation;
  // ends[n] is what could be removed of the first n turns.
  const ends: number[] = [];
  let sum = 0;
  for (const message of messages) {
    if (message.role === "assistant") ends.push(sum);
    sum += foldableTokens(message, sizes);
  }
  ends.push(sum);

  const digestRoom = Math.max(0, standingTokens(profile) - (memory.last?.digestTokens ?? 0)) * sizes.scale;
  const estimateAfter = (turns: number): number => {
    const foldable = ends[turns - profile.recentTurns] ?? 0;
    return foldable - Math.min(digestRoom, foldable * DIGEST_SHARE);
  };
  const estimate = estimateAfter(ends.length - 1);
  // What a fold removes is then not written again, and what stays is written either way.
  if (situation.cacheIsCold) return (saving ?? estimate) > profile.recallAllowance;
  const scale = saving === undefined || estimate <= 0 ? 1 : saving / estimate;
  const readCost = (size: number): number => size * ratesAt(prices, size).read;

  let rent = 0;
  for (let turns = memory.last?.keptTurns ?? 0; turns < ends.length; turns++) {
    const size = tokens - sum + (ends[turns] ?? 0);
    rent += readCost(size) - readCost(size - estimateAfter(turns) * scale);
  }

  const after = tokens - estimate * scale;
  // The newest turn has not been sent yet, so it is written either way.
  const unsent = sumOf(messages.slice(messages.findLastIndex(isReply)), sizes.kept);
  const settled = (memory.last?.settledTokens ?? 0) * sizes.scale;
  const cached = situation.rewritesAll ? 0 : (situation.markedTokens ?? fixedTokens + settled);
  const rewritten = after - cached - unsent;
  const { read, write } = ratesAt(prices, after);
  const share = milestone ? MILESTONE_SHARE : 1;
  // A cache that is known to be warm costs as much to rewrite here as anywhere.
  const rewriteShare = situation.cacheIsCold === false ? 1 : share;
  return rent > Math.max(0, rewritten) * (write - read) * rewriteShare + profile.recallAllowance * write * share;
}

export const isReply = ({ role }: Message): boolean => role === "assistant";
