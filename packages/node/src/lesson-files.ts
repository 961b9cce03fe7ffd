import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Lesson, parseLessons, serializeLessons } from "@se/bpe";
import type { LessonStorage } from "@se/harness";
import { writePrivately } from "./drafts.ts";
import { readText } from "./files.ts";

const MAX_BYTES = 1024 * 1024;

/** One file for each lesson: agents that share a project need no lock, and a damaged file costs one lesson. */
export function lessonFiles(folder: string, report: (problem: string) => void): LessonStorage {
  const pathOf = ({ id }: Lesson): string => join(folder, `${encodeURIComponent(id)}.json`);

  function readLessons(name: string): Lesson[] {
    const path = join(folder, name);
    try {
      const text = readText(path, MAX_BYTES);
      return text === undefined ? [] : parseLessons(text);
    } catch (error) {
      if (existsSync(path)) report(`${path} is skipped: ${(error as Error).message}`);
      return [];
    }
  }

  return {
    async load() {
      const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
      return names.sort().flatMap(readLessons);
    },
    async save(lessons, before) {
      const old = new Map(before.map((lesson) => [pathOf(lesson), serializeLessons([lesson])]));
      for (const lesson of lessons) {
        const text = serializeLessons([lesson]);
        if (text !== old.get(pathOf(lesson))) writePrivately(pathOf(lesson), text);
        old.delete(pathOf(lesson));
      }
      for (const path of old.keys()) rmSync(path, { force: true });
    },
  };
}
