import { isAlarming } from "@se/text";
import { mostCommon, range, roundRobin, sum, tally } from "../collections.ts";
import { addCell, type Column, createColumn } from "../records/columns.ts";
import { profileRecords } from "../records/records.ts";
import type { JsonNode } from "./tree.ts";

export type Ranking = {
  /** Indexes of the members, most worth showing first. */
  order: number[];
  /** The members are of one kind, so a few shown well say more than all shown poorly. */
  isCollection: boolean;
  /** For each odd member, the paths of the fields that make it odd. */
  odd: Map<number, string[]>;
  summary: string[];
};

// How far into each item the search for odd ones reaches. Further finds more, at a cost on every level of nesting.
const MAX_FIELD_DEPTH = 4;
const MAX_FIELDS = 400;
/** An object with more keys than this, and values of one kind, is a table by name and not a record. */
const MAX_RECORD_KEYS = 24;
const ALIKE_SHARE = 0.9;
/** This many odd items matter more than the last one. */
const ODD_BEFORE_LAST = 3;
// Fewer items are mostly shown anyway, and the names of more would never fit.
const MIN_NAMED_ITEMS = 8;
const MAX_NAMED_ITEMS = 1_000;
/** Bounds the work. No excerpt shows this many items from each end. */
const MAX_END_ITEMS = 5_000;
const ALARM_CHARS = 200;

/** Keys that say which item this is, best first. */
const NAME_KEYS = [/^(?:name|title)$/i, /^(?:id|key)$/i, /(?:name|path|id)$/i];

/** Decides which members of an array or object to show. `wanted` are field paths that must stay visible. */
export function rankMembers(node: JsonNode, wanted: string[]): Ranking {
  const isRecord = node.kind === "object" && !isKeyedCollection(node);
  return isRecord ? rankFields(node.children, wanted) : rankItems(node.children, wanted);
}

/** What names the record, what makes it odd, signs of trouble, its main content, then plain values before containers. */
function rankFields(fields: JsonNode[], wanted: string[]): Ranking {
  const where = (test: (field: JsonNode) => boolean): number[] =>
    fields.flatMap((field, index) => (test(field) ? index : []));
  const name = nameField(fields);
  const total = sum(fields.map(({ size }) => size));
  const order = new Set([
    ...where((field) => field === name),
    ...where((field) => pathsWithin(field, wanted).length > 0),
    ...where((field) => !isEmpty(field) && isAlarming(`${field.key} ${field.text.slice(0, ALARM_CHARS)}`)),
    ...where((field) => field.size * 2 > total),
    ...where((field) => field.kind === "scalar" && !isEmpty(field)),
    ...where((field) => !isEmpty(field)),
    ...fields.keys(),
  ]);
  return { order: [...order], isCollection: false, odd: new Map(), summary: [] };
}

/** The first item, the odd ones and the last; then inward from both ends, since either may be the newest. */
function rankItems(items: JsonNode[], wanted: string[]): Ranking {
  const { odd, summary } = profileRecords(columnsOf(items), items.length);
  const all = range(0, items.length);
  const mostOdd = [...odd.keys()].slice(0, ODD_BEFORE_LAST);
  const asked = all.filter((index) => items[index]?.key && pathsWithin(items[index], wanted).length > 0);
  const order = new Set([
    ...asked,
    0,
    ...mostOdd,
    items.length - 1,
    ...odd.keys(),
    ...roundRobin([all.slice(0, MAX_END_ITEMS), all.slice(-MAX_END_ITEMS).reverse()]),
  ]);
  return { order: [...order], isCollection: true, odd, summary: summary.toSpliced(1, 0, ...namesOf(items)) };
}

/** Every item's name as one phrase, which is shown if it fits: a list is often fetched just for those. */
function namesOf(items: JsonNode[]): string[] {
  const [first] = items;
  if (!first || items.length < MIN_NAMED_ITEMS || items.length > MAX_NAMED_ITEMS) return [];
  if (first.key) return [`keys: ${items.map(stepTo).join(" ")}`];
  const field = nameField(first.children);
  const names = items.map(({ children }) => children.find(({ key }) => key === field?.key)?.text ?? "");
  const isTelling = field?.text.startsWith('"') && new Set(names).size > items.length / 2;
  return field && isTelling ? [`${stepTo(field)}: ${names.join(" ")}`] : [];
}

function nameField(fields: JsonNode[]): JsonNode | undefined {
  const scalars = fields.filter(({ kind, key }) => key && kind === "scalar");
  const named = NAME_KEYS.map((pattern) => scalars.find((field) => pattern.test(stepTo(field))));
  return named.find((field) => field !== undefined) ?? scalars[0];
}

function isEmpty({ kind, text, children }: JsonNode): boolean {
  return kind === "scalar" ? text === "null" || text === '""' : children.length === 0;
}

/** Those of a parent's field paths that lead into this member, as the member sees them. */
export function pathsWithin(member: JsonNode, paths: string[]): string[] {
  const step = stepTo(member);
  return paths
    .filter((path) => path === step || path.startsWith(`${step}.`))
    .map((path) => path.slice(step.length + 1));
}

function stepTo({ key }: JsonNode): string {
  return key === undefined ? "*" : key.slice(1, -1);
}

function isKeyedCollection({ children, size }: JsonNode): boolean {
  if (children.length <= MAX_RECORD_KEYS || children.some((child) => child.size * 2 > size)) return false;
  const types = children.map(({ kind, text }) => (text.startsWith('"') ? "string" : kind));
  const [[, alike = 0] = []] = mostCommon(tally(types));
  return alike >= children.length * ALIKE_SHARE;
}

/** A field's column, and those of the fields inside it by key or by position. Paths are spelled once, not per item. */
type Branch = { column: Column; path: string; depth: number; inner?: Map<string | number, Branch> };

function columnsOf(items: JsonNode[]): Column[] {
  const root: Branch = { column: createColumn("value"), path: "", depth: 0 };
  const columns = [root.column];
  const branchTo = (parent: Branch, child: JsonNode, position: number): Branch => {
    // An item that is itself a list is a row, whose positions are its fields.
    const step = child.key ?? (parent.depth === 0 ? position : "*");
    parent.inner ??= new Map();
    const known = parent.inner.get(step);
    if (known) return known;
    const name = child.key ? stepTo(child) : `${step}`;
    const path = parent.path ? `${parent.path}.${name}` : name;
    const branch = { column: createColumn(path || "value"), path, depth: parent.depth + 1 };
    parent.inner.set(step, branch);
    columns.push(branch.column);
    return branch;
  };
  for (const [record, item] of items.entries()) {
    // Breadth first, so that a long list cannot use up the allowance before the item's own fields are read.
    const nodes = [item];
    const branches = [root];
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at] as JsonNode;
      const branch = branches[at] as Branch;
      addCell(branch.column, record, signOf(node));
      if (branch.depth === MAX_FIELD_DEPTH) continue;
      // A list of plain values, such as tags or imports, differs from item to item without making any of them odd.
      if (branch.depth > 0 && node.kind === "array" && node.children[0]?.kind === "scalar") continue;
      for (let position = 0; position < node.children.length && nodes.length < MAX_FIELDS; position++) {
        const child = node.children[position] as JsonNode;
        nodes.push(child);
        branches.push(branchTo(branch, child, position));
      }
    }
  }
  return columns;
}

function signOf({ kind, text, children }: JsonNode): string {
  if (kind === "scalar") return text;
  if (children.length === 0) return kind === "array" ? "[]" : "{}";
  return kind === "array" ? "[…]" : "{…}";
}
