export { type FsDriverOptions, fsDriver } from "./files/driver.ts";
export { type Hold, holdTexts } from "./files/holds.ts";
export { type Amount, prune } from "./files/prune.ts";
