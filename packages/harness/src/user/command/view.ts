import { renderView } from "../../conversation/steering/view.ts";
import { short } from "../wording.ts";
import { type Answer, present } from "./answer.ts";
import type { Asked } from "./host.ts";

export function view({ conversation, host }: Asked): Promise<Answer> {
  const text = renderView(conversation.view(host.fixedText));
  // The view opens with a table of its parts' sizes.
  const summary = text.split("\n\n", 1);
  if (host.fixedTokens !== undefined) {
    summary.push(
      `${host.name} adds its system prompt and tools, about ${short(host.fixedTokens)} tokens, and its reminders.`,
    );
  }
  return present(host, { title: "What the model is sent next", summary: summary.join("\n"), text });
}
