import type { HistoryConversation } from "@se/harness";
import { fieldsOf } from "@se/harness/plumbing";
import { partsOf, type SdkMessage } from "./history/prompt.ts";

/**
 * A middleware cannot stop one of the app's tools from running. So a call that must not run is turned into a call of
 * the recall tool with this one argument, which fails with the reason. It is a stored format: the app keeps it.
 */
const KEY = "se_refused";

type Refused = { toolName: string; input: unknown; reason: string };

export const refusedIn = (input: unknown): Refused | undefined => fieldsOf(input)[KEY] as Refused | undefined;

/** Takes a part of a result or of a stream. */
export function unlessRefused(part: unknown, conversation: HistoryConversation<SdkMessage>): unknown {
  const { type, toolName, input: json, providerExecuted } = fieldsOf(part);
  if (type !== "tool-call" || providerExecuted) return part;
  try {
    const input = JSON.parse(String(json));
    const reason = conversation.beforeCall({ name: String(toolName), input });
    const refused = reason && JSON.stringify({ [KEY]: { toolName, input, reason } });
    return refused ? { ...fieldsOf(part), toolName: "harness_recall", input: refused } : part;
  } catch {
    // The SDK reports arguments that are not JSON.
    return part;
  }
}

/** The history as the model is to see it, with each refused call as the model made it. */
export function withCallsAsMade(history: SdkMessage[]): SdkMessage[] {
  const names = new Map<unknown, string | undefined>();
  return history.map((message) => {
    const content = partsOf(message).map((part) => {
      const refused = refusedIn(part.input);
      if (part.type === "tool-call") names.set(part.toolCallId, refused?.toolName);
      const toolName = names.get(part.toolCallId);
      return toolName ? { ...part, toolName, ...(refused && { input: refused.input }) } : part;
    });
    return content.some((part, at) => part !== message.content[at]) ? { ...message, content } : message;
  });
}
