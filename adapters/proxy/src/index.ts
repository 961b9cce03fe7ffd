export type { Client, ClientRequest } from "./client.ts";
export { type CodexOptions, codexClient } from "./codex.ts";
export type { ProxyOptions } from "./options.ts";
export { type RunningProxy, startProxy } from "./proxy.ts";
export { STAND_IN } from "./stand-in.ts";
