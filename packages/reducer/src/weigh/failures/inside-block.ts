import type { Block } from "../../blocks/block.ts";
import { mix } from "../../lines/fingerprint.ts";
import type { Line } from "../../lines/line.ts";
import type { Repeats } from "../../lines/repeats.ts";
import type { Role } from "../../lines/roles.ts";
import { COMPARED, LIBRARY, LOCATION } from "../../lines/vocabulary.ts";
import type { Scale } from "../scale.ts";

/** The worth of a block's core (its name, message and place), and the most that the rest of it can be worth. */
export interface Worth {
  core: number;
  rest: number;
}

/** A `difference` is a changed line of a diff, or one side of a comparison. `loose` text merely follows the message. */
type Part = "message" | "difference" | "detail" | "frame" | "text" | "loose" | "library";

/**
 * What the first line of each part is worth, as a share of `rest`; what is left after each line that says something
 * new; and what is left for each earlier line of the same template.
 */
const PARTS: Record<Part, { share: number; fade: number; alike: number }> = {
  message: { share: 0.92, fade: 0.99, alike: 0.96 },
  difference: { share: 0.92, fade: 0.996, alike: 0.985 },
  detail: { share: 0.88, fade: 0.994, alike: 0.97 },
  frame: { share: 0.8, fade: 0.96, alike: 0.96 },
  text: { share: 0.8, fade: 0.99, alike: 0.97 },
  loose: { share: 0.8, fade: 0.99, alike: 0.97 },
  library: { share: 0.45, fade: 0.9, alike: 0.9 },
};
/** What is left for each time that the block has already shown the very line, as in a recursion. */
const SEEN_SHARE = 0.6;
/** Shorter lines, such as a closing brace, repeat without being redundant. */
const SEEN_LENGTH = 16;
/** What is left of a line that the run prints all the time, and again for each one like it. */
const ROUTINE_SHARE = 0.6;
/** The first messages are the core. The last ones come next, since a chain of causes ends in its root. */
const CORE_MESSAGES = 3;
/** So are the first two differences: what was expected, and what came. */
const CORE_DIFFERENCES = 2;
/** This many lines place a difference or lead to a message, and are worth this share of it. */
const NEAR = { lines: 2, share: 0.85 };
/** Above the user's first frame stands what that code called, such as the lock on which it hangs. */
const CALLED = { lines: 3, share: 0.65 };
/** What a test printed last is the nearest to its failure: this many lines are worth as much as the first. */
const LAST_PRINTED = 3;
/** Keeps every core ahead of the rest of any block of the same weight. */
export const BELOW_CORE = 0.01;
/** Of a longer block only the two ends are weighed, each of this many lines. */
const BLOCK_END = 1000;

