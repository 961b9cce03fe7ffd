// What an update did to the text that was right already.
import { mentions, type Page, type Statement } from "../page/page.ts";
import { stemsOf, wordsIn } from "../page/words.ts";

/** A statement with this share of its words in the new text was reworded, not lost. */
const REWORDED = 0.5;
/** An update may trim this share of the page's words. */
const MAY_LOSE = 0.15;
/** It may trim this share of any one section's words. */
const MAY_LOSE_OF_A_SECTION = 0.75;
/** A loss of fewer words than this is a matter of style. */
const SMALL_LOSS = 8;

const keyOf = ({ text }: Statement): string => wordsIn(text).join(" ");
const partsOf = ({ statements }: Page): Statement[] => statements.filter(({ kind }) => kind !== "item");

/** The statements of the page that `other` lacks. Wrapping, case and punctuation make no difference. */
export function newIn(page: Page, other: Page): Statement[] {
  const old = new Set(partsOf(other).map(keyOf));
  return partsOf(page).filter((statement) => !old.has(keyOf(statement)));
}

/** A statement was right if the real update left it alone, and it names nothing that the change touched. */
export function lossIn(page: Page, stale: Page, reference: Page, touched: string[]): string | undefined {
  const outdated = new Set(newIn(stale, reference));
  const missing = new Set(newIn(stale, page));
  const written = new Set(newIn(page, stale).flatMap(({ text }) => stemsOf(wordsIn(text))));
  const right = partsOf(stale)
    .filter((statement) => !outdated.has(statement) && !touched.some((name) => mentions(statement.text, name)))
    .map((statement) => {
      const stems = stemsOf(wordsIn(statement.text));
      const isLost =
        missing.has(statement) && stems.filter((stem) => written.has(stem)).length < REWORDED * stems.length;
      return { section: statement.section, words: stems.length, lost: isLost ? stems.length : 0 };
    });

  function loses(some: typeof right, share: number): boolean {
    const sum = (field: "words" | "lost") => some.reduce((total, item) => total + item[field], 0);
    return sum("lost") >= SMALL_LOSS && sum("lost") > share * sum("words");
  }
  const sections = [...Map.groupBy(right, ({ section }) => section)];
  const [section] = sections.find(([name, some]) => name && loses(some, MAY_LOSE_OF_A_SECTION)) ?? [];
  if (section) return `drops what was right under "${section}"`;
  return loses(right, MAY_LOSE) ? "drops much of what was right" : undefined;
}
