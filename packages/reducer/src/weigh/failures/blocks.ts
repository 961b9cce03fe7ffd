import { type Block, isDistinctFailure, type Severity } from "../../blocks/block.ts";
import type { Line } from "../../lines/line.ts";
import { FLOOD_FAILURES, type Scale, USEFUL } from "../scale.ts";
import type { Step } from "../steps.ts";
import { weighInside } from "./inside-block.ts";
import { weighLeadIn } from "./lead-in.ts";

const SEVERITY: Record<"passed" | "explained" | "unexplained", Record<Severity, number>> = {
  passed: { failure: 0.62, mention: 0.62, logged: 0.55, finding: 0.85, report: 0.45, suspect: 0.4, warning: 0.66 },
  explained: { failure: 1, mention: 0.61, logged: 0.5, finding: 0.85, report: 0.58, suspect: 0.42, warning: 0.3 },
  unexplained: { failure: 1, mention: 1, logged: 0.9, finding: 1, report: 0.95, suspect: 0.75, warning: 0.66 },
};
/** With nothing else to explain the trouble, a failure is needed even in a step that the script got past. */
const UNEXPLAINED_FLOOR = 0.62;
/** Where a runner names its failures, they go before an error with no name and no place, which a passing test may print. */
const UNNAMED = 0.97;
/** The first few tests that fail the same way keep their names and values. Later ones fade to nothing by the `most`th. */
const REPEAT = { named: 4, namedShare: 0.61, share: 0.55, fade: 0.8, most: 5 };
/**
 * What is left of a weak sign for each earlier one like it, and when it is part of the routine. Beside a
 * reported failure, more than a `few` are the usual noise of the run.
 */
const WEAK = { fade: 0.7, unexplainedFade: 0.93, routine: 0.7, few: 6 };
/** A kind of warning is shown once in full. Its other places follow while there is room. */
const SIMILAR_WARNING = { share: 0.85, fade: 0.99 };
/** The first failures are shown whole. Later ones give up their details before any failure gives up its message. */
const WHOLE_FAILURES = 3;
const LATER = { core: 0.72, rest: 0.84, restOfKnownKind: 0.7, restOfRepeat: 0.42 };
/** In a flood of one kind, each message is worth a little less, until it ranks below the details of other kinds. */
const FLOOD = { step: 0.003, core: 0.65 };
/** Puts a message that was already given about another place behind every new message. */
const RETOLD = 0.005;
/** A kind of failure is known once this many of it came before. */
const KNOWN_KIND = 3;
/** The most urgent few blocks get this many lines on each side, if there is room to spare. */
const SURROUNDINGS = { blocks: 4, lines: 6, worth: 0.3, fade: 0.96 };
/** Bounds the work on a log that is nothing but errors. No budget holds this many. */
const MAX_BLOCKS = 600;
/** Keeps blocks of equal weight in their order, so that the budget ends between two of them. */
const RANK_STEP = 1e-6;

interface Weighed {
  block: Block;
  weight: number;
}

export function weighBlocks(scale: Scale): void {
  const weighed: Weighed[] = [];
  const weak = scale.reported ? scale.blocks.filter(({ severity }) => isWeak(severity)).length : 0;
  const crowding = Math.min(1, Math.sqrt(WEAK.few / weak));
  let distinct = 0;
  for (const block of scale.blocks) {
    if (isDistinctFailure(block)) distinct++;
    if (block.repeat > REPEAT.most) continue;
    const weight = weightOf(block, scale) * (isWeak(block.severity) ? crowding : 1);
    if (weight >= USEFUL) weighed.push({ block, weight });
  }
  weighed.sort(byUrgency);
  const flooded = distinct > FLOOD_FAILURES;
  let whole = 0;
  const opened = new Set<Step>();
  for (const [rank, { block, weight }] of weighed.slice(0, MAX_BLOCKS).entries()) {
    // Each failed step of a CI run is a failure of its own, however many came before it.
    const step = scale.steps.at(block.head);
    const opens = scale.hosted && step.weight === 1 && !opened.has(step);
    if (block.repeat === 0) opened.add(step);
    const isWhole = block.repeat === 0 && block.similar < KNOWN_KIND && (opens || whole < WHOLE_FAILURES);
    if (isWhole && block.last > block.head) whole++;
    const yields = !isWhole && isDistinctFailure(block);
    const core = (yields ? Math.min(weight, laterCore(block, flooded)) : weight) - rank * RANK_STEP;
    const rest = isWhole ? weight : weight * laterRest(block);
    weighInside(scale, block, { core, rest });
    weighLeadIn(scale, block, { core, rest });
    if (rank < SURROUNDINGS.blocks && block.similar + block.repeat === 0) weighSurroundings(scale, block);
  }
}

