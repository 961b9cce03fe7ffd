// Options for a scripted server that counts and bills as a recent Claude model does.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

/** Recent Claude models count about this many tokens for each of o200k's. */
const CLAUDE_RATIO = 1.4;
/** The sizes of the replies' thinking, in turn. Most steps need little, and a few need much. */
const THINKING_TOKENS = [900, 150, 2600, 400, 60, 1500, 300];

/** Every request repeats the history, so each text is counted once. */
const counts = new Map();

export const LIKE_CLAUDE = {
  countTokens(text) {
    if (!counts.has(text)) counts.set(text, Math.round(countTokens(text) * CLAUDE_RATIO));
    return counts.get(text);
  },
  hiddenTokens: (n) => THINKING_TOKENS[n % THINKING_TOKENS.length],
  /** Those of Claude Sonnet 5.5. */
  prices: { input: 2, output: 10, cacheRead: 0.1, cacheWrite: 2.5 },
};
