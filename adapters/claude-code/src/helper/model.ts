import { readFileSync } from "node:fs";
import type { Prices } from "@se/compact";
import type { RequestFacts } from "@se/harness";
import { claudeVersion } from "@se/harness/internal";
import type { Facts } from "../protocol.ts";

export interface Listing {
  id: string;
  /** Dollars per million tokens. */
  prices: Prices;
}

/** What an hour in the cache costs, the input price being 1. */
const HOUR_WRITE = 2;

let listings: Listing[] | undefined;

/** The client tells no prices. A model that is newer than our list has those of the last one in its family. */
function pricesOf(model: string): Prices | undefined {
  listings ??= JSON.parse(readFileSync(new URL("prices.json", import.meta.url), "utf8")) as Listing[];
  const versionOf = (id: string): number => claudeVersion(id) ?? Number.POSITIVE_INFINITY;
  return listings
    .filter(({ id }) => model.includes(id.replace(/-\d.*/, "")) && versionOf(id) <= versionOf(model))
    .sort((a, b) => versionOf(b.id) - versionOf(a.id))[0]?.prices;
}

export function requestOf(facts: Facts): RequestFacts {
  const { model: id, window, summarisesAt, fixedTokens, measuredTokens } = facts;
  const prices = pricesOf(id);
  return {
    fixedTokens,
    measuredTokens,
    model: {
      id,
      window,
      prices: prices && facts.cachesForAnHour ? { ...prices, cacheWrite: prices.input * HOUR_WRITE } : prices,
      ...(summarisesAt && { summary: { reserveTokens: window - summarisesAt, keepRecentTokens: 0 } }),
      // Whatever the model, a reply that is handed back to the client has lost its thinking.
      boundReasoning: true,
    },
  };
}
