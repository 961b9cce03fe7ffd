import { clip, counted } from "@se/text";
import { fitsMostly } from "../budget.ts";
import { sum } from "../collections.ts";
import { shorten } from "../lines/shorten.ts";
import { summaryText } from "../records/records.ts";
import { lineRange } from "../wording.ts";
import { pathsWithin, type Ranking, rankMembers } from "./members.ts";
import type { JsonNode } from "./tree.ts";

type Place = {
  depth: number;
  /** Paths of fields that must stay visible, because they are why an item is shown. */
  wanted: string[];
  /** In a text of one line, line ranges would say nothing. */
  hasLines: boolean;
};

/** A member that will be shown, and the characters that it is sure to get. */
type Choice = { index: number; child: JsonNode; promised: number; wanted: string[] };

/** Deeper levels are only counted. This bounds the recursion and the indentation. */
const MAX_DEPTH = 16;
/** Writing a value whole recurses, so nesting past this is abridged even when it is short. */
const MAX_WHOLE_DEPTH = 100;
/** With less room than this, a container says more by its count than by a first member. */
const MIN_OPEN_CHARS = 90;
/** What a long string keeps at the least. */
const MIN_STRING_CHARS = 90;
const MAX_KEY_CHARS = 120;
/** A sample item is promised this much, or its share among this many if that is more: few and readable. */
const SAMPLE_CHARS = 500;
const MIN_SAMPLES = 10;
/** What a collection's summary, or the names of a record's hidden keys, may take from the members. */
const SUMMARY_SHARE = { usual: 0.3, mostShown: 0.05 };
const KEY_NAMES_SHARE = 0.2;
/** Nested structure and odd fields get this many times the room of a long string or a flat list. */
const STRUCTURE_WEIGHT = 4;

/** A JSON value within `budget` characters, or its bare count if even that is too long. */
export function abridgeJson(node: JsonNode, budget: number, hasLines: boolean): string {
  return abridge(node, budget, { depth: 0, wanted: [], hasLines });
}

function abridge(node: JsonNode, budget: number, place: Place): string {
  if (node.kind === "scalar") return shorten(node.text, Math.max(budget, MIN_STRING_CHARS));
  if (node.children.length === 0 || (node.size <= budget && isShallow(node, MAX_WHOLE_DEPTH))) return whole(node);
  const opened = budget >= MIN_OPEN_CHARS && place.depth < MAX_DEPTH ? open(node, budget, place) : undefined;
  return opened ?? bracket(node, gapMark(node, node.children, place, budget - 2));
}

function isShallow(node: JsonNode, depth: number): boolean {
  if (node.children.length === 0) return true;
  return depth > 0 && node.children.every((child) => isShallow(child, depth - 1));
}

function whole(node: JsonNode): string {
  if (node.kind === "scalar") return node.text;
  return bracket(node, node.children.map((child) => (child.key ? `${child.key}:` : "") + whole(child)).join(","));
}

/** A container with its chosen members, and marks for the others. */
function open(node: JsonNode, budget: number, place: Place): string | undefined {
  const ranking = rankMembers(node, place.wanted);
  const isMostShown = fitsMostly(node.size, budget);
  const overview = summaryText(ranking.summary, budget * SUMMARY_SHARE[isMostShown ? "mostShown" : "usual"]);
  const title = overview && ` // all ${node.children.length}: ${overview}`;
  const room = budget - title.length - place.depth - 3;

  // A line for each plain value would take as much room as the values do.
  const isOneLine = isMostShown && ranking.isCollection && holdsScalars(node);
  const indent = " ".repeat(place.depth);
  const separator = isOneLine ? "," : `,\n${indent} `;
  let { chosen, spare } = choose(node, ranking, room, separator.length, place);
  const hidesKeys = !ranking.isCollection && chosen.length < node.children.length;
  const namesRoom = hidesKeys ? Math.floor(room * KEY_NAMES_SHARE) : 0;
  if (hidesKeys) ({ chosen, spare } = choose(node, ranking, room - namesRoom, separator.length, place));
  if (chosen.length === 0) return undefined;

  const texts = share(chosen, spare, place);
  const parts = ranking.isCollection ? withGaps(node, texts, place) : withHiddenKeys(node, texts, place, namesRoom);
  const isFlat = ranking.isCollection ? holdsScalars(node) : place.depth > 0;
  if (isFlat && !title && !parts.some((part) => part.includes("\n"))) return bracket(node, parts.join(","));
  return bracket(node, `${title}\n${indent} ${parts.join(separator)}\n${indent}`);
}

/**
 * Takes members in order of worth, promising each a least size, while they and the marks between them fit. `frame` is the
 * length of what separates two members.
 */
