import { upgradeJournal } from "@se/clients/opencode";
import type { Message } from "@se/compact";
import type { RequestFacts } from "@se/harness";
import { START_KEY } from "@se/harness/internal";
import { type FileJournal, fileJournal, forFork, openCodeFiles, type Project, readJournal } from "@se/node";

/** Saved with each run: what OpenCode said of its last request, and the project whose archive it wrote to. */
export interface RunLabels {
  request?: RequestFacts;
  project?: string;
}

/** What OpenCode has stored of a session. */
export interface Stored {
  /** Its messages, with the secrets that the journal masks. */
  messages(): Message[];
  /** The session that it is a fork of, and the keys of the messages that it has. */
  parent?: string;
  keys: readonly string[];
}

/** The user has asked for a fold, which waits for the next request. It is a stored format. */
interface FoldAsked {
  type: "fold-asked";
}

export interface SessionJournal extends FileJournal<FoldAsked> {
  /** Reads the file. A fork, which has none yet, takes its parent's decisions on the messages that they share. */
  open(stored: Stored): void;
  runs(): RunLabels[];
}

/** `sourcesFor` gives the messages from which a decision under a key may quote a secret. */
export function sessionJournal(
  id: string,
  project: Project,
  sourcesFor: (key: string) => Message[],
  labels: () => RunLabels,
): SessionJournal {
  const journal = fileJournal<FoldAsked>(openCodeFiles(id).log, {
    maskSecrets: project.config.maskSecrets,
    upgrade: upgradeJournal,
    sourcesOf: ({ after }) => sourcesFor(after),
  });
  // A file that cannot be read fails here, before anything is added to it.
  readJournal(openCodeFiles(id).log, upgradeJournal);

  return {
    ...journal,
    add: (key, decision) => journal.add(key, decision.type === "run" ? { ...decision, ...labels() } : decision),
    runs: () => journal.saved().filter(({ type }) => type === "run") as RunLabels[],
    open({ messages, parent, keys }) {
      journal.load(messages);
      if (journal.saved().length > 0 || !parent || parent === id) return;
      const shared = new Set([START_KEY, ...keys]);
      for (const line of readJournal(openCodeFiles(parent).log, upgradeJournal, messages))
        if (shared.has(line.after)) journal.save(forFork(line));
    },
  };
}
