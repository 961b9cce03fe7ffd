import jStat from "jstat";

/** An estimate, with its 95% interval if there are at least two tasks to take one from. */
export interface Estimate {
  value: number;
  interval?: [number, number];
}

/** With fewer tasks even a clean sweep can be luck. */
export const MIN_TASKS = 6;

export const { mean, median } = jStat;

function intervalOf(values: number[]): [number, number] {
  const half = (jStat.studentt.inv(0.975, values.length - 1) * jStat.stdev(values, true)) / Math.sqrt(values.length);
  return [mean(values) - half, mean(values) + half];
}

const mapped = ([low, high]: [number, number], map: (bound: number) => number): [number, number] => [
  map(low),
  map(high),
];
const withinOne = (bound: number): number => Math.max(-1, Math.min(1, bound));

/** Student's interval for the mean of paired differences between shares. */
export const pairedDifference = (differences: number[]): Estimate => ({
  value: mean(differences),
  interval: differences.length > 1 ? mapped(intervalOf(differences), withinOne) : undefined,
});

/** The same with one made-up win and one made-up loss: a few tasks on which the arms agree must not look like proof. */
export const pairedRateDifference = (differences: number[]): Estimate => ({
  value: mean(differences),
  interval: differences.length > 1 ? mapped(intervalOf([...differences, 1, -1]), withinOne) : undefined,
});

/** The interval in points. With too few tasks for one, anything is possible. */
export const inPoints = ({ interval = [-1, 1] }: Estimate): [number, number] =>
  mapped(interval, (bound) => 100 * bound);

/** The geometric mean of candidate / base, so that each task counts the same whatever its size. */
export function pairedRatio(pairs: [base: number, candidate: number][]): Estimate | undefined {
  const logs = pairs
    .filter((pair) => pair.every((value) => value > 0))
    .map(([base, candidate]) => Math.log(candidate / base));
  if (logs.length === 0) return undefined;
  return { value: Math.exp(mean(logs)), interval: logs.length > 1 ? mapped(intervalOf(logs), Math.exp) : undefined };
}
