import type { Totals } from "../accounting/meter.ts";
import { SOURCES, type Split } from "../accounting/split.ts";
import { dollars, short } from "./wording.ts";

export interface Saving {
  lost: boolean;
  /** Such as "$0.42 saved (38%)". The share is of what the plain host would have used. */
  text: string;
  /** Too small to matter, whatever its share. */
  isSlight: boolean;
}

/** Our tools' descriptions cost about this much before a short session is over. */
const SLIGHT = { dollars: 0.02, tokens: 20_000 };

function describe(saved: number, used: number, slight: number, format: (amount: number) => string): Saving {
  const lost = saved < 0;
  const plain = used + saved;
  const isSlight = Math.abs(saved) < slight;
  // A few cents are a large share of a session that has just begun, which would alarm for nothing.
  const hasShare = plain > 0 && !(lost && isSlight);
  const share = hasShare ? ` (${lost ? "+" : ""}${Math.round((100 * Math.abs(saved)) / plain)}%)` : "";
  return { lost, isSlight, text: `${format(Math.abs(saved))} ${lost ? "lost" : "saved"}${share}` };
}

export const tokenSaving = ({ tokensSaved, input, cacheRead, cacheWrite }: Totals): Saving =>
  describe(tokensSaved, input + cacheRead + cacheWrite, SLIGHT.tokens, (amount) => `${short(amount)} tokens`);

/** Nothing for a model with no prices. */
export const moneySaving = ({ costSaved, cost }: Totals): Saving | undefined =>
  cost > 0 ? describe(costSaved, cost, SLIGHT.dollars, dollars) : undefined;

/** The one figure to show where there is room for no more. */
export const netSaving = (totals: Totals): Saving => moneySaving(totals) ?? tokenSaving(totals);

/** What each mechanism saved or cost, in money if the model has prices and otherwise in tokens. */
export function savingBySource(split: Split, priced: boolean): { name: string; lost: boolean; size: string }[] {
  return Object.entries(SOURCES).flatMap(([source, name]) => {
    const { tokens, cost } = split[source as keyof Split];
    if (Math.abs(tokens) < 1 && Math.abs(cost) < 1e-6) return [];
    return {
      name,
      lost: (priced ? cost : tokens) < 0,
      size: priced ? dollars(Math.abs(cost)) : short(Math.abs(tokens)),
    };
  });
}
