import { type Prices, ratesAt } from "@se/compact";
import { inputCostOf, type ReportedUsage, sizeOf } from "../providers/usage.ts";
import { balanced, bySource, SOURCE_NAMES, type Source, type Split } from "./split.ts";

export interface Request {
  usage: ReportedUsage;
  prices?: Prices;
  /** The host would have summarised a context larger than this by itself. */
  limit?: number;
  /** The size to which it would have summarised. About our own unless given. */
  summarisedTokens?: number;
  /** The harness's tools and guidance. */
  overheadTokens: number;
  /** Only the harness made this request happen, so all of it is a loss. */
  extra: boolean;
  /** The host would have stopped before this request, so even what is new in it is a loss. */
  afterTheEnd?: boolean;
  /** The size that the request was expected to have. After a fold, an excess shows that the fold removed less. */
  expectedTokens?: number;
  /** The cache is known to have expired before this request. */
  cacheHadExpired?: boolean;
  /** The size of the tools that the harness deferred, while the host leaves them out. */
  deferredTokens?: number;
}

/** Where the comparison stands on one branch of a conversation. Sizes are in the provider's tokens. */
export interface Position {
  hiddenTokens: number;
  /** What has changed since the last request. `cold` is 1 if a fold was made because the cache had expired. */
  pending: { fresh: number; removed: number; rewritten: number; cold: number };
  /** `expired` is 1 if that request had lost the history from the cache, and would have without the harness. */
  last?: { size: number; plainSize: number; output: number; cacheRead: number; expired: number };
  /** `hiddenTokens` and `pending.fresh`, by what hid them. */
  hiddenBy: Record<Source, number>;
  freshBy: Record<Source, number>;
  /**
   * What was hidden before the provider had counted enough text to show its tokenizer's ratio: the estimated tokens, the
   * ratio at which `hiddenTokens` holds them, and how much text has been counted.
   */
  early: { estimatedBy: Record<Source, number>; scale: number; counted: number };
  /**
   * `left` is the size of the deferred tools, as the first request showed it, and `loaded` that of the definitions that
   * have come back. `isLoading` is 1 if the next request has a new one.
   */
  deferred: { left: number; loaded: number; isLoading: number };
}

const NONE = bySource(() => 0);
export const START: Position = {
  hiddenTokens: 0,
  pending: { fresh: 0, removed: 0, rewritten: 0, cold: 0 },
  hiddenBy: NONE,
  freshBy: NONE,
  early: { estimatedBy: NONE, scale: 1, counted: 0 },
  deferred: { left: 0, loaded: 0, isLoading: 0 },
};
/** A request that found less than this share of the last one in the cache had lost its history there. */
const EXPIRED_SHARE = 0.9;

export const money = (amount: number, prices?: Prices): number => (prices && prices.input > 0 ? amount / 1e6 : 0);

/** The position with another total of hidden tokens. Each source keeps its share. */
export function withHidden(position: Position, hiddenTokens: number): Position {
  const { hiddenBy, early } = position;
  const sum = SOURCE_NAMES.reduce((total, source) => total + hiddenBy[source], 0);
  if (Math.abs(sum - hiddenTokens) < 1) return { ...position, hiddenTokens };
  const share = sum > 0 ? Math.min(1, Math.max(0, hiddenTokens / sum)) : 0;
  const scaled = bySource((source) => hiddenBy[source] * share);
  const rest =
    hiddenBy.folds !== 0 ? "folds" : SOURCE_NAMES.reduce((a, b) => (hiddenBy[b] > hiddenBy[a] ? b : a), "tools");
  return {
    ...position,
    hiddenTokens,
    hiddenBy: { ...scaled, [rest]: scaled[rest] + hiddenTokens - sum * share },
    early: { ...early, estimatedBy: bySource((source) => early.estimatedBy[source] * share) },
  };
}

/** The position once the next request has been made, if its usage is not known. */
export const afterRequest = (position: Position): Position => ({
  ...position,
  pending: START.pending,
  freshBy: NONE,
  last: undefined,
});

/**
 * The digest's size was an estimate, so a request that is larger than expected takes from what the fold removed. An error
 * beyond half of that has another cause. A smaller request adds nothing: the provider may have dropped stale reasoning,
 * which the fold's size already includes.
 */
function withFoldCounted(position: Position, { usage, expectedTokens }: Request): Position {
  const { pending, hiddenTokens, hiddenBy } = position;
  const error = (expectedTokens ?? sizeOf(usage)) - sizeOf(usage);
  if (error >= 0 || -error >= Math.abs(pending.removed) / 2) return position;
  return {
    ...position,
    hiddenTokens: hiddenTokens + error,
    hiddenBy: { ...hiddenBy, folds: hiddenBy.folds + error },
    pending: { ...pending, removed: pending.removed + error },
  };
}

