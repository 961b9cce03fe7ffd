import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Driver } from "@se/store";
import { type FsDriverOptions, fsDriver, type Hold, holdTexts } from "@se/store/fs";
import type { ProjectPlace } from "./place.ts";
import { isProjectKey } from "./projects.ts";

type Place = Pick<ProjectPlace, "key" | "also">;
type Cap = Omit<FsDriverOptions, "sharedWith">;

export const archiveFolder = (projects: string, key: string): string => join(projects, key, "archive");

/** The keys come from a session file, which can come from anyone. */
const otherKeys = (key: string, keys: Iterable<string>): string[] =>
  [...new Set(keys)].filter((other) => other !== key && isProjectKey(other));

async function allArchives(projects: string): Promise<string[]> {
  const entries = await readdir(projects, { withFileTypes: true });
  return entries
    .filter((entry) => entry.isDirectory() && isProjectKey(entry.name))
    .map(({ name }) => archiveFolder(projects, name));
}

/**
 * The project's archive. It also reads from the projects that a session ran in before it was moved or forked.
 * `cap` is for all projects together. Without it nothing is evicted, since the user may have raised the default.
 */
export function archiveDriver(
  projects: string,
  { key, also }: Place,
  earlierKeys: () => Iterable<string>,
  cap: Cap = { maxBytes: Number.POSITIVE_INFINITY },
): ReturnType<typeof fsDriver> {
  const own = fsDriver(archiveFolder(projects, key), { ...cap, sharedWith: () => allArchives(projects) });

  async function firstOf<T>(ask: (driver: Driver) => Promise<T> | undefined): Promise<T | undefined> {
    let answer = await ask(own);
    for (const other of answer ? [] : otherKeys(key, [...also, ...earlierKeys()])) {
      answer ||= await ask(fsDriver(archiveFolder(projects, other)));
    }
    return answer;
  }

  return {
    ...own,
    read: (id) => firstOf((driver) => driver.read(id)),
    seek: (id) => firstOf((driver) => driver.seek?.(id)),
    async list(prefix) {
      const drivers = [...also.map((other) => fsDriver(archiveFolder(projects, other))), own];
      const entries = (await Promise.all(drivers.map((driver) => driver.list(prefix)))).flat();
      return [...new Map(entries.map((entry) => [entry.id, entry])).values()];
    },
  };
}

export interface SessionArchive {
  driver: Driver;
  /** Keeps the texts with these ids from eviction until `close`. What the session archives is kept unasked. */
  hold(ids: readonly string[]): void;
  close(): Promise<void>;
}

/** The archive of a running session. */
export function openArchive(
  projects: string,
  place: Place,
  earlierKeys: () => Iterable<string>,
  cap: Cap,
): SessionArchive {
  const { key, also } = place;
  const driver = archiveDriver(projects, place, earlierKeys, cap);
  const holds = new Map<string, Hold>();
  let closed = false;

  function holdIn(dir: string, ids: readonly string[]): void {
    if (!holds.has(dir)) holds.set(dir, holdTexts(dir));
    holds.get(dir)?.add(ids);
  }

  function hold(ids: readonly string[]): void {
    if (closed || ids.length === 0) return;
    holdIn(archiveFolder(projects, key), ids);
    const earlier = otherKeys(key, [...also, ...earlierKeys()]).map((other) => archiveFolder(projects, other));
    for (const dir of earlier.filter((folder) => existsSync(folder))) holdIn(dir, ids);
  }

  return {
    driver: { ...driver, hold: (id) => hold([id]) },
    hold,
    async close() {
      closed = true;
      await driver.settled();
      for (const each of holds.values()) each.release();
    },
  };
}

/** The ids of the archived texts that a text names, as `hold` takes them. */
export const idsIn = (text: string): string[] => text.match(/(?<=se:\/\/)[0-9a-f]{12}/g) ?? [];
