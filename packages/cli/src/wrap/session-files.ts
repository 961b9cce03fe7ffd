// The files that the plugins keep beside the sessions of Claude Code and OpenCode.
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { databasesIn, sessionIds } from "@se/clients/opencode-database";
import { CLAUDE_CODE_FILES, claudeCodeFolder, openCodeFiles, openCodeFolder } from "@se/node";
import { reasonOf } from "../input.ts";
import { warn } from "../terminal.ts";

interface SessionFiles {
  log: string;
  view: string;
  /** The client still has the session. */
  isLive: boolean;
}

function namesIn(folder: string, kind: "isDirectory" | "isFile"): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry[kind]()).map(({ name }) => name);
}

function ofClaudeCode(): SessionFiles[] {
  const foldersIn = (folder: string): string[] => namesIn(folder, "isDirectory").map((name) => join(folder, name));
  return foldersIn(claudeCodeFolder())
    .flatMap(foldersIn)
    .map((folder) => ({
      log: join(folder, CLAUDE_CODE_FILES.log),
      view: join(folder, CLAUDE_CODE_FILES.view),
      isLive: existsSync(`${folder}.jsonl`),
    }));
}

function ofOpenCode(): SessionFiles[] {
  const folder = openCodeFolder();
  const ids = namesIn(join(folder, "self-evolve"), "isFile").flatMap((name) => /^ses_\w+(?=\.)/.exec(name) ?? []);
  if (ids.length === 0) return [];
  const live = new Set(databasesIn(folder).flatMap(sessionIds));
  return [...new Set(ids)].map((id) => ({ ...openCodeFiles(id), isLive: live.has(id) }));
}

/**
 * The files that no session needs, and that were last written before `before`. A session's log is a part of it, as
 * our entries in pi's session file are, so it stays for as long as the client has that session.
 */
export function needlessSessionFiles(before: number): string[] {
  return Object.entries({ "Claude Code": ofClaudeCode, OpenCode: ofOpenCode }).flatMap(([client, list]) => {
    try {
      return list()
        .flatMap(({ log, view, isLive }) => (isLive ? [view] : [view, log]))
        .filter((path) => {
          const stats = lstatSync(path, { throwIfNoEntry: false });
          return stats?.isFile() && stats.mtimeMs < before;
        });
    } catch (error) {
      warn(`The files beside ${client}'s sessions stay, since those cannot be listed: ${reasonOf(error)}.`);
      return [];
    }
  });
}
