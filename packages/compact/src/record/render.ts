// The record of one prompt's work, as lines.

import { countedUngrouped } from "@se/text";
import { indented, inline } from "../markup.ts";
import { baseName } from "../memory/files.ts";
import type { Span } from "../memory/spans.ts";
import { cite, type Place } from "../transcript.ts";
import { type Entry, MOST_NAMED_FILES, shownOf, type Unlisted } from "./entry.ts";

/** A shorter folder is not worth a line that names it. */
const LEAST_FOLDER_CHARS = 16;

const UNLISTED: Record<keyof Unlisted | "gap", [one: string, several?: string]> = {
  gap: ["call at the mark below", "calls at the marks below"],
  repeat: ["repeated call"],
  routine: ["call similar to others in these notes", "calls similar to others in these notes"],
  edit: ["edit"],
  look: ["read or search", "reads or searches"],
  todo: ["to-do change"],
  remark: ["remark"],
  reply: ["reply", "replies"],
  notice: ["notice"],
};

const rangeOf = (start: Place, end: Place): string =>
  start.handle === end.handle
    ? cite({ ...end, from: start.from })
    : `${start.handle} line ${start.from} to ${end.handle} line ${end.to}`;

function namesOf(paths: readonly string[]): string {
  const names = paths.map((path, index) => (index < MOST_NAMED_FILES ? inline(baseName(path)) : "others"));
  return ` of ${names.join(" and ")}`;
}

/** Says whether the list is complete, since the model concludes from it what it has not done. */
function headingOf({ calls, start, end, unlisted, unlistedFiles = [], entries }: Span): string[] {
  const gap = entries.reduce((sum, { kind, count = 0 }) => sum + (kind === "gap" ? count : 0), 0);
  const counts: Record<string, number> = { ...unlisted, gap };
  const left = Object.entries(UNLISTED).flatMap(([kind, [one, several]]) =>
    counts[kind] ? countedUngrouped(counts[kind], one, several) + (kind === "edit" ? namesOf(unlistedFiles) : "") : [],
  );
  if (!start || !end || calls + left.length === 0) return [];
  return [`[${left.length > 0 ? `Not listed: ${left.join(", ")}` : "All calls are listed"} (${rangeOf(start, end)})]`];
}

/** The folder that all files are in, if they all have absolute paths. */
function sharedFolder(entries: readonly Entry[]): string {
  const [first = "", ...others] = entries.flatMap(({ path }) => path ?? []);
  let folder = others.length > 1 && /^(?:[a-z]:)?\//i.test(first) ? first.slice(0, first.lastIndexOf("/") + 1) : "";
  for (const path of others) while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, "");
  return folder.length < LEAST_FOLDER_CHARS ? "" : inline(folder);
}

/** `elsewhere` are the replies that stand as messages of their own. */
export function recordLines(span: Span, elsewhere: ReadonlySet<Entry>): string[] {
  const entries = span.entries.filter((entry) => !elsewhere.has(entry));
  const base = sharedFolder(entries);
  let lastFolder: string | undefined;
  let lastHandle = span.end?.handle;

  function lineOf(entry: Entry): string {
    const { kind, path, folder, count = 0, place, start = place } = entry;
    if (kind === "gap") return `[… ${countedUngrouped(count, "call")}: ${rangeOf(start, place)}]`;
    let text = shownOf(entry);
    if (kind === "reply" || kind === "remark") return `You: ${indented(text.trim()).trimStart()}`;
    if (path && base) text = text.replace(base, "");
    if (folder) text = `$ ${folder === lastFolder ? "[same cd] && " : inline(folder)}${text.slice(2)}`;
    if (text.startsWith("$ ")) lastFolder = folder;
    return count > 0
      ? `${text}\n[${countedUngrouped(count, "similar call")} earlier in the session, not listed]`
      : text;
  }

  /** A handle costs more than the range beside it, so it is named only where it changes. */
  function withHandleOnce(entry: Entry): string {
    const { handle } = entry.place;
    return lineOf(entry).replace(/se:\/\/\w+(?: (lines ))?/g, (whole, lines?: string) => {
      const isKnown = whole.startsWith(handle) && handle === lastHandle && lines;
      lastHandle = whole.startsWith(handle) ? handle : undefined;
      return isKnown || whole;
    });
  }

  return [
    ...headingOf(span),
    ...(base ? [`[The files read, edited and written below are in ${base}]`] : []),
    ...entries.map(withHandleOnce),
  ];
}
