// For @se/ai-sdk and @se/proxy, which depend on this package's exact version. Anything here may change in any release.

export { addTotals } from "./accounting/meter.ts";
export type { Answered } from "./accounting/request.ts";
export { fieldsOf } from "./calls/roles.ts";
export { CODEX, type Dialect, kindIn, type Script } from "./dialects/index.ts";
export { listOf, withBreakpoints } from "./formats/anthropic-cache.ts";
export { chatCall } from "./formats/chat.ts";
export { inputIn } from "./formats/openai-content.ts";
export { responsesCall } from "./formats/responses.ts";
export { withoutReasoningOf } from "./history/changes.ts";
export type { HistoryOptions, HistoryRequest, Prepared } from "./history/history-conversation.ts";
export type { Decision } from "./journal/journal.ts";
export { type BreakpointPlace, breakpointsFor, refusesBreakpoints, takesBreakpoints } from "./providers/caching.ts";
export { lookUpModel } from "./providers/catalogue.ts";
export { priceModel, priceNote } from "./providers/pricing.ts";
export { refusesStaleReasoning } from "./providers/reasoning.ts";
export { longWritesIn, usageOfSdkResult } from "./providers/usage.ts";
export { anthropicUsage, chatUsage, reasoningBeside, responsesUsage } from "./providers/wire-usage.ts";
export { readValue, type ValueReading } from "./results/values.ts";
export { PricesSchema } from "./settings.ts";
export { isFused, splitThenRun } from "./tools/fuse.ts";
export { descriptionOf, HOST_SIGN, ownToolOf, toolsOn, unsignedDescriptionOf } from "./tools/tools.ts";
