import { counted } from "@se/text";
import { fitsMostly, largestThatFits, sizeOf } from "../budget.ts";
import { range, roundRobin } from "../collections.ts";
import type { Body } from "../format.ts";
import type { Document } from "../lines/document.ts";
import { nearlyWhole } from "../lines/nearly-whole.ts";
import { type Quotes, quoteLines } from "../lines/quote-lines.ts";
import type { Declaration } from "./declaration.ts";
import { markdownHeadings } from "./markdown.ts";
import { outlineOfLines } from "./outline.ts";

// A log or a table may hold a few lines that look like declarations; source holds them throughout.
const MIN_DECLARATIONS = 3;
const MAX_LINES_PER_DECLARATION = 150;
/** How much of each declaration's body, or each section, a roomy budget shows. */
const MAX_OPENING_LINES = 12;
/** A file's first lines often say what it is for. */
const PREAMBLE_LINES = 6;
/** When the outline does not fit, bare names may take this much from quoted lines. */
const NAMES_SHARE = 0.5;

/** What `cat -n` and `nl` put before a line. */
const LINE_NUMBER = /^ {0,6}\d+\t/;

/** Source code as its outline, and Markdown as its headings; with room, the opening lines under each. */
export function source(document: Document): Body | undefined {
  const isNumbered = document.lines.slice(0, 20).every((line) => line.trim() === "" || LINE_NUMBER.test(line));
  const lines = isNumbered ? document.lines.map((line) => line.replace(LINE_NUMBER, "")) : document.lines;
  const declarations = outlineOfLines(lines);
  if (declarations.length < Math.max(MIN_DECLARATIONS, lines.length / MAX_LINES_PER_DECLARATION)) return undefined;
  const isMarkdown = declarations.every(({ text }) => /^#+ /.test(text)) && markdownHeadings(lines) !== undefined;
  const ranked = byWorth(declarations, (declaration) =>
    isMarkdown ? declaration.text.indexOf(" ") : obscurity(declaration, lines),
  );
  return {
    format: isMarkdown ? "markdown" : "source",
    about: isMarkdown
      ? `Markdown with ${counted(declarations.length, "heading")}`
      : `source with ${counted(declarations.length, "declaration")}`,
    render(budget) {
      const outline = ranked.map(({ line }) => line - 1);
      if (fitsMostly(sizeOf(document.lines), budget)) return nearlyWhole(document, budget, outline);
      const quote = (room: number): Quotes => {
        const quotes = quoteLines(document, room);
        quotes.take([0]);
        for (const index of outline) if (!quotes.take([index])) break;
        return quotes;
      };
      const missing = (quotes: Quotes): Declaration[] => ranked.filter(({ line }) => !quotes.has(line - 1));
      let quotes = quote(budget);
      if (missing(quotes).length > 0) {
        // A bare name takes a quarter of the room of a quoted line, so more of the outline survives.
        const reserved = namesRow(missing(quote(budget * (1 - NAMES_SHARE))), budget * NAMES_SHARE);
        quotes = quote(budget - sizeOf(reserved));
        const rows = quotes.rows();
        return [...rows, ...namesRow(missing(quotes), budget - sizeOf(rows))];
      }
      quotes.takeEach(range(1, Math.min(PREAMBLE_LINES, declarations[0]?.line ?? 0)));
      quotes.takeEach(roundRobin(openings(lines, declarations)));
      quotes.takeEnds();
      return quotes.rows();
    },
  };
}

function namesRow(declarations: Declaration[], budget: number): string[] {
  const row = (amount: number): string => {
    const names = declarations
      .slice(0, amount)
      .sort((a, b) => a.line - b.line)
      .map(({ name, line }) => `${name} ${line}`);
    const rest = amount < declarations.length ? [`… ${declarations.length - amount} more`] : [];
    return `[Also, by line: ${[...names, ...rest].join(", ")}]`;
  };
  const amount = largestThatFits(declarations.length, (n) => row(n).length < budget);
  return amount > 0 ? [row(amount)] : [];
}

function byWorth(declarations: Declaration[], rank: (declaration: Declaration) => number): Declaration[] {
  const ranks = [...Map.groupBy(declarations, rank)].sort(([a], [b]) => a - b);
  return ranks.flatMap(([, peers]) => [...spread(peers)]);
}

/** What a file offers to others, then its types, its functions, its methods, its internals and its constants. */
function obscurity({ line, text, name }: Declaration, lines: string[]): number {
  const isNested = /^\s/.test(lines[line - 1] ?? "");
  if (!isNested && /^(?:export|pub|public)\b/.test(text)) return 0;
  if (/^(?:const|let|var|#|[A-Z\d_]+ ?[:=])/.test(text) && !/=>|\bfunction\b/.test(text)) return 5;
  const isUnexportedGo = text.startsWith("func ") && /^[a-z]/.test(name);
  if (isUnexportedGo || /^[#_]/.test(name) || text.startsWith("private")) return 4;
  if (/\b(?:class|struct|interface|trait|impl)\b/.test(text)) return 1;
  return isNested ? 3 : 2;
}

/** An order in which any first few cover the whole file, so that an outline that does not fit is thinned evenly. */
function* spread(peers: Declaration[]): Generator<Declaration> {
  yield* peers.slice(0, 1);
  for (let stride = 2 ** Math.ceil(Math.log2(peers.length)); stride > 1; stride /= 2) {
    for (let at = stride / 2; at < peers.length; at += stride) yield peers[at] as Declaration;
  }
}

/** For each declaration, ever longer openings. They grow from the declaration down, so that they add no gaps. */
function openings(lines: string[], declarations: Declaration[]): number[][][] {
  return declarations.map(({ line }, at) => {
    const end = Math.min(line + MAX_OPENING_LINES, (declarations[at + 1]?.line ?? lines.length + 1) - 1);
    return range(line, end)
      .filter((index) => lines[index]?.trim())
      .map((index) => range(line - 1, index + 1));
  });
}
