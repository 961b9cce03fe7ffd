// The client tells the model when a file that it has seen changes on disk, and forgets those files in a compaction.
// This watches them from a fold until the model uses them again.
import { statSync } from "node:fs";
import type { ConversationOptions } from "@se/harness";
import { changesNote, type FileChange } from "@se/harness/internal";

export interface Watch {
  /** Watches these files and no others. After a restart, one that is newer than `seenAt` has changed unseen. */
  start(paths: readonly string[], seenAt?: number): void;
  stop(path: string | undefined): void;
  /** A note on the changes since the last call, if there are any. */
  changes(): string | undefined;
}

interface Disk {
  read: ConversationOptions["readFile"];
  /** Not if a hook of the user's may withhold a part of a file. */
  mayQuote(): boolean;
}

/** 0 for a file that is gone, or out of reach. */
function changedAt(path: string): number {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return 0;
  }
}

export function createWatch({ read, mayQuote }: Disk): Watch {
  let files = new Map<string, { changedAt: number; text?: string | null }>();

  function snapshot(path: string, seenAt = Number.POSITIVE_INFINITY) {
    const at = changedAt(path);
    return at > seenAt ? { changedAt: seenAt } : { changedAt: at, text: read?.(path) };
  }

  return {
    start(paths, seenAt) {
      files = new Map(paths.map((path) => [path, files.get(path) ?? snapshot(path, seenAt)]));
    },
    stop: (path) => void files.delete(path ?? ""),
    changes() {
      const changes: FileChange[] = [];
      for (const [path, known] of files) {
        if (changedAt(path) === known.changedAt) continue;
        const now = snapshot(path);
        files.set(path, now);
        if (now.text === undefined || now.text !== known.text)
          changes.push({ path, before: known.text, after: now.text });
      }
      return changesNote(changes, mayQuote());
    },
  };
}
