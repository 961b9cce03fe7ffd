import type { ToolPart, ToolStateCompleted } from "@opencode-ai/sdk/v2";
import { eventsOf, isShell, partsOf, resultOf, type Stored, outputOf as shownOutputOf } from "@se/clients/opencode";
import type { ToolOutput } from "@se/harness";
import { OPENCODE } from "@se/harness/internal";
import { savedOutputs } from "@se/node";
import { withCopy } from "../copies.ts";

/** A shell keeps the end of a long output, and any other tool its start. */
const CUT_END = /\n\n\.\.\.\d+ (?:bytes|lines) truncated\.\.\.\n\nThe tool call succeeded but [^\n]*\n[^\n]*$/;

/** A finished call's output, with the way to the whole of it if OpenCode cut it. */
export function outputOf(part: ToolPart, state: ToolStateCompleted): ToolOutput & { callId: string } {
  const shown = shownOutputOf(part, state);
  const path = state.metadata.outputPath;
  if (typeof path !== "string") return shown;
  if (isShell(part.tool)) return withCopy(shown, path, shown.text.replace(OPENCODE.shell.cut, ""), "end");
  return withCopy(shown, path, shown.text.replace(CUT_END, ""), "start");
}

const completedIn = (messages: readonly Stored[]) =>
  messages
    .flatMap((message) => partsOf(message, "tool"))
    .flatMap((part) => (part.state.status === "completed" ? { part, state: part.state } : []));

/** What OpenCode still has of each output: the text that it stored, and its copy of one that it cut. */
export async function* originalsIn(messages: readonly Stored[]): AsyncGenerator<string> {
  const calls = completedIn(messages);
  for (const { part, state } of calls) yield outputOf(part, state).text;
  yield* savedOutputs(calls.map(({ state }) => state.metadata.outputPath).filter((path) => typeof path === "string"));
}

/** The results and the typed prompts. */
export const sentIn = (messages: readonly Stored[]): { callId: string; text: string }[] =>
  messages.flatMap((stored) => {
    if (stored.info.role !== "user") return partsOf(stored, "tool").map((part) => resultOf(part, ""));
    return eventsOf(stored).map(({ message }) => ({ callId: message.id, text: message.text }));
  });
