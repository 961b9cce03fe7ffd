import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writePrivately } from "@se/node/drafts";
import type { Static, TSchema } from "typebox";
import { parseJson } from "./schema.ts";

export const sha256 = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");
export const hashOfFile = (path: string): string => sha256(readFileSync(path));

export function readText(path: string): string {
  const bytes = readFileSync(path);
  const notUtf8 = new Error(`${path} is not UTF-8 text; save it as UTF-8`);
  if (bytes.includes(0)) throw notUtf8;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notUtf8;
  }
}

export const readJson = <Schema extends TSchema>(path: string, schema: Schema): Static<Schema> =>
  parseJson(readText(path), schema, path);

export const writeJson = (path: string, data: unknown): void =>
  writePrivately(path, `${JSON.stringify(data, null, 2)}\n`);

/** Makes `root` writable first, without following links: a command can leave read-only folders, such as Go's module cache. */
export function removeFolders(root: string, folders: string[]): void {
  spawnSync("chmod", ["-R", "u+rwX", root]);
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
}

export async function withScratch<Result>(use: (folder: string) => Promise<Result> | Result): Promise<Result> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "se-task-")));
  try {
    return await use(folder);
  } finally {
    removeFolders(folder, [folder]);
  }
}

export const isWithin = (path: string, folder: string): boolean =>
  path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
