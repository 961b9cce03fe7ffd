import { fields, string } from "@se/clients/fields";
import { outputOf } from "@se/clients/pi";
import { isTranscript, type Result } from "@se/compact";
import { type ToolOutput, thenRunReport } from "@se/harness";
import { withShortened } from "@se/harness/internal";
import type { Store } from "@se/store";
import { counted } from "../format.ts";
import type { Added, Recording } from "./recording.ts";

/** pi's shell tools show the end of an output, up to these sizes. */
const PI_SHOWS = { lines: 2000, chars: 50 * 1024 };

const tailOf = (text: string): string => text.slice(-PI_SHOWS.chars).split("\n").slice(-PI_SHOWS.lines).join("\n");

/** The result of an edit with `then_run` ends with that command's output, which was shortened on its own. */
function shortenedPart(message: Result, output: ToolOutput): { lead: string; output: ToolOutput } {
  const command = string(fields(output.call.input).then_run);
  const lead =
    command && [true, false].map((failed) => thenRunReport("", failed)).find((line) => output.text.includes(line));
  if (!lead) return { lead: "", output };
  const end = output.text.indexOf(lead) + lead.length;
  const call = { name: "bash", input: { command } };
  return { lead: output.text.slice(0, end), output: outputOf(call, { ...message, text: output.text.slice(end) }) };
}

/** The text that a result stands for, or nothing if the archive has lost it. */
async function originalOf(result: Result, call: ToolOutput["call"], archive: Store): Promise<string | undefined> {
  const { shortened } = withShortened(result);
  if (!shortened) return result.text;
  const stored = await archive.get(shortened.handle).catch(() => undefined);
  if (!stored || shortened.kind !== "pointer") return stored?.text;
  // A pointer to a fold only adds a line to the tool's own answer.
  if (isTranscript(stored.text)) return result.text;
  // A pointer leads to an earlier result as it was shown, which may be a receipt.
  const { text } = outputOf(call, { ...result, text: stored.text });
  const earlier = withShortened<Result>({ ...result, text, shortened: undefined }).shortened;
  return earlier ? (await archive.get(earlier.handle).catch(() => undefined))?.text : text;
}

/** Resolves with whether the step now has its original. */
async function restore(step: Added, archive: Store): Promise<boolean> {
  const { message } = step;
  if (!step.output || message.role !== "tool" || step.output.call.name.startsWith("harness_")) return true;
  const { lead, output } = shortenedPart(message, step.output);
  const text = await originalOf({ ...message, text: output.text }, output.call, archive);
  if (text === undefined) return false;
  if (text === output.text) return true;
  const shown = "exitCode" in output ? tailOf(text) : text;
  step.lead = lead;
  const status = output.status ? `\n\n${output.status}` : "";
  step.original = { ...message, text: lead + shown + status, shortened: undefined };
  step.output = { ...output, text: shown, whole: shown === text ? undefined : async () => ({ text, partial: false }) };
  return true;
}

/** Gives the results of a session that ran with the extension their full text back, from the archive. */
export async function restoreOriginals({ steps, notes }: Recording, archive: Store): Promise<void> {
  let missing = 0;
  for (const step of steps) if (step.kind === "message" && !(await restore(step, archive))) missing++;
  notes.push("recorded with the extension on, so its plain figures are estimates too");
  if (missing > 0) notes.push(`not in the archive, and so left short in every arm: ${counted(missing, "output")}`);
}
