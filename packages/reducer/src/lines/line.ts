import type { Fingerprint } from "./fingerprint.ts";
import type { Role } from "./roles.ts";

export interface Line extends Omit<Fingerprint, "alarming"> {
  /** Its place in the original, from 1. */
  number: number;
  /** As a terminal shows it, without a CI service's margin. */
  text: string;
  /** How much of `text` is a timestamp that every line has. Budgets do not count it. */
  stamp: number;
  /** The job and the step that a CI service put before it, or nothing. */
  columns: string;
  /** The CI command that it starts with, such as `error` for `##[error]`. */
  mark: string | undefined;
  /** What the patterns see: the text without its prefix and indentation, and without the middle of a long line. */
  body: string;
  indent: number;
  role: Role;
  /** Whether it starts with a place in a file. */
  located: boolean;
}

export interface Log {
  lines: Line[];
  /** The number of lines in the original, read or not. */
  total: number;
  /** Whether quotes leave out a CI service's margin. */
  trimmed: boolean;
  /** Whether a CI service marked an error in it. */
  hosted: boolean;
  /** The lines that were past the size limit. */
  unread?: { first: number; last: number };
}

export const printedLength = ({ text, stamp }: Line): number => Math.max(0, text.length - stamp);

/** Whether a line only says that the run goes on. A receipt may always leave it out. */
export const isProgress = ({ role }: Line): boolean => role === "pass" || role === "blank" || role === "echo";
