import { frameTokens } from "./digest/thread.ts";
import type { Reader } from "./memory/absorb.ts";
import { isTask, type Span } from "./memory/spans.ts";
import { type Message, resultsOf } from "./message.ts";
import type { Profile } from "./profiles.ts";
import { abridge, inPlace } from "./record/abridge.ts";
import { estimateTokens, IMAGE_TOKENS, type Sizes, sumOf } from "./tokens.ts";

/** Shares of the room that the window leaves. */
export const SHARE = {
  prompts: 0.6,
  pictures: 0.15,
  /** The turns that stay have this share of what the prompts leave. */
  turns: 0.25,
};

/** The recent turns, reaching back further for one that shows what the model asked to see. */
export function turnsToKeep(
  messages: readonly Message[],
  { recentTurns, readTurns }: Profile,
  { effectsOf }: Reader,
): number {
  let turns = 0;
  let keep = recentTurns;
  for (let index = messages.length - 1; index >= 0 && turns < readTurns; index--) {
    const reply = messages[index];
    if (reply?.role !== "assistant" || ++turns <= recentTurns) continue;
    const results = resultsOf(messages, index);
    const asksToSee = reply.calls.some((call) => {
      const result = results.get(call.id);
      return result && (effectsOf?.(call, result)?.some(({ kind }) => kind === "read" || kind === "look") ?? true);
    });
    if (asksToSee) keep = turns;
  }
  return keep;
}

/**
 * The index of the first message that stays as it is. It is always a reply, so that the last note is followed by the
 * model's side. The newest turn stays whatever its size: the model has yet to see it.
 */
export function cutOf(messages: readonly Message[], turns: number, tokens: number, sizes: Sizes): number {
  const replies = messages.flatMap((message, index) =>
    message.role === "assistant" && !message.unsent ? [index] : [],
  );
  const fits = (start: number): boolean =>
    sumOf(
      messages.slice(start).filter(({ role }) => role !== "user"),
      sizes.kept,
    ) <= tokens;
  return replies.slice(-turns).find(fits) ?? replies.at(-1) ?? 0;
}

/** A prompt keeps at least this much of its start and end. */
const ENDS_TOKENS = 300;

export interface PromptsFit {
  /** The spans that go to the archive. */
  leaving: Span[];
  /** By id, the text of each prompt that loses its middle. */
  abridged: Map<string, string>;
  tokens: number;
}

const sizeOf = (span: Span): number => estimateTokens(span.prompt.text) + frameTokens(span);
const leastOf = (span: Span): number => Math.min(sizeOf(span), ENDS_TOKENS + frameTokens(span));
const sum = (spans: Span[], size: (span: Span) => number): number => spans.reduce((all, span) => all + size(span), 0);

/** The first task, the newest one, and the last two prompts, since the last often refers to the one before it. */
function neededOf(spans: Span[]): Set<Span> {
  const tasks = spans.filter(isTask);
  return new Set([...spans.slice(0, 1), ...tasks.slice(0, 1), ...tasks.slice(-1), ...spans.slice(-2)]);
}

/**
 * Fits the prompts into their room. Long ones lose their middles first. If that is not enough the oldest go, half of
 * them at a time, because dropping one rewrites everything after it.
 */
export function fitPrompts(all: Span[], tokens: number): PromptsFit {
  const spans = all.filter(({ prompt }) => prompt.id);
  const needed = neededOf(spans);
  const leaving = new Set<Span>();
  if (sum(spans, leastOf) > tokens) {
    let least = sum(spans, leastOf);
    for (const span of spans.filter((one) => !needed.has(one))) {
      if (least <= tokens / 2) break;
      leaving.add(span);
      least -= leastOf(span);
    }
  }

  const staying = spans.filter((span) => !leaving.has(span));
  const abridged = new Map<string, string>();
  let size = sum(staying, sizeOf);
  const step = Math.max(1, tokens / 8);
  let excess = Math.ceil((size - tokens) / step) * step;
  for (const span of [...staying.filter((one) => !needed.has(one)), ...staying.filter((one) => needed.has(one))]) {
    const cut = Math.min(excess, sizeOf(span) - leastOf(span));
    if (cut <= 0) continue;
    abridged.set(
      span.prompt.id,
      abridge(span.prompt.text, sizeOf(span) - frameTokens(span) - cut, inPlace(span.promptPlace), 0.4),
    );
    excess -= cut;
    size -= cut;
  }
  return { leaving: [...leaving], abridged, tokens: size };
}

/** Each costs about as much as a source file, in every request. */
const MOST_PICTURES = 8;

/** The ids of the newest prompts whose pictures fit, and what those take. The newest prompt with any keeps them. */
export function fitPictures(spans: readonly Span[], tokens: number): { ids: Set<string>; tokens: number } {
  const most = Math.min(MOST_PICTURES, tokens / IMAGE_TOKENS);
  const ids = new Set<string>();
  let count = 0;
  for (const { prompt } of spans.toReversed()) {
    const own = prompt.images?.length ?? 0;
    if (count > 0 && count + own > most) break;
    if (own > 0) ids.add(prompt.id);
    count += own;
  }
  return { ids, tokens: count * IMAGE_TOKENS };
}
