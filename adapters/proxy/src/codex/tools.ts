// Adds our tools to a request of Codex's. Codex answers a call of one as unsupported, and the proxy fills the answer in.
import { TOOLS, type ToolName } from "@se/harness";
import { listOf, unsignedDescriptionOf } from "@se/harness/plumbing";
import type { Json } from "../client.ts";

export const UNSUPPORTED = /^unsupported call: \S*harness_\w+$/;

const DEFAULT_NAMESPACE = "functions";
/** In code mode nearly every other tool is called from a script. */
const NOT_IN_SCRIPTS = "The harness_ tools are called directly, not from exec.";

function definitions(names: readonly ToolName[], beside: readonly Json[]): Json[] {
  const hasScripts = beside.some(({ name }) => name === "exec");
  return names.map((name) => {
    const { parameters } = TOOLS[name];
    const hint = hasScripts && name === "harness_recall" && NOT_IN_SCRIPTS;
    const about = [unsignedDescriptionOf(name), hint].filter(Boolean).join(" ");
    return { type: "function", name, description: about, strict: false, parameters };
  });
}

function withOurs(given: unknown, names: readonly ToolName[]): Json[] {
  const tools = listOf(given);
  const namespace = tools.find(({ type, name }) => type === "namespace" && name === DEFAULT_NAMESPACE);
  if (!namespace) return [...tools, ...definitions(names, tools)];
  return tools.map((tool) => (tool === namespace ? { ...tool, tools: withOurs(tool.tools, names) } : tool));
}

/** The body as it is if it offers no tools. */
export function withTools(body: Json, names: readonly ToolName[], isCompaction: boolean): Json {
  const input = listOf(body.input);
  const [first] = input;
  if (first?.type === "additional_tools" && listOf(first.tools).length > 0)
    return { ...body, input: input.with(0, { ...first, tools: withOurs(first.tools, names) }) };
  if (listOf(body.tools).length > 0) return { ...body, tools: withOurs(body.tools, names) };
  // A history is folded only beside the recall tool, and the one to be summarised may fit the window only when folded.
  return isCompaction ? { ...body, tools: withOurs([], names), tool_choice: "none" } : body;
}
