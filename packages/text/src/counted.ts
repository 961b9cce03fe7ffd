/** A number with its noun, such as "1 line" or "1,200 lines". */
export const counted = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${amount.toLocaleString("en")} ${amount === 1 ? noun : plural}`;
