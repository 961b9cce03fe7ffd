import { textTokens } from "@se/text";
import { acceptText, tidy } from "./entry-text.ts";
import {
  BELIEF_TOKENS,
  MAX_BELIEFS,
  MAX_KEY_CHARS,
  MAX_SUBGOAL_CHARS,
  MAX_SUBGOALS,
  MAX_VALUE_CHARS,
  PROGRESS_TOKENS,
} from "./limits.ts";
import { type BranchState, beliefLine, progressLine } from "./render-state.ts";

export type { BranchState };

interface Size {
  tokens: number;
  chars: number;
}

/** Whether entries of this size are within a budget of tokens. */
export type Fits = (size: Size, budget: number) => boolean;

const fitsInTokens: Fits = ({ tokens }, budget) => tokens <= budget;

export function emptyState(): BranchState {
  return { belief: [], progress: [] };
}

/**
 * Sets a belief, or forgets it when `value` is blank. The least recently set beliefs make room.
 * Throws if the key is blank or either text is too long.
 */
export function track(state: BranchState, key: string, value: string): BranchState {
  return trackWithin(fitsInTokens, state, key, value);
}

export function trackWithin(fits: Fits, state: BranchState, key: string, value: string): BranchState {
  const name = acceptText(key, "key", MAX_KEY_CHARS);
  const belief = state.belief.filter(([known]) => known !== name);
  if (tidy(value) !== "") belief.push([name, acceptText(value, "value", MAX_VALUE_CHARS)]);
  return { ...state, belief: newest(belief, beliefLine, MAX_BELIEFS, (size) => fits(size, BELIEF_TOKENS)) };
}

/**
 * Records a finished subgoal; one that is already listed moves to the end. The oldest make room.
 * Throws if the subgoal is blank or too long.
 */
export function commit(state: BranchState, subgoal: string): BranchState {
  return commitWithin(fitsInTokens, state, subgoal);
}

export function commitWithin(fits: Fits, state: BranchState, subgoal: string): BranchState {
  const done = acceptText(subgoal, "subgoal", MAX_SUBGOAL_CHARS);
  const progress = [...state.progress.filter((earlier) => earlier !== done), done];
  return { ...state, progress: newest(progress, progressLine, MAX_SUBGOALS, (size) => fits(size, PROGRESS_TOKENS)) };
}

/** The newest entries that fit both `count` and the budget, and always the last one. */
function newest<Entry>(
  entries: Entry[],
  line: (entry: Entry) => string,
  count: number,
  fits: (size: Size) => boolean,
): Entry[] {
  const size: Size = { tokens: 0, chars: 0 };
  const lastEvicted = entries.findLastIndex((entry, index) => {
    const text = line(entry);
    // The line break is one more token.
    size.tokens += textTokens(text) + 1;
    size.chars += text.length;
    const kept = entries.length - index;
    return kept > 1 && (kept > count || !fits(size));
  });
  return entries.slice(lastEvicted + 1);
}
