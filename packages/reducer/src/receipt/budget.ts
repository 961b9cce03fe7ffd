import { taper } from "@se/text";
import { isCloseLook } from "../classify/asked-for.ts";
import { isReport, SCRIPT_CHARS } from "../classify/classify-output.ts";
import type { Examined } from "../examine-log.ts";
import { isProgress, type Line, printedLength } from "../lines/line.ts";
import type { Role } from "../lines/roles.ts";

/** In characters. Each allowance is for the whole selection, not for its own lines alone. */
export interface Budget {
  /** Needed lines may use all of this. */
  room: number;
  /** Useful lines are added up to this. */
  context: number;
  /** Useful lines get this much more even when the needed ones have used up `context`. */
  leastContext: number;
  /** Up to this, any line but progress is added, so that a log a little too long to stay loses only a little. */
  anything: number;
}

const ROOM = { usual: 16_000, report: 32_000 };
/** A failed run is given about 3,000 tokens. More would find a few more lines, and be paid for with every request. */
const CONTEXT = {
  troubled: { context: 9200, leastContext: 3000 },
  // A CI run cannot be repeated in a moment, and its own report is often the only evidence there is.
  hosted: { context: 10_000, leastContext: 4000 },
  passed: { context: 2500, leastContext: 400 },
};
/** Up to these sizes a log loses nothing but its progress. The less sure it is that the rest is noise, the more stays. */
const WHOLE = { passedSuite: 4000, usual: SCRIPT_CHARS, closeLook: 32_000, notUnderstood: 50_000 };
/** At this many times such a size, next to nothing is left of the allowance, so the exact size does not matter. */
const FAR_PAST = 30;
/** Prose and source have lines of these roles by chance. */
const UNKNOWN_ROLES: readonly Role[] = ["plain", "detail", "suspect"];

/** The budget of a receipt that no caller limits. */
export function budgetFor(examined: Examined, wholeChars = 0): Budget {
  const { lines, troubled, hosted, wantsReport } = examined;
  const whole = Math.max(wholeChars, wholeSizeOf(examined));
  const anything = taper(sizeWithoutProgress(lines, whole * FAR_PAST), whole, 0);
  const room = Math.max(anything, ROOM[wantsReport && !troubled ? "report" : "usual"]);
  return { room, anything, ...CONTEXT[hosted ? "hosted" : troubled ? "troubled" : "passed"] };
}

export function limitedTo(budget: Budget, room: number): Budget {
  return { ...budget, room, anything: Math.min(budget.anything, room) };
}

/** Counts no further than `most`. */
function sizeWithoutProgress(lines: readonly Line[], most: number): number {
  let size = 0;
  for (const line of lines) {
    if (size >= most) break;
    if (!isProgress(line)) size += printedLength(line) + 1;
  }
  return size;
}

function wholeSizeOf(examined: Examined): number {
  const { lines, troubled, hosted, knownRunner } = examined;
  // A CI service has said which steps passed, so their output is known to be noise at any size.
  if (hosted) return 0;
  if (troubled) return WHOLE.usual;
  if (!isMostlyRoutine(examined)) return WHOLE.notUnderstood;
  if (isCloseLook(lines)) return WHOLE.closeLook;
  const printed = lines.filter(({ role }) => role !== "blank");
  return knownRunner || isReport(printed, false) ? WHOLE.passedSuite : WHOLE.usual;
}

function isMostlyRoutine({ lines, repeats }: Examined): boolean {
  let balance = 0;
  for (const line of lines) {
    const isUnknown = UNKNOWN_ROLES.includes(line.role) && !repeats.hasRoutineTemplate(line);
    balance += isUnknown ? line.body.length : -line.body.length;
  }
  return balance < 0;
}
