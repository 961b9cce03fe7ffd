import { addLesson, findLessons, type Lesson, markUsed, removeLesson } from "@se/bpe";
import { maskSecrets } from "@se/store";
import pLimit from "p-limit";
import { names } from "./lesson-notes.ts";

/** Where a project's lessons outlive a session. */
export interface LessonStorage {
  load(): Promise<Lesson[]>;
  /** `before` is what was loaded, so that storage shared between processes can write the difference alone. */
  save(lessons: Lesson[], before: Lesson[]): Promise<void>;
}

export interface Lessons {
  /** The most used first. */
  list(): Promise<Lesson[]>;
  add(text: string): Promise<{ merged: boolean }>;
  /** Each lesson that it finds counts as used. */
  lookUp(query: string): Promise<Lesson[]>;
  /** Lessons from other sessions that bear on a prompt, except the `shown` ids. Each one counts as used. */
  suggest(prompt: string, shown: ReadonlySet<string>): Promise<Lesson[]>;
  remove(id: string): Promise<boolean>;
}

export interface ProjectLessons extends Lessons {
  /** As `suggest`, for lessons that name one of these commands. */
  suggestForCommands(commands: readonly string[], shown: ReadonlySet<string>): Promise<Lesson[]>;
}

/** A suggestion is paid for in every later request, so few are made. */
const SUGGESTED = { inOnePrompt: 3, inOneBranch: 12 };
/** Bounds the time of a search, which compares each word of the query with each word of each lesson. */
const QUERY_CHARS = 2000;

/** The words that a prompt and a lesson share must total this length. One as short as "use" matches by chance. */
const LEAST_SHARED_LETTERS = 5;

function bearsOn(lesson: Lesson, prompt: string): boolean {
  const words = [...new Set(prompt.toLowerCase().match(/[\p{L}\d]+/gu))];
  const shared = words.filter((word) => findLessons([lesson], word).length > 0);
  return shared.join("").length >= LEAST_SHARED_LETTERS;
}

export function lessonsInMemory(): LessonStorage {
  let kept: Lesson[] = [];
  return {
    load: async () => kept,
    async save(lessons) {
      kept = lessons;
    },
  };
}

export function createLessons(storage: LessonStorage, session: string, now: () => number): ProjectLessons {
  const time = (): string => new Date(now()).toISOString();
  const inTurn = pLimit(1);

  /** Updates run one at a time, since a model's parallel calls would overwrite each other's changes. */
  function update<T>(change: (lessons: Lesson[]) => [Lesson[], T]): Promise<T> {
    return inTurn(async () => {
      const before = await storage.load();
      const [lessons, value] = change(before);
      await storage.save(lessons, before);
      return value;
    });
  }

  async function offer(pick: (lessons: Lesson[]) => Lesson[], shown: ReadonlySet<string>): Promise<Lesson[]> {
    if (shown.size >= SUGGESTED.inOneBranch) return [];
    const isNew = ({ id, sources }: Lesson): boolean =>
      !shown.has(id) && sources.some((source) => source.session !== session);
    const found = pick(await storage.load())
      .filter(isNew)
      .slice(0, SUGGESTED.inOnePrompt);
    const used = found.map(({ id }) => id);
    return used.length > 0 ? update((lessons) => [markUsed(lessons, used, time()), found]) : [];
  }

  return {
    list: async () => (await storage.load()).toSorted((a, b) => b.uses - a.uses),
    add: (text) =>
      update((before) => {
        const { lessons, merged } = addLesson(before, maskSecrets(text), { session, at: time() });
        return [lessons, { merged }];
      }),
    lookUp: (query) =>
      update((lessons) => {
        const found = findLessons(lessons, query.slice(0, QUERY_CHARS));
        // A blank query lists the most used, and counting that would keep them on top for ever.
        const used = query.trim() ? found.map(({ id }) => id) : [];
        return [markUsed(lessons, used, time()), found];
      }),
    async suggest(prompt, shown) {
      const asked = prompt.slice(0, QUERY_CHARS);
      const pick = (lessons: Lesson[]): Lesson[] =>
        findLessons(lessons, asked, SUGGESTED.inOnePrompt).filter((lesson) => bearsOn(lesson, asked));
      return asked.trim() ? offer(pick, shown) : [];
    },
    suggestForCommands: (commands, shown) =>
      offer((lessons) => lessons.filter(({ text }) => commands.some((command) => names(text, command))), shown),
    remove: (id) => update((lessons) => [removeLesson(lessons, id), lessons.some((lesson) => lesson.id === id)]),
  };
}
