export { CLAUDE_CODE } from "./claude-code.ts";
export { CODEX } from "./codex.ts";
export { type Dialect, type HostWording, kindIn, type Script } from "./dialect.ts";
export { OPENCODE } from "./opencode.ts";
export { PI } from "./pi.ts";
