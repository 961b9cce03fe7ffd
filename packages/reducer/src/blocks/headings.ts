import type { Line } from "../lines/line.ts";
import type { Role } from "../lines/roles.ts";
import { BARE_PLACE } from "../lines/vocabulary.ts";
import { type Block, ownerOf } from "./block.ts";

/** The index of the line that heads the one at this index, if there is one. */
export type HeadingOf = (index: number) => number | undefined;

const NONE = -1;
const MAY_HEAD: readonly Role[] = ["plain", "suspect", "title", "finding"];
const NAMES_FILE = /[\w\])]\.[A-Za-z]\w{0,7}(?![\w(])/;
/** A rule or a bracket heads nothing. */
const HAS_WORD = /\p{L}/u;

/**
 * Many tools name a file, a suite or a test once, above all that they say about it. A line that is quoted without that
 * heading seems to belong to the last one that was quoted.
 */
export function findHeadings(lines: readonly Line[], blocks: readonly Block[]): HeadingOf {
  let parents: Int32Array | undefined;
  const files = new Map<number, number>();

  /** The nearest line above, in the same paragraph, that names a file. The answer is kept for the rows on the way. */
  function fileAbove(index: number): number {
    let at = index - 1;
    for (; at >= 0 && !files.has(at); at--) {
      const { role, body } = lines[at] as Line;
      if (role === "blank" || (NAMES_FILE.test(body) && !BARE_PLACE.test(body))) break;
    }
    const file = files.get(at) ?? (lines[at]?.role === "blank" ? NONE : at);
    for (let row = at + 1; row <= index; row++) files.set(row, file);
    return file;
  }

  return (index) => {
    const owner = ownerOf(blocks, index);
    if (owner && owner.head < index && index <= owner.tied) return owner.head;
    const { role, body, indent } = lines[index] as Line;
    if (indent > 0) parents ??= findParents(lines);
    const parent = parents?.[index] ?? NONE;
    const above = lines[parent];
    if (role !== "detail" && BARE_PLACE.test(body) && !NAMES_FILE.test(above?.body ?? "")) {
      const file = fileAbove(index);
      if (file !== NONE) return file;
    }
    return above && MAY_HEAD.includes(above.role) && HAS_WORD.test(above.body) ? parent : undefined;
  };
}

/** For each line, the nearest one above that is less indented. */
function findParents(lines: readonly Line[]): Int32Array {
  const parents = new Int32Array(lines.length).fill(NONE);
  let previous = NONE;
  for (let index = 0; index < lines.length; index++) {
    const { role, indent } = lines[index] as Line;
    if (role === "blank") continue;
    let parent = previous;
    while (parent !== NONE && (lines[parent] as Line).indent >= indent) parent = parents[parent] ?? NONE;
    parents[index] = parent;
    previous = index;
  }
  return parents;
}
