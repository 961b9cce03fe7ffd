import { clip, counted } from "@se/text";
import { largestThatFits, sizeOf } from "../budget.ts";
import { mostCommon, roundRobin, tally } from "../collections.ts";
import { lineRange } from "../wording.ts";

/** A path, the lines of the original that are about it, and a remark to show beside its name. */
export type PathEntry = { path: string; first: number; last: number; note?: string };

type Node = {
  name: string;
  path: string;
  children: Map<string, Node>;
  /** Entries at or under this node that are not folders. */
  size: number;
  first: number;
  last: number;
  note?: string;
};

/** Folders that are large and seldom what a listing was for. */
const BULK = /(?:^|\/)(?:node_modules|\.git|\.venv|venv|__pycache__|vendor|dist|build|target|\.cache|testdata)\//;
/** How many names each folder shows while folders are being chosen, and how much of the budget they may take. */
const FIRST_NAMES = 8;
const FOLDER_SHARE = 0.8;
/** The top folder is the map to all the others, so it shows this many times more names. */
const TOP_FOLDER_FACTOR = 6;
/** A folder's name stands for more than a file's, so this many are shown for each file. */
const FOLDERS_PER_FILE = 3;
const MAX_NAME_CHARS = 120;
/** Deeper paths keep their remaining folders as one name, which bounds the recursion. */
const MAX_DEPTH = 40;
/** Shared by all files, since a map for each would be most of the cost. */
const NO_CHILDREN = new Map<string, Node>();

/** Paths as one row for each of the largest folders, with counts, a line range and as many names as fit, earlier ones first. */
export function pathTree(entries: PathEntry[], budget: number): string[] {
  const folders = foldersByWorth(buildTree(entries));
  const listed = new Map<Node, string[]>();
  const render = (folderCount: number, names: number): string[] =>
    folders
      .slice(0, folderCount)
      .sort((a, b) => a.first - b.first || a.path.length - b.path.length)
      .map((folder) => {
        const labels = listed.get(folder) ?? labelsByWorth(folder);
        listed.set(folder, labels);
        return folderRow(folder, labels, folder === folders[0] && folderCount > 1 ? names * TOP_FOLDER_FACTOR : names);
      });
  const fits = (folderCount: number, names: number, share: number): boolean =>
    sizeOf(render(folderCount, names)) <= budget * share;
  const some = Math.max(
    1,
    largestThatFits(folders.length, (n) => fits(n, FIRST_NAMES, FOLDER_SHARE)),
  );
  const names = largestThatFits(entries.length, (n) => fits(some, n, 1));
  return render(
    Math.max(
      some,
      largestThatFits(folders.length, (n) => fits(n, names, 1)),
    ),
    names,
  );
}

function buildTree(entries: PathEntry[]): Node {
  const root: Node = { name: "", path: "", children: NO_CHILDREN, size: 0, first: Infinity, last: 0 };
  // Most paths lie in a folder that an earlier one has made.
  const folders = new Map<string, Node>();
  for (const { path, first, last, note } of entries) {
    const whole = path.replaceAll("\\", "/");
    const trimmed = whole.length > 1 && whole.endsWith("/") ? whole.slice(0, -1) : whole;
    const folderPath = trimmed.slice(0, trimmed.lastIndexOf("/") + 1);
    let folder = folders.get(folderPath);
    if (!folder) {
      const names = folderPath.split("/").slice(0, -1);
      if (names.length > MAX_DEPTH) names.push(names.splice(MAX_DEPTH).join("/"));
      folder = names.reduce(childOf, root);
      folders.set(folderPath, folder);
    }
    const node = childOf(folder, trimmed.slice(folderPath.length));
    extend(node, first, last);
    node.note = note;
  }
  return settle(root);
}

function childOf(parent: Node, name: string): Node {
  const known = parent.children.get(name);
  if (known) return known;
  const child = { name, path: `${parent.path}${name}/`, children: NO_CHILDREN, size: 0, first: Infinity, last: 0 };
  if (parent.children === NO_CHILDREN) parent.children = new Map();
  parent.children.set(name, child);
  return child;
}

function extend(node: Node, first: number, last: number): void {
  node.first = Math.min(node.first, first);
  node.last = Math.max(node.last, last);
}

/** Gives each folder its count of files and its lines, and joins a folder that holds only a folder with it. */
function settle(node: Node): Node {
  const [only] = node.children.values();
  if (only && node.children.size === 1 && only.children.size > 0) {
    return settle({ ...only, name: node.path === "" ? only.name : `${node.name}/${only.name}` });
  }
  node.size = only ? 0 : 1;
  for (const [name, child] of node.children) {
    const settled = settle(child);
    if (settled !== child) node.children.set(name, settled);
    extend(node, settled.first, settled.last);
    node.size += settled.size;
  }
  return node;
}

/** Large and shallow folders first. A folder is always worth less than its parent. */
function foldersByWorth(root: Node): Node[] {
  const found: { node: Node; worth: number }[] = [];
  const visit = (node: Node, depth: number): void => {
    const isBulk = BULK.test(node.path.slice(root.path.length));
    if (depth === 0 || node.size > 1)
      found.push({ node, worth: (Math.sqrt(node.size) / 2 ** depth) * (isBulk ? 0.001 : 1) });
    for (const child of node.children.values()) if (child.children.size > 0) visit(child, depth + 1);
  };
  visit(root, 0);
  return found.sort((a, b) => b.worth - a.worth).map(({ node }) => node);
}

/** Folders by size, and files one kind at a time, so that the one `.env` among 900 `.png` is named. */
function labelsByWorth(folder: Node): string[] {
  const children = [...folder.children.values()];
  const folders = children.filter((child) => child.children.size > 0).sort((a, b) => b.size - a.size);
  const files = children.filter((child) => child.children.size === 0);
  const patterns = Map.groupBy(files, ({ name }) => name.replace(/\d+/g, "0"));
  const kinds = Map.groupBy([...roundRobin(patterns.values())], ({ name }) => extension(name));
  const turns = [
    ...folders.map((node, place) => ({ node, turn: place })),
    ...[...roundRobin(kinds.values())].map((node, place) => ({ node, turn: place * FOLDERS_PER_FILE })),
  ];
  return turns.sort((a, b) => a.turn - b.turn).map(({ node }) => label(node));
}

function label(node: Node): string {
  const name = clip(node.name, MAX_NAME_CHARS);
  const [only] = node.children.values();
  if (!only) return node.note ? `${name} (${node.note})` : name;
  return node.size === 1 ? `${name}/${label(only)}` : `${name}/ (${node.size} files)`;
}

function folderRow(folder: Node, labels: string[], names: number): string {
  const shown = labels.slice(0, names).sort();
  if (labels.length > names) shown.push(`… ${labels.length - names} more`);
  const path = clip(folder.path, MAX_NAME_CHARS * 2) || "./";
  return `${path} [${counted(folder.size, "file")}, ${lineRange(folder.first, folder.last)}]: ${shown.join(", ")}`;
}

function extension(name: string): string {
  const dot = name.lastIndexOf(".");
  return dot < 0 ? "" : name.slice(dot);
}

/** The most common extensions, as "900 .png, 12 .ts". */
export function commonExtensions(paths: string[], limit: number): string {
  const found = paths.map(extension).filter((ending) => /^\.\w{1,10}$/.test(ending));
  return mostCommon(tally(found))
    .slice(0, limit)
    .map(([ending, amount]) => `${amount} ${ending}`)
    .join(", ");
}
