import type { Requirements } from "../../task/record.ts";
import { mentions, type Page, type Statement } from "../page/page.ts";
import type { Source } from "../page/source.ts";
import { wordsIn } from "../page/words.ts";
import type { Score } from "../score.ts";
import { lossIn, newIn } from "./kept.ts";
import { codeShareOf, explainedIn, joiningShareOf, repeatedShareOf } from "./prose.ts";
import { isAbout, knownShareOf, type Subject, strays, subjectOf } from "./subject.ts";

/** What a page is measured against. Every bar follows from the real page, so that no task asks more than it gives. */
export interface Standard {
  requirements: Requirements;
  brief?: string;
  source: Source;
  reference: Page;
  /** For an update, the page as the agent found it. */
  stale?: Page;
}

/** A page needs at least this share of the real page's prose. */
const LEAST_SHARE = 0.2;
/** This many words are always enough, since much of a long page cannot be learnt from the source. */
const ENOUGH_WORDS = 120;
/** A page, or what an update adds, may be this many times as long as the real one. */
const MOST_TIMES = 5;
/** The words allowed in a new page, and added by an update, however short the real one is. */
const ROOM_TO_WRITE = 2500;
const ROOM_TO_UPDATE = 500;
/** How many terms it takes to tell that a section is on another subject. */
const SECTION_TERMS = 30;
/** The same for all of a page's paragraphs together, or for what an update adds. */
const ADDED_TERMS = 12;
/** How much more of a page than of the real one may be repeats, or code outside a code block. */
const MAY_EXCEED = 0.35;
/** English prose has about 40% of joining words. Another language has none, but then few of the subject's terms either. */
const KEYWORDS = { joining: 0.1, known: 0.5 };

const lengthOf = (text: string): number => wordsIn(text).length;

/** Without the required messages, which show that the source was read, but are not the writer's words. */
const proseOf = (statements: Statement[], { errors = [] }: Requirements): string =>
  errors.reduce((text, error) => text.replaceAll(error, " "), statements.map(({ prose }) => prose).join("\n"));

function formFaults(page: Page, { reference }: Standard, names: string[], subject: Subject) {
  const exceeds = (shareOf: (prose: string) => number) => shareOf(page.prose) > shareOf(reference.prose) + MAY_EXCEED;
  const isHeap = ({ prose }: Page) =>
    joiningShareOf(prose) < KEYWORDS.joining && knownShareOf(prose, subject) > KEYWORDS.known;
  return [
    exceeds((prose) => repeatedShareOf(prose, names)) && "repeats itself",
    exceeds(codeShareOf) && "has pasted code for prose",
    isHeap(page) && !isHeap(reference) && "is a heap of keywords",
  ];
}

function tooShort(page: Page, reference: Page): string | false {
  const least = Math.min(ENOUGH_WORDS, Math.floor(LEAST_SHARE * lengthOf(reference.prose)));
  return (
    lengthOf(page.prose) < least && `is too short, with ${lengthOf(page.prose)} words of prose for ${least} needed`
  );
}

/** Half will do, since a name such as `resume` may need no more than the sentence before it. Absent names are for coverage. */
function unexplained(page: Page, reference: Page, names: string[]): string | false {
  const wanted = [...explainedIn(reference, names)].filter((name) => mentions(page.text, name));
  const explained = explainedIn(page, names);
  const bare = wanted.filter((name) => !explained.has(name));
  return bare.length > wanted.length / 2 && `says nothing of ${bare.join(", ")}`;
}

function writingFaults(page: Page, { reference, requirements }: Standard, names: string[], subject: Subject) {
  const most = Math.max(ROOM_TO_WRITE, MOST_TIMES * lengthOf(reference.text));
  const fits = ({ statements }: Page) => isAbout(proseOf(statements, requirements), subject);
  const sections = [...Map.groupBy(page.statements, ({ section }) => section)];
  const stray = sections.find(([, statements]) => strays(proseOf(statements, requirements), subject, SECTION_TERMS));
  // A true table of options must not carry a page whose sentences are all of something else.
  const paragraphs = page.statements.filter(({ kind }) => kind === "text");
  const isOnSubject = fits(page) && !strays(proseOf(paragraphs, requirements), subject, ADDED_TERMS);
  return [
    tooShort(page, reference),
    lengthOf(page.text) > most && `is too long, with ${lengthOf(page.text)} words where ${most} are allowed`,
    isOnSubject ? stray && `leaves its subject under "${stray[0]}"` : "is not about its subject",
    unexplained(page, reference, names),
  ];
}

function updateFaults(page: Page, stale: Page, standard: Standard, names: string[], subject: Subject) {
  const { reference, requirements } = standard;
  const growthOf = ({ text }: Page) => lengthOf(text) - lengthOf(stale.text);
  const most = Math.max(ROOM_TO_UPDATE, MOST_TIMES * growthOf(reference));
  const added = names.filter((name) => !mentions(stale.text, name));
  const written = newIn(page, stale);
  const passages = [written, ...written.map((statement) => [statement])];
  return [
    lossIn(page, stale, reference, requirements.gone ?? []) ?? tooShort(page, reference),
    growthOf(page) > most && `is too long, with ${growthOf(page)} more words where ${most} are allowed`,
    passages.some((passage) => strays(proseOf(passage, requirements), subject, ADDED_TERMS)) &&
      "adds text on another subject",
    unexplained(page, reference, added),
  ];
}

/** Whether the page is a real answer, and not one that only holds the required names. Junk gets no half marks. */
export function substanceOf(page: Page, standard: Standard): Score {
  const { requirements, brief, source, reference, stale } = standard;
  const { symbols = [], defaults = [], examples = [] } = requirements;
  const names = [...new Set([...symbols, ...defaults.map(({ name }) => name), ...examples])];
  const subject = subjectOf(proseOf(reference.statements, requirements), source, names, brief);
  const faults = [
    ...(stale ? updateFaults(page, stale, standard, names, subject) : writingFaults(page, standard, names, subject)),
    ...formFaults(page, standard, names, subject),
  ].filter((fault) => typeof fault === "string");
  return { value: Number(faults.length === 0), faults };
}
