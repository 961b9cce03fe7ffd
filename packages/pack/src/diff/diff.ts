import { counted, isAlarming } from "@se/text";
import { fitsMostly, sizeOf } from "../budget.ts";
import { range, roundRobin, sum } from "../collections.ts";
import type { Body } from "../format.ts";
import type { Document } from "../lines/document.ts";
import { nearlyWhole } from "../lines/nearly-whole.ts";
import { quoteLines } from "../lines/quote-lines.ts";
import { strayLines } from "../lines/stray-lines.ts";
import { pathTree } from "../paths/tree.ts";
import { lineRange } from "../wording.ts";
import { type FileDiff, type Hunk, readDiff } from "./unified-diff.ts";

/** Files that a tool wrote. They are listed, and their changes come last. */
const GENERATED = /(?:\.lock|-lock\.\w+|go\.sum|\.min\.\w+|\.map|\.snap)$|(?:^|\/)(?:dist|vendor)\//;
/** Below this share of the lines, a diff is a detail of some other output, such as a failed test's. */
const MIN_DIFF_SHARE = 0.5;
/** A small change is shown whole or not at all, because half of one misleads. A larger one is shown in such steps. */
const STEP_LINES = 12;
/** A file's counts and the gap below it. */
const FILE_FRAME_CHARS = 45;
// By what share of the budget the files' names take: their headers are quoted, then restated, then listed by folder.
const FULL_HEADER_SHARE = 0.2;
const BRIEF_HEADER_SHARE = 0.85;
/** In a history, the commits may take this much before the files get theirs. */
const COMMIT_SHARE = 0.6;

/** A unified diff: every file with its counts, then hunk headers, then as many changes as fit. */
export function diff(document: Document): Body | undefined {
  const { lines } = document;
  const { files, other } = readDiff(lines);
  if (!files.some(({ hunks }) => hunks.length > 0) || other.length > lines.length * (1 - MIN_DIFF_SHARE))
    return undefined;
  const commits = other.filter((index) => /^(?:commit|From) [\da-f]{7,}|^[\da-f]{7,40} \S/.test(lines[index] ?? ""));
  const totals = `+${sum(files.map(({ added }) => added))} -${sum(files.map(({ removed }) => removed))}`;
  const scope = counted(new Set(files.map(({ path }) => path)).size, "file");
  return {
    format: "diff",
    about: `a diff of ${scope}${commits.length > 1 ? ` in ${counted(commits.length, "commit")}` : ""}, ${totals}`,
    render(budget) {
      const starts = files.map(({ start }) => start);
      if (fitsMostly(sizeOf(lines), budget)) return nearlyWhole(document, budget, [...commits, ...starts]);
      const headerChars = sum(files.map(({ path }) => path.length + FILE_FRAME_CHARS));
      if (headerChars > budget * BRIEF_HEADER_SHARE && commits.length <= 1) {
        const strays = strayLines(lines, other, budget);
        return [...strays, ...fileList(files, budget - sizeOf(strays))];
      }
      const byStart = new Map(files.map((file) => [file.start, file]));
      const restate = (index: number, row: string): string => {
        const file = byStart.get(index);
        if (!file) return row;
        const isBrief = headerChars > budget * FULL_HEADER_SHARE;
        return isBrief ? `[line ${index + 1}: ${file.path}, ${changeOf(file)}]` : `${row}\n[${changeOf(file)}]`;
      };
      const quotes = quoteLines(document, budget, { restate });
      const { written = [], generated = [] } = Object.groupBy(files, ({ path }) =>
        GENERATED.test(path) ? "generated" : "written",
      );
      quotes.takeEach(
        commits.map((index) => [index, subjectOf(lines, index)]),
        COMMIT_SHARE,
      );
      quotes.takeEach(starts);
      quotes.takeEach(other.filter((index) => index === lines.length - 1 || isAlarming(lines[index] ?? "")));
      quotes.takeEach(hunkHeaders(written));
      quotes.takeEach(changes(lines, written));
      quotes.takeEach(hunkHeaders(generated));
      quotes.takeEach(written.flatMap(({ hunks }) => hunks.map(({ start, end }) => range(start, end))));
      quotes.takeEach(other);
      quotes.takeEach(changes(lines, generated));
      return quotes.rows();
    },
  };
}

function changeOf({ status, added, removed }: FileDiff): string {
  return (
    [status, added > 0 && `+${added}`, removed > 0 && `-${removed}`].filter(Boolean).join(" ") || "no changed lines"
  );
}

function fileList(files: FileDiff[], budget: number): string[] {
  const largestFirst = files.toSorted((a, b) => b.added + b.removed - a.added - a.removed);
  const entries = largestFirst.map((file) => {
    const first = file.start + 1;
    const last = file.end;
    return { path: file.path, first, last, note: `${changeOf(file)}, ${lineRange(first, last)}` };
  });
  return pathTree(entries, budget);
}

function subjectOf(lines: string[], commit: number): number {
  const offset = lines.slice(commit, commit + 8).findIndex((line) => /^(?: {4}|Subject: )\S/.test(line));
  return /^(?:commit|From) /.test(lines[commit] ?? "") && offset > 0 ? commit + offset : commit;
}

/** The one hunk of a new or deleted file says no more than the file's counts do. */
function hunkHeaders(files: FileDiff[]): Iterable<number> {
  const edited = files.filter(({ status }) => status !== "new" && status !== "deleted");
  return roundRobin(edited.map(({ hunks }) => hunks.map(({ start }) => start)));
}

/** Every hunk's first step before any hunk's second; edits before whole new or deleted files. */
function changes(lines: string[], files: FileDiff[]): Iterable<number[]> {
  const editsFirst = files.toSorted((a, b) => Number(Boolean(a.status)) - Number(Boolean(b.status)));
  return roundRobin([...roundRobin(editsFirst.map(({ hunks }) => hunks))].map((hunk) => steps(lines, hunk)));
}

/** Each step takes some removed and some added lines, so that a long rewrite does not look like a deletion. */
function steps(lines: string[], { start, end }: Hunk): number[][] {
  const sides = ["-", "+"].map((sign) => range(start + 1, end).filter((index) => lines[index]?.startsWith(sign)));
  const changed = [...roundRobin(sides)];
  return range(0, Math.ceil(changed.length / STEP_LINES)).map((step) => [
    start,
    ...changed.slice(step * STEP_LINES, (step + 1) * STEP_LINES).sort((a, b) => a - b),
  ]);
}
