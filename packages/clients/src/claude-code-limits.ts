// It imports nothing, since the mod, which has no Node, uses it too.

/** The client ends a prompt whose compactions keep coming fewer requests apart than this. */
export const CLAUDE_CODE_FOLDS_APART = 4;
