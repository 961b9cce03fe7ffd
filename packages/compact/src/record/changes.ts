// An edit as its changed lines.
import { clip } from "@se/text";
import { diffArrays } from "diff";
import { prefixed } from "../markup.ts";
import type { Effect } from "../message.ts";
import { estimateTokens } from "../tokens.ts";

export type Change = Extract<Effect, { kind: "edit" | "write" }>;

export interface ChangedLine {
  sign: "-" | "+";
  text: string;
  /** Lines of one run follow each other in the file. */
  run: number;
}

/** Past this many differences the texts count as wholly different, which bounds the time. */
const MOST_DIFFERENCES = 400;
const LINE_CHARS = 200;
const NAMING_CHARS = 30;
/** A cut must save more than its mark costs. */
const MARK_TOKENS = 25;
/** The names of what a change added are what is asked for later, so they may take this much even where less is wanted. */
const NAMES_TOKENS = 70;

const linesOf = (text: string): string[] => (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : []);

export function changedLines(changes: readonly Change[]): ChangedLine[] {
  let run = 0;
  return changes.flatMap((change) => {
    const before = linesOf(change.kind === "edit" ? change.oldText : "");
    const after = linesOf(change.kind === "edit" ? change.newText : change.text);
    const parts = diffArrays(before, after, { maxEditLength: MOST_DIFFERENCES }) ?? [
      { value: before, removed: true, added: false },
      { value: after, removed: false, added: true },
    ];
    run++;
    return parts.flatMap(({ value, added, removed }): ChangedLine[] => {
      if (added || removed) return value.map((text) => ({ sign: added ? "+" : "-", text, run }));
      run++;
      return [];
    });
  });
}

/**
 * The lines in groups, those that say most about the change first. A line that opens a block, or a document's heading,
 * names what is in it. New lines matter more than old ones. A line that recurs, or has no word, says nothing.
 */
function byWorth(lines: readonly ChangedLine[], isDocument: boolean): ChangedLine[][] {
  const worded = lines.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const copies = Map.groupBy(worded, ({ text }) => text.trim());
  const indentOf = ({ text }: ChangedLine): number => text.search(/\S/);
  const indents = [...new Set(worded.map(indentOf))].sort((a, b) => a - b);
  const groups = Map.groupBy(worded, (line, at) => {
    const names = isDocument
      ? /^#+ /.test(line.text)
      : indentOf(worded[at + 1] ?? line) > indentOf(line) && /^\s*[\p{L}_]/u.test(line.text);
    const depth = copies.get(line.text.trim())?.length === 1 ? indents.indexOf(indentOf(line)) : indents.length;
    return depth + (names ? 0 : 1.25) + (line.sign === "-" ? 0.5 : 0);
  });
  return [...groups].sort(([a], [b]) => a - b).map(([, group]) => group);
}

const costOf = (lines: readonly ChangedLine[], chars = Number.POSITIVE_INFINITY): number =>
  lines.reduce((sum, { text }) => sum + estimateTokens(clip(text.trim(), chars)) + 2, 0);

/** Whole groups, since scattered lines from the inside of a block only mislead. Of the first group, as many as fit. */
function chooseFrom([first = [], ...others]: ChangedLine[][], tokens: number): ChangedLine[] {
  const chosen: ChangedLine[] = [];
  let left = tokens;
  // Where not all fit, a long line names more than a short one does.
  const singly = first.toSorted(
    (a, b) => Math.min(b.text.trim().length, NAMING_CHARS) - Math.min(a.text.trim().length, NAMING_CHARS),
  );
  for (const [index, group] of [...singly.map((line) => [line]), ...others].entries()) {
    left -= costOf(group, LINE_CHARS);
    const allowed = index < singly.length ? Math.max(0, NAMES_TOKENS - tokens) : 0;
    if (left + allowed < 0 && chosen.length > 0) break;
    chosen.push(...group);
  }
  return chosen;
}

/** The changed lines that fit, with a `⋮` between those that are not neighbours. `isCut` says that some are left out. */
export function quoteChanges(
  lines: readonly ChangedLine[],
  tokens: number,
  isDocument: boolean,
): { text: string; isCut: boolean } {
  const fitsWhole = costOf(lines) <= tokens + MARK_TOKENS;
  const chosen = new Set(fitsWhole ? lines : chooseFrom(byWorth(lines, isDocument), tokens));
  const shown: string[] = [];
  let isApart = false;
  let run = lines[0]?.run;
  for (const line of lines) {
    if (!line.text.trim()) continue;
    isApart ||= !chosen.has(line) || line.run !== run;
    if (!chosen.has(line)) continue;
    if (isApart && shown.length > 0) shown.push("⋮");
    shown.push(prefixed(`${line.sign} `, fitsWhole ? line.text : clip(line.text, LINE_CHARS)));
    isApart = false;
    run = line.run;
  }
  return { text: shown.join("\n"), isCut: !fitsWhole };
}

export function countsOf(lines: readonly ChangedLine[]): string {
  const added = lines.filter(({ sign }) => sign === "+").length;
  return added === lines.length ? `+${added}` : `+${added} -${lines.length - added}`;
}

/** The lines in which two texts differ, as many as fit. */
export const quoteDifference = (oldText: string, newText: string, tokens: number): { text: string; isCut: boolean } =>
  quoteChanges(changedLines([{ kind: "edit", path: "", oldText, newText }]), tokens, false);
