/** The largest `n` up to `max` that fits, or 0. It doubles before it bisects, so its cost follows the answer. */
export function largestThatFits(max: number, fits: (n: number) => boolean): number {
  let low = 0;
  let high = 1;
  while (high <= max && fits(high)) {
    low = high;
    high = high * 2;
  }
  high = Math.min(high, max + 1);
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** The characters that rows take, each with its line break. */
export function sizeOf(rows: string[]): number {
  return rows.reduce((size, row) => size + row.length + 1, 0);
}

/** The leading rows that fit. */
export function rowsThatFit(rows: string[], budget: number): string[] {
  let left = budget;
  return rows.filter((row) => {
    left -= row.length + 1;
    return left >= 0;
  });
}

/** Whether a budget holds at least half of a text. The excerpt is then the text less a part, and no longer a survey of it. */
export function fitsMostly(size: number, budget: number): boolean {
  return budget * 2 >= size;
}
