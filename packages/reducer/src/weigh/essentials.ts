import { FAILED_TOTALS } from "@se/text";
import { type Block, isDistinctFailure } from "../blocks/block.ts";
import { messageOf } from "../blocks/same-blocks.ts";
import type { Line } from "../lines/line.ts";
import type { Role } from "../lines/roles.ts";
import { ESSENTIAL, type Scale, USEFUL } from "./scale.ts";

/** The values and the place of the chief failure follow the essentials, ahead of all other lines. */
const CHIEF_CORE = 1.5;
/** Of two failures of about the same worth, one that says why goes before one that only names a file or a suite. */
const GIVES_REASON = 0.05;
const REASONS: readonly Role[] = ["error", "cause", "detail", "finding"];

/** What decides a run, for a budget of only a few lines: the name and message of its chief failure, and its totals. */
export function weighEssentials({ lines, blocks, marks, troubled, steps, raise }: Scale, worth: Float32Array): void {
  const totals = marks.summary.filter((index) => steps.at(index).weight === 1);
  const bad = totals.findLast((index) => FAILED_TOTALS.test((lines[index] as Line).body));
  const closing = troubled ? bad : totals.at(-1);
  if (closing !== undefined) raise(closing, ESSENTIAL);
  if (!troubled) return;

  const chief = chiefFailure(lines, blocks, worth);
  if (!chief) return;
  const core = worth[chief.head] ?? 0;
  for (let index = chief.head; index <= chief.last; index++) if ((worth[index] ?? 0) >= core) raise(index, CHIEF_CORE);
  raise(chief.head, ESSENTIAL);
  raise(lines.indexOf(messageOf(chief, lines), chief.head), ESSENTIAL);
}

function chiefFailure(lines: readonly Line[], blocks: readonly Block[], worth: Float32Array): Block | undefined {
  let chief: Block | undefined;
  let best = USEFUL;
  for (const block of blocks) {
    const own = worth[block.head] ?? 0;
    if (own + GIVES_REASON <= best || !isDistinctFailure(block)) continue;
    const givesReason = lines.slice(block.head, block.tied + 1).some(({ role }) => REASONS.includes(role));
    const score = givesReason ? own + GIVES_REASON : own;
    if (score <= best) continue;
    chief = block;
    best = score;
  }
  return chief;
}
