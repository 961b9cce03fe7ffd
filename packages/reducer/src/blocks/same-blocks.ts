import { fingerprintOf, hashText, mix, outlineOf } from "../lines/fingerprint.ts";
import type { Line } from "../lines/line.ts";
import { BARE_PLACE, LIBRARY, LOCATION } from "../lines/vocabulary.ts";
import { type Block, isDistinctFailure } from "./block.ts";

/** Two blocks are the same if they agree on this many lines of their message. */
const SIGNATURE_LINES = 12;
/** Repeats of later blocks go unnoticed. Large maps are slow, and no receipt has room for this many. */
const MAX_DISTINCT = 10_000;
/** Hashing a message again is slow, so after this many failures only a new template counts as a new message. */
const MAX_COMPARED = 3000;

/** Fills in `original`, `repeat`, `similar` and `retold`. */
export function markRepeats(blocks: readonly Block[], lines: readonly Line[]): void {
  const latest = new Map<number, Block>();
  const kinds = new Map<number, number>();
  const told = new Set<number>();
  let compared = 0;
  for (const block of blocks) {
    const key = signature(block, lines) >> 2;
    const before = latest.get(key);
    if (before || latest.size < MAX_DISTINCT) latest.set(key, block);
    if (before) {
      block.original = before.original ?? before;
      block.repeat = before.repeat + 1;
      block.similar = before.similar;
    } else {
      const message = messageOf(block, lines);
      const template = block.severity === "logged" ? outlineOf(message.body) : message.template;
      block.similar = kinds.get(template) ?? 0;
      if (block.similar > 0 || kinds.size < MAX_DISTINCT) kinds.set(template, block.similar + 1);
      if (!isDistinctFailure(block)) continue;
      if (compared++ < MAX_COMPARED) {
        const wording = wordingAfterPlace(message);
        block.retold = told.has(wording);
        told.add(wording);
      } else block.retold = block.similar > 0;
    }
  }
}

export function messageOf(block: Block, lines: readonly Line[]): Line {
  const { head, last } = block;
  for (let index = head; index <= last; index++) {
    const line = lines[index] as Line;
    if (line.role === "error" || line.role === "warning" || (line.role === "cause" && line.body.startsWith("E ")))
      return line;
  }
  return printedFirst(block, lines) ?? (lines[head] as Line);
}

/** A title only names the test, so what is indented below it stands for a message that has no word for error. */
function printedFirst({ head, last }: Block, lines: readonly Line[]): Line | undefined {
  const first = lines[head] as Line;
  if (first.role !== "title") return undefined;
  const at = lines[head + 1]?.role === "blank" ? head + 2 : head + 1;
  const printed = at <= last ? lines[at] : undefined;
  return printed && printed.role !== "blank" && printed.indent > first.indent ? printed : undefined;
}

function wordingAfterPlace({ located, body, wording }: Line): number {
  return located ? fingerprintOf(body.slice(body.indexOf(" ") + 1)).wording : wording;
}

/** The message without its numbers, and the first place in the user's code with them. A test's name is no part of it. */
function signature(block: Block, lines: readonly Line[]): number {
  const { head, last, severity } = block;
  const first = lines[head] as Line;
  let message = 0;
  // The usual case, a message that starts with a relative path, needs no search.
  let place = first.located && !first.body.startsWith("/") ? mix(first.wording, first.numbers) : 0;
  let counted = 0;
  for (let index = head; index <= last && counted < SIGNATURE_LINES; index++) {
    const { role, body, wording } = lines[index] as Line;
    if (role === "error" || role === "cause" || role === "detail" || role === "finding" || role === "warning") {
      message = mix(message, wording);
      counted++;
    }
    if (place === 0 && (index === head || role === "frame" || role === "finding" || role === "error")) {
      const found = LOCATION.exec(body);
      if (found && !LIBRARY.test(body)) place = hashText(body.slice(0, found.index + found[0].length), 1);
    }
  }
  // A bare line and column refer to a file named further up, and a finding may name a file and no line.
  if (place === 0 && (first.role === "finding" || BARE_PLACE.test(first.body))) place = head + 1;
  if (message === 0)
    message = first.role === "title" && severity !== "mention" ? hashText(first.body, 1) : first.wording;
  // Tests that fail in one helper share its place and its source, and may differ in this line alone.
  const told = first.role === "title" ? messageOf(block, lines) : first;
  if (told !== first) message = mix(message, told.wording);
  return mix(mix(message, place), severity.length);
}
