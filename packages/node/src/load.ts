// How an adapter tells `se wrap` that a client has loaded it.
import { writeFile } from "node:fs/promises";

/** Names the file that `se wrap` watches. */
export const LOAD_VARIABLE = "SE_LOAD_FILE";
export const LOADED = "loaded";

/** With a `problem`, it says why the harness could not start. The file's folder is gone once `se wrap` has its answer. */
export async function announceLoad(problem?: string): Promise<void> {
  const file = process.env[LOAD_VARIABLE];
  if (file) await writeFile(file, problem ?? LOADED, { flag: "wx" }).catch(() => {});
}
