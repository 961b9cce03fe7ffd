// pi marks only the system prompt, the tools and the last message for Claude's cache, so a fold would lose all the thread.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { withSettledMarked } from "@se/harness/internal";
import type { SessionOf } from "../session.ts";

export function registerBreakpoint(pi: ExtensionAPI, sessionOf: SessionOf): void {
  pi.on("before_provider_request", ({ payload }, ctx) => {
    const { conversation, closed } = sessionOf(ctx);
    if (closed || ctx.model?.api !== "anthropic-messages") return undefined;
    return conversation.guard("set a cache breakpoint", () => withSettledMarked(payload, conversation.messages()));
  });
}
