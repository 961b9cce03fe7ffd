// Corrects the attachments that a fold would leave out of date, or have sent twice.
import type { On } from "./client.ts";
import { ask } from "./link.ts";

const PLAN_MODE_ENDED = "Plan mode was on at this point. It has ended since.";
const PIN_HAS_MOVED = "[harness] What the user pinned is no longer shown here.";

let permissionMode: string | undefined;

export function noteMode(mode?: string): void {
  permissionMode = mode;
}

export function keepAttachments(on: On): void {
  on("classic.UserPromptSubmit", (_$, event, next) => {
    noteMode(event.permission_mode);
    return next(event);
  });

  // The client asks again about what is attached to the prompts that a fold has kept. It also asks after a resume,
  // when a change would cost the cache. The ban on edits would stay, while the turn that lifted it is folded.
  on("prompt.attachment", { type: "plan_mode" }, async ($, event, next) => {
    const hasEnded = (permissionMode ?? "plan") !== "plan";
    const isFolded = hasEnded && (await ask($, "justFolded", { agentId: event.agentId }));
    return isFolded ? { text: PLAN_MODE_ENDED } : next(event);
  });

  on("prompt.attachment", { type: "hook_additional_context" }, async ($, event, next) => {
    const { pinTexts = [] } = (await ask($, "justFolded", { agentId: event.agentId })) ?? {};
    return next({ ...event, text: pinTexts.reduce((text, pins) => text.replace(pins, PIN_HAS_MOVED), event.text) });
  });

  // The client forgets in a compaction which rules it has sent. A fold has kept them, each in a row of its own.
  on("prompt.attachment", { type: "nested_memory" }, async ($, event, next) => {
    const attached = await next(event);
    const listed = await $.session.messages({ agentId: event.agentId });
    const asKept = `<system-reminder>\n${attached.text}\n</system-reminder>`;
    return "deny" in listed || !listed.some(({ text }) => text === asKept) ? attached : { text: null };
  });
}
