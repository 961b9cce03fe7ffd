import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import { idsIn } from "@se/node";
import type { SessionOf } from "../session.ts";
import { NOTICE_PREFIX } from "./entries.ts";
import { contentOf, textOf } from "./messages.ts";

/** Folded entries stay in the session, so the handles within a transcript are found here without reading it. */
function idsOf(entry: SessionEntry): string[] {
  const own = "customType" in entry && String(entry.customType).startsWith(NOTICE_PREFIX);
  const record = own ? JSON.stringify(entry.type === "custom" ? entry.data : entry) : "";
  return idsIn(record || textOf(contentOf(entry) ?? ""));
}

/** Keeps every text that the session points to, on any branch, from being evicted while it runs. */
export function registerHolding(pi: ExtensionAPI, sessionOf: SessionOf): void {
  const WHAT = "keep this session's texts from eviction";

  pi.on("session_start", (_event, ctx) => {
    const { conversation, project } = sessionOf(ctx);
    return conversation.guard(WHAT, () =>
      project.archive.hold([...new Set(ctx.sessionManager.getEntries().flatMap(idsOf))]),
    );
  });

  // A prompt or a recall can bring in the handles of other sessions.
  pi.on("message_end", ({ message }, ctx) => {
    if (message.role !== "user" && message.role !== "toolResult") return undefined;
    const { conversation, project } = sessionOf(ctx);
    return conversation.guard(WHAT, () => void project.archive.hold([...new Set(idsIn(textOf(message.content)))]));
  });

  pi.on("session_shutdown", (_event, ctx) => {
    const { conversation, project } = sessionOf(ctx);
    return conversation.guard("close the archive", project.close);
  });
}
