import type { Document } from "./document.ts";
import { quoteLines } from "./quote-lines.ts";

/** The two ends get this much of the budget before the landmarks between them get any. */
const ENDS_SHARE = 0.92;

/**
 * Where most of a text fits, one gap in its middle is easier to read past than a hole in every part. Of the gap, the
 * `landmarks` are shown while there is room: a format's headings, declarations or file names.
 */
export function nearlyWhole(document: Document, budget: number, landmarks: number[]): string[] {
  const quotes = quoteLines(document, budget);
  quotes.takeEnds(ENDS_SHARE);
  quotes.takeEach(landmarks.filter((index) => !quotes.has(index)));
  quotes.takeEnds();
  return quotes.rows();
}
