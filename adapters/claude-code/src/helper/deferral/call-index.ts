// Which tools the user's recent sessions called. An index keeps what each transcript had, so no part is read twice.
import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fields, partsOfType, string } from "@se/clients/fields";
import { writePrivately } from "@se/node";

/** What the first `bytes` of a transcript hold. They end with a whole line. */
interface Scanned {
  bytes: number;
  hasReply: boolean;
  tools: string[];
}

export interface CallIndex {
  /**
   * For each session that a model answered, newest first, the tools that it and its subagents called. It throws
   * `OverBudget` rather than read more than `budget` bytes.
   */
  sessions(budget: number): AsyncGenerator<string[]>;
  /** Keeps the entries of the transcripts that have been looked at. */
  save(): void;
  /** Stops any reading, which then saves how far it came. */
  close(): void;
}

export class OverBudget extends Error {}

/** How much of the transcripts a start may wait for. It trades the start's time against a session with nothing deferred. */
export const START_BYTES = 32 * 1024 * 1024;

const VERSION = 1;
const NEWLINE = 0x0a;
const CHUNK_BYTES = 1024 * 1024;
const UNREAD: Scanned = { bytes: 0, hasReply: false, tools: [] };

function isScanned(entry: unknown): entry is Scanned {
  const { bytes, tools } = fields(entry);
  return Number.isSafeInteger(bytes) && (bytes as number) >= 0 && Array.isArray(tools);
}

/** The index is a cache. If it is missing, damaged or of another version, the transcripts are read again. */
function readIndex(path: string): Map<string, Scanned> {
  try {
    const { version, transcripts } = fields(JSON.parse(readFileSync(path, "utf8")));
    const entries = version === VERSION ? Object.entries(fields(transcripts)) : [];
    return new Map(entries.filter((entry): entry is [string, Scanned] => isScanned(entry[1])));
  } catch {
    return new Map();
  }
}

function transcriptsIn(folder: string, recursive = false): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true, recursive }) : [];
  return entries
    .filter((entry) => entry.isFile() && entry.name.endsWith(".jsonl"))
    .map(({ parentPath, name }) => join(parentPath, name));
}

function newestFirst(projects: string): string[] {
  const folders = existsSync(projects) ? readdirSync(projects, { withFileTypes: true }) : [];
  return folders
    .flatMap((folder) => (folder.isDirectory() ? transcriptsIn(join(projects, folder.name)) : []))
    .map((path) => ({ path, changed: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changed - a.changed)
    .map(({ path }) => path);
}

/** The tools that a line of a transcript calls, if it is a model's reply. */
function callsIn(line: Buffer): string[] | undefined {
  // Most of a transcript is results, which need no parsing. Inside a JSON string these quotes would be escaped.
  if (!line.includes('"assistant"')) return undefined;
  try {
    const { type, message } = fields(JSON.parse(line.toString()));
    // The client writes its own errors as replies of this model.
    if (type !== "assistant" || fields(message).model === "<synthetic>") return undefined;
    return partsOfType(fields(message).content, "tool_use").flatMap(({ name }) => string(name) ?? []);
  } catch {
    // A crash of the client can leave half a line.
    return undefined;
  }
}

/** The whole lines in a range of a file, each with its line break. The client may still be writing the last. */
async function* linesOf(path: string, start: number, end: number): AsyncGenerator<Buffer[]> {
  let begun: Buffer[] = [];
  for await (const chunk of createReadStream(path, { start, end: end - 1, highWaterMark: CHUNK_BYTES })) {
    const lines: Buffer[] = [];
    let rest: Buffer = chunk;
    for (let at = rest.indexOf(NEWLINE); at !== -1; at = rest.indexOf(NEWLINE)) {
      lines.push(Buffer.concat([...begun, rest.subarray(0, at + 1)]));
      begun = [];
      rest = rest.subarray(at + 1);
    }
    begun.push(rest);
    yield lines;
  }
}

function withLines({ bytes, hasReply, tools }: Scanned, lines: readonly Buffer[]): Scanned {
  const replies = lines.map(callsIn).filter((calls) => calls !== undefined);
  return {
    bytes: lines.reduce((sum, { length }) => sum + length, bytes),
    hasReply: hasReply || replies.length > 0,
    tools: [...new Set([...tools, ...replies.flat()])],
  };
}

/** `projects` is the client's folder of sessions. */
export function openCallIndex(projects: string, path: string): CallIndex {
  const known = readIndex(path);
  const used = new Set<string>();
  let hasChanged = false;
  let isComplete = true;
  let isClosed = false;

  /** `spend` is told how many bytes that takes, before they are read. */
  async function scan(transcript: string, spend: (bytes: number) => void): Promise<Scanned> {
    used.add(transcript);
    const size = statSync(transcript, { throwIfNoEntry: false })?.size ?? 0;
    const before = known.get(transcript) ?? UNREAD;
    // A transcript that has shrunk was written anew.
    let scanned = before.bytes > size ? UNREAD : before;
    if (scanned.bytes === size) return scanned;
    spend(size - scanned.bytes);
    for await (const lines of linesOf(transcript, scanned.bytes, size)) {
      scanned = withLines(scanned, lines);
      known.set(transcript, scanned);
      hasChanged = true;
      if (isClosed) break;
    }
    return scanned;
  }

  function save(): void {
    if (!hasChanged) return;
    hasChanged = false;
    // A search that was cut short has not reached all the entries that the next one needs.
    const entries = [...known].filter(([transcript]) => used.has(transcript) || !isComplete);
    writePrivately(path, `${JSON.stringify({ version: VERSION, transcripts: Object.fromEntries(entries) })}\n`);
  }

  return {
    save,
    async *sessions(budget) {
      let left = budget;
      isComplete = true;
      function spend(bytes: number): void {
        left -= bytes;
        if (left >= 0) return;
        isComplete = false;
        throw new OverBudget();
      }
      for (const transcript of newestFirst(projects)) {
        const subagents = transcriptsIn(join(transcript.slice(0, -".jsonl".length), "subagents"), true);
        const parts: Scanned[] = [];
        for (const file of [transcript, ...subagents]) if (!isClosed) parts.push(await scan(file, spend));
        if (isClosed) return;
        if (parts[0]?.hasReply) yield parts.flatMap(({ tools }) => tools);
      }
    },
    close() {
      isClosed = true;
      isComplete = false;
      save();
    },
  };
}
