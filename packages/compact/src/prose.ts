import { countNewlines } from "@se/text";

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export const countLines = (text: string): number => countNewlines(text) + 1;

/** What a remark says besides a last sentence that ends in a colon, and so only leads in to the call. */
export function withoutLeadIn(remark: string): string {
  const text = remark.trim();
  return /[:：]$/.test(text)
    ? text
        .split(/(?<=[.!?] |[。\n])/)
        .slice(0, -1)
        .join("")
    : text;
}

const LIST_ITEM = /^ {0,3}(?:[-*•]|\d+[.)]|#+) /gm;
const LEAST_LIST_ITEMS = 3;

/** A text with a list is likely to be a plan or a report, in any language. */
export const hasList = (text: string): boolean => (text.match(LIST_ITEM)?.length ?? 0) >= LEAST_LIST_ITEMS;

const SAMPLE_CHARS = 8000;
/** A sentence of five words or more, one in a script without spaces, or a heading or a list item of several words. */
const WRITING =
  /(?:[^\s.!?]{1,40} ){4,60}[^\s.!?]{1,40}[.!?](?=\s|\\n|"|$)|[^\s。]{8,200}。|^ {0,3}(?:[-*•]|\d+[.)]|#+) (?:\S+ ){2}.*/gm;
/** A report may be mostly quoted code, so a small share is enough. */
const LEAST_WRITING = 0.2;

/** Whether a text was written to be read, unlike a log or data. */
export function isProse(text: string): boolean {
  const sample = text.slice(0, SAMPLE_CHARS);
  return (sample.match(WRITING) ?? []).join("").length >= sample.length * LEAST_WRITING;
}
