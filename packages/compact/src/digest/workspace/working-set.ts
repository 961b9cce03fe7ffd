import { block } from "../../markup.ts";
import { baseName, type KnownFile, textOf } from "../../memory/files.ts";
import { isDistinct, type Line } from "../../memory/known-text.ts";
import { estimateTokens } from "../../tokens.ts";
import { caveatOf, withGaps } from "./file-text.ts";
import { type Focus, namesIn } from "./focus.ts";

/**
 * A piece is what is kept or dropped as one. It ends at a blank line once it has `least` lines, at the end of a
 * statement or a block once it has `long`, and anywhere at `most`.
 */
const PIECE_LINES = { least: 8, long: 24, most: 60 };

function endsAPiece(text: string, length: number): boolean {
  if (!text.trim()) return length > PIECE_LINES.least;
  return length >= (/[;})\]],?\s*$/.test(text.slice(-8)) ? PIECE_LINES.long : PIECE_LINES.most);
}

/**
 * What makes a piece likely to be edited next. A piece's score is the sum of these weights, each times the logarithm
 * of its count. They are round because more exact ones do not carry over from one project to the next.
 */
const WEIGHT = {
  /** Turns since the model last saw it. */
  age: -0.5,
  /** Files that were used since its own. */
  laterFiles: -0.3,
  /** Names in it that the work in hand mentions. */
  sharedNames: 1,
  /** Its file is mentioned by name there. */
  namedFile: 0.5,
  /** Times that its file was read: what had to be read again would be read once more. */
  reads: 0.4,
  /** Lines known of its file: in a long one, any one piece is less likely to be the one. */
  fileLines: -0.15,
  /** Added once if the model wrote it. */
  own: 0.4,
};
/** What a gap's mark and a file's tags cost, in tokens. */
const FRAME = { piece: 4, file: 8 };

interface Piece {
  file: KnownFile;
  fragment: number;
  offset: number;
  start?: number;
  lines: Line[];
  names: string[];
  tokens: number;
}

export interface Moment {
  /** The last folded turn. Lines that a later turn shows are in view already. */
  lastFolded: number;
  now: number;
  focus: Focus;
}

function cut(file: KnownFile, lastFolded: number): Piece[] {
  return file.fragments.flatMap(({ start, lines }, fragment) => {
    const pieces: Omit<Piece, "names" | "tokens">[] = [];
    let open: (typeof pieces)[number] | undefined;
    for (const [offset, line] of lines.entries()) {
      if (line.turn > lastFolded) {
        open = undefined;
        continue;
      }
      if (!open) {
        const number = start === undefined ? undefined : start + offset;
        open = { file, fragment, offset, start: number, lines: [] };
        pieces.push(open);
      }
      if (endsAPiece(line.text, open.lines.push(line))) open = undefined;
    }
    return pieces.map((piece) => {
      const text = textOf([piece]);
      return { ...piece, names: [...new Set(namesIn(text))], tokens: estimateTokens(text) };
    });
  });
}

/** A file that no turn in view has touched has the same pieces at every fold. */
const settled = new WeakMap<KnownFile, Piece[]>();

function piecesOf(file: KnownFile, { lastFolded }: Moment): Piece[] {
  if (file.lastTurn > lastFolded) return cut(file, lastFolded);
  const pieces = settled.get(file) ?? cut(file, lastFolded);
  settled.set(file, pieces);
  return pieces;
}

function ranked(files: KnownFile[], moment: Moment): Piece[] {
  const { now, focus } = moment;
  const candidates = files
    .filter(({ doubted }) => !doubted)
    .flatMap((file) => piecesOf(file, moment))
    .map((piece) => ({ piece, names: piece.names.filter((name) => focus.has(name)) }));
  // A name that many pieces hold says little about which of them is needed, so it counts for less.
  const spread = Map.groupBy(
    candidates.flatMap(({ names }) => names),
    (name) => name,
  );
  const pull = (name: string): number => (focus.get(name) ?? 0) / Math.sqrt(spread.get(name)?.length ?? 1);

  return candidates
    .map(({ piece, names }) => {
      const { lines, file } = piece;
      const score =
        WEIGHT.fileLines * Math.log1p(file.fragments.reduce((sum, part) => sum + part.lines.length, 0)) +
        WEIGHT.laterFiles * Math.log1p(files.indexOf(file)) +
        WEIGHT.reads * Math.log1p(file.reads) +
        WEIGHT.age * Math.log1p(now - Math.max(...lines.map(({ turn }) => turn))) +
        WEIGHT.sharedNames * Math.log1p(names.reduce((sum, name) => sum + pull(name), 0)) +
        WEIGHT.namedFile * (focus.get(baseName(file.path)) ?? 0) +
        WEIGHT.own * Number(lines.some(({ own }) => own));
      return { piece, score };
    })
    .sort((a, b) => b.score - a.score)
    .map(({ piece }) => piece);
}

function render(file: KnownFile, pieces: Piece[]): string {
  const parts = pieces
    .sort((a, b) => a.fragment - b.fragment || a.offset - b.offset)
    .map((piece, index) => {
      const before = pieces[index - 1];
      return {
        ...piece,
        joined: before?.fragment === piece.fragment && before.offset + before.lines.length === piece.offset,
      };
    });
  return block("file", withGaps(file, parts), { path: file.path, note: caveatOf(file) });
}

/** The parts of known files that the next steps are most likely to need, as a block for each file. */
export function workingSet(files: KnownFile[], moment: Moment, tokens: number): string[] {
  const chosen = new Map<KnownFile, { pieces: Piece[]; shown: Set<string> }>();
  let left = tokens;
  for (const piece of ranked(files, moment)) {
    const { file } = piece;
    const cost = piece.tokens + FRAME.piece + (chosen.has(file) ? 0 : estimateTokens(file.path) + FRAME.file);
    if (cost > left) continue;
    const entry = chosen.get(file) ?? { pieces: [], shown: new Set() };
    const distinct = piece.lines.map(({ text }) => text).filter(isDistinct);
    if (distinct.every((text) => entry.shown.has(text))) continue;
    left -= cost;
    entry.pieces.push(piece);
    for (const text of distinct) entry.shown.add(text);
    chosen.set(file, entry);
  }
  return [...chosen].map(([file, { pieces }]) => render(file, pieces));
}
