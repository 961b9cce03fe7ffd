/** `toLocaleString` would load the runtime's locale data, which is slow the first time and can differ between hosts. */
const THOUSANDS = /\B(?=(\d{3})+$)/g;

/** A whole number with its noun and no thousands separator, such as "1 line" or "1200 lines". */
export const countedUngrouped = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${amount} ${amount === 1 ? noun : plural}`;

/** A whole number with its noun, such as "1 line" or "1,200 lines". */
export const counted = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${String(amount).replace(THOUSANDS, ",")} ${amount === 1 ? noun : plural}`;
