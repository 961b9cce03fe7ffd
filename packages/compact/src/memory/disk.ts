import { isComplete, isDocument, type KnownFile, textOf } from "./files.ts";
import { type Fragment, isDistinct, type Line, toLines, without } from "./known-text.ts";

/** A file's text as it is now: `null` if the file is gone, and nothing if that cannot be known. */
export type CurrentText = (path: string) => string | null | undefined;

const isInPlace = ({ start, lines }: Fragment, disk: Line[]): boolean =>
  start !== undefined && lines.every(({ text }, index) => disk[start - 1 + index]?.text === text);

/** The runs of lines on the disk that the model has seen. A run needs two distinctive lines, as one may match by chance. */
function seenRuns(disk: Line[], seen: Fragment[]): Fragment[] {
  const known = new Map(seen.flatMap(({ lines }) => lines.map((line) => [line.text, line] as const)));
  const lines = disk.map((line) => known.get(line.text) ?? line);
  const runs = without([{ start: 1, lines }], ({ text }) => !known.has(text));
  return runs.filter(({ lines }) => lines.filter(({ text }) => isDistinct(text)).length > 1);
}

/**
 * What is known of a file, checked against the disk. A document that was seen whole is refreshed. Of any other file only the lines that
 * the model has seen stay, so that a fold never shows it something that a tool's guard would have withheld.
 */
export function asOnDisk(file: KnownFile, text: string | null | undefined): KnownFile {
  if (text === undefined) return file;
  if (text === null) return { ...file, fragments: [], glimpses: [], removed: true };
  const turn = Math.max(0, ...file.fragments.map(({ lines }) => lines[0]?.turn ?? 0));
  const disk = toLines(text, { turn });
  const checked = { ...file, doubted: false, removed: false };
  const present = new Set(disk.map((line) => line.text.trim()));
  const glimpses = file.glimpses.map(({ lines }) => ({ lines: lines.filter((line) => present.has(line.text.trim())) }));

  const same = isComplete(file)
    ? textOf(file.fragments) === textOf([{ lines: disk }])
    : file.fragments.every((fragment) => isInPlace(fragment, disk));
  if (same && !file.doubted) return { ...checked, glimpses };
  if (isDocument(file.path) && file.seenWhole) {
    return same ? checked : { ...checked, fragments: [{ start: 1, lines: disk }], glimpses: [], differs: true };
  }
  const seen = [...file.glimpses, ...file.fragments];
  const differs = isComplete(file) || seen.some(({ lines }) => lines.some((line) => !present.has(line.text.trim())));
  return { ...checked, fragments: seenRuns(disk, seen), glimpses, seenWhole: false, differs };
}
