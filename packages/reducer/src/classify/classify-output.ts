import { withLineFeeds } from "@se/text";
import type { Line } from "../lines/line.ts";
import { findServiceMargin } from "../lines/margin.ts";
import { readLog } from "../lines/read-log.ts";
import type { Role } from "../lines/roles.ts";
import type { Runner } from "../lines/runners.ts";
import { LOGGED } from "../lines/vocabulary.ts";
import { namesFailure } from "../receipt/outcome.ts";
import { intentsOf } from "./intent.ts";
import { isLevelled, reportsWork } from "./work.ts";

/** `content` is what the model asked to see, `log` is the report of a run, and `other` is any other data. */
export type OutputKind = "log" | "content" | "other";

/** Only this much of each end of a long text is looked at, so the cost does not grow with its size. */
const SAMPLE_CHARS = 6000;
/** What an unknown program prints below this size was printed to be read, unless it is plainly a test or build report. */
export const SCRIPT_CHARS = 10_000;
/** The share of sampled lines that must look like a log's. */
const LOG_SHARE = 0.3;

/** An error this near the end is why the run ended. */
const LAST_LINES = 20;

const COUNTS_TESTS = /\b\d+ (?:tests|specs|assertions)\b.* \d+ fail/;
const PROGRESS = /\w ?\.\.\.(?: |$)/;
const DIFF = /^(?:diff --git |commit [\da-f]{40}|--- \S.*\n\+\+\+ \S)/;
const JSON_START = /^\s*(?:\{\s*"|\[\s*[{["]|\[\s*-?[\d.]+\s*,)/;

export interface ClassifyOptions {
  /** Knowledge of further tools. */
  runners?: readonly Runner[];
  /** Whether the command failed. If it is known not to have, its output must plainly be a log. */
  failed?: boolean;
  /** The output is too long for the host, so the model would not see it whole anyway. */
  cut?: boolean;
}

export function classifyOutput(command: string, text: string, options: ClassifyOptions = {}): OutputKind {
  const { runners, failed, cut } = options;
  const { main, all } = intentsOf(command, runners);
  const start = withLineFeeds(text.slice(0, SAMPLE_CHARS));
  const sample = (): Line[] => {
    const ends =
      text.length > 2 * SAMPLE_CHARS ? `${start}\n${withLineFeeds(text.slice(-SAMPLE_CHARS))}` : withLineFeeds(text);
    return readLog(ends, runners).lines.filter(({ role }) => role !== "blank");
  };
  if (main === "show") {
    // A build's log does not become content because its script also has a viewer in it, unless it can arrive whole.
    if (!cut || !(all.includes("run") || all.includes("unknown"))) return "content";
    if (failed) return all.includes("run") || maybeLog(sample()) ? "log" : "content";
    const lines = sample();
    return lines.some(isBadNews) && isPlainlyLog(lines) ? "log" : "content";
  }
  if (main !== "run" && DIFF.test(start)) return "content";
  if (findServiceMargin(text)) return "log";
  if (main === "fetch" || (JSON_START.test(start) && /[}\]]\s*$/.test(text.slice(-100)))) return "other";
  if (main === "run") return failed !== false || showsRun(sample()) || showsTrouble(text, runners) ? "log" : "other";
  const lines = sample();
  if (text.length <= SCRIPT_CHARS) return isReport(lines, failed) ? "log" : "other";
  if (failed === false && isListing(lines)) return "other";
  return (failed === false ? isPlainlyLog(lines) : maybeLog(lines)) ? "log" : "other";
}

const count = (lines: readonly Line[], ...roles: Role[]): number =>
  lines.filter(({ role }) => roles.includes(role)).length;

const isBadNews = (line: Line): boolean => ["error", "cause", "verdict"].includes(line.role) || namesFailure(line);

function isMostlyMessages(lines: readonly Line[]): boolean {
  const messages = count(lines, "pass", "start", "title", "error", "cause", "warning", "frame", "finding");
  return messages > lines.length * LOG_SHARE;
}

/** A test or build report, which has totals or passes as well as messages. */
export function isReport(lines: readonly Line[], failed?: boolean): boolean {
  if (count(lines, "title") > 0 && count(lines, "pass") > lines.length * LOG_SHARE) return true;
  // A manual may quote a report anywhere, but a run ends with its totals.
  const closing = failed === false ? lines.slice(-LAST_LINES) : lines;
  if (closing.some(({ role, body }) => role === "summary" && COUNTS_TESTS.test(body))) return true;
  return count(closing, "summary", "verdict") > 0 && (isMostlyMessages(lines) || lines.some(namesFailure));
}

function isPlainlyLog(lines: readonly Line[]): boolean {
  if (isReport(lines, false) || isMostlyMessages(lines)) return true;
  const logged = lines.filter(({ text }) => LOGGED.test(text.slice(0, 200)) || PROGRESS.test(text));
  return logged.length > lines.length * LOG_SHARE;
}

/** A build tool also prints source, settings and lists, as `gcc -S -o -` and `make show` do. These have no sign of work. */
function showsRun(lines: readonly Line[]): boolean {
  if (lines[0]?.role === "summary" || count(lines.slice(-LAST_LINES), "summary") > 0 || isMostlyMessages(lines))
    return true;
  return lines.filter((line) => line.role === "pass" || reportsWork(line)).length > lines.length * LOG_SHARE;
}

/** An exit code of 0 may hide a failure anywhere in the text. Source only quotes such lines, further in. */
function showsTrouble(text: string, runners?: readonly Runner[]): boolean {
  const { lines } = readLog(withLineFeeds(text), runners);
  return lines.some((line) => line.indent === 0 && (line.role === "warning" || isBadNews(line)));
}

/** Rows that start with a time or a place in a file are records or search hits, unless they also have a severity. */
function isListing(lines: readonly Line[]): boolean {
  const told = lines.filter((line) => line.role !== "finding" && (isLevelled(line) || PROGRESS.test(line.text)));
  const messages = count(lines, "pass", "start", "title", "error", "cause", "warning");
  return !isReport(lines, false) && Math.max(told.length, messages) <= lines.length * LOG_SHARE;
}

/** For a run that failed or may have, one sign of a log is enough. */
function maybeLog(lines: readonly Line[]): boolean {
  if (isReport(lines) || isPlainlyLog(lines) || count(lines, "summary", "verdict") > 0) return true;
  // Source code has lines that read like errors, but no stack frames, and does not end in one.
  if (count(lines, "error", "cause", "title") > 0 && count(lines, "frame") > 0) return true;
  return lines
    .slice(-LAST_LINES)
    .some(({ role, indent }) => indent === 0 && (role === "error" || role === "title" || role === "suspect"));
}
