import { appendFileSync, closeSync, openSync, readSync } from "node:fs";
import { writePrivately } from "./drafts.ts";
import { sizeOf } from "./files.ts";

function readEnd(path: string, size: number, bytes: number): Buffer {
  const file = openSync(path, "r");
  try {
    const end = Buffer.alloc(bytes);
    return end.subarray(0, readSync(file, end, { position: size - bytes }));
  } finally {
    closeSync(file);
  }
}

/**
 * Adds a line to a file that processes share. Once the file has `maxBytes` its older half goes, and with it any line
 * that another process adds in that instant.
 */
export function appendLine(path: string, line: string, maxBytes: number): void {
  const size = sizeOf(path) ?? 0;
  // A line that was torn must not spoil the next.
  const start = size > 0 && readEnd(path, size, 1).toString() !== "\n" ? "\n" : "";
  if (size >= maxBytes) {
    const newer = readEnd(path, size, maxBytes / 2);
    writePrivately(path, newer.subarray(newer.indexOf("\n") + 1));
  }
  appendFileSync(path, `${start}${line}\n`, { mode: 0o600 });
}
