import { findHeadings } from "./blocks/headings.ts";
import { examineLog } from "./examine-log.ts";
import type { Runner } from "./lines/runners.ts";
import { budgetFor, limitedTo } from "./receipt/budget.ts";
import type { Status } from "./receipt/outcome.ts";
import { firstLine, type Receipt, render } from "./receipt/render.ts";
import { selectLines } from "./receipt/select.ts";
import { weighLines } from "./weigh/weigh-lines.ts";

export interface ReduceOptions extends Status {
  /** Where the original is archived. Without it the receipt does not mention recall. */
  handle?: string;
  /** The name under which the model has the recall tool. Default `harness_recall`. */
  recallTool?: string;
  /** The receipt is never longer than this. Default 16,000, or more for a passing run that has more to say. */
  maxChars?: number;
  /** Up to this length a log loses nothing but its progress, and a longer one loses little. The default depends on the log. */
  wholeChars?: number;
  /** The text was already shortened by someone else. */
  partial?: boolean;
  /** Knowledge of further tools. It overrules what is built in. */
  runners?: readonly Runner[];
}

/** One recall costs more than a smaller saving. */
const MIN_SAVING = 1000;
/** Under a smaller limit than this, the first line and the notes of gaps are brief. */
const BRIEF_CHARS = 1500;

/** Turns a build or test log into a receipt, or returns `undefined` if the original should stay. */
export function reduceLog(text: string, options: ReduceOptions = {}): Receipt | undefined {
  const isOverLimit = text.length > (options.maxChars ?? text.length);
  if (text.length <= MIN_SAVING && !isOverLimit) return undefined;
  const log = examineLog(text, options, options.runners);
  const { lines, blocks, label, troubled } = log;
  const weighed = { lines, worth: weighLines(log), headingOf: findHeadings(lines, blocks) };
  const budget = budgetFor(log, options.wholeChars);

  const { handle, partial, recallTool = "harness_recall", maxChars = budget.room } = options;
  const wording = { label, troubled, brief: maxChars < BRIEF_CHARS, handle, partial, recallTool };
  // The length of the gaps' notes is known only afterwards, so a receipt that turns out too long is made again.
  for (let room = maxChars - firstLine(log, wording).length; room > 0; ) {
    const receipt = render(log, blocks, selectLines(weighed, limitedTo(budget, room)), wording);
    if (receipt.text.length <= maxChars) {
      const savesEnough = isOverLimit || text.length - receipt.text.length >= MIN_SAVING;
      return receipt.quotes.length > 0 && savesEnough ? receipt : undefined;
    }
    room = Math.floor(Math.min(room * 0.97, (room * maxChars) / receipt.text.length));
  }
  return undefined;
}
