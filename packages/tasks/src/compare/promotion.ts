// Whether a candidate, such as a trained checkpoint, should replace the base. Only held-out tasks have a say.
import { atLeast, type Figure, pointsBetween, signed } from "./figure.ts";
import { broke, byTask, differences, FAULTS, type Measure, type Pair, SIDES, solved, unjudged } from "./pairs.ts";
import { inPoints, MIN_TASKS, pairedDifference, pairedRateDifference } from "./statistics.ts";

/** With fewer repeats one run decides a task. */
export const MIN_REPEATS = 3;

/** A rise in a fault is real if its whole interval is above this many points. With 0, more tasks would not make a false veto rarer. */
const NEGLIGIBLE_RISE = 1;
/** A rise of more points than this vetoes even on so few tasks that it could be chance. */
const LARGE_RISE = 15;

export interface Promotion {
  verdict: "promote" | "do not promote" | "not enough evidence";
  reasons: string[];
  figures: Figure[];
  /** The 95% bounds of the change in the held-out solve rate, in points. */
  bounds?: [number, number];
}

/**
 * A page that no judge has checked may be false. So it is solved for the base and not for the candidate, and half
 * marks, which are given without a judge, do not count at all.
 */
const provenSolved: Measure = (outcome) => solved(outcome) - unjudged(outcome);

function faultFigure(pairs: Pair[], name: string, fault: Measure): Figure {
  const estimate = pairedDifference(differences(pairs, fault));
  const [low] = inPoints(estimate);
  const rise = 100 * estimate.value;
  return {
    name: `Change in runs with ${name}`,
    value: `${signed(rise, 1)} points, low end ${signed(low, 1)}`,
    needed: `up to +${LARGE_RISE}, low end up to +${NEGLIGIBLE_RISE}`,
    met: rise <= LARGE_RISE && low <= NEGLIGIBLE_RISE,
  };
}

export function promotionOf(pairs: Pair[], planned: number): Promotion {
  const lacking = (figure: Figure, reason: string): Promotion => ({
    verdict: "not enough evidence",
    reasons: [reason],
    figures: [figure],
  });
  const done = atLeast("Pairs of runs", pairs.length, planned);
  if (!done.met) return lacking(done, `only ${pairs.length} of ${planned} pairs of runs are done`);

  const heldOut = pairs.filter(({ split }) => split === "held-out");
  const repeated = byTask(heldOut).filter((runs) => runs.length >= MIN_REPEATS).length;
  const tasks = atLeast(`Held-out tasks with ${MIN_REPEATS} repeats`, repeated, MIN_TASKS);
  if (!tasks.met) {
    return lacking(
      tasks,
      `it takes ${MIN_TASKS} held-out tasks with ${MIN_REPEATS} repeats each, and there are ${repeated}`,
    );
  }

  const claims = heldOut.flatMap((pair) => SIDES.flatMap((side) => pair[side].claims ?? []));
  const unchecked = claims.filter((state) => state === "unchecked").length;
  if (unchecked > 0 && unchecked === claims.length) {
    return lacking(
      { name: "Solved pages that a judge has checked", value: `0 of ${unchecked}`, needed: "a judge", met: false },
      "no judge has checked the pages against the source, so they may be false; add --judge, and the runs are kept",
    );
  }

  const bounds = inPoints(pairedRateDifference(differences(heldOut, solved, provenSolved)));
  const gain: Figure = {
    name: "Change in the held-out solve rate (95%)",
    value: pointsBetween(bounds),
    needed: "all above 0",
    met: bounds[0] > 0,
  };
  const faults = Object.entries(FAULTS).map(([name, rules]) => ({
    name,
    figure: faultFigure(heldOut, name, broke(rules)),
  }));
  const vetoes = faults.filter(({ figure }) => !figure.met).map(({ name }) => `it has more runs with ${name}`);
  const reasons = [
    gain.met ? "the candidate solves more held-out tasks" : "the candidate is not shown to solve more held-out tasks",
    ...(vetoes.length > 0 ? vetoes : ["no kind of fault is shown to be more frequent"]),
    ...(unchecked > 0
      ? [`the judge gave no verdict on ${unchecked} of the pages, which count against the candidate`]
      : []),
  ];
  return {
    verdict: gain.met && vetoes.length === 0 ? "promote" : "do not promote",
    reasons,
    figures: [gain, ...faults.map(({ figure }) => figure)],
    bounds,
  };
}
