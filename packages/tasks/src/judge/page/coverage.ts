import type { Requirements } from "../../task/record.ts";
import { type Score, scoreOf } from "../score.ts";
import { mentions, type Page } from "./page.ts";

/** 30_000, 30,000 and 30000 are one number, and quotes around a value are a matter of style. */
const plain = (text: string): string => text.replace(/(?<=\d)[_,](?=\d{3}(?!\d))/g, "").replace(/["'`]/g, "");

export function statesDefault(page: Page, { name, value }: { name: string; value: string }): boolean {
  const hasValue = (text: string) => mentions(plain(text), plain(value) || value);
  // A wrong cell in a column of defaults is not made good by an example that happens to have the right value.
  const cells = page.defaults.flatMap(([first, cell]) => (mentions(first, name) && /\w/.test(cell) ? [cell] : []));
  if (cells.length > 0) return cells.some((cell) => hasValue(cell.replaceAll("\\", "")) || hasValue(cell));
  return page.statements.some(
    ({ text, under }) =>
      (mentions(text, name) || (mentions(under, name) && /default/i.test(`${under} ${text}`))) && hasValue(text),
  );
}

/** A message's own backticks are lost when a page quotes it. */
const quotes = (page: Page, error: string): boolean =>
  mentions(page.text, error) || mentions(page.text, error.replaceAll("`", ""));

export const showsExample = (page: Page, name: string): boolean => page.blocks.some(({ text }) => mentions(text, name));

const OF_THE_PAST = [
  ...["renamed", "removed", "replaced", "replaces", "dropped", "deprecated", "formerly", "previously", "no longer"],
  ...[
    "used to",
    "was called",
    "old name",
    "earlier version",
    "earlier versions",
    "older versions",
    "is now",
    "is gone",
  ],
];

/** A page may tell its readers what became of a name, but not go on offering it. */
const offers = (page: Page, name: string): boolean =>
  page.statements.some(
    ({ text }) => mentions(text, name) && !OF_THE_PAST.some((phrase) => mentions(text.toLowerCase(), phrase)),
  );

/** The names, errors and examples, of which the page needs this share. One fault for each that it is short of. */
function choiceTests(page: Page, { symbols = [], errors = [], examples = [], share = 1 }: Requirements) {
  const tests = [
    ...symbols.map((name) => !mentions(page.text, name) && `lacks the symbol ${name}`),
    ...errors.map((error) => !quotes(page, error) && `lacks the error "${error}"`),
    ...examples.map((name) => !showsExample(page, name) && `lacks an example of ${name}`),
  ];
  const metFirst = [...tests.filter((fault) => !fault), ...tests.filter(Boolean)];
  return metFirst.slice(0, Math.ceil(share * tests.length));
}

export function coverageOf(page: Page, requirements: Requirements): Score {
  const { defaults = [], gone = [], share = 1 } = requirements;
  // A page that may leave an option out owes its default only if it does name it.
  const owed = defaults.filter(({ name }) => share === 1 || page.spans.some((span) => mentions(span, name)));
  return scoreOf([
    ...choiceTests(page, requirements),
    ...owed.map((item) => !statesDefault(page, item) && `lacks the default of ${item.name}, ${item.value}`),
    ...gone.map((name) => offers(page, name) && `still names ${name}`),
  ]);
}
