import { claudeGeneration, claudeVersion } from "./claude.ts";
import type { ModelFacts } from "./model.ts";
import { staleReasoningOf } from "./rules.ts";

/** A reply's reasoning is `signed` if it carries a signature in Anthropic's form. */
export type Reasoning = "signed" | "unsigned";

/**
 * - `bound`: the provider refuses reasoning after any change before it.
 * - `opening`: the reasoning that opened a tool loop must still open it. Without it the provider refuses the request,
 *   or turns thinking off for the rest of the loop.
 * - `free`: reasoning is accepted in any turn that is kept whole.
 */
export type ReasoningRule = "bound" | "opening" | "free";

/** Some of these are served through Anthropic's protocol, signatures included. None refuses stale reasoning. */
const OTHER_FAMILIES = ["gpt", "gemini", "minimax", "deepseek", "kimi", "moonshot", "glm", "qwen", "grok", "mimo"];
/** Claude models before this version think only with a fixed budget. */
const FIRST_ADAPTIVE = 4.6;

function binds({ id, boundReasoning, mayBeClaude = true }: ModelFacts): boolean {
  if (boundReasoning !== undefined) return boundReasoning;
  const generation = claudeGeneration(id);
  if (generation) return generation === "binding";
  // An alias or a deployment's name may hide Claude.
  return mayBeClaude && !/^o\d/.test(id) && !OTHER_FAMILIES.some((family) => id.toLowerCase().includes(family));
}

export const thinksOnBudget = ({ id, manualThinking }: ModelFacts): boolean =>
  !!manualThinking || (claudeVersion(id) ?? FIRST_ADAPTIVE) < FIRST_ADAPTIVE;

export function reasoningRule(model: ModelFacts): ReasoningRule {
  if (binds(model) && !model.dropsStaleReasoning) return "bound";
  if (claudeGeneration(model.id) !== "earlier") return "free";
  return thinksOnBudget(model) ? "opening" : "free";
}

/** Whether the provider checks this reasoning. Behind a gateway, Claude's carries no signature that we would know. */
export const isChecked = (reasoning: Reasoning | undefined, { id, boundReasoning }: ModelFacts): boolean =>
  reasoning === "signed" || (!!reasoning && (boundReasoning === true || claudeGeneration(id) !== undefined));

/** Whether a fold costs a reply that stays this reasoning, be it dropped by us or by the provider. */
export const isLostInFold = (reasoning: Reasoning | undefined, model: ModelFacts): boolean =>
  (binds(model) && isChecked(reasoning, model)) || staleReasoningOf(model.id) === "dropped";

/** Whether an error is a provider's refusal of reasoning that is bound to another form of the history. */
export const refusesStaleReasoning = (message: string): boolean => /bound to a different conversation/i.test(message);
