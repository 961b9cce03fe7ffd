// The chance that a comparison reaches its verdict, found by simulating it.
import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { acceptedLoss } from "./answer.ts";
import { MIN_REPEATS } from "./promotion.ts";
import type { Purpose } from "./purpose.ts";
import { inPoints, MIN_TASKS, mean, pairedRateDifference } from "./statistics.ts";

export interface Size {
  tasks: number;
  repeats: number;
}

export interface Aim {
  purpose: Purpose;
  marginPoints: number;
}

export interface Chance {
  /** The candidate's. */
  solveRate: number;
  chance: number;
  /** The fewest tasks at these repeats, and the fewest repeats of these tasks, that give a good chance. */
  enough: Size[];
}

export const GOOD_CHANCE = 0.8;
/** For promotion, the base is taken to solve this much less than the candidate. For the harness the arms are equal. */
export const ASSUMED_GAIN = 0.2;
/** The search for a size that is enough ends here. More tasks are simulated as this many, which keeps it quick. */
export const LARGEST: Size = { tasks: 1000, repeats: 20 };
/** Good to about two points. */
const TRIALS = 2000;

/** Every run is taken to have the same chance of being solved, whatever its task. */
function chanceWith({ tasks, repeats }: Size, solveRate: number, { purpose, marginPoints }: Aim): number {
  const isPromotion = purpose === "promotion";
  if (tasks < MIN_TASKS || (isPromotion && repeats < MIN_REPEATS)) return 0;
  const generator = xoroshiro128plus(1);
  function shareSolved(rate: number): number {
    let count = 0;
    for (let repeat = 0; repeat < repeats; repeat++) if (uniformFloat32(generator) < rate) count++;
    return count / repeats;
  }

  let reached = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const base = Array.from({ length: Math.min(tasks, LARGEST.tasks) }, () =>
      shareSolved(isPromotion ? solveRate - ASSUMED_GAIN : solveRate),
    );
    const [low] = inPoints(pairedRateDifference(base.map((share) => shareSolved(solveRate) - share)));
    if (isPromotion ? low > 0 : low >= -acceptedLoss(marginPoints, mean(base))) reached++;
  }
  return reached / TRIALS;
}

/** The least number up to `most` that is enough, by doubling and then bisecting. */
function leastUpTo(most: number, isEnough: (count: number) => boolean): number | undefined {
  let tooFew = 0;
  let enough = 1;
  while (!isEnough(enough)) {
    if (enough === most) return undefined;
    tooFew = enough;
    enough = Math.min(most, 2 * enough);
  }
  while (enough - tooFew > 1) {
    const middle = Math.floor((tooFew + enough) / 2);
    if (isEnough(middle)) enough = middle;
    else tooFew = middle;
  }
  return enough;
}

export function chanceOf(size: Size, solveRate: number, aim: Aim): Chance {
  const isEnough = (other: Size) => chanceWith(other, solveRate, aim) >= GOOD_CHANCE;
  const usualRepeats = aim.purpose === "promotion" ? Math.max(size.repeats, MIN_REPEATS) : size.repeats;
  const tasks = leastUpTo(LARGEST.tasks, (count) => isEnough({ tasks: count, repeats: usualRepeats }));
  const repeats = leastUpTo(LARGEST.repeats, (count) => isEnough({ tasks: size.tasks, repeats: count }));
  const enough = [
    ...(tasks ? [{ tasks, repeats: usualRepeats }] : []),
    ...(repeats && !(tasks === size.tasks && repeats === usualRepeats) ? [{ tasks: size.tasks, repeats }] : []),
  ];
  return { solveRate, chance: chanceWith(size, solveRate, aim), enough };
}
