import { type Prices, ratesAt } from "@se/compact";
import { fieldsOf } from "../calls/roles.ts";
import { HOUR_CACHE, TWELVE_HOUR_CACHE } from "./rules.ts";

/** As the provider reports it for one request. `input` is what was neither read from the cache nor written to it. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface ReportedUsage extends Usage {
  /** The part of `cacheWrite` that was stored for an hour. */
  cacheWrite1h?: number;
  /** The part of `cacheWrite` that was stored for 12 hours. */
  cacheWrite12h?: number;
}

export const sizeOf = ({ input, cacheRead, cacheWrite }: Usage): number => input + cacheRead + cacheWrite;

/** What a request's input cost: its tokens times their prices. */
export function inputCostOf(usage: ReportedUsage, prices?: Prices): number {
  const { input, cacheRead, cacheWrite, cacheWrite1h = 0, cacheWrite12h = 0 } = usage;
  const rates = ratesAt(prices, sizeOf(usage));
  const forAnHour = Math.min(cacheWrite, cacheWrite1h);
  const forTwelveHours = Math.min(cacheWrite - forAnHour, cacheWrite12h);
  const longWrites = (forAnHour * HOUR_CACHE.write + forTwelveHours * TWELVE_HOUR_CACHE.write) * rates.input;
  const writes = (cacheWrite - forAnHour - forTwelveHours) * rates.write + longWrites;
  return input * rates.input + cacheRead * rates.read + writes;
}

const count = (value: unknown): number => (typeof value === "number" ? value : 0);

/** The writes to a longer cache in a provider's raw usage. Anthropic, Bedrock and OpenAI each have their own field. */
export function longWritesIn(raw: unknown): { cacheWrite1h: number; cacheWrite12h?: number } {
  const {
    cache_creation: anthropic,
    cacheDetails: bedrock,
    input_tokens_details,
    prompt_tokens_details,
  } = fieldsOf(raw);
  const details = Array.isArray(bedrock) ? bedrock.map(fieldsOf) : [];
  const hour = fieldsOf(anthropic).ephemeral_1h_input_tokens ?? details.find(({ ttl }) => ttl === "1h")?.inputTokens;
  const openAi = fieldsOf(fieldsOf(input_tokens_details ?? prompt_tokens_details).cache_write_tokens_details);
  return { cacheWrite1h: count(hour), cacheWrite12h: count(openAi.ttl_12h_tokens) || undefined };
}

/** Reads the usage of a result from any provider package of the AI SDK. `ai` 5 has flat numbers; later majors nest them. */
export function usageOfSdkResult(result: unknown): ReportedUsage {
  const { usage, providerMetadata } = fieldsOf(result);
  const { inputTokens, outputTokens, cachedInputTokens, reasoningTokens, totalTokens, raw } = fieldsOf(usage);
  const { anthropic, bedrock, google, vertex } = fieldsOf(providerMetadata);
  const longWrites = longWritesIn(raw ?? fieldsOf(anthropic ?? bedrock).usage);
  if (typeof inputTokens === "object") {
    const { total, noCache, ...cache } = fieldsOf(inputTokens);
    const cacheRead = count(cache.cacheRead);
    const cacheWrite = count(cache.cacheWrite);
    const input = count(noCache ?? Math.max(0, count(total) - cacheRead - cacheWrite));
    return { input, cacheRead, cacheWrite, ...longWrites, output: count(fieldsOf(outputTokens).total) };
  }
  const cacheRead = count(cachedInputTokens);
  // Google and xAI report reasoning beside the output. The total gives that away.
  const isBeside =
    google || vertex || count(totalTokens) >= count(inputTokens) + count(outputTokens) + count(reasoningTokens);
  return {
    // Anthropic and Bedrock leave the cache out of the input.
    input: Math.max(0, count(inputTokens) - (anthropic || bedrock ? 0 : cacheRead)),
    cacheRead,
    cacheWrite: count(
      fieldsOf(anthropic).cacheCreationInputTokens ?? fieldsOf(fieldsOf(bedrock).usage).cacheWriteInputTokens,
    ),
    ...longWrites,
    output: count(outputTokens) + (isBeside ? count(reasoningTokens) : 0),
  };
}
