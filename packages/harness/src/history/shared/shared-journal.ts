import { type Decision, isFact, type MemoryJournal } from "../../journal/journal.ts";
import type { Source } from "../../journal/places.ts";
import { type HashedPoint, storedKeysOf } from "./keys.ts";
import { createLines } from "./lines.ts";
import type { Page, PageEntry, Pages } from "./pages.ts";

/** A history as it was handed over. `sources` gives its messages, from which masked secrets are read back. */
export interface Handed {
  points: readonly HashedPoint<unknown>[];
  seed: string;
  sources(): readonly Source[];
}

/** Keeps an instance's journal level with the copy that all instances of a conversation share. Both reject in an outage. */
export interface SharedJournal {
  /** Takes over what another instance has decided on this history. Returns the index from which the journal changed. */
  load(handed: Handed): Promise<number | undefined>;
  /** Call it once the texts that the decisions name are in the shared archive. Returns whether they could be stored. */
  save(handed: Handed): Promise<boolean>;
}

/** These are added once a request has been sent, and so after the bookmark that it wrote. */
const AFTER_REQUEST = ["answered", "reasoning-refused"];

const isSnapshot = ({ type }: Decision): boolean => type === "snapshot";

/** The entries of a page that are about this history. */
async function matching({ points, seed }: Handed, page: Page | undefined): Promise<PageEntry[]> {
  if (!page) return [];
  const secrets = new Set(page.secrets);
  const keys = await storedKeysOf(points, seed, (index) => !secrets.has(index));
  const entries = page.entries.filter(({ index, key }) => keys[index] === key);
  // The page's writer has searched the messages up to the last key that matches, so they need no second search for secrets.
  const searched = points.slice(0, (entries.at(-1)?.index ?? -1) + 1);
  for (const [index, point] of searched.entries()) if (!secrets.has(index)) point.maskedDigest = point.digest;
  return entries;
}

/** For each message up to the last fold, the facts of its request. At the fold, also the state and every handle. */
function forBookmark(upToFold: readonly (readonly Decision[])[]): Decision[][] {
  const handles = upToFold.flat().flatMap((decision) => (decision.type === "archived" ? decision.handles : []));
  const kept = upToFold.map((decisions) => decisions.filter(isFact));
  const state = upToFold.at(-1)?.filter((decision) => decision.type === "prepared" || isSnapshot(decision)) ?? [];
  kept.at(-1)?.push(...state, { type: "archived", handles: [...new Set(handles)] });
  return kept;
}

export function shareJournal(journal: MemoryJournal, pages: Pages, masks: boolean): SharedJournal {
  const lines = createLines(masks);
  /** The stored bookmark, if this instance has its decisions: its stored key, and its key in this instance's journal. */
  let bookmark: { storedKey: string; key: string } | undefined;
  /** The `sum` of the stored page of later decisions, if this instance has those. */
  let knownSum: string | undefined;

  /** Returns whether it took all of them. If not, it has taken only the facts of their requests. */
  function adopt({ points, sources }: Handed, entries: readonly PageEntry[], isUsable: boolean): boolean {
    const readLine = lines.reader(sources);
    const read = entries.map((entry) => ({
      key: points[entry.index]?.key ?? "",
      decisions: entry.lines.map(readLine),
    }));
    const isWhole = isUsable && read.every(({ decisions }) => !decisions.includes(undefined));
    for (const { key, decisions } of read) {
      const taken = decisions.filter((one) => one !== undefined).filter((one) => isWhole || isFact(one));
      journal.forget(key, (own) => !taken.some(({ type }) => type === own.type));
      for (const decision of taken) journal.add(key, decision);
    }
    return isWhole;
  }

  async function load(handed: Handed): Promise<number | undefined> {
    const { points } = handed;
    const later = await pages.read("journal");
    if (later && later.sum === knownSum) return undefined;
    knownSum = undefined;
    if (later?.bookmarkKey !== bookmark?.storedKey) bookmark = undefined;
    const from = points.findIndex(({ key }) => key === bookmark?.key) + 1;
    const earlier = from > 0 || later?.bookmarkKey === "" ? undefined : await pages.read("bookmark");
    const earlierEntries = await matching(handed, earlier);
    const laterEntries = await matching(handed, later);
    if (earlierEntries.length + laterEntries.length === 0) return undefined;

    // What this instance decided by itself may differ, and whatever it decided later rests on that.
    for (const { key } of points.slice(from)) journal.forget(key, isFact);
    const last = earlierEntries.at(-1);
    if (from === 0) bookmark = undefined;
    if (last && adopt(handed, earlierEntries, last.key === earlier?.bookmarkKey))
      bookmark = { storedKey: last.key, key: points[last.index]?.key ?? "" };
    if (adopt(handed, laterEntries, later?.bookmarkKey === (bookmark?.storedKey ?? ""))) knownSum = later?.sum;
    // The bookmark's own message is read again, since the outcome of its request was added after the bookmark.
    return Math.max(0, from - 1);
  }

  /** Nothing if one of the decisions cannot be stored without a secret. */
  async function entriesOf(
    { sources }: Handed,
    keys: readonly string[],
    byIndex: readonly (readonly Decision[])[],
  ): Promise<PageEntry[] | undefined> {
    const entries: PageEntry[] = [];
    for (const [index, decisions] of byIndex.entries()) {
      const entry: PageEntry = { index, key: keys[index] ?? "", lines: [] };
      for (const decision of decisions) {
        const line = await lines.write(decision, sources);
        if (line === undefined) return undefined;
        entry.lines.push(line);
      }
      if (decisions.length > 0) entries.push(entry);
    }
    return entries;
  }

  async function save(handed: Handed): Promise<boolean> {
    const { points, seed } = handed;
    const keys = await storedKeysOf(points, seed, () => !masks);
    const secrets = points.flatMap(({ digest, maskedDigest = digest }, index) =>
      maskedDigest === digest ? [] : index,
    );
    const all = points.map(({ key }) => journal.get(key));
    const foldedAt = all.findLastIndex((decisions) => decisions.some(isSnapshot));
    const bookmarkKey = keys[foldedAt] ?? "";

    if (bookmarkKey && bookmarkKey !== bookmark?.storedKey) {
      const entries = await entriesOf(handed, keys, forBookmark(all.slice(0, foldedAt + 1)));
      if (!entries || !(await pages.write("bookmark", { bookmarkKey, secrets, entries }))) return false;
      bookmark = { storedKey: bookmarkKey, key: points[foldedAt]?.key ?? "" };
    }
    const since = all.map((decisions, index) =>
      decisions.filter(({ type }) => index > foldedAt || (index === foldedAt && AFTER_REQUEST.includes(type))),
    );
    const entries = await entriesOf(handed, keys, since);
    const sum = entries && (await pages.write("journal", { bookmarkKey, secrets, entries }));
    if (sum) knownSum = sum;
    return !!sum;
  }

  return { load, save };
}
