// For the packages of this repository that bundle the harness. It is not published.

export { countedIn } from "./accounting/request.ts";
export {
  addSplits,
  balanced,
  bySource,
  emptySplit,
  SOURCE_NAMES,
  SOURCE_OF,
  SOURCES,
  type Source,
} from "./accounting/split.ts";
export { labelled, type Run, type RunLabels, telemetryLine } from "./accounting/telemetry.ts";
export { describeFold } from "./conversation/steering/notices.ts";
export { type Deferral, unusedTools } from "./deferral/choice.ts";
export * from "./dialects/index.ts";
export type { Block } from "./formats/anthropic.ts";
export { withSettledMarked } from "./formats/anthropic-cache.ts";
export { createFollower } from "./history/follower.ts";
export type { Point } from "./history/format.ts";
export { createBranch } from "./journal/branch.ts";
export { type Decision, type Journal, START_KEY } from "./journal/journal.ts";
export { type Gap, parseMasked, stringifyMasked } from "./journal/masked-json.ts";
export { type Source as SecretSource, secretReader } from "./journal/places.ts";
export * from "./providers/index.ts";
export { limitOf, sizeAfterSummary } from "./providers/limits.ts";
export { inputCostOf, type ReportedUsage, sizeOf } from "./providers/usage.ts";
export { changesNote, type FileChange } from "./results/changed-files.ts";
export type { Filtering } from "./results/filters.ts";
export { withShortened } from "./results/old-data.ts";
export { checkProjectRunners, runnersFrom } from "./results/runners.ts";
export { PROFILES } from "./settings.ts";
export { descriptionOf, ownToolOf, signed, toolsOn, unsignedDescriptionOf } from "./tools/tools.ts";
export * from "./user/index.ts";
