import { counted } from "@se/text";
import { sizeOf } from "../budget.ts";
import { range } from "../collections.ts";
import type { Body } from "../format.ts";
import type { Document } from "../lines/document.ts";
import { strayLines } from "../lines/stray-lines.ts";
import { commonExtensions, pathTree } from "./tree.ts";

const MIN_PATHS = 10;
/** Leaves room for a listing's own messages, such as "Permission denied". */
const MIN_PATH_SHARE = 0.85;
const MAX_PATH_CHARS = 1_000;

/** A list of paths, as `find` or `git ls-files` prints it: folders with counts and sample names. */
export function paths({ lines }: Document): Body | undefined {
  const { found = [], other = [] } = Object.groupBy(range(0, lines.length), (index) =>
    isPath(lines[index] ?? "") ? "found" : "other",
  );
  const names = found.map((index) => lines[index] ?? "");
  const strayCount = other.filter((index) => lines[index] !== "").length;
  if (found.length < Math.max(MIN_PATHS, (found.length + strayCount) * MIN_PATH_SHARE)) return undefined;
  const convincing = names.filter((name) => !name.includes(" ") && /^\.{0,2}\/|\.[A-Za-z]\w{0,7}$|\/$/.test(name));
  if (convincing.length < names.length / 2) return undefined;
  const extensions = commonExtensions(names, 4);
  return {
    format: "paths",
    about: `${counted(found.length, "path")}${extensions && `, with ${extensions},`} by folder`,
    render(budget) {
      const strays = strayLines(lines, other, budget);
      const entries = found.map((index) => ({ path: lines[index] ?? "", first: index + 1, last: index + 1 }));
      return [...pathTree(entries, budget - sizeOf(strays)), ...strays];
    },
  };
}

function isPath(line: string): boolean {
  if (line === "" || line.length > MAX_PATH_CHARS || /^\s|[\t"<>|;]|: |:\/\/| {2}|,.*,/.test(line)) return false;
  // Names may hold spaces, but a sentence that mentions a path has one before the first slash.
  return !line.includes(" ") || /^[^ ]*[/\\]/.test(line);
}
