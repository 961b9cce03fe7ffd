// The brief and the requirements of a page task. The prompt names no requirement, so each must follow from what it asks.
import { coverageOf, showsExample, statesDefault } from "../judge/page/coverage.ts";
import { codeOf } from "../judge/page/declared.ts";
import { claimsOf, looksLikeCode, namesIn } from "../judge/page/grounding.ts";
import { mentions, type Page } from "../judge/page/page.ts";
import { foundIn, type Source } from "../judge/page/source.ts";
import type { Requirements, TaskRecord } from "../task/record.ts";
import { assignedIn, factsOf } from "./facts.ts";

/** More would measure luck. */
const MOST = { symbols: 12, defaults: 6, errors: 4, examples: 3, gone: 6 };
const MIN_SYMBOLS = 3;
/** Two right pages on one subject choose other names, so a new page needs only this share of the real one's. */
const SHARE = 0.5;
const MAX_TOPICS = 20;

type Derived = Pick<TaskRecord, "brief" | "requirements">;

const unrealIn = (page: Page, target: string, source: Source): string[] =>
  [...claimsOf(page, target, source)].flatMap(([name, real]) => (real ? [] : [name]));

const withoutEmpty = (lists: Record<string, unknown[]>): Requirements =>
  Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));

function subjectOf({ title, headings, titledElsewhere }: Page, target: string): string | false {
  const isReadme = /^readme\./i.test(target);
  // Under a logo the first heading is "Install" or the like, which is no subject.
  const subject = title || (!titledElsewhere && !isReadme && headings[0]?.text);
  return subject ? `Its subject is: ${subject}` : isReadme && "Its subject is the project as a whole.";
}

/** The main sections that name code. Others, such as a list of maintainers, cannot be written from the source. */
function topicsOf({ headings, statements }: Page, symbols: string[]): string[] {
  const depths = headings.map(({ depth }) => depth);
  // A first heading that stands alone at its level is the title.
  const mainDepth = Math.min(...depths.slice(1));
  const topics = new Set<string>();
  let topic: string | undefined;
  for (const { kind, text } of statements) {
    if (kind === "heading" && depths.shift() === mainDepth) topic = text;
    else if (topic && symbols.some((name) => mentions(text, name))) topics.add(topic);
  }
  return [...topics].slice(0, MAX_TOPICS);
}

/** Nothing if the real page says too little about the code to make a task. */
export function taskToWrite(page: Page, target: string, source: Source): Derived | undefined {
  const facts = factsOf(page, codeOf(source));
  const topics = topicsOf(page, facts.symbols).map((topic) => `- ${topic}`);
  const outline = topics.length > 0 && ["Its topics are:", ...topics].join("\n");
  const brief = [subjectOf(page, target), outline].filter(Boolean).join("\n\n");
  // To repeat a name from the prompt shows nothing.
  const untold = (names: string[]) => names.filter((name) => !mentions(`${target} ${brief}`, name));
  const symbols = untold(facts.symbols);
  if (symbols.length < MIN_SYMBOLS) return undefined;
  const lists = {
    symbols: symbols.slice(0, MOST.symbols),
    defaults: facts.defaults.slice(0, MOST.defaults),
    errors: untold(facts.errors).slice(0, MOST.errors),
    examples: untold(facts.examples).slice(0, MOST.examples),
    external: unrealIn(page, target, source),
  };
  return { brief, requirements: { ...withoutEmpty(lists), share: SHARE } };
}

/** The names and paths of the stale page that the diff took out of the source. */
function removedFrom(stale: Page, unreal: string[], source: Source, codeDiff: string): Set<string> {
  const names = stale.spans.flatMap(namesIn).flatMap(({ name, sure }) => (sure ? [name] : []));
  const present = foundIn(source, names);
  return foundIn({ paths: [], texts: () => [codeDiff] }, [...unreal, ...names.filter((name) => !present.has(name))]);
}

/**
 * What the page must keep, and what it must gain. The real update may also have told of older code, which the change
 * gives an agent no reason to do, so only what is new in the code is required. Nothing if the stale page meets it all.
 */
export function taskToUpdate(
  [stale, page]: [Page, Page],
  target: string,
  [oldSource, source]: [Source, Source],
  codeDiff: string,
): Derived | undefined {
  const facts = factsOf(page, codeOf(source));
  const oldCode = codeOf(oldSource);
  const oldNames = foundIn(oldCode, [...facts.symbols, ...facts.errors]);
  const oldDefaults = assignedIn(oldCode, facts.defaults);
  const isNew = (name: string) => !oldNames.has(name);
  const wasNamed = (name: string) => mentions(stale.text, name);
  // A plain word may be a parameter's name, which a page is free to choose. It counts only if nothing else is new.
  const newNames = facts.symbols.filter((name) => isNew(name) && !wasNamed(name));
  const surelyCode = newNames.filter((name) => looksLikeCode(name) || name.startsWith("--"));
  const added = surelyCode.length > 0 ? surelyCode : newNames;
  // What must stay has a limit of its own, or a page of the new names alone would do.
  function addedAndKept<Item>(
    most: number,
    items: Item[],
    isAdded: (item: Item) => boolean,
    wasThere: (item: Item) => boolean,
  ) {
    const gained = items.filter((item) => !wasThere(item) && isAdded(item));
    return [...gained.slice(0, most), ...items.filter(wasThere).slice(0, most)];
  }

  const unreal = unrealIn(stale, target, source);
  const removed = removedFrom(stale, unreal, source, codeDiff);
  // What was wrong before the commit, and that its diff does not show, the agent has no reason to touch.
  const inherited = unreal.filter((name) => !removed.has(name));
  const requirements = withoutEmpty({
    symbols: addedAndKept(MOST.symbols, facts.symbols, (name) => added.includes(name), wasNamed),
    defaults: addedAndKept(
      MOST.defaults,
      facts.defaults,
      (item) => !oldDefaults.includes(item) && (isNew(item.name) || wasNamed(item.name)),
      (item) => statesDefault(stale, item),
    ),
    errors: addedAndKept(MOST.errors, facts.errors, isNew, wasNamed),
    examples: facts.examples.filter((name) => showsExample(stale, name)).slice(0, MOST.examples),
    gone: [...removed].filter((name) => !mentions(page.text, name)).slice(0, MOST.gone),
    external: [...new Set([...unrealIn(page, target, source), ...inherited])],
  });
  return coverageOf(stale, requirements).value < 1 ? { requirements } : undefined;
}
