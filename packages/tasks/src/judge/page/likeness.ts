function pairsIn(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}

/** Dice's coefficient over pairs of neighbouring words, which a different order of sections hardly changes. */
export function likenessOf(page: string, reference: string): number {
  const ours = pairsIn(page);
  const theirs = pairsIn(reference);
  const shared = [...ours].filter((pair) => theirs.has(pair)).length;
  return (2 * shared) / Math.max(1, ours.size + theirs.size);
}
