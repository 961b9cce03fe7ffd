import { clip } from "@se/text";
import { todoLines } from "./digest/todos.ts";
import { lastSeen } from "./digest/workspace/file-text.ts";
import { inline, section } from "./markup.ts";
import { absorb, type Reader } from "./memory/absorb.ts";
import { asOnDisk, type CurrentText } from "./memory/disk.ts";
import { mayBe, mayBeStub } from "./memory/files.ts";
import { emptyMemory, exchangeOf, type Memory } from "./memory/memory.ts";
import { workedFrom } from "./memory/worked-from.ts";
import type { History } from "./plan.ts";
import { cite, type Place, transcribe } from "./transcript.ts";

/** Questions about a history that its digest may not answer. */
export interface Lookups {
  /** A file's newest known text, with edits applied and a mark for each gap. `caveat` says why it may be out of date. */
  file(path: string): { path: string; text: string; caveat?: string } | undefined;
  /** Whether a reader's answer for a file may only point to an earlier result, which a fold has taken. */
  pointsToFolded(path: string, answer: string): boolean;
  /** The files that were read or written, most recently used first. */
  files(): { path: string; changed: boolean }[];
  /** Where the archive has a folded prompt, counted from 1, and then each of its replies. */
  exchange(number: number): Place[] | undefined;
  /** The open to-dos, and the names of the texts that the model works from: what a summary is likely to lose. */
  openWork(): string;
}

const TODO_TOKENS = 1000;
const NAME_CHARS = 100;
const MOST_NAMES = 20;

export function lookUp(
  { memory = emptyMemory(), messages }: History,
  options: Reader & { currentText?: CurrentText },
): Lookups {
  const present = (): Memory => absorb(memory, messages, undefined, options);
  return {
    pointsToFolded(path, answer) {
      const folded = memory.files.find((one) => mayBe(one.path, path));
      return !!folded && mayBeStub(answer, folded);
    },
    file(path) {
      const { files } = present();
      const known = files.find((one) => one.path === path) ?? files.find((one) => mayBe(one.path, path));
      const seen = known && lastSeen(known, asOnDisk(known, options.currentText?.(known.path)));
      return seen && { path: known.path, ...seen };
    },
    files: () =>
      present()
        .files.filter((file) => !file.removed && (file.reads > 0 || file.fragments.length + file.glimpses.length > 0))
        .map(({ path, edited }) => ({ path, changed: !!edited })),
    exchange(number) {
      const all = [...(memory.promptsGone ?? []), ...memory.spans.filter(({ prompt }) => prompt.id).map(exchangeOf)];
      return all.find((exchange) => exchange.number === number)?.places;
    },
    openWork() {
      const { text, starts } = transcribe(messages, options.handleOf, memory.last?.handle);
      const now = absorb(memory, messages, { handle: options.handleOf(text, "text"), starts }, options);
      const texts = now.spans
        .flatMap(({ entries }) => entries.filter(({ kind }) => kind === "text"))
        .slice(-MOST_NAMES);
      const names = [
        ...workedFrom(now.files, now.spans).flatMap(({ path, fragments }) => (fragments[0] ? `- ${inline(path)}` : [])),
        ...texts.map(({ subject = "", place }) => `- ${inline(clip(subject, NAME_CHARS))} (${cite(place)})`),
      ];
      // A host may put some of them back itself.
      const title = "Texts that you had whole before, in case you need one that is no longer in view:";
      return [...todoLines(now, TODO_TOKENS), ...section(title, names)].join("\n");
    },
  };
}
