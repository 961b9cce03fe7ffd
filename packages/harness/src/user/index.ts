export type { Tone } from "./command/answer.ts";
export { answerCommand, commandHint, completeCommand } from "./command/command.ts";
export type { CommandHost } from "./command/host.ts";
export { netSaving } from "./saving.ts";
export { foldNotice } from "./wording.ts";
