import { type Driver, type Entry, type Stored, unavailable } from "./driver.ts";
import { createKeyIndex } from "./key-index.ts";

/** The part of an unstorage `Storage` that the archive uses. */
interface KeyValueStorage {
  getItem(key: string): Promise<unknown>;
  setItem(key: string, value: string): Promise<void>;
  getKeys(base?: string): Promise<string[]>;
  getMount?(key?: string): { driver: { name?: string } };
}

export interface UnstorageOptions {
  /** How long one operation may take before the archive counts as unavailable. Default 2,000. */
  timeoutMs?: number;
}

const FORMAT = 1;
/** Listing reads this many entries at a time. */
const BATCH = 32;
/**
 * These list every key and report a write that failed. Others may do neither: unstorage's S3 driver lists only a
 * bucket's first 1,000 keys, and takes "no such bucket" for success.
 */
const TRUSTED_DRIVERS = ["memory", "fs", "fs-lite", "redis", "upstash", "lru-cache"];

/** A conversation is a level of the key, so that one can be listed or removed without the rest. */
const keyOf = (id: string, part: string): string => `se:${id.replace(".", `:${part}:`)}`;

function parse<T extends Entry>(record: unknown): T {
  const { version, ...fields } = record as T & { version: unknown };
  if (version !== FORMAT) throw new Error(`it has format ${version}, and this release reads format ${FORMAT}`);
  return fields as unknown as T;
}

/**
 * Keeps the archive on any unstorage driver, such as Redis or S3. Each text has two keys, so that a listing does not
 * download the texts.
 */
export function unstorageDriver(storage: KeyValueStorage, { timeoutMs = 2000 }: UnstorageOptions = {}): Driver {
  if (!(timeoutMs > 0 && timeoutMs < 2 ** 31))
    throw new Error(`timeoutMs must be a positive number, not ${timeoutMs}.`);

  /** Clients such as Redis's queue commands for as long as the server is away. */
  async function inTime<T>(operation: () => Promise<T>): Promise<T> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise<never>((_resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`no answer in ${timeoutMs} ms`)), timeoutMs);
    });
    try {
      return await Promise.race([operation(), late]);
    } catch (cause) {
      throw unavailable(cause);
    } finally {
      clearTimeout(timer);
    }
  }

  const set = (key: string, value: Entry): Promise<void> =>
    inTime(() => storage.setItem(key, JSON.stringify({ version: FORMAT, ...value })));

  const isTrusted = (key: string): boolean => TRUSTED_DRIVERS.includes(storage.getMount?.(key).driver.name ?? "");
  const index = createKeyIndex({
    get: (key) => inTime(() => storage.getItem(key)),
    set: (key, value) => inTime(() => storage.setItem(key, value)),
  });

  async function entryKeys(prefix: string): Promise<string[]> {
    const base = keyOf(prefix, "entry");
    const listed = await inTime(() => storage.getKeys(base));
    if (isTrusted(base) || !prefix.endsWith(".")) return listed;
    // Texts from before there was an index are found only by the listing.
    const indexed = await index.read(keyOf(prefix, "index"));
    return [...new Set([...listed, ...indexed.map((id) => base + id)])];
  }

  return {
    shared: true,

    async read(id) {
      const record = await inTime(() => storage.getItem(keyOf(id, "text")));
      return record ? parse<Stored>(record) : undefined;
    },

    async write(stored) {
      const { text: _text, ...entry } = stored;
      const key = keyOf(stored.id, "entry");
      await set(key, entry);
      const [conversation, id] = stored.id.split(".");
      if (id && !isTrusted(key)) await index.add(keyOf(`${conversation}.`, "index"), id);
      // The text goes last: once it is there, nobody writes any of these keys for it again.
      await set(keyOf(stored.id, "text"), stored);
    },

    async list(prefix = "") {
      const keys = await entryKeys(prefix);
      const records: unknown[] = [];
      for (let at = 0; at < keys.length; at += BATCH) {
        const batch = keys.slice(at, at + BATCH);
        records.push(...(await inTime(() => Promise.all(batch.map((key) => storage.getItem(key))))));
      }
      return records.filter((record) => (record as { version?: unknown } | null)?.version === FORMAT).map(parse);
    },
  };
}
