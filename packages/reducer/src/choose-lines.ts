import { findHeadings } from "./blocks/headings.ts";
import { examineLog } from "./examine-log.ts";
import type { Quote } from "./receipt/render.ts";
import { selectLines } from "./receipt/select.ts";
import type { ReduceOptions } from "./reduce-log.ts";
import { weighLines } from "./weigh/weigh-lines.ts";

export type ChooseOptions = Pick<ReduceOptions, "command" | "exitCode" | "failed" | "runners"> & { maxChars: number };

/** The lines that a receipt of about `maxChars` would quote, in order, for a caller that marks the gaps itself. */
export function chooseLines(log: string, options: ChooseOptions): Quote[] {
  const examined = examineLog(log, options, options.runners);
  const { lines, blocks } = examined;
  const room = options.maxChars;
  const weighed = { lines, worth: weighLines(examined), headingOf: findHeadings(lines, blocks) };
  const chosen = selectLines(weighed, { room, context: room, leastContext: 0, anything: room });
  return lines.flatMap(({ number }, index) => {
    const text = chosen.get(index);
    return text ? { line: number, text } : [];
  });
}
