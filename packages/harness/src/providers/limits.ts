import type { ModelFacts, RequestFacts } from "./model.ts";

/** The room left for a reply if the request does not say: this many tokens, or this share of a small window. */
const REPLY = { tokens: 16_384, share: 0.25, mostShare: 0.75 };
/** A host's usual reserve leaves nothing of a very small window, and then no fold could satisfy it. */
const LEAST_LIMIT_TOKENS = 8192;
/** What a host's summary leaves: the summary itself, and the newest messages unless the host gives another figure. */
const AFTER_SUMMARY = { summaryTokens: 1000, recentTokens: 20_000 };

/** The size, in the provider's tokens, above which a request is refused or the host summarises. */
export function limitOf({ window, summary, maxOutputTokens }: ModelFacts): number | undefined {
  if (!window || !(window > 0)) return undefined;
  if (summary) return Math.max(window - summary.reserveTokens, Math.min(window / 2, LEAST_LIMIT_TOKENS));
  const share = maxOutputTokens ? REPLY.mostShare : REPLY.share;
  return window - Math.min(maxOutputTokens ?? REPLY.tokens, window * share);
}

/** The size of a request just after the host has summarised, if it is a host that does. */
export function sizeAfterSummary({ model, fixedTokens }: RequestFacts): number | undefined {
  const { summaryTokens, recentTokens } = AFTER_SUMMARY;
  if (!model.summary || model.summary.enabled === false) return undefined;
  const size = fixedTokens + summaryTokens + (model.summary.keepRecentTokens ?? recentTokens);
  return Math.min(size, limitOf(model) ?? size);
}
