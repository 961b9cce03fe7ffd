// Learns from each request's usage what the provider counts: the size of every message, and of text like it.
import { estimateTokens } from "@se/compact";
import { isLostInFold } from "../providers/reasoning.ts";
import { dropsReasoning, ratioOf, retentionAfter, withSample } from "./retention.ts";
import { type Context, type Counted, type Entry, isSent, type Placed, type Size, tokensOf } from "./state.ts";

/** The provider's tokens for each estimated one lie between these. A ratio outside them has another cause. */
const RATIO = { least: 0.4, most: 3 };
/** How wrong an estimate may be before the difference is put down to something else. */
const ESTIMATE_ERROR = 0.25;
/** A host may add this much to a step without telling us, such as a reminder. A fold removes that with the step. */
const UNSEEN_TOKENS = 1000;
/** A host may round its estimate of the system prompt up by this much. A smaller change in it waits for the next count. */
export const FIXED_STEP_TOKENS = 4000;
/** Shorter texts are mostly framing. */
const LEAST_SAMPLE_TOKENS = 200;
/** With this much text sampled, the ratio is taken to be known. */
const LEARNED_TOKENS = 2000;

/** The provider's tokens for each one that we estimate. */
export const scaleOf = ({ counts }: Context): number => ratioOf(counts.sample);

/** How much larger than its scaled estimate a text may be. Until the ratio is known, a tokenizer may count 60% more. */
export const marginOf = ({ counts }: Context): number =>
  counts.sample.estimated < LEARNED_TOKENS ? 0.6 : ESTIMATE_ERROR;

/** In the provider's tokens: as it counted the message, or else by estimate. */
export function sizeOfEntry({ message, size }: Entry, scale: number): Size {
  if (size) return size;
  const reasoning = message.role === "assistant" ? estimateTokens(message.reasoning ?? "") : 0;
  return { tokens: tokensOf(message) * scale, reasoning: reasoning * scale };
}

export const totalOf = (entries: Iterable<Entry>, scale: number): number =>
  [...entries].reduce((sum, entry) => sum + (isSent(entry.message) ? sizeOfEntry(entry, scale).tokens : 0), 0);

/** What a request holds besides the history. `estimate` is the host's. */
export function fixedTokensOf(context: Context, estimate: number): number {
  const { fixed, last } = context.counts;
  const scale = scaleOf(context);
  if (fixed === undefined) return estimate * scale;
  const change = estimate - (last?.fixedTokens ?? estimate);
  return Math.max(0, fixed + (Math.abs(change) > FIXED_STEP_TOKENS ? change * scale : 0));
}

/** The size of the next request, if nothing is folded. */
export const requestTokensOf = (context: Context, fixedEstimate: number): number =>
  fixedTokensOf(context, fixedEstimate) + totalOf(context.shown.values(), scaleOf(context));

/** A reply's size, from the output of the request that it answers. What its text does not explain is reasoning. */
export function sizeOfReply(context: Context, entry: Entry): Size | undefined {
  const { output = 0 } = context.counts;
  const estimate = sizeOfEntry(entry, scaleOf(context));
  const visible = estimate.tokens - estimate.reasoning;
  // Some servers report no output, or a made-up figure.
  if (output < visible * RATIO.least) return undefined;
  if (dropsReasoning(context.counts.retention)) return { tokens: Math.min(output, visible), reasoning: 0 };
  return { tokens: output, reasoning: Math.max(0, output - visible) };
}

function setSize({ shown }: Context, entry: Placed, size: Size | undefined): void {
  shown.set(entry.message.id, { ...entry, size });
}

/** Some providers leave out the reasoning of earlier turns, which shows as a request that is too small. */
function takeReasoning(context: Context, entries: readonly Placed[], missing: number): void {
  let left = missing;
  for (const entry of entries) {
    const { tokens = 0, reasoning = 0 } = entry.size ?? {};
    const taken = Math.min(left, reasoning);
    if (taken > 0) setSize(context, entry, { tokens: tokens - taken, reasoning: reasoning - taken });
    left -= taken;
  }
}

/** These replies no longer bring their reasoning into a request. */
export const forgetReasoning = (context: Context, entries: readonly Placed[]): void =>
  takeReasoning(context, entries, Number.POSITIVE_INFINITY);

/** After a fold, some providers drop the reasoning of the replies that stay, though it is still sent. */
export function forgetStaleReasoning(context: Context): void {
  const model = { id: context.counts.last?.model ?? "", mayBeClaude: false };
  const stale = [...context.shown.values()].filter(({ reasoning }) => isLostInFold(reasoning, model));
  forgetReasoning(context, stale);
}

const clamp = (ratio: number): number => Math.min(RATIO.most, Math.max(RATIO.least, ratio));
const hasImages = ({ message }: Entry): boolean => message.role !== "notice" && !!message.images;

interface Share {
  /** How much of the request is put down to the messages that were not counted before. */
  tokens: number;
  /** Whether that shows the tokenizer's ratio. */
  isSample: boolean;
}

