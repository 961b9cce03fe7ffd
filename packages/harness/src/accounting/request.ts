import { estimateTokens } from "@se/compact";
import type { Counted } from "../conversation/state.ts";
import { takesBreakpoints } from "../providers/caching.ts";
import { limitOf, sizeAfterSummary } from "../providers/limits.ts";
import type { RequestFacts } from "../providers/model.ts";
import { type ReportedUsage, sizeOf } from "../providers/usage.ts";
import { THEN_RUN } from "../results/then-run.ts";
import { ownToolOf, TOOLS } from "../tools/tools.ts";
import type { Request } from "./comparison.ts";

/** A request that the provider has answered. */
export interface Answered {
  usage: ReportedUsage;
  /** The names of the tools that the reply calls. */
  calls: readonly string[];
  /** How many of the request's tools have a `then_run` argument. */
  fusedTools?: number;
}

export function countedIn(usage: ReportedUsage, modelId: string, at: number): Counted {
  const { output, cacheRead, cacheWrite, cacheWrite1h, cacheWrite12h } = usage;
  const size = sizeOf(usage);
  return {
    size,
    output,
    at,
    model: modelId,
    ...(cacheRead > 0 && { cacheRead }),
    ...(cacheWrite > 0 && { cachedLonger: !!(cacheWrite1h || cacheWrite12h) }),
  };
}

const TOOL_TOKENS = Object.entries(TOOLS).map(([name, tool]) => ({
  name,
  tokens: estimateTokens(JSON.stringify([name, tool])),
}));
const THEN_RUN_TOKENS = estimateTokens(JSON.stringify(THEN_RUN));

/** Some Claude models do not cache a shorter start of a request. */
const ALWAYS_CACHED_TOKENS = 4096;

/** Whether the system prompt has a breakpoint of its own, so that only the cache's expiry loses it, and no fold does. */
function cachesFixedPart({ model, fixedTokens, rewritesAll, marksSettled }: RequestFacts, scale: number): boolean {
  // Where we were not allowed a breakpoint, we do not know where the caller's are.
  const isMarked = takesBreakpoints(model.id) && !rewritesAll && marksSettled !== false;
  return isMarked && fixedTokens * scale >= ALWAYS_CACHED_TOKENS;
}

/** What the meter needs to know of a request that offered these tools. */
export function requestFor(
  { usage, calls, fusedTools = 0 }: Answered,
  facts: RequestFacts,
  tools: readonly string[],
  scale: number,
): Request {
  const offered = TOOL_TOKENS.filter(({ name }) => tools.some((tool) => tool.endsWith(name)));
  const overheadTokens = scale * offered.reduce((sum, { tokens }) => sum + tokens, fusedTools * THEN_RUN_TOKENS);
  return {
    usage,
    overheadTokens,
    prices: facts.model.prices,
    limit: limitOf(facts.model),
    summarisedTokens: sizeAfterSummary({ ...facts, fixedTokens: facts.fixedTokens * scale - overheadTokens }),
    cacheHadExpired: facts.cacheIsCold || (usage.cacheRead === 0 && cachesFixedPart(facts, scale)),
    extra: calls.length > 0 && calls.every((name) => ownToolOf(name)),
  };
}
