export { createHarness, type Harness } from "./harness.ts";
export type { HarnessOptions } from "./options.ts";
