// For @se/ai-sdk, which depends on this package's exact version. Anything here may change in any release.
export { fieldsOf } from "./calls/roles.ts";
export { type BreakpointPlace, breakpointsFor, refusesBreakpoints, takesBreakpoints } from "./providers/caching.ts";
export { priceModel, priceNote } from "./providers/pricing.ts";
export { refusesStaleReasoning } from "./providers/reasoning.ts";
export { usageOfSdkResult } from "./providers/usage.ts";
export { readValue, type ValueReading } from "./results/values.ts";
export { isFused, splitThenRun } from "./tools/fuse.ts";
export { toolsOn } from "./tools/tools.ts";
