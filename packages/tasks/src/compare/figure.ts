// The figures that decide a verdict, in the form in which they are shown.

/** One condition of a verdict. */
export interface Figure {
  name: string;
  value: string;
  needed: string;
  met: boolean;
}

export const atLeast = (name: string, value: number, least: number): Figure => ({
  name,
  value: String(value),
  needed: `${least} or more`,
  met: value >= least,
});

export const dollars = (usd: number): string => `$${usd.toFixed(usd < 1 ? 4 : 2)}`;

export const signed = (value: number, digits: number): string =>
  value.toLocaleString("en", {
    signDisplay: "exceptZero",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });

export const percentChange = (ratio: number): string => `${signed(100 * (ratio - 1), 0)}%`;

export const pointsBetween = ([low, high]: [number, number]): string =>
  `${signed(low, 1)} to ${signed(high, 1)} points`;
