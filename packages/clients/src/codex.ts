import { type Dialect, CODEX as TOOLS_AND_PATTERNS } from "@se/harness/plumbing";
import { readScript } from "./codex/script.ts";

export * from "./codex/items.ts";
export { createResultReader, isFramed, parsedObject, type ReadResult } from "./codex/results.ts";

export const CODEX: Dialect = { ...TOOLS_AND_PATTERNS, readScript };
