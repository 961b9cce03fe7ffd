import { KEPT_WARM_MS } from "@se/clients/pi";
import { cacheRulesOf } from "@se/harness/internal";
import type { Recording, Request } from "../../sessions/recording.ts";

/** The cache that one recorded request wrote to. */
export interface Cache {
  /** It is the provider's longer cache. */
  isLonger: boolean;
  /** A longer pause loses it. Infinite if no pause proves that. */
  lifetimeMs: number;
}

export const NEVER_EXPIRES: Cache = { isLonger: false, lifetimeMs: Number.POSITIVE_INFINITY };

/** A request that wrote nothing is taken to have the cache of the one before it. */
export function cachesOf(requests: readonly Request[], format: Recording["format"]): Map<Request, Cache> {
  const caches = new Map<Request, Cache>();
  let isLonger = false;
  for (const request of requests) {
    const { usage, model } = request;
    if (usage && usage.cacheWrite > 0) isLonger = usage.cacheWrite1h > 0;
    const rules = cacheRulesOf(model);
    const lifetimeMs = (isLonger ? rules.longer : rules)?.lifetimeMs ?? Number.POSITIVE_INFINITY;
    // A recording does not show the requests by which pi refreshes the cache.
    caches.set(request, { isLonger, lifetimeMs: lifetimeMs + (format === "pi" ? KEPT_WARM_MS : 0) });
  }
  return caches;
}
