import type { Prices } from "@se/compact";

type Rates = [input: number, output: number, cacheRead: number, cacheWrite: number];
type Tier = readonly [inputTokensAbove: number, ...Rates];

/** A listing as it is stored, on one line. */
export type Row = readonly [name: string, window: number, ...Rates, ...Tier[]];

export interface Listing {
  /** As `parseModelId` gives it. */
  name: string;
  /** Dollars per million tokens. */
  prices: Prices;
  window: number;
}

export function listingOf([name, window, input, output, cacheRead, cacheWrite, ...above]: Row): Listing {
  const tiers = above.map(([inputTokensAbove, input, output, cacheRead, cacheWrite]) => ({
    inputTokensAbove,
    input,
    output,
    cacheRead,
    cacheWrite,
  }));
  return { name, window, prices: { input, output, cacheRead, cacheWrite, ...(tiers.length > 0 && { tiers }) } };
}
