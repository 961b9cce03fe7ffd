import { outlineOf } from "../lines/fingerprint.ts";
import type { Line } from "../lines/line.ts";
import { isCrossed } from "../lines/roles.ts";
import { BARE_PLACE, LOCATION, LOGGED, NOT_FAILURES } from "../lines/vocabulary.ts";
import type { Block } from "./block.ts";
import { messageOf } from "./same-blocks.ts";

/** An error that the run got past this often is part of its routine. */
const ROUTINE_ERRORS = 3;
/** Beside a stated failure, this many like messages with a line but no column are a logger's, not a linter's. */
const ROUTINE_FINDINGS = 12;

const LINE_ONLY = /^[^\s:]+:\d+(?::? |:?$)/;

/** Tells the failures of the run from lines that only name one, and from errors that the program logged on its way. */
export function demote(blocks: readonly Block[], lines: readonly Line[]): void {
  const firstInFull = blocks.find(({ head, last }) => lines[head]?.role === "title" && last > head + 1);
  const inFull = firstInFull !== undefined;
  const survived = new Map<number, Block[]>();
  const caught = new Map<number, Block[]>();
  let pending = false;
  for (const block of blocks) {
    if (block.severity !== "failure") continue;
    const { role, text, stamp, mark, body, located } = lines[block.head] as Line;
    if (role === "title" && inFull && block.last === block.head) block.severity = "mention";
    if (role === "title" && body.startsWith("1) "))
      pending = lines.slice(Math.max(0, block.head - 2), block.head).some((line) => NOT_FAILURES.test(line.body));
    if (role === "title" && pending && /^\d+\) /.test(body)) block.severity = "warning";
    // A build tool may stamp its lines too, so an error with a place in a file is never taken for logging.
    if (role === "title" || located || mark === "error" || BARE_PLACE.test(body)) continue;
    if (role === "error" && LOGGED.test(text.slice(stamp, stamp + 200))) block.severity = "logged";
    else if (role === "error" && wasSurvived(block, lines)) add(survived, outlineOf(body), block);
    else if (firstInFull && wasCaught(block, firstInFull, lines)) add(caught, messageOf(block, lines).wording, block);
  }
  for (const alike of survived.values()) {
    if (alike.length < ROUTINE_ERRORS) continue;
    for (const block of alike) Object.assign(block, { severity: "logged", last: block.head });
  }
  // The first stays a failure, since it may be why the tests failed.
  for (const alike of caught.values()) {
    if (alike.length >= ROUTINE_ERRORS) for (const block of alike.slice(1)) block.severity = "logged";
  }
  if (blocks.some(({ severity }) => severity === "failure")) demotePlacedLogging(blocks, lines);
}

function add(groups: Map<number, Block[]>, key: number, block: Block): void {
  if (groups.get(key)?.push(block) === undefined) groups.set(key, [block]);
}

/** Whether it is a stack that was printed while the tests ran: before the runner's report, or below a warning. */
function wasCaught({ head, tied }: Block, report: Block, lines: readonly Line[]): boolean {
  const isPrinted = head < report.head || lines[head - 1]?.role === "warning";
  return isPrinted && lines.slice(head + 1, Math.min(tied, head + 2) + 1).some(({ role }) => role === "frame");
}

function demotePlacedLogging(blocks: readonly Block[], lines: readonly Line[]): void {
  const placed = blocks.filter(
    ({ severity, head }) => severity === "finding" && LINE_ONLY.test(lines[head]?.body ?? ""),
  );
  for (const alike of Map.groupBy(placed, ({ head }) => lines[head]?.template).values()) {
    if (alike.length >= ROUTINE_FINDINGS) for (const block of alike) block.severity = "suspect";
  }
}

/**
 * Whether it is a bare message, with no place and no detail, after which the run's usual output went on. A warning after
 * it proves nothing, since linters mix the two, and a runner goes on after each test that it crosses out.
 */
function wasSurvived({ head, tied }: Block, lines: readonly Line[]): boolean {
  const { body, indent } = lines[head] as Line;
  const next = lines[head + 1];
  // A line that is less indented heads the next group of messages.
  const wentOn = next?.role === "pass" || (next?.role === "plain" && next.indent >= indent);
  return tied === head && wentOn && !LOCATION.test(body) && !isCrossed(body);
}
