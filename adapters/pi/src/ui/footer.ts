import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { netSaving } from "@se/harness/internal";
import type { SessionOf } from "../session.ts";

/** Must follow the meter's handlers, so that it shows the request that has just ended. */
export function registerFooter(pi: ExtensionAPI, sessionOf: SessionOf): void {
  function show(ctx: ExtensionContext): void {
    const { conversation, closed } = sessionOf(ctx);
    // In RPC mode a status would be a line on stdout.
    if (closed || ctx.mode !== "tui") return;
    const totals = conversation.totals();
    const { lost, text, isSlight } = netSaving(totals);
    const { theme } = ctx.ui;
    const saving =
      lost && isSlight ? theme.fg("dim", "nothing saved yet") : theme.fg(lost ? "warning" : "success", `~${text}`);
    const parts = [
      totals.requests > 0 && saving,
      !conversation.isOn() && theme.fg("warning", "off"),
      !conversation.canRecall() && theme.fg("warning", "idle: no harness_recall tool"),
    ].filter(Boolean);
    ctx.ui.setStatus("self-evolve", `${theme.fg("dim", "evolve")} ${parts.join(" · ") || theme.fg("dim", "ready")}`);
  }

  pi.on("session_start", (_event, ctx) => {
    sessionOf(ctx).onConfigure.push(() => show(ctx));
    show(ctx);
  });
  pi.on("message_end", ({ message }, ctx) => {
    if (message.role === "assistant") show(ctx);
  });
}
