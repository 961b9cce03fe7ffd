// The `usage` of a reply, as each HTTP protocol spells it.
import { fieldsOf } from "../calls/roles.ts";
import type { Usage } from "./usage.ts";

type Fields = Record<string, unknown>;

const countIn = (value: unknown): number => (typeof value === "number" && value > 0 ? value : 0);

function lessCache(prompt: unknown, output: unknown, read: unknown, written: unknown): Usage {
  const cacheRead = countIn(read);
  const cacheWrite = countIn(written);
  return { input: countIn(countIn(prompt) - cacheRead - cacheWrite), output: countIn(output), cacheRead, cacheWrite };
}

/**
 * Reasoning tokens that are billed as output but left out of its count. OpenAI counts them in it; xAI and Gemini do
 * not, which shows in a total that is larger than its two parts, or in more reasoning than output.
 */
export function reasoningBeside(usage: Fields): number {
  const prompt = countIn(usage.prompt_tokens ?? usage.input_tokens);
  const output = countIn(usage.completion_tokens ?? usage.output_tokens);
  const details = fieldsOf(usage.completion_tokens_details ?? usage.output_tokens_details);
  const reasoning = countIn(details.reasoning_tokens ?? usage.reasoning_tokens);
  return Math.max(countIn(usage.total_tokens) - prompt - output, reasoning > output ? reasoning : 0);
}

export const anthropicUsage = (usage: Fields): Usage => ({
  input: countIn(usage.input_tokens),
  output: countIn(usage.output_tokens),
  cacheRead: countIn(usage.cache_read_input_tokens),
  cacheWrite: countIn(usage.cache_creation_input_tokens),
});

export function chatUsage(usage: Fields): Usage {
  const details = fieldsOf(usage.prompt_tokens_details);
  const read = details.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens;
  const output = countIn(usage.completion_tokens) + reasoningBeside(usage);
  return lessCache(usage.prompt_tokens, output, read, details.cache_write_tokens);
}

export function responsesUsage(usage: Fields): Usage {
  const details = fieldsOf(usage.input_tokens_details);
  const output = countIn(usage.output_tokens) + reasoningBeside(usage);
  return lessCache(usage.input_tokens, output, details.cached_tokens, details.cache_write_tokens);
}
