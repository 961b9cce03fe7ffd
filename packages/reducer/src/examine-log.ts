import { withLineFeeds } from "@se/text";
import { findBlocks } from "./blocks/find-blocks.ts";
import { asksForReport } from "./classify/asked-for.ts";
import { fetchesLog, intentsOf } from "./classify/intent.ts";
import type { Log } from "./lines/line.ts";
import { readLog } from "./lines/read-log.ts";
import { countRepeats } from "./lines/repeats.ts";
import type { Runner } from "./lines/runners.ts";
import { claimBareTitles, claimRecordsOfPasses, claimTestOutput } from "./lines/test-output.ts";
import { judgeOutcome, type Outcome, type Status } from "./receipt/outcome.ts";
import { readScript } from "./shell/parse-command.ts";
import type { Evidence } from "./weigh/scale.ts";

/** All that is known of a log before any line is weighed. */
export interface Examined extends Omit<Evidence, keyof Log>, Outcome, Log {
  /** Whether the command is one that builds or tests, and not a script whose output may be anything. */
  knownRunner: boolean;
}

/** Finds the role of each line, the blocks that they form, and how the run ended. */
export function examineLog(text: string, status: Status, runners?: readonly Runner[]): Examined {
  const log = readLog(withLineFeeds(text), runners);
  const { lines } = log;
  claimTestOutput(lines);
  claimRecordsOfPasses(lines);
  claimBareTitles(lines);
  const repeats = countRepeats(lines);
  const blocks = findBlocks(lines, repeats);
  const { command = "" } = status;
  const { pipelines, hidesExit } = readScript(command);
  const outcome = judgeOutcome(lines, status, { hidesExit, fetched: log.trimmed || fetchesLog(pipelines) });
  const knownRunner = intentsOf(command, runners).main === "run";
  return { ...log, ...outcome, blocks, repeats, knownRunner, wantsReport: asksForReport(pipelines) };
}
