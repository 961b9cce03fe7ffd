// Atomic writes. write-file-atomic and atomically are not used: both write through a link at the destination, and when
// the disk fills up, both report success and put a truncated file in place.
import { randomUUID } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** A private file beside the destination. The destination does not change until `keep` is called. */
export interface Draft {
  path: string;
  /** Renames the draft to the destination. A link there is replaced, not followed. */
  keep(): void;
  /** Does nothing after `keep`. */
  discard(): void;
}

/** Earlier releases of `@se/tasks` named a draft `FILE.part`. */
const DRAFT_SUFFIX = /^\.(?:[0-9a-f-]{36}\.tmp|part)$/;

/** Whether `name` is a draft of the file `fileName`, which a killed process may have left in the same folder. */
export const isDraftOf = (fileName: string, name: string): boolean =>
  name.startsWith(fileName) && DRAFT_SUFFIX.test(name.slice(fileName.length));

export function startDraft(destination: string, data: string | Uint8Array = ""): Draft {
  mkdirSync(dirname(destination), { recursive: true, mode: 0o700 });
  const path = `${destination}.${randomUUID()}.tmp`;
  const discard = (): void => rmSync(path, { force: true });
  try {
    writeFileSync(path, data, { mode: 0o600, flag: "wx" });
  } catch (error) {
    discard();
    throw error;
  }
  return { path, keep: () => renameSync(path, destination), discard };
}

/** Replaces a file whole or not at all. Only its owner can read the new one. */
export function writePrivately(path: string, data: string | Uint8Array): void {
  const draft = startDraft(path, data);
  try {
    draft.keep();
  } finally {
    draft.discard();
  }
}
