import { countedUngrouped } from "@se/text";
import type { Block } from "../blocks/block.ts";
import type { Line } from "../lines/line.ts";

/** Routine lines are named from this many of one kind. Below that the note costs more than it tells. */
const NOTED_LINES = 5;
const ROUTINE = [
  ["passes", "pass or progress lines"],
  ["frames", "stack frames"],
  ["likeAbove", "like the line above"],
  ["likeBelow", "like the line below"],
] as const;

/** What follows the line numbers in the mark of a gap between two indexes. `size` counts its lines, read or not. */
export type DescribeGap = (from: number, to: number, size: number) => string;

export interface GapWording {
  /** Whether the run failed, or may have. Otherwise nothing in a gap is called a failure. */
  troubled: boolean;
  /** In a small budget the notes would crowd out the evidence, so only failures are counted. */
  brief: boolean;
}

/**
 * A reader skips a gap on the strength of its notes, so they account for every line in it that is not blank. What has no
 * name is counted as other lines. Gaps must be described in order.
 */
export function gapDescriber(
  lines: readonly Line[],
  blocks: readonly Block[],
  chosen: ReadonlyMap<number, string>,
  { troubled, brief }: GapWording,
): DescribeGap {
  const noted = blocks.filter(({ severity }) => severity !== "suspect" && severity !== "report");
  let next = 0;
  return (from, to, size) => {
    const hidden: Block[] = [];
    const counts = { passes: 0, frames: 0, likeAbove: 0, likeBelow: 0, others: size - (to - from) };
    const above = lines[from - 1]?.template;
    const below = lines[to]?.template;
    for (let index = from; index < to; index++) {
      while (next < noted.length && (noted[next] as Block).head < index) next++;
      const block = next < noted.length ? noted[next] : undefined;
      if (block?.head === index) {
        hidden.push(block);
        // Lines that merely follow a message may be about anything, so its note does not cover them.
        index = block.tied;
        continue;
      }
      const { role, template } = lines[index] as Line;
      if (role === "pass") counts.passes++;
      else if (role === "frame") counts.frames++;
      else if (role === "plain" && template === above) counts.likeAbove++;
      else if (role === "plain" && template === below) counts.likeBelow++;
      else if (role !== "blank") counts.others++;
    }
    if (brief) {
      const failures = troubled ? hidden.filter(({ severity }) => severity === "failure").length : 0;
      return failures > 0 ? `, with ${countedUngrouped(failures, "more failure")}` : "";
    }
    const notes = describeBlocks(hidden, lines, chosen, troubled);
    let { others } = counts;
    for (const [kind, wording] of ROUTINE) {
      if (counts[kind] >= NOTED_LINES) notes.push(`${counts[kind]} ${wording}`);
      else others += counts[kind];
    }
    if (notes.length === 0) return "";
    if (others > 0) notes.push(countedUngrouped(others, "other line"));
    return `: ${notes.join(", ")}`;
  };
}

function describeBlocks(
  blocks: readonly Block[],
  lines: readonly Line[],
  chosen: ReadonlyMap<number, string>,
  troubled: boolean,
): string[] {
  const originals = new Set<Block>();
  const amounts = { failure: 0, message: 0, repeat: 0, mention: 0, logged: 0, warning: 0 };
  for (const { severity, original } of blocks) {
    if (severity === "warning" || severity === "logged" || severity === "mention") amounts[severity]++;
    else if (original && chosen.has(original.head)) {
      amounts.repeat++;
      originals.add(original);
    } else amounts[troubled && severity === "failure" ? "failure" : "message"]++;
  }
  const [only] = originals;
  const noun = troubled ? "failure" : "message";
  const repeated =
    only && originals.size === 1 ? `the ${noun} at line ${lines[only.head]?.number}` : `${noun}s shown above`;
  return [
    amounts.failure > 0 ? countedUngrouped(amounts.failure, "more failure") : "",
    amounts.message > 0 ? countedUngrouped(amounts.message, "more message") : "",
    amounts.repeat > 0 ? `${amounts.repeat} more like ${repeated}` : "",
    amounts.mention > 0 ? `${countedUngrouped(amounts.mention, "line")} naming a failure` : "",
    // That the program merely logged an error is a guess, which may choose what to show but is not stated.
    amounts.logged > 0 ? countedUngrouped(amounts.logged, "error") : "",
    amounts.warning > 0 ? countedUngrouped(amounts.warning, "warning") : "",
  ].filter(Boolean);
}
