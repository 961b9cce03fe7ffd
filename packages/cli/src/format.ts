// Shared with the page, so nothing here may need Node.
export { counted } from "@se/text";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const compact = (amount: number): string => COMPACT.format(Math.round(amount) || 0);

export function dollars(amount: number): string {
  const digits = amount !== 0 && Math.abs(amount) < 0.1 ? 3 : 2;
  const fixed = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return amount.toLocaleString("en", { style: "currency", currency: "USD", ...fixed });
}

/** Without a price list, a bill is in uncached input tokens. */
export type Unit = "dollars" | "tokens";
export const money = (amount: number, unit: Unit): string => (unit === "dollars" ? dollars : compact)(amount);

/** A share that is not whole is never rounded up to 100%. With nothing to keep there is no figure. */
export const answersKept = (arm: { answerLines: number }, plain: { answerLines: number }): string =>
  plain.answerLines > 0 ? `${Math.floor((100 * arm.answerLines) / plain.answerLines)}%` : "–";

export const bandName = ({ from, to }: { from: number; to?: number }): string =>
  `${to === undefined ? `${from} or more` : `${from} to ${to}`} requests`;

/** What was saved. A loss is negative. */
export interface Amount {
  tokens: number;
  cost: number;
}

/** One part of the net saving, under its name for users. */
export interface Saving extends Amount {
  name: string;
}

export const perHundred = (count: number, requests: number): string => ((100 * count) / (requests || 1)).toFixed(1);
