import { claudeGeneration, claudeVersion } from "./claude.ts";

/** Anthropic refuses a request with more. */
export const MOST_BREAKPOINTS = 4;
/** Bedrock refuses a cache point for Claude models before this version. */
const FIRST_CACHED_ON_BEDROCK = 3.7;

/** Whether we set breakpoints for this model where we may. */
export const takesBreakpoints = (modelId: string): boolean => !!claudeGeneration(modelId);

/** Whether an error is a provider's refusal of a request's breakpoints, for their number or their order. */
export const refusesBreakpoints = (message: string): boolean => /cache_control|cachePoint/i.test(message);

/** The end of the tools and system prompt, of the part of a digest that the next fold keeps, and of the request. */
export type BreakpointPlace = "fixed" | "settled" | "end";

export interface CachingFacts {
  modelId: string;
  onBedrock: boolean;
  /** The caller asked the provider to move one breakpoint to the end of each request. */
  automatic: boolean;
  /** How many breakpoints the caller set on the tools and the system prompt, and on the history. */
  onFixed: number;
  onHistory: number;
}

/**
 * Where a request needs cache breakpoints besides the caller's. Claude caches nothing without one, and looks back only
 * 20 blocks from each, so a breakpoint at the end alone would lose the system prompt and the digest at every fold.
 */
export function breakpointsFor(facts: CachingFacts): BreakpointPlace[] {
  const { modelId, onBedrock, automatic, onFixed, onHistory } = facts;
  const isTooOld = onBedrock && (claudeVersion(modelId) ?? FIRST_CACHED_ON_BEDROCK) < FIRST_CACHED_ON_BEDROCK;
  if (!takesBreakpoints(modelId) || isTooOld) return [];
  // A caller who marks the history has a plan for it.
  const wanted: (BreakpointPlace | false)[] = [
    onHistory === 0 && !automatic && "end",
    onFixed === 0 && "fixed",
    onHistory === 0 && "settled",
  ];
  const room = MOST_BREAKPOINTS - onFixed - onHistory - Number(automatic);
  return wanted.filter((place) => place !== false).slice(0, Math.max(0, room));
}
