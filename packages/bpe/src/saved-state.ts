import { type Static, Type } from "typebox";
import { Value } from "typebox/value";
import { fitText } from "./entry-text.ts";
import {
  MAX_KEY_CHARS,
  MAX_LESSON_CHARS,
  MAX_LESSONS,
  MAX_SUBGOAL_CHARS,
  MAX_VALUE_CHARS,
  SAVED_CHARS_PER_TOKEN,
} from "./limits.ts";
import { type BranchState, commitWithin, emptyState, type Fits, trackWithin } from "./state.ts";

const SavedStateSchema = Type.Object({
  version: Type.Literal(1),
  belief: Type.Array(Type.Tuple([Type.String(), Type.String()])),
  progress: Type.Array(Type.String()),
});
export type SavedState = Static<typeof SavedStateSchema>;

/** What pi-self-evolve 0.1.0 saved: no version, no bounds, and lessons on the branch. */
const LegacyState = Type.Object({
  version: Type.Optional(Type.Never()),
  belief: Type.Record(Type.String(), Type.String()),
  progress: Type.Array(Type.String()),
  experience: Type.Array(Type.String()),
});

/** A copy of the state as versioned JSON data, for `parseState` to read. */
export function serializeState(state: BranchState): SavedState {
  return { version: 1, belief: state.belief.map(([key, value]) => [key, value]), progress: [...state.progress] };
}

/**
 * Reads a saved state, ours or pi-self-evolve 0.1.0's; `undefined` for anything else.
 * Only the latter has `lessons`, and `addLesson` accepts each of them.
 */
export function parseState(data: unknown): { state: BranchState; lessons: string[] } | undefined {
  if (Value.Check(SavedStateSchema, data)) return { state: replay(data.belief, data.progress), lessons: [] };
  if (!Value.Check(LegacyState, data)) return undefined;
  const lessons = new Set(fitAll(data.experience, MAX_LESSON_CHARS));
  return { state: replay(Object.entries(data.belief), data.progress), lessons: [...lessons].slice(-MAX_LESSONS) };
}

const fitsAsSaved: Fits = ({ tokens, chars }, budget) => tokens <= budget || chars <= budget * SAVED_CHARS_PER_TOKEN;

/** Saved entries get the same checks as new ones. Only the budget is wider, until the list next changes. */
function replay(belief: [string, string][], progress: string[]): BranchState {
  let state = emptyState();
  for (const [savedKey, value] of belief) {
    const key = fitText(savedKey, MAX_KEY_CHARS);
    if (key !== "") state = trackWithin(fitsAsSaved, state, key, fitText(value, MAX_VALUE_CHARS));
  }
  for (const subgoal of fitAll(progress, MAX_SUBGOAL_CHARS)) state = commitWithin(fitsAsSaved, state, subgoal);
  return state;
}

function fitAll(texts: string[], maxChars: number): string[] {
  return texts.map((text) => fitText(text, maxChars)).filter((text) => text !== "");
}
