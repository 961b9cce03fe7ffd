import type { Prices } from "@se/compact";
import { cacheRulesOf } from "@se/harness/internal";
import type { Request } from "../../sessions/recording.ts";
import type { Cache } from "../cache/lifetimes.ts";
import type { Pricing, Tariff } from "./prices.ts";

/** Sets one price to a multiple of the input price, in every tier. */
function withPrice(prices: Prices, kind: "cacheRead" | "cacheWrite", multiple: number): Prices {
  const tiers = prices.tiers?.map((tier) => ({ ...tier, [kind]: tier.input * multiple }));
  return { ...prices, [kind]: prices.input * multiple, tiers };
}

/** Each model's own prices, but for cache reads. A cost that the host recorded no longer holds. */
export function withReadsAt(pricing: Pricing, multiple: number): Pricing {
  return {
    ...pricing,
    of(request) {
      const tariff = pricing.of(request);
      return { ...tariff, prices: withPrice(tariff.prices, "cacheRead", multiple), isSet: true };
    },
  };
}

/**
 * Where the client asks for the longer cache, whatever an arm writes has that cache's price. A request with writes of
 * both kinds keeps the list price, which its own bill needs.
 */
export function tariffUnder(tariff: Tariff, { model, usage }: Request, { isLonger }: Cache): Tariff {
  const { longer } = cacheRulesOf(model);
  if (!isLonger || !longer || (usage && usage.cacheWrite1h < usage.cacheWrite)) return tariff;
  return { ...tariff, prices: withPrice(tariff.prices, "cacheWrite", longer.write) };
}
