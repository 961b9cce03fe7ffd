// What a replay reports. The JSON has these very fields, and the page shares the types.
import type { Split } from "@se/harness";
import type { Unit } from "../format.ts";

export interface Tally {
  /** Tokens over all requests. */
  context: number;
  /** Tokens in the largest request. */
  peak: number;
  bill: number;
  folds: number;
  /** Requests that change what was already sent. */
  rewrites: number;
  /** Requests whose calls use something that the plain context showed and this arm's did not. */
  misses: number;
  /** Those in which it is a line that an edit replaces. */
  editMisses: number;
  /** Lines of the model's earlier answers that were in view, summed over the user's prompts. */
  answerLines: number;
}

/** Ratios are to the plain arm. */
export interface Figures extends Tally {
  contextRatio: number;
  billRatio: number;
  answersKept: number;
}

export type Lifetime = "5m" | "1h";

/** The requests of a session as they were recorded, under each lifetime of the cache. */
export interface LifetimeBills {
  bills: Record<Lifetime | "recorded", number>;
  /** The tokens that were recorded as written with each. */
  written: Record<Lifetime, number>;
}

/** The cache lifetime that one client used, against the other that it offers. */
export interface LifetimeChoice {
  client: string;
  used: Lifetime;
  other: Lifetime;
  bill: number;
  otherBill: number;
  /** What selects the other. */
  setting: string;
  /** The other is clearly cheaper. */
  advised: boolean;
}

export interface Session {
  file: string;
  format: string;
  title: string;
  started?: string;
  models: string[];
  requests: number;
  unit: Unit;
  /** Whether the plain figures are the provider's own. All others are estimates. */
  anchored: boolean;
  arms: Record<string, Figures>;
  /** For each profile, what each mechanism saved. The parts add up to plain less the profile. */
  split: Record<string, Split>;
  cacheLifetimes?: LifetimeBills;
  notes: string[];
}

export interface Sum {
  sessions: number;
  requests: number;
  unit: Unit;
  anchored: boolean;
  /** Sessions with no prices, which cannot be added to a bill in dollars. */
  unbilledSessions: number;
  arms: Record<string, Figures & { medianBillRatio: number; worstBillRatio: number }>;
}

/** The sessions with `from` to `to` requests. The longest have no `to`. */
export interface Band extends Sum {
  from: number;
  to?: number;
}

export interface Total extends Sum {
  split: Session["split"];
  /** Bands with no session are left out. */
  byLength: Band[];
  cacheLifetimes: LifetimeChoice[];
}
