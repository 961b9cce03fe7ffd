// The files that the model works from, such as rule files and plans. They stay whole, as quotes.
import { block } from "../markup.ts";
import { isComplete, isDocument, type KnownFile, textOf } from "../memory/files.ts";
import type { Span } from "../memory/spans.ts";
import { isCurrent, isForeign, lastSeenOf, workedFrom } from "../memory/worked-from.ts";
import { countLines } from "../prose.ts";
import { abridge, type Locate } from "../record/abridge.ts";
import { shownOf } from "../record/entry.ts";
import { estimateTokens } from "../tokens.ts";
import { caveatOf, knownText } from "./workspace/file-text.ts";

/** A document as it is shown, and the turn that last read or changed it. */
export interface Document {
  text: string;
  turn: number;
  file: KnownFile;
}

/** An item of a checklist, or a numbered heading or item. */
const STEP = /^ {0,3}(?:[-*] \[[ xX]\] |#+ \S* ?\d+\b|\d+[.)、] ?\S)/gm;
const LEAST_STEPS = 3;
const WHOLE_TOKENS = 6000;
const CODE_BLOCK = /^```.*\n(?:(?!```).*\n){8,}```$/gm;
/** Less than this of a document is of no use, so it is only named. */
const LEAST_TOKENS = 150;

/** A shorter text may be in the record by chance. */
const LEAST_RECORDED_CHARS = 200;

const hasSteps = ({ path, fragments }: KnownFile): boolean =>
  isDocument(path) && (textOf(fragments).match(STEP)?.length ?? 0) >= LEAST_STEPS;

/** A very long document loses its longest examples of code, which can be read again when their turn comes. */
function withoutLongCode(text: string, locate: Locate): string {
  let excess = estimateTokens(text) - WHOLE_TOKENS;
  const blocks = excess > 0 ? [...text.matchAll(CODE_BLOCK)].sort((a, b) => b[0].length - a[0].length) : [];
  const leaving = new Set<number>();
  for (const { 0: code, index } of blocks) {
    if (excess <= 0) break;
    leaving.add(index);
    excess -= estimateTokens(code);
  }
  return text.replace(CODE_BLOCK, (code, index: number) => {
    const from = leaving.has(index) && countLines(text.slice(0, index));
    return from ? `[… code: ${locate(from, from + countLines(code) - 1)}]` : code;
  });
}

const locateIn =
  (file: KnownFile): Locate =>
  (from, to) =>
    isComplete(file) ? `lines ${from}-${to} of the file` : "more of the file";

function candidateOf(file: KnownFile, lastFolded: number): Document[] {
  const turns = file.fragments.flatMap(({ lines }) => lines.map(({ turn }) => turn));
  if (turns.every((turn) => turn > lastFolded)) return [];
  return [{ text: knownText(file), turn: lastSeenOf(file), file }];
}

/**
 * The newest copy of each, whole. If they do not all fit, the largest lose their middles. Other documents with steps,
 * as a plan has, follow if they fit whole in `guessedTokens`.
 */
export function documentsOf(
  { files, spans, lastFolded }: { files: KnownFile[]; spans: readonly Span[]; lastFolded: number },
  tokens: number,
  guessedTokens: number,
): Document[] {
  const needed = workedFrom(files, spans);
  const candidates = (some: KnownFile[]): Document[] => some.flatMap((file) => candidateOf(file, lastFolded));
  const shown: Document[] = [];
  let left = tokens;
  function show({ turn, file }: Document, body: string): void {
    shown.push({ text: block("quoted", body, { from: file.path, note: caveatOf(file) }), turn, file });
    left -= estimateTokens(body);
  }

  const bySize = candidates(needed).sort((a, b) => a.text.length - b.text.length);
  for (const [index, one] of bySize.entries()) {
    const share = left / (bySize.length - index);
    const locate = locateIn(one.file);
    // A text is cut in one way only, so that the line numbers in its marks are the file's.
    const shorter = withoutLongCode(one.text, locate);
    show(one, estimateTokens(shorter) <= share ? shorter : abridge(one.text, share < LEAST_TOKENS ? 0 : share, locate));
  }
  left = Math.min(left, guessedTokens);
  const guessed = files.filter(
    (file) =>
      !needed.includes(file) && !file.doubted && hasSteps(file) && !isForeign(file, files) && isCurrent(file, spans),
  );
  for (const one of candidates(guessed)) if (estimateTokens(one.text) <= left) show(one, one.text);
  return shown.sort((a, b) => a.turn - b.turn);
}

const squeezed = (text: string): string => text.replace(/\s+/g, "");

/** Leaves out the documents that the record has whole, as it has a plan in the answer that approves it. */
export function withoutRecorded(files: readonly KnownFile[], spans: readonly Span[]): KnownFile[] {
  const entries = spans.flatMap((span) => span.entries.filter(({ kind }) => kind === "text"));
  const texts = entries.map((entry) => squeezed(shownOf(entry)));
  return files.filter((file) => {
    const text = isDocument(file.path) && isComplete(file) && squeezed(textOf(file.fragments));
    return !text || text.length < LEAST_RECORDED_CHARS || !texts.some((recorded) => recorded.includes(text));
  });
}
