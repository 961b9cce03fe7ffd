import type { ToolOutput } from "@se/harness";
import { readWhole } from "@se/node";

/** An output that OpenCode cut, with the way to its copy in `file`. `kept` is the start or the end that it showed. */
export function withCopy<T extends ToolOutput>(shown: T, file: string, kept: string, side: "start" | "end"): T {
  async function whole(): ReturnType<typeof readWhole> {
    // OpenCode removes its copies after a while.
    const saved = await readWhole(file).catch(() => undefined);
    // On a busy machine the copy can have gaps that the shown text has not.
    const isIntact = side === "end" ? saved?.text.trimEnd().endsWith(kept.trimEnd()) : saved?.text.startsWith(kept);
    return saved && isIntact ? saved : { text: shown.text, partial: true };
  }
  return { ...shown, partial: false, whole };
}
