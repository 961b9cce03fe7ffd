import { DEFAULT_COMPACTION_SETTINGS, type ExtensionAPI, type ExtensionContext } from "@earendil-works/pi-coding-agent";
import { KEPT_WARM_MS } from "@se/clients/pi";
import type { ModelFacts, RequestFacts } from "@se/harness";

export type Model = NonNullable<ExtensionContext["model"]>;
export type Reply = { provider: string; model: string };

/** The model that answered, which behind a virtual model is not the selected one. */
function modelOf(ctx: ExtensionContext, reply?: Reply): Model | undefined {
  const { model } = ctx;
  return reply && model?.api.includes("virtual")
    ? (ctx.modelRegistry.find(reply.provider, reply.model) ?? model)
    : model;
}

export function modelFacts(pi: ExtensionAPI, ctx: ExtensionContext, reply?: Reply): ModelFacts {
  const model = modelOf(ctx, reply);
  if (!model) return { id: "", mayBeClaude: false };
  const { compaction } = pi.getSettings();
  const own = compaction?.modelOverrides?.[`${model.provider}/${model.id}`];
  const compat = (model.compat ?? {}) as { supportsMidConvoEffort?: boolean; forceAdaptiveThinking?: boolean };
  // pi asks the provider to drop stale reasoning on Bedrock, and where it manages effort.
  const asksToDrop =
    model.api === "bedrock-converse-stream" || (model.api === "anthropic-messages" && compat.supportsMidConvoEffort);
  return {
    id: model.id,
    prices: model.cost,
    window: model.contextWindow,
    summary: {
      enabled: compaction?.enabled,
      reserveTokens: own?.reserveTokens ?? compaction?.reserveTokens ?? DEFAULT_COMPACTION_SETTINGS.reserveTokens,
      keepRecentTokens:
        own?.keepRecentTokens ?? compaction?.keepRecentTokens ?? DEFAULT_COMPACTION_SETTINGS.keepRecentTokens,
    },
    mayBeClaude: !!compat.forceAdaptiveThinking,
    dropsStaleReasoning: !!asksToDrop && pi.getThinkingLevel() !== "off",
  };
}

export function cacheFacts(pi: ExtensionAPI, ctx: ExtensionContext): Pick<RequestFacts, "marksSettled" | "keptWarmMs"> {
  const { cacheWarming = "idle" } = pi.getSettings();
  // With a subscription's login pi uses all four breakpoints itself.
  const marksSettled = ctx.model?.api === "anthropic-messages" && !ctx.modelRegistry.isUsingOAuth(ctx.model);
  return { marksSettled, keptWarmMs: cacheWarming === "idle" ? KEPT_WARM_MS : 0 };
}

/** The system prompt and the active tools. */
export function fixedText(pi: ExtensionAPI, ctx: ExtensionContext): { system: string; tools: string } {
  const active = new Set(pi.getActiveTools());
  const tools = pi.getAllTools().filter(({ name }) => active.has(name));
  return {
    system: ctx.getSystemPrompt(),
    tools: JSON.stringify(tools.map(({ name, description, parameters }) => [name, description, parameters])),
  };
}
