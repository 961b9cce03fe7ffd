// A request's body: read up to a limit, decompressed and parsed.
import { isUtf8 } from "node:buffer";
import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate, zstdDecompress } from "node:zlib";
import type { Json } from "./client.ts";

/** Before and after decompression. Anthropic takes half of this. */
export const MAX_MIB = 64;
const MAX_BYTES = MAX_MIB * 1024 * 1024;

const DECOMPRESSORS = new Map<string, (bytes: Buffer, limit: { maxOutputLength: number }) => Promise<Buffer>>([
  ["gzip", promisify(gunzip)],
  ["deflate", promisify(inflate)],
  ["br", promisify(brotliDecompress)],
  ["zstd", promisify(zstdDecompress)],
  ["identity", async (bytes) => bytes],
]);

/** The whole body, or a stream of it if it is over the limit. */
export async function receive(request: IncomingMessage): Promise<Buffer | Readable> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BYTES) break;
  }
  if (size <= MAX_BYTES) return Buffer.concat(chunks, size);
  async function* whole(): AsyncGenerator<Buffer> {
    yield* chunks.splice(0);
    yield* request;
  }
  return Readable.from(whole(), { objectMode: false });
}

/** An integer that a double cannot hold, as a seed or an id in a call's arguments may be. */
const isRounded = (value: unknown): boolean => Number.isInteger(value) && !Number.isSafeInteger(value);

const hasRounded = (value: unknown): boolean =>
  value && typeof value === "object" ? Object.values(value).some(hasRounded) : isRounded(value);

const exactly = (_key: string, value: unknown, context?: { source?: string }): unknown =>
  isRounded(value) ? (JSON as unknown as { rawJSON(source?: string): unknown }).rawJSON(context?.source) : value;

/** `JSON.stringify` gives every number back as it was. A reviver is slow, so it runs only where it is needed. */
export function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text);
  return hasRounded(value) ? JSON.parse(text, exactly) : value;
}

export const isJson = (value: unknown): value is Json => !!value && typeof value === "object" && !Array.isArray(value);

/** Rejects with a reason that quotes nothing of the body. */
export async function parse(bytes: Buffer, encoding = "identity"): Promise<{ body: Json; plain: Buffer }> {
  const decompress = DECOMPRESSORS.get(encoding.toLowerCase());
  if (!decompress) throw new Error("its Content-Encoding is not known");
  try {
    const plain = await decompress(bytes, { maxOutputLength: MAX_BYTES });
    const body = isUtf8(plain) && parseJson(plain.toString());
    if (isJson(body)) return { body, plain };
  } catch {
    // The parser's own message would quote the body.
  }
  throw new Error(`it is not a JSON object in UTF-8 of at most ${MAX_MIB} MiB`);
}
