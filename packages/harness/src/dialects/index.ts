export { CLAUDE_CODE } from "./claude-code.ts";
export { CODEX } from "./codex.ts";
export { type Dialect, type HostWording, kindIn, type Script } from "./dialect.ts";
export { OPENCODE, OPENCODE_2 } from "./opencode.ts";
export { PI } from "./pi.ts";
