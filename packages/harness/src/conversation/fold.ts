import {
  type Archived,
  type FoldOptions,
  type History,
  type Message,
  type Plan,
  planFold,
  type Reader,
  type Result,
} from "@se/compact";
import { outline } from "@se/pack";
import type { Store } from "@se/store";
import { withKind } from "../calls/roles.ts";
import { innerCall } from "../calls/scripts.ts";
import { threadEffects } from "../calls/thread-effects.ts";
import type { HostWording } from "../dialects/index.ts";
import { lineChooser } from "../results/record-lines.ts";
import { secretGuard } from "../results/record-secrets.ts";
import { targetOf } from "../results/repeats.ts";
import { runnersFrom } from "../results/runners.ts";
import type { FullSettings } from "../settings.ts";
import { withoutLessons } from "../tools/lesson-notes.ts";

/** What the host knows of the next request. */
export type FoldRequest = Pick<FoldOptions, "prices" | "limit" | "fixedTokens" | "measuredTokens" | "canSummarise">;

export interface Fold extends Plan {
  /** Results among `messages` that pointed to a copy which is now folded. Each has that copy's text instead. */
  restored: Result[];
  /** The handles of the images that were archived. Only the transcript names them. */
  images: string[];
}

/** What a fold needs to read a history. */
export interface Reading extends Pick<Reader, "handleOf" | "pins"> {
  settings: FullSettings;
  root?: string;
  wording?: HostWording;
}

export function readerFor(messages: readonly Message[], { handleOf, pins, settings, root, wording }: Reading): Reader {
  const choose = lineChooser(runnersFrom(settings.runners));
  return {
    handleOf,
    pins,
    chooseLines: (text, maxChars, { call, result }) =>
      choose(text, maxChars, { call: { ...call, ...innerCall({ ...call, wording }) }, result }),
    guardOf: secretGuard,
    effectsOf(call, result) {
      const { text, ...rest } = targetOf(result, messages) ?? result;
      return threadEffects(
        { ...withKind(call, settings.toolKinds), wording },
        { ...rest, text: withoutLessons(text) },
        root,
      );
    },
  };
}

export async function archiveAll(texts: Archived[], store: Store): Promise<void> {
  for (const { text, ...about } of texts) await store.put(text, about);
}

export const imageHandles = (texts: Archived[], store: Pick<Store, "handleOf">): string[] =>
  texts.filter(({ kind }) => kind === "image").map(({ text }) => store.handleOf(text, "image"));

function hasJustCommitted(messages: readonly Message[]): boolean {
  const reply = messages.findLast((message) => message.role === "assistant");
  return reply?.calls.some(({ name }) => name.endsWith("harness_commit")) ?? false;
}

export interface FoldTerms
  extends FoldRequest,
    Pick<
      FoldOptions,
      "pinned" | "currentText" | "recallTool" | "rewritesAll" | "markedTokens" | "cacheIsCold" | "sizes" | "now"
    > {
  /** Fold only if the window forces it. */
  onlyIfForced?: boolean;
}

/** The fold that is due, if one is. It decides, and changes nothing. */
export function planFor(history: History, terms: FoldTerms, reading: Reading): Fold | undefined {
  const { compact, profile, pressureTokens, minFoldTokens } = reading.settings;
  if (!compact || profile === "append-only") return undefined;
  const plan = planFold(history, {
    ...terms,
    ...readerFor(history.messages, reading),
    profile,
    outline,
    minFoldTokens: terms.onlyIfForced ? Number.POSITIVE_INFINITY : minFoldTokens,
    foldAtTokens: terms.onlyIfForced ? undefined : pressureTokens,
    milestone: hasJustCommitted(history.messages),
  });
  if (!plan) return undefined;

  const restored: Result[] = [];
  const messages = plan.messages.map((message) => {
    const target = targetOf(message, history.messages);
    if (message.role !== "tool" || !target || plan.messages.includes(target)) return message;
    const result = { ...message, text: target.text, shortened: target.shortened };
    restored.push(result);
    return result;
  });
  return { ...plan, messages, restored, images: imageHandles(plan.archive, reading) };
}
