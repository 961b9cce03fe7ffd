import type { ExtensionAPI, ExtensionContext, TurnEndEvent } from "@earendil-works/pi-coding-agent";
import type { RequestFacts } from "@se/harness";
import type { SessionOf } from "../session.ts";
import { whenNeeded } from "../when-needed.ts";
import { toEvent } from "./messages.ts";

type Turn = {
  message: Extract<TurnEndEvent["message"], { role: "assistant" }>;
  toolResults: TurnEndEvent["toolResults"];
};

export function registerFolding(pi: ExtensionAPI, sessionOf: SessionOf): void {
  /** pi may have kept the cache warm for as long as the tools ran. */
  const requestAfter = ({ message }: Turn, ctx: ExtensionContext): RequestFacts => ({
    ...sessionOf(ctx).request(ctx, message),
    cacheIsCold: false,
  });

  // After a long pause the history is written to the cache again, so a fold before the prompt costs nothing.
  pi.on("input", async (_event, ctx) => {
    const { conversation, request, log, closed } = sessionOf(ctx);
    if (closed || !ctx.isIdle()) return;
    await conversation.guard("fold the history", async () => {
      const facts = request(ctx);
      if (!conversation.cacheHasExpired(facts) || !log.canAppendDrafts()) return;
      if ((await conversation.beforeRequest(facts)).fold) log.appendDrafts();
    });
  });

  const listen = whenNeeded(() =>
    pi.on("turn_end", async ({ message, toolResults, entries, outcome }, ctx) => {
      listen(false);
      const session = sessionOf(ctx);
      // Another extension is rewriting the history in this very step, and a plan would not know of it.
      const contested = entries.some(({ type }) => type === "compaction" || type === "context_edit");
      if (message.role !== "assistant" || outcome !== "completed" || contested || session.closed) return undefined;
      const { fold } = await session.conversation.beforeRequest(requestAfter({ message, toolResults }, ctx));
      const drafts = session.log.takeDrafts();
      return fold && !session.closed ? { entries: [...entries, ...drafts] } : undefined;
    }),
  );

  let turn: Turn | undefined;
  pi.on("message_end", async ({ message }, ctx) => {
    if (message.role === "assistant") turn = { message, toolResults: [] };
    else if (message.role === "toolResult") turn?.toolResults.push(message);
    else return;
    const ending = turn;
    const { conversation, closed } = sessionOf(ctx);
    if (
      closed ||
      ending?.message.content.filter(({ type }) => type === "toolCall").length !== ending?.toolResults.length
    )
      return;
    // pi has not stored this message yet, so it has no id.
    const next = toEvent({ type: "message", id: "next", parentId: null, timestamp: new Date().toISOString(), message });
    const isDue = await conversation.guard(
      "fold the history",
      () => ending && next && conversation.wouldFold(next, requestAfter(ending, ctx)),
    );
    listen(!!isDue);
  });
}
