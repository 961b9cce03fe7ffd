import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Event } from "@se/harness";
import { sizeOf, writePrivately } from "./files.ts";
import { parseMasked, stringifyMasked } from "./masked-json.ts";

const HEADER = JSON.stringify({ format: "self-evolve events", version: 1 });

/** A `Log`, in which a host may keep records of its own too. */
interface FileLog<E> {
  /** `original` gives the client's own record of the session, as JSON. Without it, secrets are read as masks. */
  read(all: boolean, original?: () => string): { all: boolean; events: E[] };
  write(event: E): void;
  /** Whether another process has written the file since all of it was read. A session can be open in two. */
  isStale(): boolean;
  replace(events: readonly E[]): void;
}

/** A conversation's events as JSON lines, for a host that has no place for them. */
export function fileLog<E = Event>(path: string, { maskSecrets = true }: { maskSecrets?: boolean } = {}): FileLog<E> {
  let unread: E[] | undefined;
  let knownBytes = 0;
  // The line break comes first, so that a torn line does not spoil the next.
  const lineOf = (event: E): string => `\n${maskSecrets ? stringifyMasked(event) : JSON.stringify(event)}`;

  function readAll(original?: () => string): E[] {
    const bytes = sizeOf(path) ? readFileSync(path) : Buffer.alloc(0);
    const [header, ...lines] = bytes.toString().split("\n");
    if (bytes.length > 0 && header !== HEADER) throw new Error(`${path} is not a log that this release can read`);
    knownBytes = bytes.length;
    return parseMasked(lines, original) as E[];
  }

  return {
    read(all, original) {
      const added = all ? undefined : unread;
      const events = added ?? readAll(original);
      unread = [];
      return { all: !added, events };
    },
    write(event) {
      const isNew = !sizeOf(path);
      if (isNew) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      const text = `${isNew ? HEADER : ""}${lineOf(event)}`;
      appendFileSync(path, text, { mode: 0o600 });
      knownBytes += Buffer.byteLength(text);
      unread?.push(event);
    },
    isStale: () => (sizeOf(path) ?? 0) !== knownBytes,
    replace(events) {
      const text = HEADER + events.map(lineOf).join("");
      writePrivately(path, text);
      knownBytes = Buffer.byteLength(text);
    },
  };
}
