// Claude Code does not tell a plugin that a session is a fork, so its parent is found by its rows.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { START_KEY } from "@se/harness/internal";
import { CLAUDE_CODE_FILES, forFork, readJournal } from "@se/node";
import {
  type Batch,
  foldCutBy,
  type Line,
  linesOf,
  pathOf,
  pathTo,
  stopsOf,
  type Tie,
  type Watched,
} from "./batches.ts";
import { readTranscript } from "./transcript.ts";
import { upgradeJournal } from "./upgrade.ts";

function inherit(sessionFolder: string, rows: readonly Tie[]): { lines: Line[]; rowCount: number }[] {
  const transcript = () => readTranscript(`${sessionFolder}.jsonl`);
  const all = readJournal<Batch | Watched>(
    join(sessionFolder, CLAUDE_CODE_FILES.log),
    (lines, version) => upgradeJournal(lines, version, () => transcript().rows),
    () => transcript().messages,
  );
  const stops = stopsOf(all);
  const known = pathTo(stops, rows);
  const cutFold = foldCutBy(stops, rows);
  const path = cutFold ? pathOf(cutFold) : known.path;
  // Two sessions may start with the same words. A fork's rows keep their uuids, until a compaction makes rows of its own.
  const uuids = new Set(rows.flatMap(({ uuid }) => uuid ?? []));
  const isRelated = path.some(({ batch }) => batch.replaces || batch.ties.some(({ uuid = "" }) => uuids.has(uuid)));
  if (!isRelated) return [];
  const lines = [...all.filter(({ after }) => after === START_KEY), ...path.flatMap(linesOf)];
  return [{ lines: lines.map(forFork), rowCount: cutFold ? rows.length : known.rowCount }];
}

/** What a session with these rows takes over from the one in its project that has most of them, if it is a fork. */
export function parentsLines(transcript: string, rows: readonly Tie[]): Line[] {
  const project = dirname(transcript);
  const firstRow = rows[0]?.key;
  if (!firstRow || !existsSync(project)) return [];
  const relatives = readdirSync(project).flatMap((name) => {
    try {
      const startsAlike = readFileSync(join(project, name, CLAUDE_CODE_FILES.log)).includes(firstRow);
      return startsAlike ? inherit(join(project, name), rows) : [];
    } catch {
      // Most of these names are no session's folder, and another session's damaged journal is not this one's fault.
      return [];
    }
  });
  const [closest] = relatives.sort((a, b) => b.rowCount - a.rowCount);
  return closest?.lines ?? [];
}
