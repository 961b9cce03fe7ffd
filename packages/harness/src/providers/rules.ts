// The sources are Anthropic's "Prompt caching" and "Preserved thinking", OpenAI's "Prompt caching" and "Keep the prefix
// unchanged", and DeepSeek's "Context Caching".
import { parseModelId } from "./model-id.ts";

export interface LongerCache {
  lifetimeMs: number;
  /** The price of a write, as a multiple of the input price. */
  write: number;
}

export interface CacheRules {
  /** With `breakpoints`, an edit loses the cache back to the last breakpoint or stored request before it. */
  matches: "prefix" | "breakpoints";
  /** By default, an unused cache is gone after this long. Absent where the provider gives only a minimum, or nothing. */
  lifetimeMs?: number;
  /** The longer lifetime that a request can ask for. */
  longer?: LongerCache;
}

/** What the provider does with reasoning that is sent after a change to the history before it. */
export type StaleReasoning = "refused" | "dropped" | "accepted";

interface Rule {
  /** Brands, or their families. */
  models: string[];
  /** The rule holds from this version, or before it. An id with no version counts as the newest. */
  from?: number;
  before?: number;
  cache?: CacheRules;
  staleReasoning?: StaleReasoning;
}

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** Anthropic's. */
export const HOUR_CACHE: LongerCache = { lifetimeMs: HOUR_MS, write: 2 };
/** OpenAI's. */
export const TWELVE_HOUR_CACHE: LongerCache = { lifetimeMs: 12 * HOUR_MS, write: 2.5 };

/** For each column, the first row that fits a model and has that column decides. */
const RULES: readonly Rule[] = [
  { models: ["claude-opus", "claude-sonnet", "claude-haiku"], before: 5.5, staleReasoning: "accepted" },
  // Fable and Mythos too. AWS says that Mythos 5.1 does not run the check, but leaving reasoning out is safe either way.
  { models: ["claude"], from: 5.1, staleReasoning: "refused" },
  { models: ["claude"], cache: { matches: "breakpoints", lifetimeMs: 5 * MINUTE_MS, longer: HOUR_CACHE } },
  // It must still be sent: OpenAI refuses a call that comes without its reasoning item.
  { models: ["gpt"], from: 6.2, staleReasoning: "dropped" },
  { models: ["gpt"], from: 5.6, cache: { matches: "breakpoints", longer: TWELVE_HOUR_CACHE } },
  { models: ["deepseek"], cache: { matches: "breakpoints" } },
];

/** These are older than any rule with a `from`, though their ids do not show it. */
const UNVERSIONED_OLD = /^(?:claude-mythos-preview|gpt-4o|gpt-35)/;

function rulesFor(modelId: string): Rule[] {
  const { name, brand, family, version } = parseModelId(modelId);
  const ranked = version ?? (UNVERSIONED_OLD.test(name) ? 0 : Number.POSITIVE_INFINITY);
  const fits = (models: string): boolean =>
    models.includes("-") ? `${family}-`.startsWith(`${models}-`) : models === brand;
  return RULES.filter(
    ({ models, from = 0, before }) => models.some(fits) && ranked >= from && (!before || ranked < before),
  );
}

export const cacheRulesOf = (modelId: string): CacheRules =>
  rulesFor(modelId).find(({ cache }) => cache)?.cache ?? { matches: "prefix" };

export const staleReasoningOf = (modelId: string): StaleReasoning =>
  rulesFor(modelId).find(({ staleReasoning }) => staleReasoning)?.staleReasoning ?? "accepted";
