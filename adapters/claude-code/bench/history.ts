// How long a start waits to learn which tools the last 20 sessions called, among 2,000 transcripts.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { OverBudget, openCallIndex, START_BYTES } from "../src/helper/deferral/call-index.ts";
import { promptSaying, replyCalling, writeTranscript } from "../test/history.ts";

const STEP = replyCalling(["Read"], { padding: "word ".repeat(300) }) + promptSaying("a line of source\n".repeat(300));

async function timeOf(root: string, budget: number): Promise<string> {
  const started = performance.now();
  const index = openCallIndex(join(root, "projects"), join(root, "calls.json"));
  let outcome = "";
  try {
    let count = 0;
    for await (const _tools of index.sessions(budget)) if (++count === 20) break;
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    outcome = ", over budget";
  }
  index.save();
  return `${Math.round(performance.now() - started)} ms${outcome}`;
}

for (const megabytes of [1.5, 15, 50]) {
  const root = mkdtempSync(join(tmpdir(), "se-bench-"));
  const large = STEP.repeat((megabytes * 1e6) / STEP.length);
  for (let n = 0; n < 2000; n++)
    writeTranscript(join(root, "projects"), `-p${n % 40}/${n}`, n < 20 ? large : STEP, n / 100);
  const first = await timeOf(root, START_BYTES);
  const background = await timeOf(root, Number.POSITIVE_INFINITY);
  console.log({ megabytes, first, background, later: await timeOf(root, START_BYTES) });
  rmSync(root, { recursive: true });
}
