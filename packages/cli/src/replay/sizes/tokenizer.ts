import { clamp } from "../billing/anchor.ts";
import { textTokensOf } from "../blocks.ts";
import type { Growth } from "./growth.ts";

/** Tokenizers differ from ours by this much at most. */
const RATIO = { least: 0.5, most: 2.5 };
/** In a smaller step, the frames of messages and the client's reminders outweigh the text. */
const LEAST_SAMPLE_TOKENS = 200;

interface Sample {
  ours: number;
  theirs: number;
}

/** Text whose size is known in both counts. Reasoning is left out, since its text may be hidden or summarised. */
function sampleOf({ reply, output, added, tokens }: Growth): Sample[] {
  if (tokens === undefined) return [];
  if (reply?.reasoning === undefined)
    return [{ ours: textTokensOf(reply ? [reply, ...added] : added), theirs: tokens }];
  return output === undefined ? [] : [{ ours: textTokensOf(added), theirs: tokens - output }];
}

/** The median over all sampled tokens, which a few steps with rows that were not recorded cannot move. */
function ratioOf(growths: Growth[]): number {
  const samples = growths
    .flatMap(sampleOf)
    .filter(({ ours, theirs }) => ours >= LEAST_SAMPLE_TOKENS && theirs > 0)
    .sort((a, b) => a.theirs / a.ours - b.theirs / b.ours);
  let half = samples.reduce((sum, { ours }) => sum + ours, 0) / 2;
  for (const { ours, theirs } of samples) {
    half -= ours;
    if (half <= 0) return clamp(theirs / ours, RATIO.least, RATIO.most);
  }
  return 1;
}

/** For each model, its tokens for each of ours. */
export function tokenizerRatios(growths: Growth[]): Map<string, number> {
  const byModel = Map.groupBy(growths, ({ request }) => request.model);
  return new Map([...byModel].map(([model, own]) => [model, ratioOf(own)]));
}
