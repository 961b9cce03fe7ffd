import { type Prices, ratesAt } from "@se/compact";
import { inputCostOf, sizeOf } from "@se/harness/internal";
import type { Unit } from "../../format.ts";
import type { Request, Usage } from "../../sessions/recording.ts";
import type { Load } from "./anchor.ts";
import { findListing } from "./catalogue.ts";

/** Multiples of the input price, as most Claude and GPT models have them. */
export const TYPICAL_PRICES = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
const MILLION = 1e6;

export type Rates = ReturnType<typeof ratesAt>;

export interface Tariff {
  prices: Prices;
  /** Turns tokens times prices into the session's unit. */
  factor: number;
  window?: number;
}

const modelOf = ({ provider, model }: Request): string => `${provider}/${model}`;

/** What the host recorded as paid shows the prices. The smallest request is the likeliest to be in the lowest tier. */
function recordedPrices(requests: Request[]): Partial<Prices> {
  const paid = requests.flatMap(({ usage }) => (usage?.cost ? [usage] : [])).sort((a, b) => sizeOf(a) - sizeOf(b));
  const rates = (["input", "output", "cacheRead", "cacheWrite"] as const).flatMap((kind) => {
    const usage = paid.find((usage) => usage[kind] > 0 && !(kind === "cacheWrite" && usage.cacheWrite1h > 0));
    // Rounded, because a write that seemed a hair cheaper than input would be taken for a fee on top of it.
    return usage?.cost ? [[kind, Number(((usage.cost[kind] / usage[kind]) * MILLION).toPrecision(6))]] : [];
  });
  return Object.fromEntries(rates);
}

function tariffOf(requests: Request[]): Partial<Tariff> {
  const listing = requests[0] && findListing(requests[0].provider, requests[0].model);
  const recorded = recordedPrices(requests);
  const repriced = recorded.input && Math.abs(recorded.input / (listing?.prices.input ?? 0) - 1) > 0.01;
  const { input = 0, ...rest } = { ...(repriced ? {} : listing?.prices), ...recorded };
  // A request that was larger than the listed window had another window.
  const fits = requests.every(({ usage }) => !usage || sizeOf(usage) <= (listing?.window ?? 0));
  const prices = { ...rest, input: input || rest.cacheWrite || 0 };
  return { prices: prices.input > 0 ? prices : undefined, window: fits ? listing?.window : undefined };
}

export interface Pricing {
  unit: Unit;
  /** The models that have no known price. */
  unpriced: string[];
  of(request: Request): Tariff;
}

export const fixedPricing = (prices: Prices): Pricing => ({
  unit: "tokens",
  unpriced: [],
  of: () => ({ prices, factor: 1 }),
});

/** Dollars if any of a session's models has a price; the others are then free. With none, typical prices in tokens. */
export function sessionPricing(requests: Request[]): Pricing {
  const tariffs = new Map([...Map.groupBy(requests, modelOf)].map(([model, own]) => [model, tariffOf(own)]));
  const unpriced = [...tariffs].flatMap(([model, { prices }]) => (prices ? [] : [model]));
  const unit = unpriced.length < tariffs.size ? "dollars" : "tokens";
  return {
    unit,
    unpriced,
    of(request) {
      const { prices, window } = tariffs.get(modelOf(request)) ?? {};
      if (prices) return { prices, window, factor: 1 / MILLION };
      return { prices: TYPICAL_PRICES, window, factor: unit === "dollars" ? 0 : 1 };
    },
  };
}

export function ratesOf({ prices, factor }: Tariff, size: number): Rates {
  const { read, write, input, output } = ratesAt(prices, size);
  return { input: input * factor, read: read * factor, write: write * factor, output: output * factor };
}

/** What a recorded request cost. */
export function paidFor(usage: Usage, tariff: Tariff): { input: number; output: number } {
  const { prices, factor } = tariff;
  const { cost, output, cacheWrite } = usage;
  const rates = ratesOf(tariff, sizeOf(usage));
  if (!cost) return { input: inputCostOf(usage, prices) * factor, output: output * rates.output };
  // Where the listed price of a write is only a fee for storage, pi's figure leaves out the tokens' own price.
  const leftOut = prices.cacheWrite && prices.cacheWrite < prices.input ? cacheWrite * rates.input : 0;
  return { input: cost.input + cost.cacheRead + cost.cacheWrite + leftOut, output: cost.output };
}

/**
 * What an arm's request would cost. Uncached tokens cost what they did in the recorded request, which tells plain input
 * from short and long cache writes, but any more of them cost at least a cache write. The reply is the recorded one.
 */
export function costOf({ size, written }: Load, tariff: Tariff, usage?: Usage): number {
  const { read, write } = ratesOf(tariff, size);
  if (!usage) return (size - written) * read + written * write;
  const paid = paidFor(usage, tariff);
  const recorded = { written: sizeOf(usage) - usage.cacheRead, rates: ratesOf(tariff, sizeOf(usage)) };
  const listed = recorded.written * recorded.rates.write;
  const premium = listed > 0 ? Math.max(0, paid.input - usage.cacheRead * recorded.rates.read) / listed : 1;
  const asRecorded = Math.min(written, recorded.written);
  const writes = write * (asRecorded * premium + (written - asRecorded) * Math.max(1, premium));
  return (size - written) * read + writes + paid.output;
}
