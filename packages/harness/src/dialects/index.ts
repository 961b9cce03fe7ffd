export { CLAUDE_CODE } from "./claude-code.ts";
export { type Dialect, type HostWording, kindIn } from "./dialect.ts";
export { OPENCODE } from "./opencode.ts";
export { PI } from "./pi.ts";
