import { type Prices, ratesAt } from "@se/compact";
import type { Settings } from "@se/harness";
import { inputCostOf, lookUpModel, priceModel, priceNote, sizeOf, TYPICAL_PRICES } from "@se/harness/internal";
import type { Unit } from "../../format.ts";
import type { Request, Usage } from "../../sessions/recording.ts";
import type { Load } from "./anchor.ts";
import { findResold } from "./catalogue.ts";

const MILLION = 1e6;

export type Rates = ReturnType<typeof ratesAt>;

export interface Tariff {
  prices: Prices;
  /** Turns tokens times prices into the session's unit. */
  factor: number;
  window?: number;
  /** The user set these prices, so they replace any cost that the host recorded. */
  isSet?: boolean;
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

interface ModelTariff extends Omit<Tariff, "factor"> {
  /** `unknown`: no price was found. `free`: the host or the user lists the model at 0. */
  kind: "priced" | "unknown" | "free";
  note?: string;
}

function tariffOf(name: string, requests: Request[], settings: Settings): ModelTariff {
  const { provider = "", model: id = "" } = requests[0] ?? {};
  const resold = findResold(provider, id);
  const listedAtZero = requests.every(({ usage }) => !usage || usage.free) && requests.some(({ usage }) => usage);
  const listed = priceModel({ id, prices: listedAtZero ? { input: 0 } : resold?.prices }, settings);
  const listedWindow = (resold ?? lookUpModel(id))?.window;
  // A request that was larger than the listed window had another window.
  const fits = requests.every(({ usage }) => !usage || sizeOf(usage) <= (listedWindow ?? 0));
  const window = fits ? listedWindow : undefined;

  const isSet = listed.source === "setting";
  const recorded = isSet ? {} : recordedPrices(requests);
  const repriced = recorded.input && Math.abs(recorded.input / listed.prices.input - 1) > 0.01;
  const known = repriced || listed.source === "typical" ? {} : listed.prices;
  const { input = 0, ...rest } = { ...known, ...recorded };
  const prices = { ...rest, input: input || rest.cacheWrite || 0 };
  const note = Object.keys(recorded).length > 0 ? undefined : priceNote(name, listed);
  if (prices.input > 0) return { kind: "priced", prices, window, isSet, note };
  return { kind: listed.source === "typical" ? "unknown" : "free", prices: TYPICAL_PRICES, window, isSet, note };
}

export interface Pricing {
  unit: Unit;
  /** One for each model whose prices are not its own. */
  notes: string[];
  of(request: Request): Tariff;
}

export const fixedPricing = (prices: Prices): Pricing => ({
  unit: "tokens",
  notes: [],
  of: () => ({ prices, factor: 1 }),
});

/** Dollars if any of a session's models has a price. With none, typical prices in tokens. */
export function sessionPricing(requests: Request[], settings: Settings = {}): Pricing {
  const byModel = [...Map.groupBy(requests, modelOf)];
  const tariffs = new Map(byModel.map(([name, own]) => [name, tariffOf(name, own, settings)]));
  const unit = [...tariffs.values()].some(({ kind }) => kind === "priced") ? "dollars" : "tokens";
  return {
    unit,
    notes: [...tariffs].flatMap(([name, { kind, note }]) => {
      if (unit === "tokens") return `${name} has no known price, so typical prices are used`;
      return kind === "free" ? `${name} is listed at 0, so it is free` : (note ?? []);
    }),
    of(request) {
      const { kind, prices = TYPICAL_PRICES, window, isSet } = tariffs.get(modelOf(request)) ?? {};
      const inDollars = kind === "free" ? 0 : 1 / MILLION;
      return { prices, window, isSet, factor: unit === "dollars" ? inDollars : 1 };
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
  if (!cost || tariff.isSet) return { input: inputCostOf(usage, prices) * factor, output: output * rates.output };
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
