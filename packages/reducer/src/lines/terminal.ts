import { findFailure } from "@se/text";
import stripAnsi from "strip-ansi";

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal controls are what it looks for
const CONTROLS = /[\0\x07\x08\x1b]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour starts with the escape character
const RED = /\x1b\[(?:\d{1,2};){0,2}(?:31|91|41)(?:;\d{1,2})?m/;
/** Moving to the first column redraws a line just as a carriage return does. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const FIRST_COLUMN = /\x1b\[[01]?G/g;

export function isRed(raw: string): boolean {
  return RED.test(raw);
}

/** Five native searches for one character are several times faster than one pattern. */
export function hasControls(text: string): boolean {
  return (
    text.includes("\x1b") || text.includes("\r") || text.includes("\b") || text.includes("\x07") || text.includes("\0")
  );
}

/**
 * What a terminal is left showing of one line: no escape codes, and of its redraws only the last. An error that a
 * progress bar drew over is the exception, since the reader would otherwise never learn of it.
 */
export function visibleText(raw: string): string {
  const trimmed = raw.trimEnd();
  if (!hasControls(trimmed)) return trimmed;
  const plain = stripAnsi(trimmed.replace(FIRST_COLUMN, "\r")).trimEnd();
  if (!hasControls(plain)) return plain;
  const last = plain.lastIndexOf("\r") + 1;
  const alarm = last > 0 ? findFailure(plain) : -1;
  const start = alarm >= 0 && findFailure(plain.slice(last)) < 0 ? plain.lastIndexOf("\r", alarm) + 1 : last;
  const end = plain.indexOf("\r", start);
  return plain
    .slice(start, end < 0 ? undefined : end)
    .replace(CONTROLS, "")
    .trimEnd();
}
