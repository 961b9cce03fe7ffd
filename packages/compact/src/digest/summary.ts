/** Counts for a notice to the user. */
export interface Summary {
  /** What stays of this fold and of the earlier ones. */
  kept: {
    prompts: number;
    replies: number;
    /** The calls that the record lists. */
    calls: number;
    /** Rule files and plans. */
    instructions: number;
    /** Skills, reports and answers that came through a tool. */
    reports: number;
    /** Those that are open. */
    todos: number;
    /** Those of which some text is shown. */
    files: number;
    pins: number;
  };
  /** What this fold moved to the archive. `pins` are those that the window has no room for. */
  putAway: { turns: number; results: number; prompts: number; pins: number };
}
