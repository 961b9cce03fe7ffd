import type { Block } from "../../blocks/block.ts";
import type { Line } from "../../lines/line.ts";
import type { Role } from "../../lines/roles.ts";
import { LIBRARY, LOCATION } from "../../lines/vocabulary.ts";
import { LOOK_BACK, NEEDED, type Scale } from "../scale.ts";
import { BELOW_CORE, type Worth, weighLastFrame } from "./inside-block.ts";

/** The share of `rest` for the line above a block, and what is left with each line further up. */
const LEAD_IN = { failure: 0.74, other: 0.5, routine: 0.4, fade: 0.85, indentedFade: 0.96 };
/** A message this near the start of its paragraph belongs with that start. */
const PARAGRAPH_LINES = 5;

const LEAD_IN_ROLES: ReadonlySet<Role> = new Set(["blank", "plain", "suspect", "detail", "frame"]);

/** Above a message stands whatever led to it. */
export function weighLeadIn(scale: Scale, block: Block, worth: Worth): void {
  const share =
    block.severity === "failure" || (block.severity !== "warning" && worth.core >= NEEDED)
      ? LEAD_IN.failure
      : LEAD_IN.other;
  const value = Math.min(worth.core - BELOW_CORE, worth.rest * share);
  weighParagraph(scale, block.head, worth.core, value);
  weighAdjoining(scale, block, worth.core, value);
}

function weighParagraph({ lines, raise }: Scale, head: number, core: number, value: number): void {
  let start = head;
  while (start > 0 && head - start <= PARAGRAPH_LINES && lines[start - 1]?.role !== "blank") start--;
  if (head - start > PARAGRAPH_LINES || LOCATION.test(lines[head]?.body ?? "")) return;
  for (let index = start; index < head; index++) {
    const { role, body } = lines[index] as Line;
    if (LEAD_IN_ROLES.has(role)) raise(index, index === start && LOCATION.test(body) ? core : value);
  }
}

function weighAdjoining(scale: Scale, block: Block, core: number, start: number): void {
  const { lines, repeats, raise } = scale;
  const { head, severity } = block;
  const first = lines[head] as Line;
  let value = start;
  let frames = 0;
  let placed = !LIBRARY.test(first.body);
  for (let index = head - 1; index >= Math.max(0, head - LOOK_BACK); index--) {
    const line = lines[index] as Line;
    const isOneOff = line.role === "warning" && !repeats.isRoutine(line);
    if (!LEAD_IN_ROLES.has(line.role) && !isOneOff && !(line.role === "finding" && line.indent > 0)) return;
    // An error inside a library can have the way to it printed first, as a template's instantiations are.
    if (!placed && line.role === "frame" && !LIBRARY.test(line.body)) {
      placed = true;
      raise(index, core);
    }
    const deeper = line.indent > first.indent;
    // A stack with no title of its own can end in this message.
    if (deeper && line.role === "frame" && frames++ === 0) weighLastFrame(scale, index, core);
    // However routine it looks, the line before a failure says which test or input it was.
    const tells = deeper || line.role === "detail" || (index === head - 1 && severity === "failure");
    raise(index, tells || !repeats.isRoutine(line) ? value : value * LEAD_IN.routine);
    value *= deeper ? LEAD_IN.indentedFade : LEAD_IN.fade;
  }
}
