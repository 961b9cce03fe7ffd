// Puts the built-in tools that the helper chose behind the client's tool search.
import type { Client, ContextUsage, On } from "./client.ts";
import { ask } from "./link.ts";

/** The built-in tools that the client would put in the prompt, and that no other mod has placed. */
const inPrompt = new Set<string>();
let deferred: readonly string[] = [];
/** The helper waits to hear how much a new choice saves. */
let isUnmeasured = false;
let settled: { session: string; done: Promise<void> } | undefined;

export function watchTools(on: On): void {
  on("tool.describe", async (_$, event, next) => {
    const answer = await next(event);
    if (event.provider.plugin !== "engine" || event.isDeferred || answer.isDeferred !== undefined) return answer;
    inPrompt.add(event.tool);
    return deferred.includes(event.tool) ? { ...answer, isDeferred: true } : answer;
  });
}

/** The client's estimate of its built-in tools in the prompt. */
export const builtInTokensOf = ({ breakdown }: ContextUsage["context"]): number =>
  breakdown?.categories.find(({ id }) => id === "system_tools")?.tokens ?? 0;

function defer($: Client, tools: readonly string[] = deferred): void {
  if (tools.join() !== deferred.join()) $.ui.invalidate("tool.describe");
  deferred = tools;
}

async function settle($: Client, hasReplies: boolean): Promise<void> {
  const choice = await ask($, "chooseDeferred", { inPrompt: [...inPrompt], hasReplies });
  isUnmeasured = !!choice?.isUnmeasured;
  defer($, choice?.tools);
}

/**
 * Once for each session, when the helper has its rows and facts. The client asks for the descriptions again only at the
 * start of a turn, so for a new session `prompt.submit` is too late.
 */
export function settleDeferral($: Client, session: string, rows: readonly { role: string }[]): Promise<void> {
  const hasReplies = rows.some(({ role }) => role === "assistant");
  if (settled?.session !== session) settled = { session, done: settle($, hasReplies) };
  return settled.done;
}

/** Before a request, by when the client has moved the tools. */
export async function measureDeferral($: Client): Promise<void> {
  if (!isUnmeasured) return;
  isUnmeasured = false;
  const usage = await $.session.usage({ breakdown: "summary" }).catch(() => undefined);
  if (usage) defer($, await ask($, "deferred", { builtInTokens: builtInTokensOf(usage.context) }));
}
