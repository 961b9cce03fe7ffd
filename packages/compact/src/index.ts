export { lookUp } from "./look-up.ts";
export { type Reader, remember } from "./memory/absorb.ts";
export { type Checkpoint, emptyMemory, type Memory } from "./memory/memory.ts";
export type { Call, Effect, Message, Notice, Prompt, Reply, Result } from "./message.ts";
export { type FoldOptions, type History, type Plan, planFold } from "./plan.ts";
export { type Prices, ratesAt } from "./prices.ts";
export { isProse } from "./prose.ts";
export { estimateTokens } from "./tokens.ts";
export { type Archived, earlierTranscript, isTranscript, transcribe } from "./transcript.ts";
