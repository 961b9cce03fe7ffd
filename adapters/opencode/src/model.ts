import type { ModelFacts } from "@se/harness";

/** The most of the newest turns that OpenCode's summary leaves whole, unless its settings say. */
export const KEPT_TOKENS = 15_000;

interface Cost {
  input: number;
  output: number;
  cache: { read: number; write: number };
}

export const pricesOf = ({ input, output, cache }: Cost): NonNullable<ModelFacts["prices"]> => ({
  input,
  output,
  cacheRead: cache.read,
  cacheWrite: cache.write,
});
