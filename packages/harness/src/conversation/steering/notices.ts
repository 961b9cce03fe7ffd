import { counted } from "@se/text";
import type { Shaped } from "../../results/shape.ts";
import type { FoldReport } from "../events.ts";

/** What the harness did, for an app's own logs and traces. Sizes are estimates. */
export type Activity =
  | (Pick<Shaped, "kind" | "handle"> & {
      type: "shortened";
      tool: string;
      callId?: string;
      tokensBefore: number;
      tokensAfter: number;
    })
  | (FoldReport & { type: "fold"; handle: string });

const count = (amount: number, noun: string, plural?: string): string[] =>
  amount > 0 ? [counted(amount, noun, plural)] : [];

/** One line for the user on what a fold kept and what it put away. */
export function describeFold({ kept, putAway }: NonNullable<FoldReport["summary"]>): string {
  const stays = [
    count(kept.prompts, "prompt"),
    count(kept.replies, "reply", "replies"),
    count(kept.pins, "pin"),
    count(kept.calls, "call in brief", "calls in brief"),
    count(kept.instructions, "rule file or plan", "rule files or plans"),
    count(kept.todos, "open to-do"),
    count(kept.reports, "skill or report", "skills or reports"),
    count(kept.files, "file in use", "files in use"),
  ].flat();
  const goes = [
    count(putAway.results, "tool result"),
    count(putAway.prompts, "old prompt"),
    count(putAway.pins, "pin that did not fit", "pins that did not fit"),
  ].flat();
  return `Kept ${stays.join(", ")}; put away ${(goes.length > 0 ? goes : count(putAway.turns, "turn")).join(", ")}`;
}
