import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { statusParts } from "@se/harness/internal";
import type { SessionOf } from "../session.ts";

/** Must follow the meter's handlers, so that it shows the request that has just ended. */
export function registerFooter(pi: ExtensionAPI, sessionOf: SessionOf): void {
  function show(ctx: ExtensionContext): void {
    const { conversation, closed } = sessionOf(ctx);
    // In RPC mode a status would be a line on stdout.
    if (closed || ctx.mode !== "tui") return;
    const { theme } = ctx.ui;
    const parts = statusParts(conversation).map(({ tone, text }) => theme.fg(tone, text));
    ctx.ui.setStatus("self-evolve", `${theme.fg("dim", "evolve")} ${parts.join(" · ")}`);
  }

  pi.on("session_start", (_event, ctx) => {
    sessionOf(ctx).onConfigure.push(() => show(ctx));
    show(ctx);
  });
  pi.on("message_end", ({ message }, ctx) => {
    if (message.role === "assistant") show(ctx);
  });
}
