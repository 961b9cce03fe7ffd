import { type TreeEntry, treeOf } from "./git.ts";
import { coveredBy } from "./paths.ts";
import { allowedBy, type TaskRecord } from "./record.ts";

/** The files of a repair at one prompt: as the prompt finds them, and with the real fix. */
export interface Stage {
  asked: TreeEntry[];
  fixed: TreeEntry[];
}

function taking(entries: TreeEntry[], from: TreeEntry[], isTaken: (path: string) => boolean): TreeEntry[] {
  return [...entries.filter(({ path }) => !isTaken(path)), ...from.filter(({ path }) => isTaken(path))];
}

/** One stage for each of the record's fixes. A fix counts only where the agent may change files too. */
export function stagesOf(source: string, record: TaskRecord): Stage[] {
  const isTest = coveredBy(record.tests ?? []);
  const isAllowed = allowedBy(record);
  let entries = treeOf(source, record.commit);
  return (record.fixes ?? []).map((fix) => {
    const tree = treeOf(source, fix);
    const asked = taking(entries, tree, isTest);
    entries = taking(asked, tree, isAllowed);
    return { asked, fixed: entries };
  });
}

/** The entries that are new or other in `after`, and the paths that it lacks. */
export function differenceOf(before: TreeEntry[], after: TreeEntry[]): { written: TreeEntry[]; removed: string[] } {
  const old = new Map(before.map(({ path, mode, id }) => [path, mode + id]));
  const kept = new Set(after.map(({ path }) => path));
  return {
    written: after.filter(({ path, mode, id }) => old.get(path) !== mode + id),
    removed: [...old.keys()].filter((path) => !kept.has(path)),
  };
}
