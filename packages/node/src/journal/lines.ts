import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  type Gap,
  parseMasked,
  type SecretSource as Source,
  secretReader,
  stringifyMasked,
} from "@se/harness/internal";
import { writePrivately } from "../drafts.ts";
import { sizeOf } from "../files.ts";
import { type Checksums, findByChecksums } from "./checksums.ts";

const VERSION = 3;
const headerOf = (version: number): string => JSON.stringify({ format: "self-evolve events", version });

export interface LineOptions<Line> {
  maskSecrets?: boolean;
  /** The client's messages from which a line may quote a secret, the likeliest first. */
  sourcesOf?(line: Line): readonly Source[];
}

interface Lines<Line> {
  /** `record` gives the session's messages as the client has stored them. Without it, secrets are read as masks. */
  read(record?: () => readonly Source[]): { lines: unknown[]; oldVersion?: number };
  append(line: Line): void;
  replace(lines: readonly Line[]): void;
  /** Whether another process has written the file since it was read. */
  isStale(): boolean;
}

const hasChecksums = (gap: Gap): gap is Gap & Checksums => "check" in gap;

/** `record` gives all of the client's messages. A secret that is not in them stays a mask. */
function parseLines(lines: readonly string[], record?: () => readonly Source[]): unknown[] {
  const gaps: Gap[] = [];
  const masked = parseMasked(lines, (gap) => {
    gaps.push(gap);
    return gap.mask;
  });
  if (!record || gaps.length === 0) return masked;
  const sources = record();
  const secretAt = secretReader(sources);
  const summed = gaps.filter(hasChecksums);
  const byCheck = findByChecksums(summed, summed.length > 0 ? JSON.stringify(sources) : "");
  return parseMasked(
    lines,
    (gap) => (hasChecksums(gap) ? byCheck.get(gap.check) : gap.place && secretAt(gap.place)) ?? gap.mask,
  );
}

/** A file of JSON lines that holds no secret. */
export function linesIn<Line>(path: string, options: LineOptions<Line> = {}): Lines<Line> {
  const { maskSecrets = true, sourcesOf = () => [] } = options;
  let knownBytes = 0;
  // The line break comes first, so that a torn line does not spoil the next.
  const textOf = (line: Line): string =>
    `\n${maskSecrets ? stringifyMasked(line, () => sourcesOf(line)) : JSON.stringify(line)}`;

  return {
    read(record) {
      const bytes = sizeOf(path) ? readFileSync(path) : Buffer.alloc(0);
      const [header, ...lines] = bytes.toString().split("\n");
      const oldVersion = [1, 2].find((version) => header === headerOf(version));
      if (bytes.length > 0 && header !== headerOf(VERSION) && !oldVersion)
        throw new Error(`${path} is not a log that this release can read`);
      knownBytes = bytes.length;
      return { lines: parseLines(lines, record), oldVersion };
    },
    append(line) {
      const isNew = !sizeOf(path);
      if (isNew) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      const text = `${isNew ? headerOf(VERSION) : ""}${textOf(line)}`;
      appendFileSync(path, text, { mode: 0o600 });
      knownBytes += Buffer.byteLength(text);
    },
    replace(lines) {
      const text = headerOf(VERSION) + lines.map(textOf).join("");
      writePrivately(path, text);
      knownBytes = Buffer.byteLength(text);
    },
    isStale: () => (sizeOf(path) ?? 0) !== knownBytes,
  };
}
