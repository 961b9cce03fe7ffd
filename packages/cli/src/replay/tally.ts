import { addSplits, bySource, emptySplit } from "@se/harness/internal";
import { roundedAmount } from "../savings.ts";
import { lifetimeChoices } from "./cache/other-lifetime.ts";
import type { Figures, Session, Sum, Tally, Total } from "./figures.ts";

export const emptyTally = (): Tally => ({
  context: 0,
  peak: 0,
  bill: 0,
  folds: 0,
  rewrites: 0,
  misses: 0,
  editMisses: 0,
  answerLines: 0,
});

const BANDS = [{ from: 1, to: 24 }, { from: 25, to: 49 }, { from: 50, to: 99 }, { from: 100 }];
const SUMMED = ["context", "folds", "rewrites", "misses", "editMisses", "answerLines"] as const;

const round = (value: number, digits: number): number => Number(value.toFixed(digits));
const ratio = (part: number, whole: number): number => (whole > 0 ? round(part / whole, 4) : 1);

function figuresOf(tally: Tally, plain: Tally): Figures {
  return {
    ...tally,
    context: Math.round(tally.context),
    peak: Math.round(tally.peak),
    bill: round(tally.bill, 6),
    contextRatio: ratio(tally.context, plain.context),
    billRatio: ratio(tally.bill, plain.bill),
    answersKept: ratio(tally.answerLines, plain.answerLines),
  };
}

export const withRatios = (arms: Record<string, Tally>): Record<string, Figures> =>
  Object.fromEntries(Object.entries(arms).map(([name, tally]) => [name, figuresOf(tally, arms.plain ?? tally)]));

export const withRounding = (splits: Session["split"]): Session["split"] =>
  Object.fromEntries(
    Object.entries(splits).map(([name, split]) => [name, bySource((source) => roundedAmount(split[source]))]),
  );

function sumOf(sessions: Session[]): Sum {
  const unit = sessions.some((session) => session.unit === "dollars") ? "dollars" : "tokens";
  function sum(name: string): Tally {
    const total = emptyTally();
    for (const session of sessions) {
      const own = session.arms[name] ?? emptyTally();
      for (const key of SUMMED) total[key] += own[key];
      total.peak = Math.max(total.peak, own.peak);
      if (session.unit === unit) total.bill += own.bill;
    }
    return total;
  }
  const arms = Object.keys(sessions[0]?.arms ?? {}).map((name) => {
    const bills = sessions.map(({ arms }) => arms[name]?.billRatio ?? 1).sort((a, b) => a - b);
    const middle = ((bills[(bills.length - 1) >> 1] ?? 1) + (bills[bills.length >> 1] ?? 1)) / 2;
    const spread = { medianBillRatio: round(middle, 4), worstBillRatio: bills.at(-1) ?? 1 };
    return [name, { ...figuresOf(sum(name), sum("plain")), ...spread }];
  });
  return {
    sessions: sessions.length,
    requests: sessions.reduce((requests, session) => requests + session.requests, 0),
    unit,
    anchored: sessions.every(({ anchored }) => anchored),
    unbilledSessions: sessions.filter((session) => session.unit !== unit).length,
    arms: Object.fromEntries(arms),
  };
}

export function totalOf(sessions: Session[]): Total {
  const sum = sumOf(sessions);
  const split: Total["split"] = {};
  for (const { split: own, unit } of sessions) {
    for (const [name, parts] of Object.entries(own)) {
      const billed = bySource((source) => ({ ...parts[source], ...(unit !== sum.unit && { cost: 0 }) }));
      split[name] = addSplits(split[name] ?? emptySplit(), billed);
    }
  }
  const byLength = BANDS.flatMap((band) => {
    const own = sessions.filter(({ requests }) => requests >= band.from && requests <= (band.to ?? Infinity));
    return own.length > 0 ? { ...band, ...sumOf(own) } : [];
  });
  return { ...sum, split: withRounding(split), byLength, cacheLifetimes: lifetimeChoices(sessions) };
}
