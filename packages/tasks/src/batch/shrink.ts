// Keeps a folder of many runs small. Each run stays whole, so it can be judged again or copied elsewhere.
import { existsSync, linkSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hashOfFile, readJson, removeFolders } from "../files.ts";
import type { Layout } from "../layout.ts";
import { isRegular, SnapshotSchema } from "../task/snapshot.ts";

/** Makes `file` a hard link to the one copy of its content, or that copy if it is the first. */
function share(file: string, state: string, store: string): void {
  const shared = join(store, state.replace(" ", "-"));
  // An edit by hand in any run changes the shared copy, and must not spread to this one.
  if (existsSync(shared) && !state.endsWith(hashOfFile(shared))) rmSync(shared);
  if (!existsSync(shared)) {
    linkSync(file, shared);
    return;
  }
  const link = join(store, "link.part");
  rmSync(link, { force: true });
  linkSync(shared, link);
  renameSync(link, file);
}

/** For a run that has just been judged: removes its caches and scratch files, and stores the files that it left alone once. */
export function shrink(out: string, at: Layout): void {
  removeFolders(at.sessionFolder, [join(at.sessionFolder, "home"), join(at.sessionFolder, "tmp")]);
  const store = join(out, "files");
  mkdirSync(store, { recursive: true, mode: 0o700 });
  const before = new Map(readJson(at.baseline, SnapshotSchema).files);
  for (const [path, state] of readJson(at.result, SnapshotSchema).files) {
    if (!isRegular(state) || before.get(path) !== state) continue;
    try {
      share(join(at.workspace, path), state, store);
    } catch {
      // Some file systems have no hard links. The run then keeps its own copy.
    }
  }
}
