/** Where a secret stands in a text. It never holds a line break. */
export interface Secret {
  start: number;
  end: number;
  /** Goes into its mask, as in `[se:masked github-token]`. */
  kind: string;
  /** What tells it from other secrets, if that is not its own text: the lines of one private key share a mask. */
  identity?: string;
}

/** Sorts secrets, and makes one of those that overlap. Of two that start together, the first given sets the kind. */
export function joinOverlaps(secrets: readonly Secret[]): Secret[] {
  const joined: Secret[] = [];
  for (const secret of secrets.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && secret.start <= last.end) last.end = Math.max(last.end, secret.end);
    else joined.push({ ...secret });
  }
  return joined;
}
