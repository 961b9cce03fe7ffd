import { appendFileSync, closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { startDraft } from "@se/node/drafts";
import { type Datum, forTrainer } from "./render/datum.ts";

export interface DatumFile {
  add(datum: Datum): void;
  /** Puts the datums in place. The file does not change before this call. */
  keep(): void;
  discard(): void;
}

const START = '{"input_ids"';

function holdsDatums(file: string): boolean {
  if (!statSync(file).isFile()) return false;
  const descriptor = openSync(file, "r");
  const start = Buffer.alloc(START.length);
  const length = readSync(descriptor, start);
  closeSync(descriptor);
  return length === 0 || start.toString() === START;
}

/** JSONL with `input_ids` and `labels`. An existing file is replaced only if it holds datums. */
export function startDatumFile(file: string): DatumFile {
  if (existsSync(file) && !holdsDatums(file)) throw new Error(`${file} holds something other than datums`);
  const { path, keep, discard } = startDraft(file);
  return {
    add: (datum) => appendFileSync(path, `${JSON.stringify(forTrainer(datum))}\n`),
    keep,
    discard,
  };
}
