// What the next request is like, in the provider's tokens and under its cache.
import type { Message } from "@se/compact";
import { limitOf } from "../providers/limits.ts";
import type { RequestFacts } from "../providers/model.ts";
import { isLostInFold } from "../providers/reasoning.ts";
import { cacheRulesOf } from "../providers/rules.ts";
import { fixedTokensOf, marginOf, scaleOf, sizeOfEntry, totalOf } from "./counting.ts";
import type { FoldTerms } from "./fold.ts";
import type { Context } from "./state.ts";

/** With no count from the provider at all, a fold keeps a request under this share of the limit. */
const UNCOUNTED_SHARE = 0.7;

/** The size that a fold keeps a request under. It leaves a margin for the text that the provider has not counted yet. */
export function foldLimitOf(context: Context, { model, measuredTokens }: RequestFacts): number | undefined {
  const limit = limitOf(model);
  if (!limit) return undefined;
  if (!context.counts.last) return measuredTokens === undefined ? limit * UNCOUNTED_SHARE : limit;
  const uncounted = [...context.shown.values()].filter(({ size }) => !size);
  return Math.max(limit * UNCOUNTED_SHARE, limit - totalOf(uncounted, scaleOf(context)) * marginOf(context));
}

/** Whether the provider's cache has certainly dropped the history by this time. */
export function cacheHasExpired({ counts: { cache } }: Context, request: RequestFacts, time: number): boolean {
  if (request.cacheIsCold !== undefined || !cache) return !!request.cacheIsCold;
  const { lifetimeMs, longer } = cacheRulesOf(request.model.id);
  const isLonger = cache.isLonger ?? request.model.cachesLonger;
  const lifetime = request.cacheLifetimeMs ?? (isLonger ? longer?.lifetimeMs : lifetimeMs);
  return lifetime !== undefined && time - cache.at > lifetime + (request.keptWarmMs ?? 0);
}

/** What the planner needs to know of sizes and of the cache. */
export function termsFor(context: Context, request: RequestFacts): FoldTerms & { fixedTokens: number } {
  const { shown, messages, counts } = context;
  const scale = scaleOf(context);
  const entries = [...shown.values()];
  const unfolded = new Set(messages.map(({ id }) => id));
  const thread = entries.filter(({ message, fixed }) => !fixed && !unfolded.has(message.id));
  const sizeOf = (message: Message) => sizeOfEntry(shown.get(message.id) ?? { message }, scale);
  const loses = ({ id }: Message): boolean => isLostInFold(shown.get(id)?.reasoning, request.model);
  const promptTokens = fixedTokensOf(context, request.fixedTokens);
  const { matches, lifetimeMs } = cacheRulesOf(request.model.id);
  const losesThread = matches === "breakpoints" && !request.marksSettled;
  return {
    fixedTokens:
      promptTokens +
      totalOf(
        entries.filter(({ fixed }) => fixed),
        scale,
      ),
    measuredTokens: counts.last ? undefined : request.measuredTokens,
    limit: foldLimitOf(context, request),
    prices: request.model.prices,
    sizes: {
      scale,
      thread: totalOf(thread, scale),
      of: (message) => sizeOf(message).tokens,
      kept: (message) => sizeOf(message).tokens - (loses(message) ? sizeOf(message).reasoning : 0),
    },
    rewritesAll: request.rewritesAll,
    // A client may send some of its prompt, such as the project's rules, after its last breakpoint on it.
    markedTokens: losesThread ? Math.min(promptTokens, counts.marked ?? promptTokens) : undefined,
    // Where the provider promises no end, a cache that has not certainly expired is not certainly warm either.
    cacheIsCold: request.cacheIsCold || (lifetimeMs === undefined ? undefined : false),
  };
}
