/** The most tokens of each part of the record. Each is thinned by itself, so that none can push out another. */
export type Limits = Record<"replies" | "texts" | "prose" | "calls" | "remarks", number>;

/** Sizes are in tokens. Each is paid for in every request, and saves recalls and second reads. */
export interface Profile {
  /** Turns that stay as they are. */
  recentTurns: number;
  /** How far back a turn also stays if it shows a file, a diff or search hits. */
  readTurns: number;
  record: Limits;
  /** Rule files and documents that a prompt names, and other documents that only have the form of a plan. */
  documents: number;
  guessedDocuments: number;
  todos: number;
  /** Text of the files in use. */
  workingSet: number;
  /** Paths and declarations of the other files. */
  index: number;
  /** A shorter history is not folded for its price: the saving is small, and any fold may cost the model something. */
  minFoldTokens: number;
  /** What a fold is charged, on top of its rewrite, for the recalls that it will cause. More means fewer folds. */
  recallAllowance: number;
}

/** The same in every profile. Few sessions come near these limits, which keep a long one bounded. */
const THREAD = { replies: 100_000, texts: 24_000 };
const SHARED = { readTurns: 5, documents: 20_000, todos: 4000 };

export const PROFILES = {
  balanced: {
    ...SHARED,
    recentTurns: 2,
    record: { ...THREAD, prose: 3500, calls: 4800, remarks: 1800 },
    guessedDocuments: 5000,
    workingSet: 1200,
    index: 250,
    minFoldTokens: 20_000,
    recallAllowance: 3000,
  },
  lean: {
    ...SHARED,
    recentTurns: 1,
    record: { ...THREAD, prose: 1500, calls: 1250, remarks: 500 },
    guessedDocuments: 2500,
    workingSet: 400,
    index: 250,
    minFoldTokens: 0,
    recallAllowance: 500,
  },
} satisfies Record<string, Profile>;

/** The part of a digest that any work soon fills. */
export const standingTokens = ({ workingSet, index }: Profile): number => workingSet + index;

/**
 * A profile's limits are in the provider's tokens, and the digest is written by estimate. A provider that counts less
 * gets more text. One that counts more gets the same text as ever, since less of it would make the model forget.
 */
export function limitsAt(profile: Profile, scale: number): Profile {
  // In tenths, so that a small change in the scale does not move the limits at every fold.
  const factor = Math.max(1, Math.round(10 / scale) / 10);
  const scaled = <Name extends string>(limits: Record<Name, number>): Record<Name, number> =>
    Object.fromEntries(
      Object.entries<number>(limits).map(([name, tokens]) => [name, Math.round(tokens * factor)]),
    ) as Record<Name, number>;
  const { documents, guessedDocuments, todos, workingSet, index } = profile;
  return {
    ...profile,
    ...scaled({ documents, guessedDocuments, todos, workingSet, index }),
    record: scaled(profile.record),
  };
}
