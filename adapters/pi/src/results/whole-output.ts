import type { ToolOutput } from "@se/harness";
import { readWhole } from "@se/node";

/** Codemode puts the outcome of its script first. */
const CUT_START = /^(Script \w+\n[^\n]*\nOutput:\n\n)?Warning: truncated output \([^\n]*\nTotal output lines: \d+\n\n/;
const CUT_MARK = /…\d+ (?:chars|tokens) truncated…/;

/** The result of an MCP tool or of codemode, out of whose middle pi may have cut. */
export function otherOutput(text: string, failed: boolean, fullOutputPath?: string): Omit<ToolOutput, "call"> {
  const start = CUT_START.exec(text);
  if (!start || !fullOutputPath) return { text, failed, partial: !!start || !!fullOutputPath };
  const ends = text.slice(start[0].length, text.lastIndexOf("\n\n[Full output: ")).split(CUT_MARK);
  async function whole(path: string): ReturnType<typeof readWhole> {
    const saved = await readWhole(path);
    // Another extension may have taken out a secret or noise on purpose, so its version is the one that we work on.
    const [head = "", tail = ""] = ends;
    const intact = ends.length === 2 && saved.text.startsWith(head) && saved.text.endsWith(tail);
    return intact ? { ...saved, text: (start?.[1] ?? "") + saved.text } : { text, partial: true };
  }
  return { text, failed, whole: () => whole(fullOutputPath) };
}
