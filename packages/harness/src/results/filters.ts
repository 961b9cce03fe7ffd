import type { ToolOutput } from "./shape.ts";

/**
 * Where a hook or plugin of the user's may change a tool's output, for example to redact it. It runs `before` the harness
 * gets the output, or `after` the harness has passed it on. A host answers `none` only if it is certain.
 */
export type Filtering = "none" | "before" | "after";

/** Without a tool's name, it answers for the tools that read files. */
export type FilteringOf = (tool?: string) => Filtering;

/**
 * What the harness may archive and quote of an output. The host's raw copy has passed no filter. If a filter is still to
 * come, even the shown text has not, and recall would later hand it to the model under another tool's name.
 */
export function permitted<T extends ToolOutput>(output: T, filtering: Filtering): T | undefined {
  if (filtering === "after") return undefined;
  return filtering === "before" && output.whole ? { ...output, whole: undefined, partial: true } : output;
}
