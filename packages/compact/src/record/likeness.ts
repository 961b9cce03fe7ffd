// Finds entries that are alike, by their form alone, so that it works for any tool and in any language.
import { type Entry, shownOf } from "./entry.ts";

/** Two or three calls that differ in a number, such as that of a pull request, are likely to be separate deeds. */
const LEAST_NEAR_REPEATS = 4;
/** A word that fewer calls than this have is a value, and not a part of a routine. */
const LEAST_ROUTINE_USES = 3;
/** Numbers that tell nothing apart: a range of the archive, a duration, and one within a name. */
const INCIDENTAL = /se:\/\/\w+(?: lines \d+-\d+)?|[\d.]+ ?m?s\b|(?<=[\p{L}_])\d+/gu;
const SHAPE_CHARS = 600;

/** The same for entries that repeat each other. It is never stored: a secret without its digits would not be masked. */
function shapeOf({ kind, bare, folder = "", opening }: Entry): string {
  if (kind === "remark") return withoutNumbers(bare);
  return opening ? `${folder}${opening}`.replace(INCIDENTAL, "0").slice(0, SHAPE_CHARS) : bare;
}

const withoutNumbers = (text: string): string => text.replace(/\d+/g, "0");

/** Each entry that only repeats another, with the last one like it. The first and the last of a series stay. */
export function repeatsIn(entries: readonly Entry[]): Map<Entry, Entry> {
  const repeats = new Map<Entry, Entry>();
  const series = Map.groupBy(entries, shapeOf);
  for (const alike of series.values()) {
    const last = alike.at(-1) as Entry;
    for (const entry of alike.slice(0, -1)) {
      // A text is of use once, while the first of a series of calls says when it began.
      const isRepeat =
        entry.kind === "text"
          ? shownOf(entry) === shownOf(last)
          : entry !== alike[0] &&
            (alike.length >= LEAST_NEAR_REPEATS || (!!entry.subject && entry.subject === last.subject));
      if (isRepeat) repeats.set(entry, last);
    }
  }
  return repeats;
}

/** For each entry, all those that do the same with other values, oldest first. Edits are alike if their file is. */
export function familiesOf(entries: readonly Entry[]): Map<Entry, Entry[]> {
  const wordsOf = ({ subject = "" }: Entry): string[] => withoutNumbers(subject).split(" ");
  const uses = Map.groupBy(
    entries.flatMap((entry) => [...new Set(wordsOf(entry))]),
    (word) => word,
  );
  const isRoutine = (word: string, at: number): boolean =>
    at === 0 || (uses.get(word)?.length ?? 0) >= LEAST_ROUTINE_USES;
  const patternOf = (entry: Entry): string =>
    entry.path
      ? `${entry.kind} ${entry.path}`
      : wordsOf(entry)
          .map((word, at) => (isRoutine(word, at) ? word : "*"))
          .join(" ");
  return new Map([...Map.groupBy(entries, patternOf).values()].flatMap((family) => family.map((one) => [one, family])));
}
