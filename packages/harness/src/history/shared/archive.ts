import { createStore, type Driver, type Entry, type Store, type Stored } from "@se/store";

export interface ArchiveOptions {
  /** Where the archive is kept. In memory unless given. */
  driver?: Driver;
  /** Required with a `driver`. No conversation can read another's part of it. */
  conversationId?: string;
  /** The conversation with a copy of whose history this one starts, as a subagent's may. It takes over those decisions. */
  parentId?: string;
  /** Other conversations may have the same id. A search then covers only the texts of the history in hand. */
  mayShareId?: boolean;
  /** On unless `false`. */
  maskSecrets?: boolean;
  recallTool?: string;
}

/**
 * Requests are worked out against a `draft` archive in memory, so that their bytes do not depend on the shared one. A
 * text is copied to the shared archive before a request names it.
 */
export interface Archive {
  draft: Store;
  /** Rejects unless all these texts are in the shared archive. */
  publish(handles: readonly string[]): Promise<void>;
  /** The store may lose its data in an outage, so each text is checked again afterwards. */
  noteOutage(): void;
  /** Notes that another instance has published these. */
  trust(handles: readonly string[]): void;
  /** What the model recalls from: the draft, and then the shared archive. */
  reader: Store;
}

/** Texts copied at a time. */
const BATCH = 16;

export const isOutage = (error: unknown): boolean => error instanceof Error && error.name === "ArchiveUnavailable";

/** `redraft` must put in the draft whatever this instance skipped. It is called when the shared archive lacks a text. */
export function createArchive(
  options: ArchiveOptions,
  redraft: () => Promise<void>,
  inHistory: () => string[],
): Archive {
  const { driver, conversationId, maskSecrets, recallTool } = options;
  const draft = createStore({ maskSecrets, recallTool });
  // The draft has masked its texts already.
  const shared = driver && createStore({ driver, conversationId, maskSecrets: false });
  /** The handles that this instance has copied to the shared archive, and those that it takes another to have copied. */
  const published = new Set<string>();
  const trusted = new Set<string>();

  async function copy(handle: string): Promise<void> {
    const { text, label, kind } = await draft.get(handle);
    await shared?.put(text, { label, kind });
    published.add(handle);
  }

  async function publish(handles: readonly string[]): Promise<void> {
    const due = shared ? [...new Set(handles)].filter((handle) => !published.has(handle) && !trusted.has(handle)) : [];
    for (let at = 0; at < due.length; at += BATCH) await Promise.all(due.slice(at, at + BATCH).map(copy));
  }

  /** A store may lose a text to an expiry or a restart, and the history still has it. */
  async function recover(isUp: boolean): Promise<void> {
    await redraft();
    const handles = [...trusted];
    trusted.clear();
    if (isUp) await publish(handles).catch(() => undefined);
  }

  async function list(from: Store): Promise<Entry[]> {
    const entries = await from.list();
    const held = new Set(entries.map(({ id }) => `se://${id}`));
    if ([...trusted, ...published].every((handle) => held.has(handle))) return entries;
    const own = [...published];
    published.clear();
    await recover(true);
    await publish(own);
    return from.list();
  }

  async function read(id: string, from: Store): Promise<Stored | undefined> {
    const handle = `se://${id}`;
    const own = (): Promise<Stored | undefined> => draft.get(handle).catch(() => undefined);
    try {
      return (await own()) ?? (await from.get(handle));
    } catch (error) {
      if (!trusted.has(handle) && isOutage(error)) throw error;
      if (!trusted.has(handle)) return undefined;
      await recover(!isOutage(error));
      return own();
    }
  }

  const through = (store: Store): Driver => ({
    read: (id) => read(id, store),
    // The draft is ahead of the shared archive while a history is being decided.
    async list() {
      const all = [...(await draft.list()), ...(await list(store))];
      const own = options.mayShareId ? new Set(inHistory()) : undefined;
      const entries = all.filter(({ id }) => own?.has(`se://${id}`) ?? true);
      return [...new Map(entries.map((entry) => [entry.id, entry])).values()];
    },
    write: async ({ text, label, kind }) => void (await store.put(text, { label, kind })),
  });

  return {
    draft,
    publish,
    noteOutage: () => published.clear(),
    reader:
      shared || options.mayShareId ? createStore({ driver: through(shared ?? draft), maskSecrets, recallTool }) : draft,
    trust(handles) {
      for (const handle of handles) if (!published.has(handle)) trusted.add(handle);
    },
  };
}
