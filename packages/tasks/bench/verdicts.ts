// How often each verdict is given in seeded simulations, as the manual's tables show it.
//   node packages/tasks/bench/verdicts.ts
import { answerOf, DEFAULT_MARGIN } from "../src/compare/answer.ts";
import { promotionOf } from "../src/compare/promotion.ts";
import { type Rates, type Scenario, shareOf } from "./simulate.ts";

const TRIALS = 2000;
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

const BETTER = { solved: 0.8, faults: { "tool-failed": 0.1 } };
const WEAK = { solved: 0.3, faults: { "tool-failed": 0.3 } };
const USUAL_FAULTS = { "tool-failed": 0.3, "stray-change": 0.1, "abnormal-ending": 0.1 };
const PROMOTIONS: [string, Rates, Rates][] = [
  ["30% to 80% solved, tool errors 30% to 10%", WEAK, BETTER],
  ["30% to 80% solved, the same faults", { solved: 0.3, faults: USUAL_FAULTS }, { solved: 0.8, faults: USUAL_FAULTS }],
  ["50% to 70% solved", { solved: 0.5 }, { solved: 0.7 }],
  ["equal arms at 50%", { solved: 0.5 }, { solved: 0.5 }],
  ["30% to 80% solved, stray changes 0 to 10%", { solved: 0.3 }, { solved: 0.8, faults: { "stray-change": 0.1 } }],
  [
    "30% to 80% solved, tool errors 10% to 40%",
    { ...BETTER, solved: 0.3 },
    { solved: 0.8, faults: { "tool-failed": 0.4 } },
  ],
];
for (const [name, base, candidate] of PROMOTIONS) {
  const shares = [10, 30, 60, 120].map((tasks) => {
    const scenario = { tasks, repeats: 3, base, candidate };
    return `${tasks} tasks ${percent(shareOf(scenario, (pairs) => promotionOf(pairs, pairs.length).verdict === "promote", TRIALS))}`;
  });
  console.log(`Promoted, ${name}: ${shares.join(", ")}`);
}

const LONG = { tasks: 16, repeats: 4 };
const MANY = { tasks: 200, repeats: 3 };
const CAPPED = { solved: 0.9, capped: 0.05 };
const ANSWERS: [Scenario, number][] = [
  [{ ...LONG, base: { solved: 0.9 }, candidate: { solved: 0.9 } }, 25],
  [{ ...LONG, base: CAPPED, candidate: CAPPED }, 25],
  [{ ...LONG, base: { solved: 0.9 }, candidate: { solved: 0.65 } }, 25],
  [{ ...LONG, base: { solved: 0.9 }, candidate: { solved: 0.3 } }, 25],
  [{ ...MANY, base: { solved: 0.9 }, candidate: { solved: 0.8 } }, DEFAULT_MARGIN],
  [{ ...MANY, base: { solved: 0.35 }, candidate: { solved: 0.25 } }, DEFAULT_MARGIN],
];
for (const [scenario, margin] of ANSWERS) {
  const shares = ["no worse", "worse"].map((verdict) => {
    const share = shareOf(
      scenario,
      (pairs) => answerOf(pairs, pairs.length, margin).verdict.startsWith(verdict),
      TRIALS,
    );
    return `${verdict} ${percent(share)}`;
  });
  console.log(`${JSON.stringify(scenario)}, margin ${margin}: ${shares.join(", ")}`);
}
