// Claude Code writes a command's output to a file, reads the start of it, and deletes the file if the command failed.
// A file that is open can still be read after that. So the whole log is to be had without touching the command.
// The client does not say which file is whose. So commands start one at a time, each once the one before has its file.
import { closeSync, constants, type FSWatcher, lstatSync, openSync, readdirSync, type Stats, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export interface Spool {
  /** A command that has been allowed must not start until this has resolved. */
  expect(callId: string): Promise<void>;
  /** The open files that appeared as it started. One of them is that command's, unless it ended within an instant. */
  filesOf(callId: string): number[];
  release(callId: string): void;
  close(): void;
}

/** The client starts a little before the helper does. */
const STARTED = performance.timeOrigin - 60_000;
/** A file's times are coarser than the clock. */
const TICK_MS = 20;
/** How long a command may hold up the next one. It trades that delay against not knowing which file is whose. */
const START_MS = 3000;

/** A command that started, or several if the file of one was late. */
interface Launch {
  since: number;
  /** How many commands have no file yet. */
  missing: number;
  /** Resolves once all of them have one. */
  filed: PromiseWithResolvers<void>;
  files: number[];
}

export function createSpool(transcript: string, sessionId: string): Spool {
  const watchers = new Map<string, FSWatcher>();
  const calls = new Map<string, Launch>();
  const seen = new Set<string>();
  let newest: Launch | undefined;
  const uid = process.getuid?.();

  /** The path of such a file is TEMP/claude-UID/PROJECT/RUN/tasks/ID.output. These test the three folders at its end. */
  const steps: ((name: string, stats: Stats) => boolean)[] = [
    (name) => name === basename(dirname(transcript)),
    // A run that resumes a session has an id of its own, which a mod is not told.
    (name, { mtimeMs }) => name === sessionId || mtimeMs > STARTED,
    (name) => name === "tasks",
  ];

  /** Only the first sight of a file counts: a command that runs in the background goes on writing to its own. */
  function hold(path: string): void {
    if (!path.endsWith(".output") || seen.has(path)) return;
    seen.add(path);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    // A subagent's output is a link. A file that is gone again was that of a very short command.
    const isCommands = !stats || (stats.isFile() && stats.uid === uid);
    if (!newest || !isCommands || (stats && stats.mtimeMs < newest.since - TICK_MS)) return;
    // A file that comes long after is another session's. One that comes at once may be ours, and the first another's.
    if (newest.missing <= 0 && Date.now() > newest.since + START_MS) return;
    if (--newest.missing === 0) newest.filed.resolve();
    if (stats) newest.files.push(openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK));
  }

  function follow(folder: string, depth: number): void {
    if (watchers.has(folder)) return;
    const watcher = watch(folder, (_change, name) => name && visit(join(folder, name), depth + 1));
    watchers.set(folder, watcher.on("error", () => watchers.delete(folder)).unref());
    for (const name of readdirSync(folder)) visit(join(folder, name), depth + 1);
  }

  function leadsToOutputs(path: string, depth: number): boolean {
    const stats = lstatSync(path);
    // Others can write in the temporary folder, so only the user's own files count, and no link is followed.
    const isOwnFolder = stats.uid === uid && stats.isDirectory();
    return isOwnFolder && (depth === 0 || !!steps[depth - 1]?.(basename(path), stats));
  }

  function visit(path: string, depth: number): void {
    try {
      if (depth > steps.length) hold(path);
      else if (leadsToOutputs(path, depth)) follow(path, depth);
    } catch {
      // It is gone, and may come again.
      watchers.get(path)?.close();
      watchers.delete(path);
    }
  }

  function release(callId: string): void {
    const launch = calls.get(callId);
    calls.delete(callId);
    if (!launch || [...calls.values()].includes(launch)) return;
    for (const file of launch.files) closeSync(file);
    if (launch === newest) newest = undefined;
  }

  return {
    release,
    async expect(callId) {
      const { CLAUDE_CODE_TMPDIR: chosen, TMPDIR: usual } = process.env;
      for (const base of [chosen, usual, "/tmp"]) if (base) visit(join(base, `claude-${uid}`), 0);
      // On Windows there is no such folder, and so no file to wait for.
      if (watchers.size === 0) return;
      if (newest && newest.missing > 0) {
        const patience = Math.max(0, newest.since + START_MS - Date.now());
        await Promise.race([newest.filed.promise, sleep(patience, undefined, { ref: false })]);
      }
      if (newest && newest.missing > 0) newest.missing++;
      else newest = { since: Date.now(), missing: 1, filed: Promise.withResolvers(), files: [] };
      calls.set(callId, newest);
    },
    filesOf: (callId) => calls.get(callId)?.files ?? [],
    close() {
      for (const callId of calls.keys()) release(callId);
      for (const watcher of watchers.values()) watcher.close();
    },
  };
}
