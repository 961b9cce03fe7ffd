import { idOf, partsOf, type Stored, upgradeJournal } from "@se/clients/opencode";
import type { RequestFacts } from "@se/harness";
import { START_KEY } from "@se/harness/internal";
import { type FileJournal, fileJournal, forFork, openCodeFiles, type Project, readJournal } from "@se/node";
import { type History, sourcesIn } from "./history.ts";

/** Saved with each run: what OpenCode said of its last request, and the project whose archive it wrote to. */
export interface RunLabels {
  request?: RequestFacts;
  project?: string;
}

export interface SessionJournal extends FileJournal {
  /** Reads the file. A fork, which has none yet, takes its parent's decisions on the messages that they share. */
  open(all: readonly Stored[]): void;
  runs(): RunLabels[];
}

/** The session that a prompt was typed in. In a fork that is the parent. */
const originOf = (message: Stored): unknown =>
  (partsOf(message, "text")[0]?.metadata?.selfEvolve as { session?: unknown } | undefined)?.session;

export function sessionJournal(
  id: string,
  project: Project,
  history: History,
  labels: () => RunLabels,
): SessionJournal {
  const journal = fileJournal(openCodeFiles(id).log, {
    maskSecrets: project.config.maskSecrets,
    upgrade: upgradeJournal,
    sourcesOf: ({ after }) => history.sourcesFor(after),
  });
  // A file that cannot be read fails here, before anything is added to it.
  readJournal(openCodeFiles(id).log, upgradeJournal);

  return {
    ...journal,
    add: (key, decision) => journal.add(key, decision.type === "run" ? { ...decision, ...labels() } : decision),
    runs: () => journal.saved().filter(({ type }) => type === "run") as RunLabels[],
    open(all) {
      const record = () => all.flatMap(sourcesIn);
      journal.load(record);
      const parent = journal.saved().length === 0 && all.map(originOf).findLast(Boolean);
      if (typeof parent !== "string" || parent === id) return;
      const shared = new Set([START_KEY, ...all.map(idOf)]);
      for (const line of readJournal(openCodeFiles(parent).log, upgradeJournal, record))
        if (shared.has(line.after)) journal.save(forFork(line));
    },
  };
}
