import type { Lesson } from "@se/bpe";
import { estimateTokens } from "@se/compact";
import { posixCommandOf, roleOf } from "../../calls/roles.ts";
import type { ToolOutput } from "../../results/shape.ts";
import { commandNames, lessonsNote } from "../../tools/lesson-notes.ts";
import type { Applier } from "../applier.ts";
import type { Event } from "../events.ts";
import type { Context } from "../state.ts";
import { pinsToBringBack } from "./steering.ts";

/** Text that the harness adds unasked: lessons, and pins that had been folded away. */
export interface Offers {
  forPrompt(prompt: string): Promise<string | undefined>;
  /** Prompts seldom share words with a lesson about a command, so such a lesson is also shown when the command first runs. */
  forResult(output: ToolOutput): Promise<string | undefined>;
}

export function createOffers(applier: Applier, current: () => Context, write: (event: Event) => void): Offers {
  const commandsRun = new Set<string>();

  function offer(lessons: readonly Lesson[], pins = { keys: [] as string[], text: "" }): string | undefined {
    const note = lessons.length > 0 ? lessonsNote(lessons) : "";
    const text = [note, pins.text].filter(Boolean).join("\n\n");
    if (!text) return undefined;
    write({ type: "offer", lessons: lessons.map(({ id }) => id), text: note, ...(pins.text && { pins }) });
    applier.meter.shaped(-estimateTokens(text), "tools");
    return text;
  }

  return {
    async forPrompt(prompt) {
      const { offeredLessons } = current();
      const lessons = applier.settings.bpe ? await applier.lessons.suggest(prompt, offeredLessons) : [];
      return offer(lessons, pinsToBringBack(applier, current()));
    },
    async forResult({ call, text }) {
      if (!applier.settings.bpe || roleOf(applier.known(call)) !== "shell") return undefined;
      const fresh = commandNames(posixCommandOf(call)).filter((name) => !commandsRun.has(name));
      // A note after a file's text could be taken for a part of the file.
      if (fresh.length === 0 || applier.isContent(call, text)) return undefined;
      for (const name of fresh) commandsRun.add(name);
      return offer(await applier.lessons.suggestForCommands(fresh, current().offeredLessons));
    },
  };
}
