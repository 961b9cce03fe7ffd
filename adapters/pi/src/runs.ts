import type { CustomEntry, ExtensionAPI, ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { ENTRY, type RunEntry } from "./history/entries.ts";
import { originalsIn } from "./results/originals.ts";
import type { SessionOf } from "./session.ts";

const isRun = (entry: SessionEntry): entry is CustomEntry<RunEntry> =>
  entry.type === "custom" && entry.customType === ENTRY.run;

/** Tells the conversation where a session resumes, what each request used, and when a run ends. */
export function registerRuns(pi: ExtensionAPI, sessionOf: SessionOf): void {
  pi.on("session_start", async (_event, ctx) => {
    const { conversation, report } = sessionOf(ctx);
    await conversation.resume(ctx.sessionManager.getEntries().findLast(isRun)?.data ?? {});
    const loss = await conversation.checkArchive(() => originalsIn(ctx.sessionManager.getBranch()));
    if (loss) report(loss);
  });
  pi.on("session_tree", async (_event, ctx) => {
    const { conversation, onConfigure } = sessionOf(ctx);
    await conversation.resume();
    for (const follow of onConfigure) follow();
  });

  pi.on("message_end", async ({ message }, ctx) => {
    const { conversation, request, closed } = sessionOf(ctx);
    if (message.role !== "assistant" || message.usage.totalTokens === 0 || closed) return;
    const calls = message.content.flatMap((part) => (part.type === "toolCall" ? part.name : []));
    const fusedTools = conversation.settings.fusion ? 2 : 0;
    await conversation.afterReply({ usage: message.usage, calls, fusedTools }, request(ctx, message));
  });

  async function endRun(ctx: ExtensionContext): Promise<void> {
    const { conversation, project } = sessionOf(ctx);
    await conversation.guard("write telemetry", () => {
      const run = conversation.endRun();
      const model = ctx.model && `${ctx.model.provider}/${ctx.model.id}`;
      if (run)
        project.record(run, {
          session: ctx.sessionManager.getSessionId(),
          model,
          profile: conversation.settings.profile,
        });
    });
  }
  pi.on("agent_settled", (_event, ctx) => (sessionOf(ctx).closed ? undefined : endRun(ctx)));
  // A run that is cut off by quitting or by a signal never settles.
  pi.on("session_shutdown", (_event, ctx) => endRun(ctx));
}
