// Ends a run with one line for each test that failed or needed another try, since the details above can be very long.
import type { Reporter } from "vitest/node";

export const closingList: Reporter = {
  onTestRunEnd(modules) {
    for (const module of modules) {
      for (const test of module.children.allTests()) {
        const { state, errors = [] } = test.result();
        if (errors.length === 0) continue;
        const verdict = state === "failed" ? "FAILED" : "PASSED ON ANOTHER TRY";
        const [reason = ""] = errors[0]?.message.split("\n") ?? [];
        console.log(`${verdict} ${module.relativeModuleId} > ${test.fullName}: ${reason.slice(0, 200)}`);
      }
    }
  },
};
