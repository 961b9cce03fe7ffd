import type { CommandHost } from "@se/harness/internal";
import { projectFile, readText } from "@se/node";
import type { RecallRequest, Store } from "@se/store";

/** The notices in old sessions give page numbers for this size. */
const PAGE_CHARS = 800;
const MAX_BYTES = 64 * 1024 * 1024;

/** The text behind one of pi-self-evolve 0.1.0's numbered handles, from the files that it left in the project. */
function legacyText(handle: string, cwd: string): { id: string; text: string } | undefined {
  const id = /^(?:se:\/\/)?(\d{1,9})$/.exec(handle.trim())?.[1];
  if (!id) return undefined;
  const text = readText(projectFile(cwd, "l3", `${id}.txt`), MAX_BYTES);
  if (text === undefined) throw new Error(`se://${id} is not in the archive.`);
  return { id, text };
}

/** The archive as `/evolve show` reads it. */
export const withLegacyTexts = (store: Store, cwd: string): CommandHost["archive"] => ({
  list: () => store.list(),
  async get(handle) {
    const old = legacyText(handle, cwd);
    return old ? { kind: "text", label: "", text: old.text } : store.get(handle);
  },
});

export async function recallLegacy(request: RecallRequest, cwd: string, store: Store): Promise<string | undefined> {
  const old = legacyText(request.handle ?? "", cwd);
  if (!old) return undefined;
  const { id } = old;
  const { handle, text } = await store.put(old.text, { label: `se://${id}` });
  if (request.page === undefined || request.lines || request.search) return store.recall({ ...request, handle });

  const { page } = request;
  const last = Math.max(0, Math.ceil(text.length / PAGE_CHARS) - 1);
  if (page > last) throw new Error(`There is no page ${page}: pages run from 0 to ${last}.`);
  // A page takes the whole of a surrogate pair that starts in it.
  const edge = (at: number): number => at + (/[\udc00-\udfff]/.test(text[at] ?? "") ? 1 : 0);
  const body = text.slice(edge(page * PAGE_CHARS), edge((page + 1) * PAGE_CHARS));
  return `[se://${id} page ${page} of 0-${last}; ${handle} has the same text in larger pages]\n${body}`;
}
