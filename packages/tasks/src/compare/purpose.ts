import type { ResolvedArm } from "../run/arm.ts";
import type { Side } from "./pairs.ts";

/** What a comparison is for: whether the harness is no worse and cheaper, or whether a model should replace its base. */
export const PURPOSES = ["harness", "promotion"] as const;
export type Purpose = (typeof PURPOSES)[number];

/** A checkpoint may be served under its base's name, so another server is another model too. */
export function purposeOf({ base, candidate }: Record<Side, ResolvedArm>): Purpose {
  const isSameModel = base.record.model === candidate.record.model && base.record.baseUrl === candidate.record.baseUrl;
  return isSameModel ? "harness" : "promotion";
}
