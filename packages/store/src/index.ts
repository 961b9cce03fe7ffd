export type { Driver, Entry, Stored } from "./driver.ts";
export { memoryDriver } from "./memory.ts";
export type { RecallRequest } from "./reading/recall.ts";
export { containsMask, maskSecrets } from "./secrets/mask.ts";
export { createStore, type Store, type StoreOptions } from "./store.ts";
