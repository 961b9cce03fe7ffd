// Corrects the attachments that a fold would leave out of date, or have sent twice.
import type { Row } from "../protocol.ts";
import type { On } from "./client.ts";

const PLAN_MODE_ENDED = "<system-reminder>\nPlan mode was on at this point. It has ended since.\n</system-reminder>";

let permissionMode: string | undefined;

export function noteMode(mode?: string): void {
  permissionMode = mode;
}

/** The ban on edits stays with its prompt, while the turn that lifted it is folded. */
export function withoutEndedMode<R extends Row>(row: R): R {
  if (row.message.name !== "plan_mode" || (permissionMode ?? "plan") === "plan") return row;
  return { ...row, message: { ...row.message, content: [{ type: "text", text: PLAN_MODE_ENDED }] } };
}

export function keepAttachments(on: On): void {
  on("classic.UserPromptSubmit", (_$, event, next) => {
    noteMode(event.permission_mode);
    return next(event);
  });

  // The client forgets in a compaction which rules it has sent. A fold has kept them, each in a row of its own.
  on("prompt.attachment", { type: "nested_memory" }, async ($, event, next) => {
    const attached = await next(event);
    const listed = await $.session.messages({ agentId: event.agentId });
    const asKept = `<system-reminder>\n${attached.text}\n</system-reminder>`;
    return "deny" in listed || !listed.some(({ text }) => text === asKept) ? attached : { text: null };
  });
}
