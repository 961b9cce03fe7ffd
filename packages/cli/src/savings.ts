import type { Split } from "@se/harness";
import { SOURCE_NAMES, SOURCES } from "@se/harness/internal";
import { type Amount, compact, money, type Saving, type Unit } from "./format.ts";
import { styled, table } from "./terminal.ts";

/** Less than this is left by rounding alone. */
export const isNothing = ({ tokens, cost }: Amount): boolean => Math.abs(tokens) < 1 && Math.abs(cost) < 1e-6;

/** The mechanisms that saved or cost anything, under their names for users. */
export const savingsIn = (split: Split): Saving[] =>
  SOURCE_NAMES.map((source) => ({ name: SOURCES[source], ...split[source] })).filter((part) => !isNothing(part));

export const sumOfAmounts = (parts: readonly Amount[]): Amount => ({
  tokens: parts.reduce((sum, { tokens }) => sum + tokens, 0),
  cost: parts.reduce((sum, { cost }) => sum + cost, 0),
});

export const roundedAmount = ({ tokens, cost }: Amount): Amount => ({
  tokens: Math.round(tokens) || 0,
  cost: Number(cost.toFixed(6)) || 0,
});

export const signed = (amount: number, text: string): string => styled(amount < 0 ? "red" : "green", text);

/** A row for each part, and their sum. */
export function savingsTable(parts: readonly Saving[], unit: Unit): string {
  const row = ({ name, tokens, cost }: Saving): string[] => [
    name,
    signed(tokens, compact(tokens)),
    signed(cost, money(cost, unit)),
  ];
  return table([
    ["Where the saving came from", "Tokens saved", "Cost saved"],
    ...parts.map(row),
    row({ name: styled("bold", "Net saving"), ...roundedAmount(sumOfAmounts(parts)) }),
  ]);
}
