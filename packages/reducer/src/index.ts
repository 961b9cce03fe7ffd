export { chooseLines } from "./choose-lines.ts";
export { classifyOutput, type OutputKind } from "./classify/classify-output.ts";
export type { Runner } from "./lines/runners.ts";
export type { Receipt } from "./receipt/render.ts";
export { verifyReceipt } from "./receipt/verify-receipt.ts";
export { type ReduceOptions, reduceLog } from "./reduce-log.ts";
export { parseCommand, type ShellCommand } from "./shell/parse-command.ts";
