// The client tells the model when a file that it has seen changes on disk, and forgets those files in a compaction.
// This watches them from a fold until the model uses them again.
import { hash } from "node:crypto";
import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { ConversationOptions } from "@se/harness";
import { changesNote, type FileChange } from "@se/harness/internal";
import { maskSecrets } from "@se/store";
import type { Journal } from "./history/journal.ts";

export interface Watch {
  /** Watches these files and no others. The model may not know the text of one that is newer than `seenAt`. */
  start(paths: readonly string[], seenAt?: number): void;
  /** The same after a restart, when the journal's hashes say which files have changed meanwhile. */
  resume(paths: readonly string[], seenAt?: number): void;
  stop(path: string | undefined): void;
  /** A note on the changes since the last call, if there are any. */
  changes(): string | undefined;
}

interface Disk extends Pick<Journal, "watched" | "saveWatched"> {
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

/** A file as the model knows it. After a restart only its hash may be left. */
interface Known {
  changedAt?: number;
  text?: string | null;
  hash?: string;
}

/** It is stored, so a file with a secret gets none: a hash would confirm a guess. */
function hashOf(text: Known["text"]): string | undefined {
  if (text === null) return "gone";
  return text !== undefined && maskSecrets(text) === text ? hash("sha256", text).slice(0, 16) : undefined;
}

/** Nothing if that cannot be known. */
function differs(known: Known, now: Known): boolean | undefined {
  if (now.text === undefined) return undefined;
  if (known.text !== undefined) return known.text !== now.text;
  return known.hash ? known.hash !== now.hash : undefined;
}

export function createWatch({ read, mayQuote, watched, saveWatched }: Disk): Watch {
  let files = new Map<string, Known>();

  function snapshot(path: string, seenAt = Number.POSITIVE_INFINITY): Known {
    const at = changedAt(path);
    if (at > seenAt) return {};
    const text = read?.(path);
    return { changedAt: at, text, hash: hashOf(text) };
  }

  function save(): void {
    const hashes = Object.fromEntries([...files].flatMap(([path, known]) => (known.hash ? [[path, known.hash]] : [])));
    if (!isDeepStrictEqual(hashes, watched())) saveWatched(hashes);
  }

  return {
    start(paths, seenAt) {
      files = new Map(paths.map((path) => [path, files.get(path) ?? snapshot(path, seenAt)]));
      save();
    },
    resume(paths, seenAt) {
      const hashes = watched();
      files = new Map(paths.map((path) => [path, hashes[path] ? { hash: hashes[path] } : snapshot(path, seenAt)]));
    },
    stop: (path) => void files.delete(path ?? ""),
    changes() {
      const changes: FileChange[] = [];
      for (const [path, known] of files) {
        if (changedAt(path) === known.changedAt) continue;
        const now = snapshot(path);
        files.set(path, now);
        const isChanged = differs(known, now);
        if (isChanged !== false) changes.push({ path, before: known.text, after: now.text, mayBeSame: !isChanged });
      }
      if (changes.length > 0) save();
      return changesNote(changes, mayQuote());
    },
  };
}
