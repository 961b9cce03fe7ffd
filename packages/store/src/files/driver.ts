import { mkdir, rename, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import pLimit from "p-limit";
import type { Driver, Entry } from "../driver.ts";
import { wasEvicted } from "./evicted.ts";
import { collect, draftPath, idIn, idSetAside, namesIn, textPath, unlessMissing } from "./folder.ts";
import { pruneAround } from "./prune.ts";
import { encode, readEntry, readStored } from "./text-file.ts";

export interface FsDriverOptions {
  /** The size cap: the least recently used texts are evicted to stay below it. 512 MiB unless given. */
  maxBytes?: number;
  /** All the folders that share the cap, if `dir` is not alone. */
  sharedWith?: () => Promise<string[]>;
  /** Told when an eviction fails. It runs in the background, so no write fails or waits because of it. */
  onEvictionError?: (error: Error) => void;
}

const DEFAULT_MAX_BYTES = 512 * 1024 * 1024;
/** As shares of the cap: how much is written between two sweeps on average, and what a sweep leaves. */
const SWEEP = { every: 0.01, leaves: 0.9 };
/** How often `seek` retries: another process that is evicting can set a text aside again just as it is put back. */
const LOOKS = 8;

/**
 * An id is a hash and serves as a random number, so a write starts a sweep with a chance in proportion to its size.
 * Processes need no shared count, and the cost for each byte is flat. About one gap between sweeps in 20,000 is long
 * enough to reach the cap.
 */
function startsSweep(id: string, file: Buffer, maxBytes: number): boolean {
  // A page of a conversation's journal keeps its id as its text changes.
  const hash = id.includes(".") ? crc32(file) : Number.parseInt(id.slice(-8), 16);
  return hash / 2 ** 32 < file.length / (maxBytes * SWEEP.every);
}

/**
 * Keeps each text in a private file under `dir`.
 * A file gets its name only once it is whole, and a name has one content, so processes can share `dir` with no lock.
 * A read counts as a use, and so does archiving a text again, since a store reads it first.
 * `settled` resolves once no eviction is under way.
 */
export function fsDriver(dir: string, options: FsDriverOptions = {}): Driver & { settled(): Promise<void> } {
  const { maxBytes = DEFAULT_MAX_BYTES, sharedWith = async () => [dir], onEvictionError } = options;
  if (!(maxBytes > 0)) throw new Error(`maxBytes must be a positive number, not ${maxBytes}.`);
  let listed = new Map<string, Entry>();
  let newest: string | undefined;
  const inTurn = pLimit(1);
  let lastSweep = Promise.resolve();

  async function sweep(): Promise<void> {
    await pruneAround(() => newest, await sharedWith(), { maxBytes: maxBytes * SWEEP.leaves });
  }

  function sweepSoon(): void {
    // A sweep that has yet to start will cover this write too.
    if (inTurn.pendingCount > 0) return;
    lastSweep = inTurn(sweep).catch((error: Error) => onEvictionError?.(error));
  }

  return {
    settled: () => lastSweep,

    async seek(id) {
      for (let look = 0; look < LOOKS; look++) {
        const aside = (await namesIn(dir)).find((name) => idSetAside(name) === id);
        if (aside) await rename(join(dir, aside), textPath(dir, id)).catch(unlessMissing);
        const stored = await readStored(textPath(dir, id), id).catch(unlessMissing);
        if (stored) return stored;
      }
      return (await wasEvicted(dir, id)) ? "evicted" : undefined;
    },

    async read(id) {
      const stored = await readStored(textPath(dir, id), id).catch(unlessMissing);
      // An archive that cannot be written to can still be read.
      if (stored) await utimes(textPath(dir, id), new Date(), new Date()).catch(() => undefined);
      return stored;
    },

    async write(stored) {
      const file = await encode(stored);
      await mkdir(dir, { recursive: true, mode: 0o700 });
      const draft = draftPath(dir);
      try {
        await writeFile(draft, file, { mode: 0o600, flag: "wx", flush: true });
        newest = stored.id;
        await rename(draft, textPath(dir, stored.id));
      } catch (error) {
        await rm(draft, { force: true });
        throw error;
      }
      if (startsSweep(stored.id, file, maxBytes)) sweepSoon();
    },

    async list(prefix = "") {
      const ids = (await namesIn(dir)).flatMap((name) => idIn(name) ?? []).filter((id) => id.startsWith(prefix));
      // One damaged file must not hide the rest; a recall of it names the damage.
      const entryOf = async (id: string) => listed.get(id) ?? readEntry(textPath(dir, id), id).catch(() => undefined);
      const entries = await collect(ids, entryOf);
      listed = new Map(entries.map((entry) => [entry.id, entry]));
      return entries;
    },
  };
}
