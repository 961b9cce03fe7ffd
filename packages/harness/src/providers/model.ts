import type { Prices } from "@se/compact";

/** What a host knows of the model and of how it is called. The core draws the conclusions. */
export interface ModelFacts {
  id: string;
  /** Per million tokens. */
  prices?: Prices;
  /** The context window, in tokens. */
  window?: number;
  maxOutputTokens?: number;
  /** Set by a host that summarises the history itself when less than `reserveTokens` of the window is left. */
  summary?: { reserveTokens: number; keepRecentTokens?: number; enabled?: boolean };
  /** The request sets a fixed budget for reasoning. */
  manualThinking?: boolean;
  /** The request asks the provider to drop reasoning that no longer matches the history. */
  dropsStaleReasoning?: boolean;
  /** Overrides the guess, made from `id`, of whether the model refuses its reasoning after a change before it. */
  boundReasoning?: boolean;
  /** `false` if the host knows that the model is not called as recent Claude models are. */
  mayBeClaude?: boolean;
  /** The host asks for the provider's longer cache, so every write has that cache's price and lifetime. */
  cachesLonger?: boolean;
  /** The provider keeps the history, or has summarised it. */
  serverHistory?: boolean;
}

/** What a host knows of the next request. */
export interface RequestFacts {
  model: ModelFacts;
  /** The size of the system prompt and the tools. */
  fixedTokens: number;
  /** The host's own count of the next request. It is used only until `afterReply` has brought the provider's. */
  measuredTokens?: number;
  /** No cache breakpoint protects the start of the request, so a fold has all of it written again. */
  rewritesAll?: boolean;
  /** The host sets a cache breakpoint behind the part of the history that the next fold leaves alone. */
  marksSettled?: boolean;
  /** How long an unused cache lasts. The provider's own rule unless given. */
  cacheLifetimeMs?: number;
  /** For how long after a reply the host may keep the cache warm. */
  keptWarmMs?: number;
  /** Whether the cache has expired, if the host knows. */
  cacheIsCold?: boolean;
  /** The host leaves deferred tools out of the request, and the model can load them. */
  hasToolSearch?: boolean;
}
