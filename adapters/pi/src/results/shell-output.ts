import { VERSION } from "@earendil-works/pi-coding-agent";
import type { HostWording, ToolOutput } from "@se/harness";
import { readWhole } from "@se/node";

const STATUS =
  /(?:^|\n\n)(Command (?:exited with code (-?\d+)|aborted|terminated without an exit code|timed out after [^\n]*))$/;
const CUT_NOTICE = /\n\n\[Showing [^\n]*\]$/;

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
  const kept = shown.replace(CUT_NOTICE, "").trimEnd();
  return kept === shown.trimEnd() ? output.trimEnd() !== kept : !truncated && !output.trimEnd().endsWith(kept);
}

/** Parts the text of pi's shell tools into the output and pi's last line, and finds the whole of an output that pi cut. */
export function shellOutput(result: ShellResult): Omit<ToolOutput, "call"> {
  const { failed, fullOutputPath } = result;
  const match = failed ? STATUS.exec(result.text) : null;
  const text = result.text.slice(0, match?.index);
  const exitCode = failed ? (match?.[2] ? Number(match[2]) : undefined) : 0;
  const output = { text, status: match?.[1], failed, exitCode };
  // Another extension may have taken out a secret or noise on purpose, so its version is the one that we work on.
  if (wasAltered(result, text, !match || exitCode !== undefined)) return { ...output, partial: true };
  return fullOutputPath
    ? { ...output, whole: () => readWhole(fullOutputPath) }
    : { ...output, partial: CUT_NOTICE.test(text) };
}

/** What pi's `read` and `bash` add to an output, also in sessions that an older pi began. */
export const WORDING: HostWording = {
  partNotice: /\n\n(?:\[(?:Showing |\d+ more lines)[^\n]*\]|\.{3} \(\d+ more lines[^\n]*\))\s*$/,
  cutNotice: /\n\[Showing [^\n]*\]\s*$/,
  noText: /^(?:\[Line \d|\(no output\)$|Read image file)/,
  pathMark: /^1\.(?:\d|10)\./.test(VERSION) ? /^@/ : undefined,
};
