import type { Line } from "../lines/line.ts";
import type { Repeats } from "../lines/repeats.ts";
import type { Role } from "../lines/roles.ts";
import { BARE_PLACE, COMPARED } from "../lines/vocabulary.ts";
import type { Block, Severity } from "./block.ts";
import { demote } from "./demote.ts";
import { markRepeats } from "./same-blocks.ts";

interface OpenBlock {
  block: Block;
  first: Line;
  /** How many more lines it may take in although nothing ties them to it. */
  loose: number;
  /** Errors taken in that are no deeper than the first line. */
  errors: number;
}

const OPENS: Partial<Record<Role, Severity>> = {
  title: "failure",
  error: "failure",
  cause: "failure",
  finding: "finding",
  suspect: "suspect",
  warning: "warning",
};

/** How many unindented, unrecognised lines a block runs on for. More keeps free-form messages, and more noise too. */
const LOOSE_LINES: Partial<Record<Role, number>> = {
  title: 40,
  error: 8,
  cause: 8,
  finding: 3,
  suspect: 2,
  warning: 2,
};
/** A title owns this many errors at its own depth. Further ones are failures in their own right. */
const ERRORS_PER_TITLE = 2;
/** A title between rules heads a section, which holds all that its test printed. */
const SECTION = { title: /^(?:_+|-{4}|={3}) /, lines: 2000 };

/** Two such lines in a row are a diff, whatever its header. */
const SIGNED = /^[-+](?![-+])/;

export function findBlocks(lines: readonly Line[], repeats: Repeats): Block[] {
  const blocks: Block[] = [];
  let open: OpenBlock | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as Line;
    // A failure does not run on into another job or step.
    if (open && (line.columns !== open.first.columns || line.mark === "endgroup")) open = undefined;
    if (line.role === "blank") continue;
    if (open && absorb(open, line, lines[open.block.last] as Line, repeats)) {
      open.block.last = index;
      if (line.role !== "plain" || line.indent > open.first.indent) open.block.tied = index;
      if (open.block.severity === "suspect" && isEvidence(line)) open.block.severity = "report";
      continue;
    }
    if (isEvidence(line)) {
      const head = lines[index - 1]?.role === "plain" ? index - 1 : index;
      open = openBlock(lines, head, index, "report");
      blocks.push(open.block);
      continue;
    }
    // An indented place with no column is a test's own logging more often than a linter's finding.
    const severity =
      line.role === "finding" && line.indent > 0 && !/:\d+:\d/.test(line.body) ? undefined : OPENS[line.role];
    open = severity && openBlock(lines, index, index, severity);
    if (open) blocks.push(open.block);
  }
  demote(blocks, lines);
  markRepeats(blocks, lines);
  return blocks;
}

function openBlock(lines: readonly Line[], head: number, last: number, severity: Severity): OpenBlock {
  const first = lines[head] as Line;
  const loose = first.role === "title" && SECTION.title.test(first.body) ? SECTION.lines : LOOSE_LINES[first.role];
  const block = { head, last, tied: last, severity, original: undefined, repeat: 0, similar: 0, retold: false };
  return { block, first, loose: loose ?? 0, errors: 0 };
}

/** A stack or a comparison shows that something went wrong, whatever the words above it. */
function isEvidence({ role, body }: Line): boolean {
  return role === "frame" || (role === "detail" && COMPARED.test(body));
}

/** Says whether the line carries on the block, and updates the block with what the line tells of it. */
function absorb(open: OpenBlock, line: Line, previous: Line, repeats: Repeats): boolean {
  const { block, first } = open;
  const deeper = line.indent > first.indent;
  const titled = first.role === "title";
  const unrated = block.severity === "finding" && previous === first && deeper;
  // A place that ends in a colon can have its source quoted before the messages about it.
  const headed = block.severity === "finding" && first.body.endsWith(":") && open.loose >= 0;
  // A CI service marks each error once, but may mark the lines of its details too.
  if (line.mark === "error" && line.role === "error" && !deeper && (line.located || first.mark === "error"))
    return false;
  if (line.mark && line.role === "prompt") return false;
  // Places are aligned to the right, so a later row of a linter's list can be deeper without being a detail.
  if (OPENS[line.role] && !first.located && BARE_PLACE.test(first.body) && BARE_PLACE.test(line.body)) return false;
  switch (line.role) {
    case "frame":
    case "detail":
      return true;
    case "title":
    case "pass":
    case "divider":
    case "verdict":
    case "echo":
      return false;
    case "summary":
    case "prompt":
    case "result":
      return titled && line.indent > first.indent + 2;
    case "warning":
      if (unrated) block.severity = "warning";
      return unrated || headed || (deeper && block.severity === "failure");
    case "cause":
      return block.severity === "failure";
    case "error":
      if (unrated || headed) block.severity = "failure";
      if (headed) return true;
      if (block.severity !== "failure") return false;
      // An exception's message can come after its stack.
      if (first.role === "cause" && previous.indent > line.indent) return true;
      return deeper || (titled && open.errors++ < ERRORS_PER_TITLE);
    case "finding":
      return deeper || (titled && open.errors++ < ERRORS_PER_TITLE);
    default:
      if (deeper || (block.severity === "failure" && sharesGutter(first.body, line.body))) return true;
      if (block.severity === "failure" && SIGNED.test(line.body) && SIGNED.test(previous.body)) return true;
      if (previous === first && (headed || (block.severity === "failure" && first.body.endsWith(":")))) return true;
      if (line.indent < first.indent - 1 && repeats.isRoutine(line)) return false;
      if (!titled && (repeats.isRoutine(line) || (block.severity === "warning" && line.role === "suspect")))
        return false;
      return open.loose-- > 0;
  }
}

/** A report can be framed by a mark before each of its lines. */
function sharesGutter(first: string, line: string): boolean {
  const gutter = /^[=|│>#!*]+ /.exec(first)?.[0];
  return gutter !== undefined && line.startsWith(gutter.trimEnd());
}
