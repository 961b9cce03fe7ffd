import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { printable } from "@se/node";
import { NOTICE } from "./history/entries.ts";
import { textOf } from "./history/messages.ts";
import type { SessionOf } from "./session.ts";
import { tell } from "./ui/text.ts";
import { whenNeeded } from "./when-needed.ts";

export function registerReminder(pi: ExtensionAPI, sessionOf: SessionOf): void {
  const listen = whenNeeded(() =>
    pi.on("agent_before_settle", async (event, ctx) => {
      listen(false);
      const { conversation } = sessionOf(ctx);
      if (event.outcome !== "completed" || event.continue) return undefined;
      const content = await conversation.guard("remind the model to verify", conversation.beforeStop);
      if (!content) return undefined;
      const reminder = { type: "custom_message" as const, customType: NOTICE.reminder, content, display: true };
      return { entries: [...event.entries, reminder], continue: true };
    }),
  );

  // When the last reply is an error, pi prints that alone.
  let unprinted: string | undefined;
  pi.on("agent_settled", (_event, ctx) => {
    if (unprinted) tell(ctx, `The answer from before the reminder to verify:\n${printable(unprinted)}`, "warning");
    unprinted = undefined;
  });

  pi.on("message_end", ({ message }, ctx) => {
    const { conversation, closed } = sessionOf(ctx);
    if (closed || message.role !== "assistant") return undefined;
    listen(conversation.reminderIsDue());
    // Outside the terminal only the last reply is printed, or passed to a parent agent.
    const isLast = message.stopReason !== "aborted" && !message.content.some(({ type }) => type === "toolCall");
    const answer = isLast && ctx.mode !== "tui" ? conversation.answerToKeep(textOf(message.content)) : undefined;
    unprinted = message.stopReason === "error" ? answer : undefined;
    if (!answer) return undefined;
    const firstText = message.content.findIndex(({ type }) => type !== "thinking");
    const at = firstText === -1 ? message.content.length : firstText;
    return {
      message: { ...message, content: message.content.toSpliced(at, 0, { type: "text", text: `${answer}\n\n` }) },
    };
  });
}
