import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Event } from "@se/harness";
import { writePrivately } from "../drafts.ts";
import { sizeOf } from "../files.ts";
import { parseMasked, stringifyMasked } from "./masked-json.ts";
import type { Source } from "./places.ts";

const headerOf = (version: number): string => JSON.stringify({ format: "self-evolve events", version });
const HEADER = headerOf(2);
const OLD_HEADER = headerOf(1);

interface Options<E> {
  maskSecrets?: boolean;
  /** The client's messages from which an event may quote a secret, the likeliest first. */
  sourcesOf?(event: E): readonly Source[];
}

/** A `Log`, in which a host may keep records of its own too. */
interface FileLog<E> {
  /** `record` gives the session's messages as the client has stored them. Without it, secrets are read as masks. */
  read(all: boolean, record?: () => readonly Source[]): { all: boolean; events: E[] };
  write(event: E): void;
  /** Whether another process has written the file since all of it was read. A session can be open in two. */
  isStale(): boolean;
  /** Whether the file that was read is of version 1, which tells too much of its secrets and should be replaced. */
  isOutdated(): boolean;
  replace(events: readonly E[]): void;
}

/** A conversation's events as JSON lines, for a host that has no place for them. */
export function fileLog<E = Event>(path: string, options: Options<E> = {}): FileLog<E> {
  const { maskSecrets = true, sourcesOf = () => [] } = options;
  let unread: E[] | undefined;
  let knownBytes = 0;
  let isOutdated = false;
  // The line break comes first, so that a torn line does not spoil the next.
  const lineOf = (event: E): string =>
    `\n${maskSecrets ? stringifyMasked(event, () => sourcesOf(event)) : JSON.stringify(event)}`;

  function readAll(record?: () => readonly Source[]): E[] {
    const bytes = sizeOf(path) ? readFileSync(path) : Buffer.alloc(0);
    const [header, ...lines] = bytes.toString().split("\n");
    isOutdated = header === OLD_HEADER;
    if (bytes.length > 0 && header !== HEADER && !isOutdated)
      throw new Error(`${path} is not a log that this release can read`);
    knownBytes = bytes.length;
    return parseMasked(lines, record) as E[];
  }

  return {
    read(all, record) {
      const added = all ? undefined : unread;
      const events = added ?? readAll(record);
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
    isOutdated: () => isOutdated,
    replace(events) {
      const text = HEADER + events.map(lineOf).join("");
      writePrivately(path, text);
      knownBytes = Buffer.byteLength(text);
      isOutdated = false;
    },
  };
}
