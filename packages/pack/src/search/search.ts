import { clip, counted } from "@se/text";
import { fitsMostly, largestThatFits, sizeOf } from "../budget.ts";
import { roundRobin } from "../collections.ts";
import type { Body } from "../format.ts";
import type { Document } from "../lines/document.ts";
import { nearlyWhole } from "../lines/nearly-whole.ts";
import { shorten } from "../lines/shorten.ts";
import { strayLines } from "../lines/stray-lines.ts";
import { unusualLines } from "../lines/unusual-lines.ts";
import { pathTree } from "../paths/tree.ts";
import { matchDeclaration } from "../source/declaration.ts";
import { gapMark, lineRange } from "../wording.ts";
import { type Hit, readHits } from "./hits.ts";

type File = { path: string; hits: Hit[]; first: number; last: number };

type Listing = { lines: string[]; files: File[]; ranked: Hit[]; hitChars: number };

/** Enough to judge a hit. Minified files would otherwise fill the budget with one. */
const HIT_CHARS = 160;
/** A large budget lets hits be longer, as long as this many of them fit. */
const MIN_HITS_AT_FULL_LENGTH = 60;
/** Every file gets a row if that takes at most this share of the budget. */
const FILE_LIST_SHARE = 0.6;
/** Otherwise quoted hits get this share, and the other files are named by folder. */
const HIT_SHARE = 0.5;
/** Hits that stand out go ahead of the first hit of each file, up to this many. */
const MAX_PROMOTED = 8;

/** Search hits, grouped by file, with the most telling hits of each. */
export function search(document: Document): Body | undefined {
  const { lines } = document;
  const read = readHits(lines);
  if (!read) return undefined;
  const files = [...Map.groupBy(read.hits, ({ path }) => path)].map(
    ([path, hits]): File => ({ path, hits, first: hits[0]?.first ?? 0, last: hits.at(-1)?.last ?? 0 }),
  );
  return {
    format: "search",
    about: `${counted(read.hits.length, "search hit")} in ${counted(files.length, "file")}`,
    render(total) {
      const ranked = hitsByWorth(read.hits, files);
      if (fitsMostly(sizeOf(lines), total))
        return nearlyWhole(document, total, [...read.strays, ...ranked.map(({ first }) => first - 1)]);
      const strays = strayLines(lines, read.strays, total);
      const budget = total - sizeOf(strays);
      const listsAll = sizeOf(files.map((file) => fileRow(file, 0))) <= budget * FILE_LIST_SHARE;
      const hitChars = Math.floor(Math.min(budget / 4, Math.max(HIT_CHARS, budget / MIN_HITS_AT_FULL_LENGTH)));
      const listing = { lines, files, ranked, hitChars };
      return [...(listsAll ? everyFile : someFiles)(listing, budget), ...strays];
    },
  };
}

/** A row for every file and as many hits as fit; once all do, the lines of context that the search printed. */
function everyFile(listing: Listing, budget: number): string[] {
  const { files, ranked } = listing;
  const amount = largestThatFits(ranked.length, (n) => sizeOf(hitRows(listing, n, true)) <= budget);
  if (amount < ranked.length) return hitRows(listing, amount, true);
  let left = budget - sizeOf(hitRows(listing, amount, true));
  return files.flatMap((file) => {
    const bare = [fileRow(file, file.hits.length), ...file.hits.map((hit) => hitRow(hit, listing.hitChars))];
    const full = hasContext(file) && left > 0 ? withContext(listing, file) : bare;
    if (sizeOf(full) - sizeOf(bare) > left) return bare;
    left -= sizeOf(full) - sizeOf(bare);
    return full;
  });
}

/** The best hits under their files, and the other files by folder. */
function someFiles(listing: Listing, budget: number): string[] {
  const { files, ranked } = listing;
  const fitting = (room: number): number =>
    largestThatFits(ranked.length, (n) => sizeOf(hitRows(listing, n, false)) <= room);
  const amount = fitting(budget * HIT_SHARE);
  const quoted = new Set(ranked.slice(0, amount).map(({ path }) => path));
  const others = files.filter(({ path }) => !quoted.has(path)).sort((a, b) => b.hits.length - a.hits.length);
  if (others.length === 0) return hitRows(listing, fitting(budget), false);
  const rows = [...hitRows(listing, amount, false), "[… other files, each with its number of hits:]"];
  const entries = others.map((file) => ({ ...file, note: `${file.hits.length}` }));
  return [...rows, ...pathTree(entries, budget - sizeOf(rows))];
}

function hitRows({ files, ranked, hitChars }: Listing, amount: number, listsAll: boolean): string[] {
  const shown = Map.groupBy(ranked.slice(0, amount), ({ path }) => path);
  return files.flatMap((file) => {
    const hits = shown.get(file.path)?.sort((a, b) => a.first - b.first) ?? [];
    if (hits.length === 0 && !listsAll) return [];
    return [fileRow(file, hits.length), ...hits.map((hit) => hitRow(hit, hitChars))];
  });
}

function hasContext({ hits }: File): boolean {
  return hits.some(({ first, last }) => last > first);
}

function withContext({ lines, hitChars }: Listing, { path, hits }: File): string[] {
  const rows = hits
    .flatMap(({ first, last }) => lines.slice(first - 1, last))
    .map((line) => (line.startsWith(path) ? line.slice(path.length + 1) : line))
    .filter((line) => line !== "")
    .map((line) => `  ${shorten(line.replace(/^(?=\d+[:-])/, "L"), hitChars)}`);
  return [`${path}:`, ...rows];
}

function fileRow(file: File, shown: number): string {
  const { path, hits, first, last } = file;
  if (shown === hits.length) return hasContext(file) ? `${path}: ${gapMark(first, last)}` : `${path}:`;
  return `${path}: [${shown ? `${shown} of ` : ""}${counted(hits.length, "hit")} … ${lineRange(first, last)}]`;
}

/** `L12` is a line of the file that was searched, which must not be mistaken for a line of this text. */
function hitRow({ lineInFile, text }: Hit, maxChars: number): string {
  return `  ${lineInFile ? `L${lineInFile}: ` : ""}${shorten(text.trim(), maxChars)}`;
}

/** Definitions and hits that stand out, then each file in turn, with new wording before repeats. */
function hitsByWorth(hits: Hit[], files: File[]): Hit[] {
  const texts = hits.map(({ text }) => clip(text.trim(), HIT_CHARS));
  const unusual = unusualLines(texts, { alarms: false }).flatMap((index) => hits[index] ?? []);
  const promoted = [...definitions(hits, texts).slice(0, MAX_PROMOTED), ...unusual.slice(0, MAX_PROMOTED)];
  const inTurn = [...roundRobin(files.toSorted((a, b) => b.hits.length - a.hits.length).map((file) => file.hits))];
  const wordings = Map.groupBy(inTurn, ({ text }) => text.trim().slice(0, HIT_CHARS).replace(/\d+/g, "0"));
  return [...new Set([...promoted, ...roundRobin(wordings.values())])];
}

/** The hits that declare what was searched for. The pattern is not known, but it is a name that most hits hold. */
function definitions(hits: Hit[], texts: string[]): Hit[] {
  const sample = texts.filter((_, index) => index % Math.ceil(texts.length / 20) === 0);
  return hits.filter(({ text }, index) => {
    const name = matchDeclaration(texts[index] ?? "", { top: !/^\s/.test(text), member: false })?.name;
    return (
      name !== undefined && name.length > 2 && sample.filter((other) => other.includes(name)).length > sample.length / 2
    );
  });
}
