import { once } from "node:events";
import { fromJsonSchema, type jsonSchemaValidator, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Conversation, createConversation, TOOLS, type ToolName } from "@se/harness";
import { toolsOn, unsignedDescriptionOf } from "@se/harness/internal";
import { openProject } from "@se/node";
import { STAND_IN } from "@se/proxy";
import manifest from "../../package.json" with { type: "json" };
import { command } from "../arguments.ts";
import { warn } from "../terminal.ts";

const parser = command(
  "mcp",
  "An MCP server on standard input and output. It gives an agent behind se proxy the recall and note tools, and keeps lessons in the project of the folder in which it starts.",
  ["se mcp"],
);

/** The core checks the arguments, and its error reaches the model as the call's result. */
const UNCHECKED = {
  getValidator: () => (data: unknown) => ({ valid: true, data, errorMessage: undefined }),
} as jsonSchemaValidator;

/** Lessons belong to a project, which only this process knows. All else belongs to a conversation, which only the proxy does. */
async function answer(project: Conversation, name: ToolName, input: Record<string, unknown>): Promise<string> {
  if (name === "harness_note") return (await project.runTool(name, input)).text;
  const lessons = name === "harness_state" ? await project.lessons.lookUp(String(input.query ?? "")) : [];
  const listed = lessons.map(({ text }) => `- ${text}`);
  return [STAND_IN, ...(listed.length > 0 ? ["Lessons:", ...listed] : [])].join("\n");
}

function serverFor(project: Conversation): McpServer {
  const server = new McpServer({ name: "self-evolve", version: manifest.version });
  for (const name of toolsOn(project.settings)) {
    const { parameters } = TOOLS[name];
    const about = {
      description: unsignedDescriptionOf(name),
      inputSchema: fromJsonSchema<Record<string, unknown>>(JSON.parse(JSON.stringify(parameters)), UNCHECKED),
      annotations: { readOnlyHint: name !== "harness_note", destructiveHint: false, openWorldHint: false },
    };
    server.registerTool(name, about, async (input) => ({
      content: [{ type: "text", text: await answer(project, name, input) }],
    }));
  }
  return server;
}

export async function run(args: string[]): Promise<number> {
  parser.parse(args, { from: "user" });
  const project = openProject({ cwd: process.cwd(), report: warn });
  const conversation = createConversation({ ...project.options, tools: () => [], onFault: warn });
  serveStdio(() => serverFor(conversation));
  await once(process.stdin, "end");
  await project.close();
  return 0;
}
