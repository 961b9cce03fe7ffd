// Made-up comparisons, for finding out how often each verdict is given. No model is involved.
import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Size } from "../src/compare/chance.ts";
import type { Outcome, Pair } from "../src/compare/pairs.ts";
import type { Rule } from "../src/judge/rules.ts";

/** The chance, for each run of an arm, of each thing that can befall it. */
export interface Rates {
  solved: number;
  /** A run that its cap stops is not solved. */
  capped?: number;
  faults?: Partial<Record<Rule, number>>;
}

export interface Scenario extends Size {
  base: Rates;
  candidate: Rates;
}

/** The share of seeded comparisons of which `holds` is true. */
export function shareOf(scenario: Scenario, holds: (pairs: Pair[]) => boolean, trials = 400): number {
  const generator = xoroshiro128plus(2);
  const happens = (chance = 0) => uniformFloat32(generator) < chance;
  function outcomeOf(rates: Rates): Outcome {
    const capped = happens(rates.capped);
    const goalMet = happens(rates.solved) && !capped;
    const untidy = Object.entries(rates.faults ?? {}).flatMap(([rule, chance]) =>
      happens(chance) ? [{ rule: rule as Rule, detail: "simulated" }] : [],
    );
    return {
      evaluation: {
        verdict: goalMet ? "solved" : "unsolved",
        goalMet,
        effect: Number(goalMet),
        rejections: [],
        untidy,
        folds: 0,
      },
      usage: { costUsd: 1, unreported: 0, tokens: { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 } },
      capped,
    };
  }

  let count = 0;
  for (let trial = 0; trial < trials; trial++) {
    const pairs = Array.from(
      { length: scenario.tasks * scenario.repeats },
      (_, index): Pair => ({
        task: `task-${index % scenario.tasks}`,
        split: "held-out",
        base: outcomeOf(scenario.base),
        candidate: outcomeOf(scenario.candidate),
      }),
    );
    if (holds(pairs)) count++;
  }
  return count / trials;
}
