// The branch state is resent after every compaction, so these trade what an agent can note against that rent.
export const MAX_BELIEFS = 32;
export const MAX_SUBGOALS = 20;
export const MAX_KEY_CHARS = 80;
export const MAX_VALUE_CHARS = 500;
export const MAX_SUBGOAL_CHARS = 300;
// Together about 1,500 tokens. The newest entry is never evicted, even if it alone is over its budget.
export const BELIEF_TOKENS = 950;
export const PROGRESS_TOKENS = 500;
// Earlier versions saved up to this many characters for each token of a budget, and such a state must open whole.
export const SAVED_CHARS_PER_TOKEN = 4;

// Lessons enter the context only when looked up, so these bound a file and a lookup's answer.
export const MAX_LESSONS = 200;
export const MAX_LESSON_CHARS = 600;
export const MAX_SOURCES = 5;
