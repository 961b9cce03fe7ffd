import type { Line } from "../lines/line.ts";
import { weighContext } from "./context.ts";
import { weighEssentials } from "./essentials.ts";
import { weighFailedSteps } from "./failed-steps.ts";
import { weighBlocks } from "./failures/blocks.ts";
import { weighClosingLists } from "./failures/closing-list.ts";
import { weighDistinct } from "./failures/distinct.ts";
import { weighClosingReport, weighReport } from "./report.ts";
import type { Evidence, Marks, Scale } from "./scale.ts";
import { weighSpareRoom } from "./spare-room.ts";
import { findSteps, type Step } from "./steps.ts";
import { weighTotals } from "./totals.ts";

/** The worth of each line, by index. */
export function weighLines(evidence: Evidence): Float32Array {
  const { lines, blocks, hosted } = evidence;
  const worth = new Float32Array(lines.length);
  const marks = findMarks(lines);
  const steps = findSteps(lines, hosted);
  const explaining = new Set<Step>();
  let reported = false;
  for (const block of blocks) {
    if (block.severity !== "failure") continue;
    const step = steps.at(block.head);
    // A job that passed has no failures, whatever its tests print.
    if (step.inPassedJob) block.severity = "logged";
    else if (step.weight === 1) {
      explaining.add(step);
      reported ||= block.tied > block.head && lines[block.head]?.role === "title";
    }
  }
  const explained = explaining.size > 0;
  const scale: Scale = {
    ...evidence,
    explained,
    isExplained(index) {
      const step = steps.at(index);
      return hosted && step.weight === 1 ? explaining.has(step) : explained;
    },
    reported,
    marks,
    steps,
    raise(index, value) {
      if (value > (worth[index] ?? value) && lines[index]?.role !== "blank") worth[index] = value;
    },
  };
  weighBlocks(scale);
  weighTotals(scale);
  weighClosingLists(scale);
  weighContext(scale);
  if (hosted) weighFailedSteps(scale);
  if (!scale.troubled) (scale.wantsReport ? weighReport : weighClosingReport)(scale);
  if (scale.troubled) weighSpareRoom(scale);
  weighDistinct(scale, worth);
  weighEssentials(scale, worth);
  return worth;
}

function findMarks(lines: readonly Line[]): Marks {
  const marks: Marks = { summary: [], verdict: [], result: [], prompt: [] };
  for (let index = 0; index < lines.length; index++) {
    const { role } = lines[index] as Line;
    if (role === "summary" || role === "verdict" || role === "result" || role === "prompt") marks[role].push(index);
  }
  return marks;
}
