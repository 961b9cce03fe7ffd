export { pinKey } from "../conversation/steering/pins.ts";
export { answerCommand, type CommandHost } from "./command.ts";
export { moneySaving, type Saving, savingBySource, tokenSaving } from "./saving.ts";
export { addPin, foldNow, listPins, pinNamed, removePin, turnTo, undoFold } from "./steer.ts";
export { count, foldNotice, pinLabel, short } from "./wording.ts";
