import type { Prices } from "@se/compact";
import type { Settings } from "@se/harness";
import type { Baseline } from "./arms/baselines.ts";
import type { Profile } from "./arms/harness-arm.ts";

export interface Method {
  profiles: Profile[];
  baselines: Baseline[];
  /** If given, the recorded usage is ignored: the text is counted, and the cache never expires. */
  fixedPrices?: Prices;
  /** The user's setting. */
  prices?: Settings["prices"];
  /** The price of a cache read in the recorded usage, as a multiple of each model's input price. */
  readsAt?: number;
  /** A rewrite loses the cache for all of the history, whatever the provider. */
  coldRewrites: boolean;
  window?: number;
  untilCompaction: boolean;
  /** Allows a fold only between prompts, as Claude Code does when its automatic compaction is off. */
  betweenPrompts?: boolean;
}
