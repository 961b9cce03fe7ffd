import { unescape as unescapeUrl } from "node:querystring";
import { type Score, scoreOf } from "../score.ts";
import type { Page } from "./page.ts";
import { wordsIn } from "./words.ts";

/** Fewer words of prose than this make a list of names, not a page. */
const MIN_WORDS = 15;

export const hasProse = (page: Page): boolean => wordsIn(page.prose).length >= MIN_WORDS;

/** For each test, all that it finds. */
function faultsOf(page: Page): string[][] {
  const { headings, blocks, links, anchors } = page;
  const titles = headings.filter(({ depth }) => depth === 1).length;
  const titled = titles === 1 ? headings[0]?.depth === 1 : titles === 0 && page.titledElsewhere;
  return [
    titled ? [] : ["does not start with one title"],
    headings
      .filter(({ depth }, index) => depth > (headings[index - 1]?.depth ?? depth) + 1)
      .map(({ text }) => `skips a heading level at "${text}"`),
    headings.filter(({ empty }) => empty).map(({ text }) => `has nothing under "${text}"`),
    blocks.filter(({ closed }) => !closed).map(() => "leaves a code block open"),
    links
      .filter((link) => /^#./.test(link) && !anchors.has(unescapeUrl(link.slice(1)).toLowerCase()))
      .map((link) => `links to ${link}, which no heading makes`),
    hasProse(page) ? [] : ["has almost no prose"],
  ];
}

/**
 * A test that the real page fails is waived: the project has another style, such as titles that its site adds. Nor is
 * an update held to the faults that the `stale` page had, since nobody asked for those to be mended.
 */
export function structureOf(page: Page, reference: Page, stale?: Page): Score {
  const isWaived = faultsOf(reference).map((faults) => faults.length > 0);
  const inherited = new Set(stale ? faultsOf(stale).flat() : []);
  return scoreOf(
    faultsOf(page).map((faults, test) => !isWaived[test] && faults.find((fault) => !inherited.has(fault))),
  );
}