const MESSAGE_ROLES: ReadonlySet<Role> = new Set(["error", "cause", "warning", "finding"]);
const CALL = /^(?:created by |\S+\(.*\)$)/;
const CHANGE = /^(?:E +|# +)?(?:[-+](?![-+ ]*$)|[<>] )/;
const UNDERLINE = /^[|│╵ ]*[~^][~^ ]*$/;
/** An assertion's note on how it got a value. */
const ASIDE = /^E +\+ +(?:where|and) /;
/** In these stacks the frame that raised the error comes last. */
const INNERMOST_LAST = /^File "|\.py:/;

export function weighInside(scale: Scale, { head, last }: Block, { core, rest }: Worth): void {
  const { lines, raise } = scale;
  const first = lines[head] as Line;
  raise(head, core);
  if (last === head) return;
  const shares = shareTracker(scale.repeats);
  const messages: number[] = [];
  let differences = 0;
  let placed = LOCATION.test(first.body) && !LIBRARY.test(first.body);
  let lastFrame = head;
  let above = { line: first, worth: core };
  for (let index = head + 1; index <= last; index++) {
    if (index === head + BLOCK_END) index = Math.max(index, last - BLOCK_END);
    const line = lines[index] as Line;
    if (line.role === "blank") continue;
    const part = partOf(line, first, lines[index + 1]);
    let isCore = index === head + 1 && (first.role === "title" || first.body.endsWith(":"));
    if (part === "message") {
      isCore ||= messages.push(index) <= CORE_MESSAGES;
      shares.newStack();
    } else if (part === "difference") {
      isCore ||= first.role === "title" && !line.body.startsWith(">") && differences++ < CORE_DIFFERENCES;
    } else if (part === "frame" && line.role === "frame") {
      isCore ||= !placed;
      if (!placed)
        for (let call = Math.max(head, index - CALLED.lines); call < index; call++)
          raise(call, Math.min(core - BELOW_CORE, rest * CALLED.share));
      placed = true;
      lastFrame = index;
    }
    // An underline, or the source under a frame, means nothing without the line above it.
    const isSource = part === "text" && above.line.role === "frame" && line.indent > above.line.indent;
    const depends = isSource || UNDERLINE.test(line.body);
    const share = depends ? PARTS[part].share : shares.next(line, part, last - index < LAST_PRINTED);
    const own = Math.min(core - BELOW_CORE, rest * share, depends ? above.worth : 1);
    raise(index, isCore ? core : own);
    if (part === "difference" || (part === "message" && messages.length === 1)) {
      const to = part === "difference" ? Math.min(last, index + NEAR.lines) : index;
      for (let near = Math.max(head, index - NEAR.lines); near <= to; near++) raise(near, own * NEAR.share);
    }
    above = { line, worth: isCore ? core : own };
  }
  for (const index of messages.slice(-CORE_MESSAGES)) raise(index, Math.min(core, rest * PARTS.message.share));
  weighLastFrame(scale, lastFrame, core);
}

/** Where the last frame is the one that raised the error, it belongs to the core, and the source under it nearly so. */
export function weighLastFrame({ lines, raise }: Scale, index: number, core: number): void {
  const frame = lines[index];
  const source = lines[index + 1];
  if (!frame || !INNERMOST_LAST.test(frame.body)) return;
  raise(index, core);
  if (source && source.indent > frame.indent) raise(index + 1, core - BELOW_CORE);
}

interface Shares {
  /** The share of `rest` for the next line of the block. It falls as the block goes on and as it repeats itself. */
  next(line: Line, part: Part, isLast: boolean): number;
  /** Each link of a chain of causes has its own stack. */
  newStack(): void;
}

function shareTracker(repeats: Repeats): Shares {
  const said = { message: 0, difference: 0, detail: 0, frame: 0, text: 0, loose: 0, library: 0 };
  const seen = new Map<number, number>();
  const count = (key: number): number => {
    const before = seen.get(key) ?? 0;
    seen.set(key, before + 1);
    return before;
  };
  return {
    next(line, part, isLast) {
      const { share, fade, alike } = PARTS[part];
      const similar = count(mix(line.template, part.length) >> 2);
      const isRoutine = (part === "loose" || (part === "detail" && line.located)) && repeats.isRoutine(line);
      const mayRepeat = part === "difference" || part === "detail" || line.body.length < SEEN_LENGTH;
      const same = mayRepeat ? 0 : count(mix(line.wording, line.numbers) >> 2);
      const news = similar === 0 ? said[part]++ : said[part];
      const novelty = isRoutine ? ROUTINE_SHARE ** (similar + Number(part === "loose")) : alike ** similar;
      return share * (isLast && part === "loose" ? 1 : fade ** news) * novelty * SEEN_SHARE ** same;
    },
    newStack: () => void Object.assign(said, { frame: 0, text: 0, loose: 0, library: 0 }),
  };
}

function partOf({ role, body, indent, located }: Line, first: Line, next?: Line): Part {
  // Some stacks give each call a line, and its place the next.
  if (role === "plain" && next?.role === "frame" && next.indent > indent && CALL.test(body)) return partOf(next, first);
  if (role === "frame") return LIBRARY.test(body) ? "library" : "frame";
  if (ASIDE.test(body)) return "detail";
  if (CHANGE.test(body) || COMPARED.test(body)) return "difference";
  if (MESSAGE_ROLES.has(role)) return "message";
  if (role !== "detail") return indent > first.indent || body.startsWith("#  ") ? "text" : "loose";
  return located && LIBRARY.test(body) ? "library" : "detail";
}
