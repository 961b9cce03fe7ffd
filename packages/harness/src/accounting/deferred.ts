// What deferred tools save in each request, and what it costs when the model loads one.
import { ratesAt } from "@se/compact";
import { sizeOf } from "../providers/usage.ts";
import { money, type Position, premiumOf, type Request } from "./comparison.ts";
import type { Split } from "./split.ts";

export interface DeferredSaving {
  amount: Split["deferred"];
  deferred: Position["deferred"];
}

/** `position` is where the comparison stood before the request. */
export function deferredSaving({ deferred, pending, last }: Position, request: Request): DeferredSaving {
  const { usage, prices, deferredTokens, expectedTokens } = request;
  if (deferredTokens === undefined) return { amount: { tokens: 0, cost: 0 }, deferred: { ...deferred, isLoading: 0 } };
  const size = sizeOf(usage);
  const { read, write, output } = ratesAt(prices, size);
  const written = write * premiumOf(request);

  // The provider puts a loaded definition into the history, where only the request's size shows it.
  const justLoaded = deferred.isLoading ? Math.max(0, size - (expectedTokens ?? size)) : 0;
  const left = deferred.left || deferredTokens;
  // The host alone would not have made an extra request, with these tools or without.
  const net = request.extra || request.afterTheEnd ? 0 : left - deferred.loaded;
  const wasCold = usage.cacheRead === 0 && pending.rewritten === 0;
  // Nor would it have made the request that searched for the tool.
  const search = deferred.isLoading && last ? { size: last.plainSize + net, output: last.output } : undefined;
  const searchCost = search ? search.size * read + search.output * output : 0;
  return {
    amount: {
      tokens: net - justLoaded - (search?.size ?? 0),
      cost: money(net * (wasCold ? written : read) - justLoaded * written - searchCost, prices),
    },
    deferred: { left, loaded: deferred.loaded + justLoaded, isLoading: 0 },
  };
}
