import { FAILED_TOTALS } from "@se/text";
import { NEEDED, type Scale } from "./scale.ts";

/** Totals with failures, verdicts and the closing totals come before nearly everything. Measurements matter once the run passes. */
const WORTH = {
  bad: 0.97,
  closing: 0.9,
  earlier: { troubled: 0.22, passed: 0.4 },
  result: { troubled: 0.3, passed: 0.62 },
  /** Measurements that the command asked for follow the failures, and may be why it failed. */
  askedFor: NEEDED + 0.001,
  failedCommand: 0.5,
};
/** A run of many packages prints too many totals to keep them all: this many bad ones stay at each end. */
const BAD_AT_EACH_END = 4;
/** Totals within this many lines of the last belong to the closing summary. */
const CLOSING_LINES = 10;
/** If nothing says which command of a script failed, it is likely among the last few. */
const LAST_COMMANDS = 5;
/** Bounds the work. No budget holds more. */
const MOST = 300;

export function weighTotals({ lines, marks, troubled, hosted, wantsReport, steps, raise }: Scale): void {
  const outcome = troubled ? "troubled" : "passed";
  const totals = marks.summary;
  const closing = (totals.at(-1) ?? 0) - CLOSING_LINES;
  for (const index of totals.slice(-MOST)) {
    raise(index, (index > closing ? WORTH.closing : WORTH.earlier[outcome]) * steps.at(index).weight);
  }
  const bad = totals.filter((index) => FAILED_TOTALS.test(lines[index]?.body ?? ""));
  const verdicts = hosted ? marks.verdict.filter((index) => steps.at(index).weight === 1) : marks.verdict;
  for (const found of [bad, verdicts]) {
    for (const index of [...found.slice(0, BAD_AT_EACH_END), ...found.slice(-BAD_AT_EACH_END)]) raise(index, WORTH.bad);
  }
  const result = troubled && wantsReport ? WORTH.askedFor : WORTH.result[outcome];
  for (const index of marks.result.slice(-MOST)) raise(index, result);
  const commands = marks.prompt.filter((index) => steps.at(index).weight === 1);
  for (const index of commands.slice(-LAST_COMMANDS)) raise(index, WORTH.failedCommand);
}
