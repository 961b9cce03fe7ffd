import { defineConfig } from "vitest/config";
import all from "./vitest.config.ts";

/** The tests that run from source and start no other program. */
export default defineConfig({
  ...all,
  test: {
    ...all.test,
    include: [
      "packages/{bpe,compact,harness,pack,reducer,text}/test/**/*.test.ts",
      "adapters/ai-sdk/test/{counting,history,instances,outage,outputs,providers,servers}.test.ts",
      "tests/structure.test.ts",
    ],
    // It mocks a module, which needs a worker of its own.
    exclude: ["**/receipt-check.test.ts", "**/node_modules/**"],
    isolate: false,
  },
});