/** Whether the cache had lost the history for a reason that would have held without the harness too. */
function hadExpired({ pending, last }: Position, { usage, cacheHadExpired }: Request): boolean {
  if (pending.rewritten > 0) return !!pending.cold || !!cacheHadExpired;
  if (!last || usage.cacheRead >= last.size * EXPIRED_SHARE) return false;
  // A cache that only lags behind reads as much as the last time. So does one that has expired twice in a row.
  return last.expired ? usage.cacheRead <= last.cacheRead : usage.cacheRead < last.cacheRead;
}

/** The request that the host would have sent alone: its size, and how much of that it would not have found cached. */
function plainRequest(position: Position, request: Request): { size: number; written: number } {
  const { hiddenTokens, pending, last } = position;
  const { usage, limit = Number.POSITIVE_INFINITY, overheadTokens } = request;
  const ours = sizeOf(usage);
  const size = Math.max(0, ours + hiddenTokens - overheadTokens);
  if (request.afterTheEnd) return { size: last?.plainSize ?? size, written: 0 };
  // The host would have summarised here, and written the result anew. The request for the summary is not credited.
  if (size > Math.max(ours, limit)) {
    const summarised = request.summarisedTokens ?? ours - overheadTokens;
    return { size: summarised, written: summarised };
  }
  // A cache that was cold for any reason but a fold would have been cold without the harness too.
  if (usage.cacheRead === 0 && (pending.rewritten === 0 || last?.cacheRead === 0)) return { size, written: size };
  const fresh = (added: number) => ({ size, written: Math.min(size, Math.max(0, added + pending.fresh)) });
  // The system prompt can outlast the history in the cache, since other sessions share it.
  if (hadExpired(position, request)) return { size, written: Math.max(0, size - usage.cacheRead) };
  if (pending.rewritten === 0) return fresh(ours - usage.cacheRead);
  return fresh(last ? ours + pending.removed - last.size : ours - usage.cacheRead - pending.rewritten);
}

/** What this request paid for a token that was not cached, as a multiple of the usual price of a cache write. */
export function premiumOf({ usage, prices }: Request): number {
  const { input, cacheRead, cacheWrite } = usage;
  const rates = ratesAt(prices, sizeOf(usage));
  const paid = inputCostOf(usage, prices) - cacheRead * rates.read;
  return input + cacheWrite > 0 ? paid / (input + cacheWrite) / rates.write : 1;
}

export interface Comparison {
  cost: number;
  tokensSaved: number;
  costSaved: number;
  split: Split;
  position: Position;
}

/** Compares one request with the one that the host would have sent alone. */
export function compare(given: Position, request: Request): Comparison {
  const before = withFoldCounted(given, request);
  const { usage, prices, overheadTokens, afterTheEnd } = request;
  const { output, cacheRead } = usage;
  const size = sizeOf(usage);
  const plain = plainRequest(before, request);
  const isExpired = hadExpired(before, request);
  const premium = premiumOf(request);
  const inputCost = (tokens: number, written: number, tier = tokens): number => {
    const { read, write } = ratesAt(prices, tier);
    return (tokens - written) * read + written * write * premium;
  };
  const extra = request.extra || afterTheEnd;
  const outputCost = output * ratesAt(prices, size).output;
  const cost = inputCost(size, size - cacheRead) + outputCost;
  // An extra request only brings forward the writing of what is new, so the host would have paid no more than that.
  const plainCost = inputCost(plain.size, plain.written) + (extra ? -inputCost(plain.size, 0) : outputCost);
  const net = { tokens: (extra ? 0 : plain.size) - size, cost: money(plainCost - cost, prices) };

  const position = withHidden(before, plain.size - size + overheadTokens);
  const parts = bySource((source) => {
    // An extra request would not have been made at all, so it saves only the writing of what is new.
    const fresh = afterTheEnd ? 0 : position.freshBy[source];
    if (extra) return { tokens: 0, cost: money(inputCost(0, fresh, plain.size), prices) };
    const tokens = position.hiddenBy[source] - (source === "tools" ? overheadTokens : 0);
    const written = isExpired || (cacheRead === 0 && before.pending.rewritten === 0) ? tokens : fresh;
    return { tokens, cost: money(inputCost(tokens, written, plain.size), prices) };
  });
  const { early, last } = position;
  const newText = last ? Math.max(0, size - last.size - last.output) : 0;
  return {
    cost: money(cost, prices),
    tokensSaved: net.tokens,
    costSaved: net.cost,
    split: balanced(parts, net, afterTheEnd ? "reminders" : extra ? "tools" : undefined),
    position: {
      ...afterRequest(position),
      last: { size, plainSize: plain.size, output, cacheRead, expired: Number(isExpired) },
      early: { ...early, counted: early.counted + newText },
    },
  };
}
