import type { HistoryConversation } from "@se/harness";
import { TOOLS, type ToolName } from "@se/harness";
import { descriptionOf, toolsOn } from "@se/harness/plumbing";
import { jsonSchema, type Tool } from "ai";
import type { SdkMessage } from "./history/prompt.ts";
import { refusedIn } from "./refusals.ts";

/** Only `harness_recall` is there when `bpe` is off. */
export type HarnessTools = Record<ToolName, Tool<Record<string, unknown>, string>>;

export function toolsFor(conversation: HistoryConversation<SdkMessage>): HarnessTools {
  const tools = toolsOn(conversation.settings).map((name) => {
    const { parameters } = TOOLS[name];
    const tool: HarnessTools[ToolName] = {
      description: descriptionOf(name),
      // The core checks the arguments, and its error reaches the model as the call's result.
      inputSchema: jsonSchema(JSON.parse(JSON.stringify(parameters))),
      async execute(input) {
        if (refusedIn(input)) throw new Error(refusedIn(input)?.reason);
        // Models write null for an argument that they do not use.
        const given = Object.entries(input ?? {}).filter(([, value]) => value !== null);
        return (await conversation.runTool(name, Object.fromEntries(given))).text;
      },
    };
    return [name, tool];
  });
  return Object.fromEntries(tools);
}
