import {
  CROSS_MARKS,
  ERROR,
  EXITED_BADLY,
  FAILED_TEST,
  LOUD_ERROR,
  LOUD_WARNING,
  PASSED_TEST,
  RUN_FAILED,
  SUSPECT,
  TOTALS,
  WARNING,
} from "@se/text";
import type { RunnerRole } from "./runner-roles.ts";
import { ERROR_LEVEL, PROMPT } from "./vocabulary.ts";

/**
 * What a line does in a log. Besides the roles that a runner can name, a `suspect` only sounds like trouble, a
 * `prompt` is an echoed command, and an `echo` is the rest of a CI step's script and settings.
 */
export type Role = RunnerRole | "blank" | "plain" | "suspect" | "prompt" | "echo";

const DOLLAR = 36;
const LAST_ASCII = 127;

/** The role of a line that no runner knows. `alarming` says whether it holds a stem of the vocabulary. */
export function generalRole(body: string, alarming: boolean, located: boolean): Role {
  if (body.charCodeAt(0) <= DOLLAR && PROMPT.test(body)) return "prompt";
  if (isCrossed(body)) return crossedRole(body);
  if (!alarming) {
    if (located) return "finding";
    return PASSED_TEST.test(body) ? "pass" : "plain";
  }
  if (!located && TOTALS.test(body)) return "summary";
  if (!located && (EXITED_BADLY.test(body) || RUN_FAILED.test(body))) return "verdict";
  // A message can quote the other severity, so the one that comes first counts.
  const error = firstMatch(body, ERROR, LOUD_ERROR);
  const warning = firstMatch(body, WARNING, LOUD_WARNING);
  if (warning < error) return "warning";
  if (!located && PASSED_TEST.test(body) && !ERROR_LEVEL.test(body)) return "pass";
  if (FAILED_TEST.test(body)) return "title";
  if (error < warning) return "error";
  if (located) return "finding";
  return SUSPECT.test(body) ? "suspect" : "plain";
}

/** A failed test's name may count anything, so behind a cross mark only a leading count or one of failures is a total. */
const CROSSED_TOTALS = /^\S+ +\d|\d (?:\w+ ){0,2}failed/;

/** A cross mark says that the line is bad news. Its words may tell that it is a failed test, or the run's result. */
function crossedRole(body: string): Role {
  if (FAILED_TEST.test(body)) return "title";
  if (CROSSED_TOTALS.test(body) && TOTALS.test(body)) return "summary";
  return RUN_FAILED.test(body) ? "verdict" : "error";
}

export const isCrossed = (body: string): boolean =>
  body.charCodeAt(0) > LAST_ASCII && CROSS_MARKS.includes(body.charAt(0));

function firstMatch(body: string, one: RegExp, other: RegExp): number {
  // As an unsigned number, the -1 of no match comes after every match.
  return Math.min(body.search(one) >>> 0, body.search(other) >>> 0);
}
