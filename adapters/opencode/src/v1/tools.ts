import type { ToolDefinition } from "@opencode-ai/plugin";
import { TOOLS, type ToolAnswer, type ToolName } from "@se/harness";
import { descriptionOf } from "@se/harness/internal";
import type { Project } from "@se/node";
import { z } from "zod";
import { mimeOf, toolsOf } from "../tools.ts";

/** OpenCode takes Zod schemas. The tool itself checks the finer rules. */
function argumentsOf({ properties, required }: (typeof TOOLS)[ToolName]["parameters"]): ToolDefinition["args"] {
  const entries = Object.entries(properties).map(([name, schema]) => {
    const { type, description } = schema as { type: string; description?: string };
    const bare = type === "string" ? z.string() : z.number();
    const described = description ? bare.describe(description) : bare;
    return [name, (required as string[] | undefined)?.includes(name) ? described : described.optional()];
  });
  return Object.fromEntries(entries);
}

export function toolDefinitions(
  project: Project,
  run: (session: string, name: ToolName, input: unknown) => Promise<ToolAnswer>,
): Record<string, ToolDefinition> {
  const define = (name: ToolName): ToolDefinition => ({
    description: descriptionOf(name),
    args: argumentsOf(TOOLS[name].parameters),
    async execute(input, context) {
      await context.ask({ permission: name, patterns: ["*"], always: ["*"], metadata: {} });
      const { text, image } = await run(context.sessionID, name, input);
      const attachments = image ? [{ type: "file" as const, mime: mimeOf(image), url: image }] : undefined;
      return { output: text, attachments };
    },
  });
  return Object.fromEntries(toolsOf(project).map((name) => [name, define(name)]));
}
