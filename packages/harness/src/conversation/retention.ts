// Finds out whether a provider bills a reply's reasoning again in the next request, which its usage does not say.
// One step fits both answers, each with its own tokenizer's ratio. Over several steps, only the true one keeps fitting.
import type { Fit, Retention, Sample } from "./state.ts";

/** Each older sample counts for less, and the ratio starts as 1 with this weight. */
const DECAY = 0.95;
const START_TOKENS = 300;
/** Keeps the framing of a short result from counting as a large error. */
const FRAMING_TOKENS = 200;
/** Neither assumption fits text of mixed kinds well. Reasoning then goes on counting, which is the safe side near the window. */
const CLEARLY_BETTER = 2 / 3;
const UNTRIED: Fit = { sample: { counted: 0, estimated: 0 }, error: 0 };

export const ratioOf = ({ counted, estimated }: Sample): number =>
  (counted + START_TOKENS) / (estimated + START_TOKENS);

export const withSample = (older: Sample, { counted, estimated }: Sample): Sample => ({
  counted: older.counted * DECAY + counted,
  estimated: older.estimated * DECAY + estimated,
});

function withStep({ sample, error }: Fit, { counted, estimated }: Sample): Fit {
  const expected = estimated * ratioOf(sample);
  const miss = Math.min(1, Math.abs(counted - expected) / (Math.max(counted, expected) + FRAMING_TOKENS));
  return { sample: withSample(sample, { counted: Math.max(0, counted), estimated }), error: error * DECAY + miss };
}

/** A reply with reasoning, and the results of its calls. */
export interface Step {
  /** By how much the request grew, and the reply's output, as the provider counted them. */
  growth: number;
  output: number;
  /** Our estimates of the reply without its reasoning, and of the results. */
  visible: number;
  results: number;
}

export const retentionAfter = (
  before: Retention | undefined,
  { growth, output, visible, results }: Step,
): Retention => ({
  kept: withStep(before?.kept ?? UNTRIED, { counted: growth - output, estimated: results }),
  dropped: withStep(before?.dropped ?? UNTRIED, { counted: growth, estimated: visible + results }),
});

export const dropsReasoning = (retention?: Retention): boolean =>
  !!retention && retention.dropped.error < retention.kept.error * CLEARLY_BETTER;
