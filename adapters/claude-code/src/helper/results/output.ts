// Reads a tool's result as the core takes it, with the whole of an output that the client cut.
import { existsSync, readFileSync } from "node:fs";
import { isShell, resultOf, outputOf as shownOutputOf } from "@se/clients/claude-code";
import type { ToolOutput } from "@se/harness";
import { CLAUDE_CODE } from "@se/harness/internal";
import { readOpenFile, readWhole, savedOutputs } from "@se/node";
import type { Block, ToolCall } from "../../protocol.ts";

type Whole = ReturnType<typeof readOpenFile>;

const SAVED = "<persisted-output>";
/** The client may add a remark of its own to the end, so only this much of the part after its cut is compared. */
const COMPARED_CHARS = 1000;

/** The one output among these that the client's text was cut from. A text that another plugin changed matches none. */
function uncut(text: string, files: readonly number[]): Whole | undefined {
  // A cut may have split a character.
  const [head = "", tail = ""] = text.split(CLAUDE_CODE.shell.cut).map((part) => part.trim().slice(1, -1));
  const matching = files
    .map((file) => readOpenFile(file))
    .filter((whole) => {
      // The client shows a NUL byte as a space.
      const shown = whole.text.replaceAll("\0", " ");
      return shown.includes(head) && shown.includes(tail.slice(0, COMPARED_CHARS));
    });
  return new Set(matching.map((whole) => whole.text)).size === 1 ? matching[0] : undefined;
}

/** `savedTo` is the client's copy of a large success, and `files` may hold the output of a failure. */
export function outputOf(call: ToolCall, result: Block, savedTo: string | undefined, files: number[]): ToolOutput {
  const output = shownOutputOf(call, resultOf(result));
  if (!isShell(call)) return output;
  const { text, failed } = output;
  if (savedTo && text.startsWith(SAVED)) return { ...output, partial: false, whole: () => readWhole(savedTo) };
  const whole = failed && output.partial ? uncut(text, files) : undefined;
  return whole ? { ...output, partial: false, whole: async () => whole } : output;
}

const SAVED_PATH = /(?<="persistedOutputPath":)"(?:[^"\\]|\\.)*"/g;

/** The client's copies of large outputs. The transcript names them, also those that a fork's parent saved. */
export function originalsIn(transcript: string): AsyncIterable<string> {
  const paths = (existsSync(transcript) && readFileSync(transcript, "utf8").match(SAVED_PATH)) || [];
  return savedOutputs(paths.map((path) => JSON.parse(path) as string));
}
