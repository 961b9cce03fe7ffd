import { evaluateRun } from "../judge/evaluate.ts";
import { type Judge, NoJudgement } from "../judge/model/ask.ts";
import type { Layout } from "../layout.ts";
import { isVoid } from "./places.ts";
import { shrink } from "./shrink.ts";

/**
 * Judges a run of a comparison or a teacher, and frees its disk space. Returns the judge model's failure, if any. After
 * an outage the run is left as it is. After another failure it is evaluated without its claims, and so is unjudged.
 */
export async function settle(
  out: string,
  at: Layout,
  judge?: Judge,
  signal?: AbortSignal,
): Promise<NoJudgement | undefined> {
  let failure: NoJudgement | undefined;
  try {
    await evaluateRun(at, signal, judge);
  } catch (error) {
    if (!(error instanceof NoJudgement)) throw error;
    if (isVoid(error.ending)) return error;
    failure = error;
    await evaluateRun(at, signal);
  }
  shrink(out, at);
  return failure;
}
