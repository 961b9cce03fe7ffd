import { BURIED_ERROR, countLines, countNewlines } from "@se/text";
import { applyCiMark, ciMarkOf, claimEchoedScripts, isCiError, markHousekeeping } from "./ci-marks.ts";
import { type Fingerprint, fingerprintOf } from "./fingerprint.ts";
import type { Line, Log } from "./line.ts";
import { columnsOf, findMargin, type Margin, withoutMargin } from "./margin.ts";
import { generalRole, type Role } from "./roles.ts";
import { isQuotedSource, runnerRoles } from "./runner-roles.ts";
import type { Runner } from "./runners.ts";
import { hasControls, isRed, visibleText } from "./terminal.ts";
import { LEVEL_TAG, LOCATED, PREFIX } from "./vocabulary.ts";

/** Past either limit only the two ends are read. They bound time and memory, at the price of a failure in between. */
const MAX_CHARS = 64 * 2 ** 20;
const MAX_LINES = 2_000_000;
/** Each end gets this share of the limits. */
const END_SHARE = 1 / 8;

/** Patterns see this much of each end of a line, which keeps their cost bounded whatever the line's length. */
const BODY_END = 160;

/** A stack frame or a runner's own mark ends a hunk even where it starts as a line of a diff does. */
const HUNK_LINE = /^(?!--- [A-Z]+: | +(?:at |❯ |FAIL |[●✓✔] |\d+\) ))[-+\\ ]/;

const TAB = 9;
const SPACE = 32;
const HASH = 35;
const COLON = 58;
const BRACKET = 91;

export function readLog(text: string, runners?: readonly Runner[]): Log {
  const margin = findMargin(text);
  const read = lineReader(text, margin, runners);
  const isTooLarge = text.length > MAX_CHARS || (text.length > MAX_LINES && countLines(text) > MAX_LINES);
  const log = isTooLarge ? readEnds(text, read) : readAll(text, read);
  const marked = log.lines.some(({ mark }) => mark !== undefined);
  if (marked) {
    claimEchoedScripts(log.lines);
    markHousekeeping(log.lines);
  }
  return { ...log, hosted: marked && log.lines.some(isCiError), trimmed: margin?.quoted === false };
}

function readAll(text: string, read: (raw: string, number: number) => Line): Omit<Log, "trimmed" | "hosted"> {
  const lines: Line[] = [];
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    lines.push(read(text.slice(start, end), lines.length + 1));
    start = end + 1;
  }
  return { lines, total: lines.length };
}

function readEnds(text: string, read: (raw: string, number: number) => Line): Omit<Log, "trimmed" | "hosted"> {
  const count = countNewlines(text) + 1;
  const total = countLines(text);
  const chars = Math.min(MAX_CHARS * END_SHARE, text.length >> 1);
  const most = MAX_LINES * END_SHARE;
  const headEnd = text.indexOf("\n", chars);
  const head = text.slice(0, headEnd < 0 ? undefined : headEnd).split("\n", most);
  const tail = text
    .slice(text.lastIndexOf("\n", text.length - chars) + 1)
    .split("\n")
    .slice(-most);
  const lines = head.map((raw, index) => read(raw, index + 1));
  const first = count - tail.length + 1;
  for (const [index, raw] of tail.entries()) {
    if (first + index > head.length && first + index <= total) lines.push(read(raw, first + index));
  }
  return first > head.length + 1
    ? { lines, total, unread: { first: head.length + 1, last: first - 1 } }
    : { lines, total };
}

/** Passes, blank lines and the source under a warning are never compared with others, which saves hashing them. */
const NO_FINGERPRINT: Fingerprint = { numbers: 0, wording: 0, template: 0, opening: 0, alarming: false };

function lineReader(log: string, margin?: Margin, runners?: readonly Runner[]): (raw: string, number: number) => Line {
  const roleOf = runnerRoles(runners);
  const styled = margin !== undefined || hasControls(log);
  let inHunk = false;
  let inWarning = false;
  let columns = "";
  return (whole, number) => {
    const raw = margin ? withoutMargin(margin, whole) : whole;
    const printed = styled ? visibleText(raw) : raw.trimEnd();
    const stamp = margin?.quoted ? whole.length - raw.length : 0;
    const text = stamp > 0 ? (whole.slice(0, stamp) + printed).trimEnd() : printed;
    if (margin && (columns === "" || !whole.startsWith(columns))) columns = columnsOf(margin, whole);

    const first = printed === "" ? SPACE : printed.charCodeAt(0);
    const ci = first === HASH || first === COLON ? ciMarkOf(printed) : undefined;
    const prefixEnd = first > SPACE ? skip(PREFIX, printed, ci?.end ?? 0) : 0;
    const tagEnd =
      prefixEnd < printed.length && printed.charCodeAt(prefixEnd) === BRACKET
        ? skip(LEVEL_TAG, printed, prefixEnd)
        : prefixEnd;
    let start = tagEnd;
    let indent = 0;
    for (; start < printed.length; start++) {
      const code = printed.charCodeAt(start);
      if (code > SPACE) break;
      indent += code === TAB ? 4 : 1;
    }
    const long = printed.length - start > 2 * BODY_END;
    const body = long ? `${printed.slice(start, start + BODY_END)} ${printed.slice(-BODY_END)}` : printed.slice(start);

    const known = body === "" ? "blank" : roleOf(body);
    const isSource = known === "detail" && isQuotedSource(body);
    const compared = known !== "pass" && known !== "blank" && !(isSource && inWarning);
    const { numbers, wording, template, opening, alarming } = compared ? fingerprintOf(body) : NO_FINGERPRINT;
    const located = compared && !isSource && LOCATED.test(body);
    let role = known ?? generalRole(body, alarming, located);
    if (tagEnd > prefixEnd) role = taggedRole(role, printed.charAt(prefixEnd + 1).toLowerCase(), indent);
    if (role === "plain" && ((raw.length > printed.length + 4 && isRed(raw)) || (long && BURIED_ERROR.test(printed))))
      role = "suspect";
    // The lines of a diff are data, whatever they say.
    if (inHunk && role !== "blank") {
      inHunk = !ci && HUNK_LINE.test(printed.slice(prefixEnd));
      if (inHunk) role = "detail";
    }
    if (role === "cause" && printed.startsWith("@@ -", prefixEnd)) inHunk = true;
    if (role === "prompt" && start > 0) role = "plain";
    if (!isSource) inWarning = role === "warning";

    const mark = ci?.name;
    const line = {
      number,
      text,
      stamp,
      columns,
      mark,
      body,
      indent,
      role,
      located,
      numbers,
      wording,
      template,
      opening,
    };
    if (ci) applyCiMark(line);
    return line;
  };
}

function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : from;
}

/** Some tools tag every line of a message with its level, so the tag gives a severity but does not start a message. */
function taggedRole(role: Role, level: string, indent: number): Role {
  if (role !== "plain" && role !== "suspect" && role !== "finding") return role;
  if (level === "e") return role === "finding" ? "error" : "cause";
  if (level === "w") return indent === 0 ? "warning" : "plain";
  return role;
}
