import type { ToolPart, ToolStateCompleted } from "@opencode-ai/sdk/v2";
import type { HostWording, ToolOutput } from "@se/harness";
import { readWhole, savedOutputs } from "@se/node";
import { callOf, hasFailed, partsOf, resultOf, type Stored } from "./messages.ts";

/** A shell keeps the end of a long output, and any other tool its start. */
const CUT_START = /^\.\.\.output truncated\.\.\.\n\nFull output saved to: [^\n]*\n\n/;
const CUT_END = /\n\n\.\.\.\d+ (?:bytes|lines) truncated\.\.\.\n\nThe tool call succeeded but [^\n]*\n[^\n]*$/;
/** Says that the command timed out or was stopped. */
const STATUS = /\n\n(<shell_metadata>\n[^<]*<\/shell_metadata>)$/;

export const WORDING: HostWording = { noText: /^(?:\(no output\)$|\.\.\.output truncated\.\.\.\n|Image read )/ };

/** A finished call's output, with the way to the whole of it if OpenCode cut it. */
export function outputOf(part: ToolPart, { output, metadata }: ToolStateCompleted): ToolOutput & { callId: string } {
  const isShell = part.tool === "bash";
  const status = isShell ? STATUS.exec(output) : null;
  const text = output.slice(0, status?.index);
  const exitCode = isShell && typeof metadata.exit === "number" ? metadata.exit : undefined;
  const known = { call: callOf(part), callId: part.callID, text, status: status?.[1] };
  const result = { ...known, exitCode, failed: hasFailed(part.tool, metadata) };
  const path = metadata.outputPath;
  if (typeof path !== "string") return result;

  async function whole(file: string): ReturnType<typeof readWhole> {
    const kept = text.replace(isShell ? CUT_START : CUT_END, "");
    // OpenCode removes its copies after a week.
    const saved = await readWhole(file).catch(() => undefined);
    // On a busy machine the copy can have gaps that the shown text has not.
    const isIntact = isShell ? saved?.text.endsWith(kept) : saved?.text.startsWith(kept);
    return saved && isIntact ? saved : { text, partial: true };
  }
  return { ...result, whole: () => whole(path) };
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
