import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Fields } from "@se/clients/fields";
import { getStreamAsBuffer, MaxBufferError } from "get-stream";

const MIB = 1024 * 1024;

/** Without the code and the path that Node puts around it. */
export const reasonOf = (error: unknown): string =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? (error as Error).message;

/** All of a file, or of standard input if the path is `-`. */
export async function readBytes(path: string, limitMiB: number): Promise<Buffer> {
  const maxBuffer = limitMiB * MIB;
  try {
    if (path !== "-" && (await stat(path)).size > maxBuffer) throw new MaxBufferError();
    return await getStreamAsBuffer(path === "-" ? process.stdin : createReadStream(path), { maxBuffer });
  } catch (cause) {
    const reason = cause instanceof MaxBufferError ? `it is over the limit of ${limitMiB} MiB` : reasonOf(cause);
    throw new Error(reason, { cause });
  }
}

/** UTF-8, unless a byte-order mark says otherwise. */
export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8");

export interface JsonLines {
  records: Fields[];
  /** The numbers of the lines that hold no JSON object, such as a last one that is still being written. */
  damaged: number[];
}

/** So many bad lines before a good one mean that the file is something else, and the rest need not be tried. */
const HOPELESS_LINES = 100;

export function parseJsonLines(content: string): JsonLines {
  const found: JsonLines = { records: [], damaged: [] };
  for (const [index, line] of content.split(/\r\n?|\n/).entries()) {
    const text = line.trim();
    if (!text) continue;
    try {
      if (text.startsWith("{")) found.records.push(JSON.parse(text));
      else found.damaged.push(index + 1);
    } catch {
      found.damaged.push(index + 1);
    }
    if (found.records.length === 0 && found.damaged.length >= HOPELESS_LINES) break;
  }
  return found;
}

export const readJsonLines = async (path: string, limitMiB: number): Promise<JsonLines> =>
  parseJsonLines(decode(await readBytes(path, limitMiB)));

export function damageNote(lines: number[]): string {
  const more = lines.length > 3 ? ` and ${lines.length - 3} more` : "";
  return lines.length === 1
    ? `line ${lines[0]} is torn or damaged, and is left out`
    : `lines ${lines.slice(0, 3).join(", ")}${more} are torn or damaged, and are left out`;
}
