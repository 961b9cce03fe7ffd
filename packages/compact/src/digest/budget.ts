/** The room for a digest. Its parts draw on it in order of importance, so a small window costs the last ones most. */
export interface TokenBudget {
  /** Gives `write` up to `tokens`, but no more than `share` of what is left, and charges what it used. */
  draw<T>(tokens: number, share: number, write: (tokens: number) => T, sizeOf: (written: T) => number): T;
}

export function createBudget(room: number): TokenBudget {
  let left = room;
  return {
    draw(tokens, share, write, sizeOf) {
      const written = write(Math.floor(Math.min(tokens, Math.max(0, left) * share)));
      left -= sizeOf(written);
      return written;
    },
  };
}
