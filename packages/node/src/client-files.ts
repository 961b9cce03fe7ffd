// Claude Code and OpenCode have no place in a session for our events, so those lie in files beside their own.
import { homedir } from "node:os";
import { join } from "node:path";

/** In Claude Code's folder for a session, which has the name of the transcript without its `.jsonl`. */
export const CLAUDE_CODE_FILES = { log: "self-evolve.log", view: "self-evolve-view.txt" };

/** Holds Claude Code's sessions, in a folder for each project. */
export const claudeCodeFolder = (): string =>
  join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "projects");

/** Holds Codex's settings, its login and its sessions. */
export const codexFolder = (): string => process.env.CODEX_HOME || join(homedir(), ".codex");

/** Holds OpenCode's database. */
export const openCodeFolder = (): string =>
  join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "opencode");

export function openCodeFiles(session: string): { log: string; view: string } {
  if (!/^[\w-]+$/.test(session)) throw new Error(`"${session}" is not the id of a session`);
  const stem = join(openCodeFolder(), "self-evolve", session);
  return { log: `${stem}.jsonl`, view: `${stem}.txt` };
}
