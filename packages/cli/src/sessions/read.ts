import { zstdDecompressSync } from "node:zlib";
import { readSession, splitSessionPath } from "@se/clients/opencode-database";
import type { Store } from "@se/store";
import { damageNote, decode, parseJsonLines, readBytes } from "../input.ts";
import { isClaudeCodeTranscript, readClaudeCodeTranscript } from "./claude-code.ts";
import { isCodexSession, readCodexSession } from "./codex.ts";
import { readOpenCodeSession } from "./opencode.ts";
import { exportedSession } from "./opencode-export.ts";
import { restoreOriginals } from "./originals.ts";
import { isPiSession, readPiSession } from "./pi.ts";
import type { Recording, Step } from "./recording.ts";

/** A file is read whole. */
const MAX_MIB = 256;
/** Each request is compared with the one before it, so the time grows with the square of this. No window holds more. */
const MAX_MESSAGES = 20_000;

const READERS = [
  [isPiSession, readPiSession],
  [isClaudeCodeTranscript, readClaudeCodeTranscript],
  [isCodexSession, readCodexSession],
] as const;

function checkLength(steps: Step[]): void {
  let messages = 0;
  for (const step of steps) {
    if (step.kind === "compaction") messages = step.kept.size;
    else if (step.kind !== "edit" && ++messages > MAX_MESSAGES) {
      throw new Error(`it is over the limit of ${MAX_MESSAGES.toLocaleString("en")} messages between two compactions`);
    }
  }
}

async function readFile(path: string): Promise<Recording> {
  const bytes = await readBytes(path, MAX_MIB);
  // Codex can compress its older sessions.
  const text = decode(
    path.endsWith(".zst") ? zstdDecompressSync(bytes, { maxOutputLength: MAX_MIB * 2 ** 20 }) : bytes,
  );
  const exported = exportedSession(text);
  if (exported) return readOpenCodeSession(path, exported);
  const { records, damaged } = parseJsonLines(text);
  const read = READERS.find(([recognises]) => recognises(records))?.[1];
  if (!read) {
    const why =
      records.length > 0 ? "" : damaged.length > 0 ? ", which have a JSON object on each line" : ": it is empty";
    throw new Error(`it is not a session of pi, Claude Code or Codex${why}`);
  }
  const recording = read(records);
  if (damaged.length > 0) recording.notes.unshift(damageNote(damaged));
  return recording;
}

/** Rejects with the reason if the file is no session. */
export async function readRecording(path: string, archive: () => Store): Promise<Recording> {
  const { database = "", session } = splitSessionPath(path) ?? {};
  const recording = session ? readOpenCodeSession(database, readSession(database, session)) : await readFile(path);
  checkLength(recording.steps);
  if (recording.harnessed) await restoreOriginals(recording, archive());
  return recording;
}
