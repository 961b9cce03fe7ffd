import { fields, string } from "@se/clients/fields";
import { outputOf } from "@se/clients/pi";
import type { Result } from "@se/compact";
import { type ToolOutput, thenRunReport } from "@se/harness";
import type { Store } from "@se/store";
import { counted } from "../format.ts";
import type { Added, Recording } from "./recording.ts";

/** For a text with no fields beside it: a receipt, an excerpt and a pointer all name their handle in a first line. */
const SHORTENED = /^\[[^\n]{0,60}?(se:\/\/[0-9a-f]{12})/;
const POINTER = /^\[Same output/;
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

function shortenedFrom(text: string): Result["shortened"] {
  const handle = SHORTENED.exec(text)?.[1];
  return handle ? { handle, kind: POINTER.test(text) ? "pointer" : "receipt" } : undefined;
}

/** Resolves with whether the step now has its original. */
async function restore(step: Added, archive: Store): Promise<boolean> {
  const { message } = step;
  if (!step.output || message.role !== "tool" || step.output.call.name.startsWith("harness_")) return true;
  const { lead, output } = shortenedPart(message, step.output);
  let { text } = output;
  // A pointer can lead to a receipt, and that to the log.
  for (let hops = 0; hops < 2; hops++) {
    const shortened = (hops === 0 && message.shortened) || shortenedFrom(text);
    if (!shortened) break;
    const stored = await archive.get(shortened.handle).catch(() => undefined);
    if (!stored) return false;
    const pointer = shortened.kind === "pointer";
    text = pointer ? outputOf(output.call, { ...message, text: stored.text }).text : stored.text;
    if (!pointer) break;
  }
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
