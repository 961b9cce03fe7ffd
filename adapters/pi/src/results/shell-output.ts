import { VERSION } from "@earendil-works/pi-coding-agent";
import { outputOf } from "@se/clients/pi";
import type { ToolOutput } from "@se/harness";
import { type Dialect, PI } from "@se/harness/internal";
import { readWhole } from "@se/node";

export interface ShellResult {
  text: string;
  failed: boolean;
  /** pi's own copy of the output. It is dropped when an extension replaces the text. */
  structuredContent?: unknown;
  /** Whether that copy is to be expected. */
  builtIn: boolean;
  fullOutputPath?: string;
}

function wasAltered({ structuredContent, builtIn }: ShellResult, shown: string, finished: boolean): boolean {
  const { output, truncated } = (structuredContent ?? {}) as { output?: unknown; truncated?: boolean };
  if (typeof output !== "string") return builtIn && finished;
  const kept = shown.replace(PI.shell.cut, "").trimEnd();
  return kept === shown.trimEnd() ? output.trimEnd() !== kept : !truncated && !output.trimEnd().endsWith(kept);
}

/** The output of one of pi's shell tools, with the way to the whole of it if pi cut it. */
export function shellOutput(call: ToolOutput["call"], result: ShellResult): ToolOutput {
  const output = outputOf(call, result);
  const finished = output.status === undefined || output.exitCode !== undefined;
  // Another extension may have taken out a secret or noise on purpose, so its version is the one that we work on.
  if (wasAltered(result, output.text, finished)) return { ...output, partial: true };
  const { fullOutputPath } = result;
  return fullOutputPath ? { ...output, partial: false, whole: () => readWhole(fullOutputPath) } : output;
}

/** Before 1.11, pi's tools took an `@` off the start of a path. */
export const WORDING: Dialect = { ...PI, pathMark: /^1\.(?:\d|10)\./.test(VERSION) ? /^@/ : undefined };
