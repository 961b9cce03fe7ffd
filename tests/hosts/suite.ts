// What every host must do, judged by the requests that reach the provider.
import { describe } from "vitest";
import { branchTests } from "./subjects/branches.ts";
import { longWorkTests } from "./subjects/long-work.ts";
import { offTests } from "./subjects/off.ts";
import { outageTests } from "./subjects/outage.ts";
import { resultTests } from "./subjects/results.ts";
import { retryTests } from "./subjects/retry.ts";
import { sameFoldTests } from "./subjects/same-folds.ts";
import { summaryTests } from "./subjects/summary.ts";

export { rewritesIn } from "./requests.ts";

/**
 * `driver.start({ server, root, cwd, settings, mayDropBlocks })` starts the host with the harness on, in the project
 * `cwd`, against `server` (see `startAnthropic`). `root` is a folder for its own files. The `settings` are in the
 * project's settings file too. Without `mayDropBlocks`, the host must not send `drop_block`. It resolves with:
 * - `prompt(text)`, which resolves when the agent has stopped;
 * - `calls`: `read(path)`, `shell(command)`, `write(path, text)` and `recall(input)`, each giving `{ name, input }`;
 * - `restart()` and `fork()`, after which the conversation goes on in a new instance, or in a copy;
 * - `rewind()`, which undoes the last prompt;
 * - `summarise()`, which has the host make its own summary;
 * - `pin(path)`, `turn(on)`, and `counts()`, which gives the `requests`, `receipts` and `folds` that the user is shown;
 * - `breakStore()`, unless the archive is a folder under `root`. It returns a function that mends the store.
 *
 * `driver.lacks` gives the reason why a host has no `summary`, `off`, `reasoning`, `sign` or `thinkingAfterRewind`. What
 * needs that is then left out, and not skipped. `driver.marksSettled` says that the host sets a cache breakpoint in the thread,
 * and `driver.looksUpPrices` that it takes its prices from the catalogue.
 */
export function hostSuite(name, driver) {
  describe.skipIf(driver.skip)(`${name}, like every host,`, { timeout: 300_000 }, () => {
    resultTests(driver);
    longWorkTests(driver);
    retryTests(driver);
    branchTests(driver);
    outageTests(driver);
    sameFoldTests(driver);
    if (!driver.lacks?.summary) summaryTests(driver);
    if (!driver.lacks?.off) offTests(driver);
  });
}
