import type { Decision, Journal, SecretSource } from "@se/harness/internal";
import { type LineOptions, linesIn } from "./lines.ts";

/** A line of a journal's file: a decision, or a record of the host's own, and the key of the history that it came `after`. */
export type Saved<Own = never> = (Decision | Own) & { after: string };

export interface JournalOptions<Own> extends LineOptions<Saved<Own>> {
  /** Turns the lines of an earlier version into today's. The file is then written anew. */
  upgrade(lines: unknown[], version: number): Saved<Own>[];
  /** Until this holds, lines are kept in memory. */
  mayWrite?(): boolean;
  /** Told if the file fails, after which the journal stays in memory. Without this, the call that failed throws. */
  onFailure?(error: Error): void;
}

export interface FileJournal<Own = never> extends Journal {
  /** In the order in which they were written. */
  saved(): readonly Saved<Own>[];
  save(line: Saved<Own>): void;
  /** Reads the file. `record` gives the session's messages as the client has stored them, with their secrets. */
  load(record: () => readonly SecretSource[]): void;
  /** Whether another process has added to the file since. A session can be open in two. */
  isStale(): boolean;
  /** Writes the lines that `mayWrite` held back, if it now allows that. */
  flush(): void;
}

/** A session's decisions, for a client that has no place for them. Without a path they stay in memory. */
export function fileJournal<Own = never>(path: string | undefined, options: JournalOptions<Own>): FileJournal<Own> {
  const { upgrade, mayWrite = () => true, onFailure } = options;
  let file = path ? linesIn(path, options) : undefined;
  let saved: Saved<Own>[] = [];
  let byKey = new Map<string, readonly Saved<Own>[]>();
  const unwritten: Saved<Own>[] = [];

  function withFile(work: (lines: NonNullable<typeof file>) => void): void {
    try {
      if (file) work(file);
    } catch (error) {
      if (!onFailure) throw error;
      file = undefined;
      onFailure(error as Error);
    }
  }

  function flush(): void {
    if (unwritten.length === 0 || !mayWrite()) return;
    const lines = unwritten.splice(0);
    withFile(({ append }) => lines.forEach(append));
  }

  function save(line: Saved<Own>): void {
    if (file) unwritten.push(line);
    saved.push(line);
    byKey.set(line.after, [...(byKey.get(line.after) ?? []), line]);
    flush();
  }

  return {
    save,
    flush,
    saved: () => saved,
    get: (key) => (byKey.get(key) ?? []) as readonly Decision[],
    add: (key, decision) => save({ ...decision, after: key }),
    isStale: () => !!file?.isStale(),
    load: (record) =>
      withFile(({ read, replace }) => {
        const { lines, oldVersion } = read(record);
        saved = oldVersion ? upgrade(lines, oldVersion) : (lines as Saved<Own>[]);
        byKey = Map.groupBy(saved, ({ after }) => after);
        if (oldVersion) replace(saved);
      }),
  };
}

/** The lines of a session that is not being worked on. Its file is left as it is. Without `record`, secrets are masks. */
export function readJournal<Own = never>(
  path: string,
  upgrade: JournalOptions<Own>["upgrade"],
  record?: () => readonly SecretSource[],
): Saved<Own>[] {
  const { lines, oldVersion } = linesIn(path).read(record);
  return oldVersion ? upgrade(lines, oldVersion) : (lines as Saved<Own>[]);
}

/** What a fork takes over of a line. What was spent stays with the session that spent it. */
export const forFork = <Line extends { type: string }>(line: Line): Line =>
  line.type === "run" ? { ...line, totals: {}, split: undefined } : line;
