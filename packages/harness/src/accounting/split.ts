/** What each part of the net saving comes from, in words for users. */
export const SOURCES = {
  logs: "shortened logs",
  outputs: "shortened large outputs",
  repeats: "repeated outputs",
  folds: "folded history",
  deferred: "deferred tools",
  tools: "added tools, recalls, notes",
  reminders: "reminders to verify",
} as const;

export type Source = keyof typeof SOURCES;

/** The parts add up to `tokensSaved` and `costSaved`. A loss is negative. */
export type Split = Record<Source, { tokens: number; cost: number }>;

export const SOURCE_OF = { receipt: "logs", excerpt: "outputs", pointer: "repeats" } as const;

export const SOURCE_NAMES = Object.keys(SOURCES) as Source[];

export const bySource = <T>(make: (source: Source) => T): Record<Source, T> =>
  Object.fromEntries(SOURCE_NAMES.map((source) => [source, make(source)])) as Record<Source, T>;

export const emptySplit = (): Split => bySource(() => ({ tokens: 0, cost: 0 }));

export const addSplits = (a: Split, b: Split): Split =>
  bySource((source) => ({ tokens: a[source].tokens + b[source].tokens, cost: a[source].cost + b[source].cost }));

/**
 * Gives what the parts do not explain to one of them, so that they add up to the net saving. The rest is mostly the cost
 * of rewriting the cache, so it goes to folds if there were any.
 */
export function balanced(parts: Split, net: Split[Source], to?: Source): Split {
  const size = (source: Source): number => Math.abs(parts[source].tokens);
  const largest = SOURCE_NAMES.reduce((a, b) => (size(b) > size(a) ? b : a), "tools");
  const target = to ?? (size("folds") > 0 ? "folds" : largest);
  const rest = (key: "tokens" | "cost"): number =>
    SOURCE_NAMES.reduce((left, source) => left - (source === target ? 0 : parts[source][key]), net[key]);
  return { ...parts, [target]: { tokens: rest("tokens"), cost: rest("cost") } };
}
