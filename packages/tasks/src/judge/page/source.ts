// A repository's files as evidence for a page.
import { posix } from "node:path";
import { isPage } from "../../task/record.ts";

/** A repository, as far as a page can be checked against it. */
export interface Source {
  paths: string[];
  /** Its code and configuration, or those files of it that are `wanted`. Other pages are no evidence: they can be stale. */
  texts(wanted?: (path: string) => boolean): Iterable<string>;
}

export const MAX_SOURCE_BYTES = 2 * 1024 * 1024;
export const isSourceFile = (path: string, size: number): boolean => !isPage(path) && size <= MAX_SOURCE_BYTES;

/** Folders whose names are made up for a trial, or belong to other projects. */
const ASIDE = [
  ...["test", "tests", "__tests__", "spec", "specs", "fixtures", "testdata", "example", "examples", "demo", "demos"],
  ...["bench", "benches", "benchmark", "benchmarks", "doc", "docs", "vendor", "node_modules", ".github"],
];
const ASIDE_FILE =
  /^(tests?[._-]|examples?\.|conftest\.)|[._-](test|spec|test-d|min|lock)\.\w+$|\.(lock|map|svg)$|^licen[cs]e/i;

/** Whether the file is part of what the project ships, and so of what a page describes. */
export const isProduct = (path: string): boolean =>
  !ASIDE_FILE.test(posix.basename(path)) &&
  !path
    .split("/")
    .slice(0, -1)
    .some((folder) => ASIDE.includes(folder));

export const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

/** Those of the names that occur in the source. A flag also counts when a parser derives it from a field's name. */
export function foundIn(source: Source, names: Iterable<string>): Set<string> {
  const spellingsOf = (name: string): string[] => {
    if (!name.startsWith("--")) return [name];
    const bare = name.replace(/^--(no-)?/, "");
    const camel = bare.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    return [name, bare, camel, bare.replaceAll("-", "_")];
  };
  const wanted = new Set(names);
  const found = new Set<string>();
  for (const text of source.texts()) {
    if (found.size === wanted.size) break;
    const words = new Set(text.match(/[\w$]+/g));
    for (const name of wanted) {
      const occurs = (spelling: string) => (IDENTIFIER.test(spelling) ? words.has(spelling) : text.includes(spelling));
      if (!found.has(name) && spellingsOf(name).some(occurs)) found.add(name);
    }
  }
  return found;
}
