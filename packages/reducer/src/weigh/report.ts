import { taper } from "@se/text";
import { ownerOf } from "../blocks/block.ts";
import { isProgress, type Line } from "../lines/line.ts";
import { LOGGED } from "../lines/vocabulary.ts";
import { NEEDED, type Scale } from "./scale.ts";

/** All are needed. If they do not fit, the two ends of a table go last, since they hold its header and its total. */
const WORTH = { edge: NEEDED + 0.04, unusual: NEEDED + 0.02, usual: NEEDED + 0.001 };
/** No receipt has room for more. The last lines are taken, because reports follow the run. */
const MAX_LINES = 1500;

/** A run that passed was asked for its warnings or figures. Their form is not known, so all but its progress stays. */
export function weighReport({ lines, repeats, raise }: Scale): void {
  let left = MAX_LINES;
  for (let index = lines.length - 1; index >= 0 && left > 0; index--) {
    const line = lines[index] as Line;
    if (isProgress(line)) continue;
    left--;
    const isEdge = line.template !== lines[index - 1]?.template || line.template !== lines[index + 1]?.template;
    raise(index, !repeats.isRoutine(line) ? WORTH.edge : isEdge ? WORTH.unusual : WORTH.usual);
  }
}

/** A much longer text after the last test is more likely another tool's noise than a report. */
const CLOSING_REPORT = { whole: 6000, most: 30_000 };

/**
 * What a runner prints after its last test is its report, whichever option or configuration file asked for it. Warnings
 * and logging have their own rules.
 */
export function weighClosingReport({ lines, blocks, raise }: Scale): void {
  const report: number[] = [];
  let size = 0;
  for (let index = lines.length - 1; index >= 0 && size <= CLOSING_REPORT.most; index--) {
    const line = lines[index] as Line;
    if (line.role === "pass" && lines[index - 1]?.role === "pass") {
      let left = taper(size, CLOSING_REPORT.whole, 0);
      for (const at of report) {
        left -= (lines[at] as Line).body.length;
        if (left >= 0) raise(at, WORTH.usual);
      }
      return;
    }
    const isLogged = LOGGED.test(line.text.slice(line.stamp, line.stamp + 200));
    if (line.role === "blank" || isLogged || ownerOf(blocks, index)?.severity === "warning") continue;
    report.push(index);
    size += line.body.length;
  }
}
