import { countLines, withLineFeeds } from "@se/text";
import type { Entry, Stored } from "../driver.ts";
import { toHandle } from "../handle.ts";
import { containsMask } from "../secrets/mask.ts";
import { lineRange, pageOf } from "./pages.ts";
import { createMatcher, SEARCH_SECONDS, searchText } from "./search.ts";

export interface RecallRequest {
  /** Without one, the whole archive is listed or searched. */
  handle?: string;
  /** From 0. Ranges, hits and lists have pages too. */
  page?: number;
  /** Such as `"120-180"`, counted from 1. */
  lines?: string;
  /** Plain text or a regular expression; case is ignored. */
  search?: string;
  /** Lines shown on each side of a hit. */
  context?: number;
  /** The handles of texts that come before the one at `handle`, newest first. A search covers them too. */
  earlier?: readonly string[];
}

const PAGE_CHARS = 8000;
/** Whoever names a range wants it whole, so its pages are larger. */
const RANGE_CHARS = 32_000;
const CONTEXT = { usual: 2, most: 100 };
const HITS = { inOneText: 1000, inEachOfMany: 5 };
/** A search of the archive goes from the newest text and stops at either of these, so that it answers in seconds. */
const SWEEP = { texts: 50, chars: 64_000_000 };

const OUT_OF_TIME = `; the search was stopped after ${SEARCH_SECONDS} seconds`;

function present(title: string, body: string, page: number, pages: number): string {
  const place = pages > 1 ? `; page ${page} of 0-${pages - 1}` : "";
  const masks = containsMask(body) ? "; secrets are masked, and a mask is not the real value" : "";
  return `[${title}${place}${masks}]\n${body}`;
}

function paged(title: string, body: string, page = 0): string {
  const { text, pages } = pageOf(body, page, PAGE_CHARS);
  return present(title, text, page, pages);
}

const contextOf = (asked: number): number => Math.min(CONTEXT.most, Math.max(0, Math.trunc(asked)));
const contextNote = (asked: number): string =>
  asked > CONTEXT.most ? `; the context is cut to ${CONTEXT.most} lines, so ask for a line range to see more` : "";
const searchWider = (tool?: string): string =>
  `; ${tool ? `call ${tool} without a handle` : "leave out the handle"} to search the whole archive`;

export async function recallText(
  { id, text: original }: Stored,
  request: RecallRequest,
  tool?: string,
): Promise<string> {
  const { page = 0, lines, search, context = CONTEXT.usual } = request;
  const text = withLineFeeds(original);
  const part = lines ? lineRange(text, lines) : { text, start: 0, firstLine: 1 };
  if (search) {
    const options = { context: contextOf(context), limit: HITS.inOneText, firstLine: part.firstLine };
    const hits = searchText(part.text, await createMatcher(search), options);
    const cut = hits.count > options.limit ? `, of which the first ${options.limit} are shown` : "";
    const stop = hits.stoppedAt ? `${OUT_OF_TIME} at line ${hits.stoppedAt}` : "";
    return paged(
      `${toHandle(id)}: ${hits.count} matching lines${cut}${stop}${hits.count === 0 && !stop ? searchWider(tool) : contextNote(context)}`,
      hits.text,
      page,
    );
  }
  const shown = pageOf(part.text, page, lines ? RANGE_CHARS : PAGE_CHARS);
  const range = `${shown.firstLine + part.firstLine - 1}-${shown.lastLine + part.firstLine - 1}`;
  const start = part.start + shown.start;
  const body = original.slice(start, start + shown.text.length);
  return present(`${toHandle(id)} lines ${range} of ${countLines(text)}`, body, page, shown.pages);
}

/** Searches texts that follow one another, such as the folds of one conversation, from the newest. */
export async function recallSeries(
  handles: readonly string[],
  get: (handle: string) => Promise<Stored | undefined>,
  { search = "", context = CONTEXT.usual, page }: RecallRequest,
  tool?: string,
): Promise<string> {
  const matcher = await createMatcher(search);
  const found: string[] = [];
  let count = 0;
  let searched = 0;
  let stop = "";
  for (const handle of handles) {
    if (count >= HITS.inOneText || stop) break;
    const stored = await get(handle);
    if (!stored) continue;
    const options = { context: contextOf(context), limit: HITS.inOneText - count };
    const hits = searchText(withLineFeeds(stored.text), matcher, options);
    if (hits.stoppedAt) stop = OUT_OF_TIME;
    if (hits.count > 0) found.push(`${toHandle(stored.id)}:\n${hits.text}`);
    count += hits.count;
    searched++;
  }
  const scope = searched < handles.length ? `${searched} of ${handles.length}` : handles.length;
  const cut = count > HITS.inOneText ? `, of which the first ${HITS.inOneText} are shown` : "";
  const note = count === 0 && !stop ? searchWider(tool) : contextNote(context);
  return paged(
    `searched ${scope} texts, newest first: ${count} matching lines${cut}${stop}${note}`,
    found.join("\n\n"),
    page,
  );
}

export function recallList(entries: Entry[], { page }: RecallRequest): string {
  const rows = entries.map(({ id, chars, kind, label }) =>
    `${toHandle(id)} ${kind === "image" ? "image" : `${chars} chars`} ${label}`.trimEnd(),
  );
  return paged(`${entries.length} in the archive, newest first`, rows.join("\n"), page);
}

export async function recallEverywhere(
  entries: Entry[],
  read: (id: string) => Promise<Stored | undefined>,
  { search = "", context = 0, page }: RecallRequest,
): Promise<string> {
  const matcher = await createMatcher(search);
  const texts = entries.filter(({ kind }) => kind === "text");
  const found: string[] = [];
  let searched = 0;
  let chars = 0;
  let stop = "";
  for (const entry of texts) {
    if (found.length >= SWEEP.texts || chars >= SWEEP.chars || stop) break;
    const stored = await read(entry.id);
    if (!stored) continue;
    searched++;
    chars += entry.chars;
    const hits = searchText(withLineFeeds(stored.text), matcher, {
      context: contextOf(context),
      limit: HITS.inEachOfMany,
    });
    if (hits.stoppedAt) stop = OUT_OF_TIME;
    if (hits.count > 0) found.push(`${toHandle(entry.id)} ${entry.label} (${hits.count} matching lines)\n${hits.text}`);
  }
  const scope = searched < texts.length ? `the newest ${searched} readable of ${texts.length}` : texts.length;
  return paged(
    `searched ${scope} archived texts: ${found.length} match${stop}${contextNote(context)}`,
    found.join("\n\n"),
    page,
  );
}
