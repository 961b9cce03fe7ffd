import { ownerOf } from "../blocks/block.ts";
import { isProgress, type Line, printedLength } from "../lines/line.ts";
import { LINE_LIMIT, type Scale, USEFUL } from "./scale.ts";
import { isGate } from "./steps.ts";

/** The most that a line is worth here. It falls to `USEFUL` over the next `chars` characters. */
interface Reach {
  worth: number;
  chars: number;
}

const FAILURES: Reach = { worth: 0.5, chars: 20_000 };
const FAILED_STEP: Reach = { worth: 0.42, chars: 14_000 };
/** After the step that failed, a script mostly cleans up, but it may also print the logs that explain the failure. */
const AFTERMATH: Reach = { worth: 0.35, chars: 7000 };
/** A CI step's other rules know more than its plain end does, and so come first. */
const HOSTED_STEP: Reach = { worth: USEFUL + 0.001, chars: 14_000 };
/** Past this many lines of one form, repeats of one failure, or warnings, more of them tell nothing new. */
const MOST_ALIKE = 40;
/** These bound the work on a script in which every step fails, and on a log whose lines are all alike. */
const MAX_STEPS = 6;
const MAX_LINES = 5000;

/**
 * A short receipt saves next to nothing, and a line that it lacks costs a recall. So a failed run uses its room: first for
 * the whole of each failure, then for the end of the output, where a tool that no pattern knows gives its reasons.
 */
export function weighSpareRoom(scale: Scale): void {
  const { lines, hosted, steps } = scale;
  weighWholeFailures(scale);
  const failed = steps.failed.filter(({ weight }) => !hosted || weight === 1).slice(0, MAX_STEPS);
  for (const step of failed) {
    const { start, end, verdict = start } = step;
    // A step that prints next to nothing may only check the results of the one before it.
    const from = start > 0 && isGate(step, lines) ? steps.at(start - 1).start : start;
    weighEnd(scale, from, hosted ? verdict : end, hosted ? HOSTED_STEP : FAILED_STEP);
  }
  if (!hosted) weighEnd(scale, 0, lines.length, failed.length > 0 ? AFTERMATH : FAILED_STEP);
}

const sizeOf = (line: Line): number => Math.min(printedLength(line), LINE_LIMIT.useful) + 1;
const worthAfter = (spent: number, { worth, chars }: Reach): number => worth - ((worth - USEFUL) * spent) / chars;

function weighWholeFailures({ lines, blocks, steps, hosted, raise }: Scale): void {
  const reach = hosted ? HOSTED_STEP : FAILURES;
  let spent = 0;
  for (const { head, tied, severity, repeat } of blocks) {
    if (severity !== "failure" || repeat >= MOST_ALIKE || steps.at(head).weight < 1) continue;
    for (let index = head; index <= tied; index++) {
      if (spent > reach.chars) return;
      raise(index, worthAfter(spent, reach));
      spent += sizeOf(lines[index] as Line);
    }
  }
}

function weighEnd({ lines, blocks, raise }: Scale, from: number, to: number, reach: Reach): void {
  const seen = new Map<number | "warning", number>();
  let spent = 0;
  let looked = 0;
  for (let index = to - 1; index >= from && spent <= reach.chars && looked < MAX_LINES; index--) {
    const line = lines[index] as Line;
    if (isProgress(line)) continue;
    looked++;
    const owner = ownerOf(blocks, index);
    if (owner && owner.repeat >= MOST_ALIKE) continue;
    const kind = owner?.severity === "warning" ? "warning" : line.template;
    const alike = seen.get(kind) ?? 0;
    if (alike >= MOST_ALIKE) continue;
    if (kind !== "warning" || owner?.head === index) seen.set(kind, alike + 1);
    raise(index, worthAfter(spent, reach));
    spent += sizeOf(line);
  }
}