/** Where no runner delimits a failure, its end is a guess, and the lines around it may name what it is about. */
function weighSurroundings({ lines, troubled, reported, raise }: Scale, { head, last, severity }: Block): void {
  if (!troubled || reported || severity === "warning") return;
  for (const [from, step] of [
    [head, -1],
    [last, 1],
  ] as const) {
    for (let distance = 1; distance <= SURROUNDINGS.lines; distance++) {
      const role = lines[from + distance * step]?.role;
      if (role === "pass" || role === "warning" || role === "prompt") break;
      raise(from + distance * step, SURROUNDINGS.worth * SURROUNDINGS.fade ** distance);
    }
  }
}

function laterCore({ similar, retold }: Block, flooded: boolean): number {
  if (retold) return (flooded ? FLOOD.core : LATER.core) - RETOLD;
  return flooded ? Math.max(FLOOD.core, LATER.core - similar * FLOOD.step) : LATER.core;
}

function laterRest({ severity, repeat, similar }: Block): number {
  if (repeat > 0 || (severity === "warning" && similar > 0)) return LATER.restOfRepeat;
  return similar >= KNOWN_KIND ? LATER.restOfKnownKind : LATER.rest;
}

function weightOf({ severity, head, repeat, similar }: Block, scale: Scale): number {
  const { lines, repeats, troubled, isExplained, steps } = scale;
  const first = lines[head] as Line;
  const situation = !troubled ? "passed" : isExplained(head) ? "explained" : "unexplained";
  let weight = SEVERITY[situation][severity] * steps.at(head).weight;
  if (situation === "unexplained" && severity === "failure") weight = Math.max(weight, UNEXPLAINED_FLOOR);
  if (scale.reported && severity === "failure" && first.role !== "title" && !first.located && !first.mark)
    weight *= UNNAMED;
  if (repeat > 0) {
    const named = first.role === "title" && repeat <= REPEAT.named;
    weight *= named ? REPEAT.namedShare : REPEAT.share * REPEAT.fade ** (repeat - 1);
  }
  if (isWeak(severity) || severity === "report")
    weight *= (situation === "unexplained" && severity !== "suspect" ? WEAK.unexplainedFade : WEAK.fade) ** similar;
  if (severity === "suspect" && repeats.isRoutine(first)) weight *= WEAK.routine;
  if (severity === "warning" && similar > 0) weight *= SIMILAR_WARNING.share * SIMILAR_WARNING.fade ** similar;
  return weight;
}

function isWeak(severity: Severity): boolean {
  return severity === "suspect" || severity === "logged";
}

/** New messages and new kinds go first. Among failures the earliest is the likeliest cause; among weak signs, the latest. */
function byUrgency(a: Weighed, b: Weighed): number {
  const known = ({ block }: Weighed): number => Math.min(block.similar, KNOWN_KIND);
  const place = ({ block }: Weighed): number => (isWeak(block.severity) ? -block.head : block.head);
  return (
    b.weight - a.weight || Number(a.block.retold) - Number(b.block.retold) || known(a) - known(b) || place(a) - place(b)
  );
}
