import { clip } from "@se/text";
import { inline } from "../../markup.ts";
import { isDocument, type KnownFile } from "../../memory/files.ts";
import { estimateTokens, totalTokens, within } from "../../tokens.ts";
import type { Focus } from "./focus.ts";

/** A declaration's `line` is counted from 1. Without it, the first line that holds the name is taken. */
export type Outline = (text: string) => readonly { name: string; line?: number }[];

export interface View {
  /** What the model sees anyway. */
  text: string;
  focus: Focus;
  outline?: Outline;
}

/** The most that paths may take of the index; declarations have the rest. */
const PATHS_SHARE = 0.7;
const DECLARATION_CHARS = 160;
/** A declaration counts for more if the open work names it, or the model wrote it. */
const WEIGHT = { named: 3, own: 1 };

interface Declaration {
  name: string;
  /** As it is shown, with its line's number if that is known. */
  text: string;
  own: boolean;
}

/** A name alone on its line tells nothing, and outside a document `#` starts a comment and not a heading. */
const declares = ({ path }: KnownFile, line: string, name: string): boolean =>
  line.trim().replace(/,$/, "") !== name && (!/^\s*#+ /.test(line) || isDocument(path));

/** A file's record is replaced whenever it changes, so the many that no turn has touched are read only once. */
const read = new WeakMap<KnownFile, { outline?: Outline; found: Declaration[]; uses: Map<string, number> }>();

function readFile(file: KnownFile, outline?: Outline): { found: Declaration[]; uses: Map<string, number> } {
  const before = read.get(file);
  if (before && before.outline === outline) return before;
  const found = new Map<string, Declaration>();
  const uses = new Map<string, number>();
  // Search hits are current too, unless the file may have changed.
  for (const { start, lines } of file.doubted ? [] : [...file.fragments, ...file.glimpses]) {
    const text = lines.map((line) => line.text).join("\n");
    for (const word of text.match(/[\w$]{5,}/g) ?? []) uses.set(word, (uses.get(word) ?? 0) + 1);
    for (const { name, line = lines.findIndex((one) => one.text.includes(name)) + 1 } of outline?.(text) ?? []) {
      const source = lines[line - 1];
      if (!source || found.has(name) || !declares(file, source.text, name)) continue;
      const shown = inline(clip(source.text.trim().replace(/ \{$/, ""), DECLARATION_CHARS));
      const own = !!source.own;
      found.set(name, { name, text: `  ${start === undefined ? "" : `${start + line - 1}: `}${shown}`, own });
    }
  }
  const result = { outline, found: [...found.values()], uses };
  read.set(file, result);
  return result;
}

/** The declarations that fit: those of recent files, and those that much of the known code uses, first. */
function choose(files: KnownFile[], { text, focus, outline }: View, tokens: number): Set<Declaration> {
  const inView = new Set(text.split("\n").map((line) => line.trim().replace(/ \{$/, "")));
  const all = files.map((file) => readFile(file, outline));
  const ranked = all
    .flatMap(({ found }, laterFiles) =>
      found
        .filter((one) => !inView.has(one.text.replace(/^ +(?:\d+: )?/, "")))
        .map((one) => {
          const uses = all.reduce((sum, file) => sum + Math.sqrt(file.uses.get(one.name) ?? 0), 0);
          const weight = uses + WEIGHT.named * (focus.get(one.name) ?? 0) + WEIGHT.own * Number(one.own);
          return { one, worth: weight / Math.sqrt((laterFiles + 2) * estimateTokens(one.text)) };
        }),
    )
    .sort((a, b) => b.worth - a.worth)
    .map(({ one }) => one);
  const { length } = within(
    ranked.map((one) => one.text),
    tokens,
  );
  return new Set(ranked.slice(0, length));
}

const label = ({ path, differs }: KnownFile): string =>
  `- ${inline(path)}${differs ? " (it differs on disk from what you saw)" : ""}`;

/** A line for each file, most recently used first, with the lines that declare things and are not in view elsewhere. */
export function fileIndex(known: KnownFile[], tokens: number, view: View): string[] {
  const used = known.filter(({ removed, reads, edited }) => !removed && (reads > 0 || edited));
  // A shell may spell a path from another folder. The longest spelling can be typed anywhere.
  const files = used.filter(
    ({ path }) =>
      !used.some(
        (other) => other.path.length > path.length && other.path.endsWith(`/${path}`) && other.path.startsWith("/"),
      ),
  );
  const labels = within(files.map(label), tokens * PATHS_SHARE);
  const listed = files.slice(0, labels.length);
  const chosen = choose(listed, view, tokens - totalTokens(labels));
  const lines = listed.flatMap((file, index) => [
    labels[index] ?? "",
    ...readFile(file, view.outline).found.flatMap((one) => (chosen.has(one) ? [one.text] : [])),
  ]);
  return files.length > labels.length ? [...lines, `- and ${files.length - labels.length} more`] : lines;
}
