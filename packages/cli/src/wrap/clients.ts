import { claude } from "./claude.ts";
import type { Client } from "./client.ts";
import { codex } from "./codex.ts";
import { opencode } from "./opencode.ts";

/** By the name of the client's command. */
export const CLIENTS: Record<string, Client> = { claude, opencode, codex };