/** The first count cannot tell the history from the system prompt. It shows the ratio only if the history is the larger. */
function firstShare({ size, fixedTokens }: Counted, estimated: number, scale: number): Share {
  const outweighs = estimated > (fixedTokens ?? size / 2);
  const ratio = outweighs ? clamp(size / (estimated + (fixedTokens ?? 0))) : scale;
  return { tokens: Math.min(size, estimated * ratio), isSample: outweighs };
}

function laterShare(context: Context, counted: readonly Placed[], growth: number, estimated: number): Share {
  const expected = estimated * scaleOf(context);
  const reasoning = counted.reduce((sum, { size }) => sum + (size?.reasoning ?? 0), 0);
  const missing = expected - growth;
  const lostReasoning = missing > expected * ESTIMATE_ERROR && reasoning > missing / 2;
  if (lostReasoning) {
    takeReasoning(context, counted, missing);
    return { tokens: Math.max(estimated * RATIO.least, Math.min(expected, growth + reasoning)), isSample: false };
  }
  // No tokenizer counts so little. Something else has left the request, or the count is a gateway's guess.
  if (growth < estimated * RATIO.least) return { tokens: expected, isSample: false };
  const tokens = Math.min(estimated * RATIO.most + UNSEEN_TOKENS, growth);
  return { tokens, isSample: clamp(growth / estimated) === growth / estimated };
}

/** Only a step within a prompt is evidence. At a new prompt, many providers drop the reasoning that they kept until then. */
function learnRetention(context: Context, sent: readonly Placed[], previous: Counted, usage: Counted): void {
  const at = sent.findLastIndex(({ message }) => message.role === "assistant");
  const [reply, ...results] = at === -1 ? [] : sent.slice(at);
  const isNewResult = (entry: Placed): boolean => entry.message.role === "tool" && !entry.size && !hasImages(entry);
  // A fold or a summary since the last count has left messages with no size, or has made the request smaller.
  const isOneStep = sent.slice(0, at + 1).every(({ size }) => size) && usage.size > previous.size;
  if (!reply || results.length === 0 || !results.every(isNewResult) || !isOneStep) return;
  const estimate = sizeOfEntry({ message: reply.message }, 1);
  const visible = estimate.tokens - estimate.reasoning;
  if (previous.output < visible * RATIO.most + LEAST_SAMPLE_TOKENS) return;

  const before = context.counts.retention;
  const step = { growth: usage.size - previous.size, output: previous.output, visible, results: totalOf(results, 1) };
  const retention = retentionAfter(before, step);
  context.counts = { ...context.counts, retention };
  const drops = dropsReasoning(retention);
  if (drops) forgetReasoning(context, sent);
  if (drops === dropsReasoning(before)) return;
  // What was learned so far rested on the other assumption.
  if (!drops) setSize(context, reply, { tokens: previous.output, reasoning: previous.output - visible });
  context.counts = { ...context.counts, sample: before?.[drops ? "dropped" : "kept"].sample ?? context.counts.sample };
}

/** Gives each message in view its share of a request's size. The rest is the system prompt and the tools. */
export function learn(context: Context, usage: Counted): void {
  const sent = (): Placed[] => [...context.shown.values()].filter(({ message }) => isSent(message));
  const previous = context.counts.last;
  const cache = { at: usage.at, isLonger: usage.cachedLonger ?? context.counts.cache?.isLonger };
  context.counts = { ...context.counts, cache };
  if (usage.size === 0) return;
  if (usage.fold !== undefined && usage.fold !== (context.memory.last?.keepFrom ?? "")) {
    // The request was folded in another way, so only its reply is as it was counted.
    context.counts = { ...context.counts, output: usage.output };
    return;
  }
  // A figure far below what was sent is no count of it.
  if (usage.size < (sent().reduce((sum, { message }) => sum + tokensOf(message), 0) * RATIO.least) / 2) return;
  if (previous && previous.model !== usage.model) {
    for (const entry of sent()) setSize(context, entry, undefined);
    context.counts = { cache, sample: { counted: 0, estimated: 0 } };
  }

  if (context.counts.last) learnRetention(context, sent(), context.counts.last, usage);

  const scale = scaleOf(context);
  const counted = sent().filter(({ size }) => size);
  const fresh = sent().filter(({ size }) => !size);
  const estimated = totalOf(fresh, 1);
  const growth = usage.size - fixedTokensOf(context, usage.fixedTokens ?? 0) - totalOf(counted, scale);
  const { tokens, isSample } =
    context.counts.fixed === undefined
      ? firstShare(usage, estimated, scale)
      : laterShare(context, counted, growth, estimated);
  for (const entry of fresh) setSize(context, entry, sizeOfEntry(entry, tokens / estimated));

  const { sample, retention, isRewritten, marked } = context.counts;
  const isUsable = isSample && estimated >= LEAST_SAMPLE_TOKENS && !fresh.some(hasImages);
  context.counts = {
    sample: isUsable ? withSample(sample, { counted: tokens, estimated }) : sample,
    retention,
    fixed: Math.max(0, usage.size - totalOf(context.shown.values(), scale)),
    output: usage.output,
    last: usage,
    marked: isRewritten && usage.cacheRead ? Math.max(marked ?? 0, usage.cacheRead) : marked,
    cache,
  };
}
