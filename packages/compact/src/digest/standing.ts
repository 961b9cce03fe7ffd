import { section } from "../markup.ts";
import type { KnownFile } from "../memory/files.ts";
import type { Memory } from "../memory/memory.ts";
import type { Message } from "../message.ts";
import type { Profile } from "../profiles.ts";
import { shownOf } from "../record/entry.ts";
import { totalTokens } from "../tokens.ts";
import type { TokenBudget } from "./budget.ts";
import { fileIndex, type Outline } from "./workspace/file-index.ts";
import { type Focus, focusOf, saidIn } from "./workspace/focus.ts";
import { workingSet } from "./workspace/working-set.ts";

export interface Work {
  /** With the turns that stay absorbed too, since they have outdated some text. */
  present: Memory;
  lastFolded: number;
  /** Those that are not shown whole as documents. */
  files: KnownFile[];
  kept: readonly Message[];
  /** As they are shown. */
  todos: string;
  outline?: Outline;
}

/** How much a mention of a name says about the next steps. */
const FOCUS = { said: 1, saidEarlier: 0.5, output: 0.3 };
const RECENT_ENTRIES = 8;

function focusOn({ present, kept, todos }: Work): Focus {
  const said = present.spans.slice(-2).flatMap((span) => {
    const recent = span.entries.filter(({ kind, path }) => kind !== "look" && !path).slice(-RECENT_ENTRIES);
    return [
      [span.prompt.text, FOCUS.said] as const,
      ...recent.map((one) => [shownOf(one), FOCUS.saidEarlier] as const),
    ];
  });
  const turns = kept.map((message) => [saidIn(message), message.role === "tool" ? FOCUS.output : FOCUS.said] as const);
  return focusOf([...said, ...turns, [todos, FOCUS.said]]);
}

/** What could be had again by reading: the files in use, and an index of the others. */
export function workspaceLines(work: Work, sizes: Profile, budget: TokenBudget): { lines: string[]; files: number } {
  const { present, lastFolded, files, kept, outline } = work;
  const focus = focusOn(work);
  const moment = { lastFolded, now: present.turns, focus };
  const texts = budget.draw(sizes.workingSet, 0.65, (tokens) => workingSet(files, moment, tokens), totalTokens);
  const text = [...texts, ...kept.map(saidIn)].join("\n");
  const index = budget.draw(
    sizes.index,
    1,
    (tokens) => fileIndex(files, tokens, { text, focus, outline }),
    totalTokens,
  );
  const lines = [
    ...section("Some files that you have read or edited, with some of their declarations:", index),
    ...section("Parts of files, with your edits applied (⋮ marks lines left out):", texts),
  ];
  return { lines, files: texts.length };
}
