import { unavailable } from "./driver.ts";

interface Keys {
  get(key: string): Promise<unknown>;
  set(key: string, value: string): Promise<void>;
}

export interface KeyIndex {
  /** Resolves once a write has been read back, which proves that the storage keeps what it is given. */
  add(base: string, id: string): Promise<void>;
  read(base: string): Promise<string[]>;
}

/** Version 1 kept pages of this many ids under `BASE0`, `BASE1` and so on. Two writers could overwrite each other's. */
const OLD_PAGE_IDS = 500;
/** Listing reads this many slots at a time. */
const BATCH = 32;

/**
 * Lists of ids, for a storage that cannot be relied on to list its keys and has no conditional write. A list is a row of
 * numbered slots. A writer wins a slot for itself before it fills it, so no ids are ever overwritten.
 */
export function createKeyIndex({ get, set }: Keys): KeyIndex {
  /** For each list, the ids that wait for a slot, and the last write. One process writes one slot at a time. */
  const waiting = new Map<string, { ids: string[]; written: Promise<void> }>();
  const lastWrites = new Map<string, Promise<void>>();

  const keyOf = (base: string, part: "claim" | "closed" | "ids", slot: number): string => `${base}v2-${part}-${slot}`;
  const isClosed = async (base: string, slot: number): Promise<boolean> =>
    `${await get(keyOf(base, "closed", slot))}` === "true";

  async function idsAt(key: string): Promise<string[]> {
    const ids = await get(key);
    return Array.isArray(ids) ? ids.filter((id) => typeof id === "string") : [];
  }

  /** Only a hint: a slow writer can set it back, so the slots from there on must be tried too. */
  async function slotsUsed(base: string): Promise<number> {
    const count = Number(await get(`${base}v2-slots`));
    return Number.isSafeInteger(count) && count > 0 ? count : 0;
  }

  /**
   * Lamport's splitter: sign the slot, check that it is open, close it, and check that the signature still stands.
   * Whoever signs after a winner has checked finds the slot closed, so at most one writer wins.
   */
  async function wins(base: string, slot: number): Promise<boolean> {
    const signature = `by ${crypto.randomUUID()}`;
    await set(keyOf(base, "claim", slot), signature);
    if (await isClosed(base, slot)) return false;
    await set(keyOf(base, "closed", slot), "true");
    const last = await get(keyOf(base, "claim", slot));
    if (!`${last}`.startsWith("by "))
      throw unavailable(new Error("the storage did not keep what was written to it; check the bucket's name"));
    return last === signature;
  }

  async function append(base: string, ids: readonly string[]): Promise<void> {
    let slot = await slotsUsed(base);
    while (!(await wins(base, slot))) slot++;
    await Promise.all([set(keyOf(base, "ids", slot), JSON.stringify(ids)), set(`${base}v2-slots`, `${slot + 1}`)]);
  }

  async function readSlots(base: string): Promise<string[]> {
    let count = await slotsUsed(base);
    while (await isClosed(base, count)) count++;
    const ids: string[][] = [];
    for (let from = 0; from < count; from += BATCH) {
      const slots = Array.from({ length: Math.min(BATCH, count - from) }, (_, at) => from + at);
      ids.push(...(await Promise.all(slots.map((slot) => idsAt(keyOf(base, "ids", slot))))));
    }
    return ids.flat();
  }

  async function readOldPages(base: string): Promise<string[]> {
    const pages = [await idsAt(`${base}0`)];
    while ((pages.at(-1)?.length ?? 0) >= OLD_PAGE_IDS) pages.push(await idsAt(base + pages.length));
    return pages.flat();
  }

  function nextWrite(base: string): { ids: string[]; written: Promise<void> } {
    const ids: string[] = [];
    // If the write before fails, so does this one: waiting out each timeout in turn would stall the agent.
    const written: Promise<void> = (lastWrites.get(base) ?? Promise.resolve())
      .finally(() => waiting.delete(base))
      .then(() => append(base, ids))
      .finally(() => lastWrites.get(base) === written && lastWrites.delete(base));
    lastWrites.set(base, written);
    waiting.set(base, { ids, written });
    return { ids, written };
  }

  return {
    read: async (base) => (await Promise.all([readOldPages(base), readSlots(base)])).flat(),
    add(base, id) {
      const { ids, written } = waiting.get(base) ?? nextWrite(base);
      ids.push(id);
      return written;
    },
  };
}
