import { HOUR_CACHE, type longWritesIn, TWELVE_HOUR_CACHE } from "@se/harness/internal";
import { type Static, Type } from "typebox";
import { Amount, Exact } from "../schema.ts";
import type { Tokens } from "./apis.ts";

const RATES = { input: Amount, output: Amount, cacheRead: Amount, cacheWrite: Amount };

/** US dollars for a million tokens, as in pi's catalogue. */
export const PricesSchema = Exact({
  ...RATES,
  tiers: Type.Optional(Type.Array(Exact({ ...RATES, inputTokensAbove: Amount }))),
});
export type Prices = Static<typeof PricesSchema>;

export const promptTokens = ({ input, cacheRead, cacheWrite }: Tokens): number => input + cacheRead + cacheWrite;

/** The rates that a prompt of up to this size can be charged at, ending with those for exactly this size. */
const ratesUpTo = (prices: Prices, prompt: number) => [
  prices,
  ...(prices.tiers ?? [])
    .filter(({ inputTokensAbove }) => prompt > inputTokensAbove)
    .sort((a, b) => a.inputTokensAbove - b.inputTokensAbove),
];

/** A price for writing that is below the input price is a fee on top of it. A provider with no fee lists 0. */
const writeRate = ({ input, cacheWrite }: Prices): number => (cacheWrite < input ? input + cacheWrite : cacheWrite);

/** A price of 0 for reading says that the list has none. Tokens that are reported as cached then cost as much as any. */
const readRate = ({ input, cacheRead }: Prices): number => cacheRead || input;

export function costOf(tokens: Tokens, prices: Prices, longWrites?: ReturnType<typeof longWritesIn>): number {
  const { cacheWrite1h = 0, cacheWrite12h = 0 } = longWrites ?? {};
  const rates = ratesUpTo(prices, promptTokens(tokens)).at(-1) ?? prices;
  const written = (tokens.cacheWrite - cacheWrite1h - cacheWrite12h) * writeRate(rates);
  const writtenLong = (cacheWrite1h * HOUR_CACHE.write + cacheWrite12h * TWELVE_HOUR_CACHE.write) * rates.input;
  const prompt = tokens.input * rates.input + tokens.cacheRead * readRate(rates);
  return (prompt + written + writtenLong + tokens.output * rates.output) / 1e6;
}

/** The dearest write that a request asks for, as a multiple of the input price. */
function writeAskedFor(body: string): number {
  if (body.includes('"ttl":"12h"')) return TWELVE_HOUR_CACHE.write;
  return body.includes('"ttl":"1h"') ? HOUR_CACHE.write : 1;
}

/** The dearest that one token in, and one out, can be for a request with this JSON body. */
export function dearestRates(prices: Prices, prompt: number, body: string): { input: number; output: number } {
  const all = ratesUpTo(prices, prompt);
  const write = writeAskedFor(body);
  const inputs = all.flatMap((rates) => [rates.input * write, rates.cacheRead, writeRate(rates)]);
  return { input: Math.max(...inputs) / 1e6, output: Math.max(...all.map(({ output }) => output)) / 1e6 };
}
