// Reads a tool's result as the core takes it, with the whole of an output that the client cut.
import { existsSync, readFileSync } from "node:fs";
import type { ToolOutput } from "@se/harness";
import { readOpenFile, readWhole, savedOutputs } from "@se/node";
import type { Block, ToolCall } from "../../protocol.ts";
import { textOf } from "../history/rows.ts";

type Whole = ReturnType<typeof readOpenFile>;

const EXIT_CODE = /^(Exit code (-?\d+))(?:\n|$)/;
const CUT = /\n\n\.\.\. \[\d+ characters truncated\] \.\.\.\n\n/;
const SAVED = "<persisted-output>";
/** The client may add a remark of its own to the end, so only this much of the part after its cut is compared. */
const COMPARED_CHARS = 1000;

export const isShell = ({ name }: ToolCall): boolean => name === "Bash" || name === "PowerShell";

/** The one output among these that the client's text was cut from. A text that another plugin changed matches none. */
function uncut(text: string, files: readonly number[]): Whole | undefined {
  // A cut may have split a character.
  const [head = "", tail = ""] = text.split(CUT).map((part) => part.trim().slice(1, -1));
  const matching = files
    .map((file) => readOpenFile(file))
    .filter((whole) => whole.text.includes(head) && whole.text.includes(tail.slice(0, COMPARED_CHARS)));
  return new Set(matching.map((whole) => whole.text)).size === 1 ? matching[0] : undefined;
}

/** `savedTo` is the client's copy of a large success, and `files` may hold the output of a failure. */
export function outputOf(call: ToolCall, result: Block, savedTo: string | undefined, files: number[]): ToolOutput {
  const [all, failed] = [textOf(result.content), !!result.is_error];
  if (!isShell(call)) return { call, text: all, failed };
  const [line = "", status, code] = (failed && EXIT_CODE.exec(all)) || [];
  const text = all.slice(line.length);
  const output = { call, text, status, failed, exitCode: failed ? (code ? Number(code) : undefined) : 0 };
  if (savedTo && text.startsWith(SAVED)) return { ...output, whole: () => readWhole(savedTo) };
  if (!failed || !CUT.test(text)) return output;
  const whole = uncut(text, files);
  return whole ? { ...output, whole: async () => whole } : { ...output, partial: true };
}

const SAVED_PATH = /(?<="persistedOutputPath":)"(?:[^"\\]|\\.)*"/g;

/** The client's copies of large outputs. The transcript names them, also those that a fork's parent saved. */
export function originalsIn(transcript: string): AsyncIterable<string> {
  const paths = (existsSync(transcript) && readFileSync(transcript, "utf8").match(SAVED_PATH)) || [];
  return savedOutputs(paths.map((path) => JSON.parse(path) as string));
}