function choose(
  node: JsonNode,
  ranking: Ranking,
  budget: number,
  frame: number,
  place: Place,
): { chosen: Choice[]; spare: number } {
  const { children } = node;
  // No mark is longer than one that counts every member and has the last line number twice.
  const gapChars = gapMark(node, children, place).length + `${node.last}`.length - `${node.first}`.length + frame;
  const sampleChars = Math.min(Math.max(SAMPLE_CHARS, budget / MIN_SAMPLES), budget / 2 - gapChars);
  const chosen = new Map<number, Choice>();
  let spare = budget - gapChars;
  for (const index of ranking.order) {
    const child = children[index] as JsonNode;
    const wanted = [...pathsWithin(child, place.wanted), ...(ranking.odd.get(index) ?? [])];
    const least = child.kind === "scalar" ? MIN_STRING_CHARS : gapMark(child, child.children, place).length + 2;
    const generous = ranking.isCollection ? sampleChars : wanted.length > 0 ? spare / 3 : 0;
    const promised = Math.min(child.size, Math.floor(Math.max(least, generous)));
    const hiddenNeighbours = [index - 1, index + 1].filter((other) => children[other] && !chosen.has(other)).length;
    const newGaps = ranking.isCollection ? hiddenNeighbours - 1 : chosen.size === children.length - 1 ? -1 : 0;
    const cost = label(child).length + promised + frame + newGaps * gapChars;
    if (cost > spare) break;
    chosen.set(index, { index, child, promised, wanted });
    spare -= cost;
  }
  return { chosen: [...chosen.values()], spare };
}

/** Abridges the chosen members. The least needy go first, so that what they leave passes on to the others. */
function share(chosen: Choice[], spare: number, place: Place): Map<number, string> {
  const queue = chosen.map((choice) => {
    const weight = choice.wanted.length > 0 || !holdsScalars(choice.child) ? STRUCTURE_WEIGHT : 1;
    return { ...choice, weight, need: (choice.child.size - choice.promised) / weight };
  });
  const texts = new Map<number, string>();
  let left = spare;
  let weights = sum(queue.map(({ weight }) => weight));
  for (const { index, child, promised, wanted, weight } of queue.sort((a, b) => a.need - b.need)) {
    const extra = Math.floor((Math.max(0, left) * weight) / weights);
    const text = abridge(child, promised + extra, { ...place, depth: place.depth + 1, wanted });
    texts.set(index, label(child) + text);
    left -= text.length - promised;
    weights -= weight;
  }
  return texts;
}

/** A collection's order matters, so each run of hidden members is marked where it lies. */
function withGaps(node: JsonNode, texts: Map<number, string>, place: Place): string[] {
  const parts: string[] = [];
  let next = 0;
  for (const [index, text] of [...texts].sort(([a], [b]) => a - b)) {
    if (index > next) parts.push(gapMark(node, node.children.slice(next, index), place));
    parts.push(text);
    next = index + 1;
  }
  return next < node.children.length ? [...parts, gapMark(node, node.children.slice(next), place)] : parts;
}

/** A record's order does not, so one mark at the end names its hidden keys. */
function withHiddenKeys(node: JsonNode, texts: Map<number, string>, place: Place, namesRoom: number): string[] {
  const shown = node.children.flatMap((_, index) => texts.get(index) ?? []);
  const hidden = node.children.filter((_, index) => !texts.has(index));
  if (hidden.length === 0) return shown;
  return [...shown, gapMark(node, hidden, place, gapMark(node, hidden, place).length + namesRoom)];
}

/** `… 12 keys (lines 3-40)`, and then the first of their names while the mark is within `maxChars`. */
function gapMark({ kind }: JsonNode, hidden: JsonNode[], { hasLines }: Place, maxChars = 0): string {
  const where = hasLines ? ` (${lineRange(hidden[0]?.first ?? 0, hidden.at(-1)?.last ?? 0)})` : "";
  let mark = `… ${counted(hidden.length, kind === "array" ? "item" : "key")}${where}`;
  for (const [index, { key }] of hidden.entries()) {
    const name = key && `${index === 0 ? ":" : ""} ${clip(key.slice(1, -1), MAX_KEY_CHARS)}`;
    if (!name || mark.length + name.length > maxChars) break;
    mark += name;
  }
  return mark;
}

function holdsScalars({ children }: JsonNode): boolean {
  return children.every(({ kind }) => kind === "scalar");
}

function label({ key }: JsonNode): string {
  return key ? `${shorten(key, MAX_KEY_CHARS)}:` : "";
}

function bracket({ kind }: JsonNode, inside: string): string {
  return kind === "array" ? `[${inside}]` : `{${inside}}`;
}
