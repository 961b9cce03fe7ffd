// For this repository's own adapters. Anything here may change in any release.
export { addSplits, balanced, bySource, emptySplit, SOURCE_NAMES, SOURCE_OF, type Source } from "./accounting/split.ts";
export { labelled, type Run, type RunLabels, telemetryLine } from "./accounting/telemetry.ts";
export { fieldsOf } from "./calls/roles.ts";
export type { HistoryFormat, Incoming } from "./conversation/synced/format.ts";
export { indexOf } from "./conversation/synced/format.ts";
export { isFused, splitThenRun } from "./conversation/synced/fuse.ts";
export type { AppOptions } from "./conversation/synced/options.ts";
export {
  createSyncedConversation,
  type Prepared,
  type SyncedConversation,
  type SyncRequest,
} from "./conversation/synced/synced.ts";
export type { PinTarget } from "./conversation/synced/timeline.ts";
export * from "./dialects/index.ts";
export { type BreakpointPlace, breakpointsFor, refusesBreakpoints } from "./providers/caching.ts";
export { claudeVersion } from "./providers/claude.ts";
export { limitOf, sizeAfterSummary } from "./providers/limits.ts";
export { refusesStaleReasoning } from "./providers/reasoning.ts";
export { inputCostOf, type ReportedUsage, sizeOf, usageOfSdkResult } from "./providers/usage.ts";
export { withShortened } from "./results/old-data.ts";
export { checkProjectRunners, runnersFrom } from "./results/runners.ts";
export { readValue, type ValueReading } from "./results/values.ts";
export { ownToolOf, toolsOn } from "./tools/tools.ts";
export * from "./user/index.ts";
