import pLimit from "p-limit";
import { fieldsOf } from "../calls/roles.ts";
import type { Applier } from "../conversation/applier.ts";
import { editFailed } from "../results/values.ts";

/** The two tools that one call runs. */
interface Halves {
  edit(input: Record<string, unknown>): Promise<unknown>;
  shell(command: string): Promise<unknown>;
  signal?: AbortSignal;
}

/** Resolves with the edit's own value or, if its command was run, with `{ edit, then_run }`. */
export type Fuse = (input: unknown, halves: Halves) => Promise<unknown>;

/** A call's arguments as those of the edit, and the command if there is one. */
export function splitThenRun(input: unknown): { edit: Record<string, unknown>; command?: string } {
  const { then_run: command, ...edit } = fieldsOf(input);
  return { edit, command: typeof command === "string" && command.trim() ? command : undefined };
}

export const isFused = (value: unknown): value is { edit: unknown; then_run: unknown } =>
  Object.keys(fieldsOf(value)).sort().join() === "edit,then_run";

export function createFuse({ refusal, meter }: Applier): Fuse {
  async function run(input: unknown, halves: Halves): Promise<unknown> {
    const { edit, command } = splitThenRun(input);
    const reason = refusal({ name: "edit", input: edit });
    if (reason) throw new Error(reason);
    const edited = await halves.edit(edit);
    if (!command || editFailed(edited) || halves.signal?.aborted) return edited;
    meter.count("fusedRuns");
    // The change has been made, so a command that throws must not make it look undone.
    const ran = await halves
      .shell(command)
      .catch((error) => ({ error: error instanceof Error ? error.message : String(error) }));
    return { edit: edited ?? null, then_run: ran ?? null };
  }

  // A host may run a reply's calls side by side, and a check must see the edits that were sent before it.
  const inTurn = pLimit(1);
  return (input, halves) => inTurn(run, input, halves);
}
