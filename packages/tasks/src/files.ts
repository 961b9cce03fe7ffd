import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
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

/** Whole or not at all, and for the owner's eyes only. */
export function writePrivately(path: string, data: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.part`, data, { mode: 0o600 });
  renameSync(`${path}.part`, path);
}

export const writeJson = (path: string, data: unknown): void =>
  writePrivately(path, `${JSON.stringify(data, null, 2)}\n`);

/** A command can leave folders that their owner may not write to, as Go's module cache is. No link in `root` is followed. */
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
