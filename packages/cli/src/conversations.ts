// The proxy, also under Codex, keeps each conversation's texts under a prefix. That hides them from other conversations,
// but the user may read them all.
import { globSync } from "node:fs";
import { basename } from "node:path";
import type { Driver, Entry } from "@se/store";

/** A conversation's decisions are stored like texts, under numbers in place of a hash. */
const NO_TEXT = /\.0{11}\d$/;

const withoutPrefix = <T extends Entry>(entry: T): T => ({ ...entry, id: entry.id.replace(/^.*\./, "") });

/** The driver with those texts among its own. `projects` is the folder of all the projects that it reads. */
export function withConversations(driver: Driver, projects: string): Driver {
  /** The stored id of each text that has been listed. */
  const listed = new Map<string, string>();
  const readAs = (id: string) => driver.read(id).then((stored) => stored && withoutPrefix(stored));
  return {
    ...driver,
    read: (id) => readAs(listed.get(id) ?? id),
    async seek(id) {
      const [path] = globSync(`*/archive/*.${id}.se`, { cwd: projects });
      return path ? readAs(basename(path, ".se")) : driver.seek?.(id);
    },
    async list() {
      const entries = (await driver.list()).filter(({ id }) => !NO_TEXT.test(id));
      for (const entry of entries) listed.set(withoutPrefix(entry).id, entry.id);
      return entries.filter((entry) => listed.get(withoutPrefix(entry).id) === entry.id).map(withoutPrefix);
    },
  };
}
