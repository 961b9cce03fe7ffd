import type { ToolPart, ToolStateCompleted } from "@opencode-ai/sdk/v2";
import { isShell, partsOf, resultOf, type Stored, outputOf as shownOutputOf } from "@se/clients/opencode";
import type { ToolOutput } from "@se/harness";
import { OPENCODE } from "@se/harness/internal";
import { readWhole, savedOutputs } from "@se/node";

/** A shell keeps the end of a long output, and any other tool its start. */
const CUT_END = /\n\n\.\.\.\d+ (?:bytes|lines) truncated\.\.\.\n\nThe tool call succeeded but [^\n]*\n[^\n]*$/;

/** A finished call's output, with the way to the whole of it if OpenCode cut it. */
export function outputOf(part: ToolPart, state: ToolStateCompleted): ToolOutput & { callId: string } {
  const shown = shownOutputOf(part, state);
  const path = state.metadata.outputPath;
  if (typeof path !== "string") return shown;
  const { text } = shown;
  const keepsEnd = isShell(part.tool);

  async function whole(file: string): ReturnType<typeof readWhole> {
    const kept = text.replace(keepsEnd ? OPENCODE.shell.cut : CUT_END, "");
    // OpenCode removes its copies after a week.
    const saved = await readWhole(file).catch(() => undefined);
    // On a busy machine the copy can have gaps that the shown text has not.
    const isIntact = keepsEnd ? saved?.text.endsWith(kept) : saved?.text.startsWith(kept);
    return saved && isIntact ? saved : { text, partial: true };
  }
  return { ...shown, partial: false, whole: () => whole(path) };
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

export const resultsIn = (messages: readonly Stored[]): { callId: string; text: string }[] =>
  messages.flatMap((message) => partsOf(message, "tool").map((part) => resultOf(part, "")));
