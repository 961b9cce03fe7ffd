import { fstatSync, readSync, statSync } from "node:fs";
import { open } from "node:fs/promises";

/** A larger output is read from its two ends, which keeps time and memory bounded. */
const MAX_BYTES = 64 * 1024 * 1024;
const END_BYTES = 4 * 1024 * 1024;

interface Whole {
  text: string;
  partial: boolean;
}

/** The same as `readWhole` for a file that is open. It has no `path` if the host has deleted it. */
export function readOpenFile(file: number, path?: string): Whole {
  const { size } = fstatSync(file);
  function part(position: number, length: number): string {
    const bytes = Buffer.alloc(length);
    return bytes.toString("utf8", 0, readSync(file, bytes, 0, length, position));
  }
  if (size <= MAX_BYTES) return { text: part(0, size), partial: false };
  const gap = `[${size - 2 * END_BYTES} bytes are left out here: the output is too large to archive${path ? `, and is whole in ${path}` : ""}]`;
  return { text: `${part(0, END_BYTES)}\n${gap}\n${part(size - END_BYTES, END_BYTES)}`, partial: true };
}

/** Reads the file in which a host saved an output that it cut. */
export async function readWhole(path: string): Promise<Whole> {
  const file = await open(path);
  try {
    return readOpenFile(file.fd, path);
  } finally {
    await file.close();
  }
}

/** The texts of those of a host's saved outputs that are still there. */
export async function* savedOutputs(paths: Iterable<string>): AsyncGenerator<string> {
  for (const path of new Set(paths)) {
    // The paths come from a session file, and opening a pipe would never return.
    if (statSync(path, { throwIfNoEntry: false })?.isFile()) yield (await readWhole(path)).text;
  }
}
