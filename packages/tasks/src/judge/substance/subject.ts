// Whether prose is about its subject, judged by the words that it shares with the real page and with the code.
import { mentions } from "../page/page.ts";
import { isProduct, type Source } from "../page/source.ts";
import { termsOf, wordsIn, wordsInCode } from "../page/words.ts";

/** More files or words would forgive more, since a large enough vocabulary fits any prose. */
const SUBJECT_FILES = 5;
const CODE_TERMS = 100;
const KEY_TERMS = 15;

export interface Subject {
  /** The words of the prompt, which anyone can repeat. */
  given: Set<string>;
  /** What the real page speaks of most. */
  key: Set<string>;
  /** All the terms of the real page, and the commonest of the code. */
  known: Set<string>;
}

function tally(terms: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

const highest = (weights: Iterable<[string, number]>, most: number): string[] =>
  [...weights]
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([term]) => term);

/** The files that hold the most of the required names. */
function codeAbout(source: Source, names: string[]): string {
  let best: { text: string; named: number }[] = [];
  for (const text of source.texts(isProduct)) {
    const named = names.filter((name) => mentions(text, name)).length;
    if (named > 0) best = [...best, { text, named }].sort((a, b) => b.named - a.named).slice(0, SUBJECT_FILES);
  }
  return best.map(({ text }) => text).join("\n");
}

export function subjectOf(referenceProse: string, source: Source, names: string[], brief = ""): Subject {
  const given = new Set(wordsIn([...names, brief].join(" ")));
  const ofPage = tally(termsOf(wordsIn(referenceProse).filter((word) => !given.has(word))));
  const ofCode = tally(termsOf(wordsInCode(codeAbout(source, names))));
  // The agent never saw the real page, so those of its terms count for more that the code has too.
  const weights = [...ofPage].map(([term, count]): [string, number] => [term, count * (ofCode.has(term) ? 3 : 1)]);
  return {
    given,
    key: new Set(highest(weights, KEY_TERMS)),
    known: new Set([...ofPage.keys(), ...highest(ofCode, CODE_TERMS)]),
  };
}

/** Prose on another subject hits a large vocabulary by chance, so the bar rises with it, up to what honest pages reach. */
const barOf = ({ known }: Subject): number => Math.min(0.65, 0.1 + known.size / 250);

/** A passage is held to this part of the bar: it may be an aside, and it cannot have all the key terms. */
const OF_A_PASSAGE = 1 / 5;

const termsIn = (prose: string, { given }: Subject): string[] =>
  termsOf(wordsIn(prose).filter((word) => !given.has(word)));

/** The share of the prose's terms that belong to the subject. */
export function knownShareOf(prose: string, subject: Subject): number {
  const terms = termsIn(prose, subject);
  return terms.filter((term) => subject.known.has(term)).length / Math.max(1, terms.length);
}

/** A terse page has few key terms and a wordy one has many others, so either share can make up for the other. */
export function isAbout(prose: string, subject: Subject): boolean {
  const used = new Set(termsIn(prose, subject));
  const key = [...subject.key].filter((term) => used.has(term)).length / subject.key.size;
  return subject.key.size === 0 || knownShareOf(prose, subject) + key >= barOf(subject);
}

/** With fewer than `leastTerms`, a passage is too short to tell. */
export const strays = (prose: string, subject: Subject, leastTerms: number): boolean =>
  termsIn(prose, subject).length >= leastTerms && knownShareOf(prose, subject) < barOf(subject) * OF_A_PASSAGE;
