/** One matching line. `first` and `last` are the lines of the output that hold it and its context. */
export type Hit = { path: string; lineInFile?: string; text: string; first: number; last: number };

export type Hits = { hits: Hit[]; strays: number[] };

const MIN_HITS = 10;
/** Leaves room for the tool's own messages, such as "Binary file matches". */
const MAX_STRAY_SHARE = 0.15;

const PATH = String.raw`(?:[A-Za-z]:\\)?[^\s:"'{<][^:\t"]{0,300}`;
const NUMBERED = new RegExp(String.raw`^(${PATH}):(\d+):`);
const UNNUMBERED = new RegExp(`^(${PATH}):(?!//)`);
const UNDER_HEADING = /^(\d+)([:-])/;
/** A compiler's `file:line:column: error` is a log, whose lines between such messages matter. */
const DIAGNOSTIC = /^(?:\d+:)? (?:fatal )?(?:error|warning|note)\b/;

/** Reads grep's and ripgrep's output: with or without line numbers, context and headings. */
export function readHits(lines: string[]): Hits | undefined {
  const filled = lines.filter((line) => line !== "" && line !== "--").length;
  const mostStrays = filled * MAX_STRAY_SHARE;
  // Every hit has a colon, which rules out most other text at little cost.
  if (lines.filter((line) => line.includes(":")).length < MIN_HITS) return undefined;
  for (const read of [readPrefixed, readHeaded]) {
    const found = read(lines);
    if (found.hits.length >= MIN_HITS && found.strays.length <= mostStrays) return found;
  }
  return undefined;
}

function readPrefixed(lines: string[]): Hits {
  const hits: Hit[] = [];
  const strays: number[] = [];
  let waiting: number[] = [];
  for (const [index, line] of lines.entries()) {
    if (line === "" || line === "--") continue;
    const previous = hits.at(-1);
    if (previous && isContext(line, previous.path)) {
      previous.last = index + 1;
      continue;
    }
    const hit = parseHit(line, index + 1);
    if (!hit) {
      waiting.push(index);
      continue;
    }
    // Context above a file's first hit is known as such only once that hit gives the path.
    for (const earlier of waiting) {
      if (isContext(lines[earlier] ?? "", hit.path)) hit.first = Math.min(hit.first, earlier + 1);
      else strays.push(earlier);
    }
    waiting = [];
    hits.push(hit);
  }
  return { hits, strays: [...strays, ...waiting] };
}

function parseHit(line: string, number: number): Hit | undefined {
  if (!line.includes(":")) return undefined;
  const [prefix, path, lineInFile] = NUMBERED.exec(line) ?? UNNUMBERED.exec(line) ?? [];
  if (!prefix || !path || !isFileName(path, lineInFile !== undefined)) return undefined;
  const text = line.slice(prefix.length);
  return DIAGNOSTIC.test(text) ? undefined : { path, lineInFile, text, first: number, last: number };
}

function isContext(line: string, path: string): boolean {
  return line.startsWith(path) && line[path.length] === "-";
}

/** Times and `key: value` lines have colons too. Without a line number, a name must be more convincing. */
function isFileName(path: string, isNumbered: boolean): boolean {
  if (/\.\w+-\d+-|^\[?\d{4}[-/]\d\d[-/]\d\d[T ]/.test(path)) return false;
  const hasExtension = /\.[A-Za-z]\w{0,9}$/.test(path);
  if (path.includes(" ")) return isNumbered && hasExtension && /^[^ ]*[/\\]/.test(path);
  return (
    hasExtension || (/[/\\]/.test(path) && /[A-Za-z]/.test(path)) || (isNumbered && /^[A-Z][a-z]*file$/.test(path))
  );
}

function readHeaded(lines: string[]): Hits {
  const hits: Hit[] = [];
  const strays: number[] = [];
  let path: string | undefined;
  let first: number | undefined;
  for (const [index, line] of lines.entries()) {
    const [prefix, lineInFile, separator] = UNDER_HEADING.exec(line) ?? [];
    const previous = hits.at(-1);
    if (prefix && path && separator === ":") {
      hits.push({ path, lineInFile, text: line.slice(prefix.length), first: first ?? index + 1, last: index + 1 });
      first = undefined;
    } else if (prefix && path) {
      if (previous && first === undefined) previous.last = index + 1;
    } else if (
      !lines[index - 1] &&
      line.length < 300 &&
      UNDER_HEADING.test(lines[index + 1] ?? "") &&
      isFileName(line, true)
    ) {
      path = line;
      first = index + 1;
    } else if (line !== "" && line !== "--") {
      strays.push(index);
    }
  }
  return { hits, strays };
}
