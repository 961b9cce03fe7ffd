import { FAILED_TOTALS } from "@se/text";
import { isCiError } from "../lines/ci-marks.ts";
import type { Line } from "../lines/line.ts";

export interface Status {
  exitCode?: number;
  /** True with no exit code means timed out, killed or unknown. */
  failed?: boolean;
  command?: string;
}

export interface Outcome {
  /** Whether the run failed, or may have. */
  troubled: boolean;
  /** For the first line of the receipt. */
  label: string;
}

/** Why an exit code of 0 may not be the run's own. */
export interface Doubts {
  hidesExit: boolean;
  /** The command only fetched the log. */
  fetched: boolean;
}

/** An exit code of 0 is not taken on trust: the log has its say too. */
export function judgeOutcome(lines: readonly Line[], { exitCode, failed }: Status, doubts: Doubts): Outcome {
  const { hidesExit, fetched } = doubts;
  if (exitCode !== undefined && exitCode !== 0) return { troubled: true, label: `FAILED, exit ${exitCode}` };
  if (failed)
    return {
      troubled: true,
      label: exitCode === 0 ? "FAILED, despite exit 0" : "FAILED, no exit code (timed out, killed or unknown)",
    };
  const status = exitCode === 0 ? "exit 0" : failed === false ? "no error status" : "exit status unknown";
  const caveat = hidesExit ? " (of the last command only)" : "";
  if (lines.some(reportsFailure)) return { troubled: true, label: `the log reports FAILURES; ${status}${caveat}` };
  // A service that marks its steps would have marked a failed one.
  const isUntold = fetched && !lines.some(({ mark }) => mark !== undefined);
  const unsure = hidesExit || isUntold || (exitCode === undefined && failed === undefined);
  const errors = lines.some(
    ({ role, indent }) => role === "error" || role === "cause" || (unsure && role === "finding" && indent === 0),
  );
  if (errors) return { troubled: unsure, label: `the log has ERROR lines; ${status}${caveat}` };
  return { troubled: false, label: status + caveat };
}

function reportsFailure(line: Line): boolean {
  if (isCiError(line)) return true;
  return line.role === "summary" ? FAILED_TOTALS.test(line.body) : line.role === "verdict" || namesFailure(line);
}

/** A numbered list and an underlined heading are titles too, but prove nothing. */
export function namesFailure({ role, body }: Line): boolean {
  return role === "title" && !/^[\d_]/.test(body);
}
