export type { Tone } from "./command/answer.ts";
export { answerCommand, commandHint, completeCommand } from "./command/command.ts";
export type { CommandHost } from "./command/host.ts";
export { netSaving } from "./saving.ts";
export { statusParts } from "./status-line.ts";
export { foldNotice, foldOffer } from "./wording.ts";
