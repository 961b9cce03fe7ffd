import { writeDigest } from "./digest/digest.ts";
import type { Summary } from "./digest/summary.ts";
import type { NotedPrompt } from "./digest/thread.ts";
import type { Outline } from "./digest/workspace/file-index.ts";
import { cutOf, fitPictures, fitPrompts, SHARE, turnsToKeep } from "./fit.ts";
import { absorb, type Reader } from "./memory/absorb.ts";
import type { CurrentText } from "./memory/disk.ts";
import { type Checkpoint, emptyMemory, type Memory, withoutPrompts } from "./memory/memory.ts";
import type { Message, Prompt, Reply } from "./message.ts";
import type { Prices } from "./prices.ts";
import { limitsAt, PROFILES, type Profile } from "./profiles.ts";
import { foldPays, isReply } from "./timing.ts";
import { ESTIMATED, estimateTokens, MESSAGE_TOKENS, type Sizes, sumOf, totalTokens } from "./tokens.ts";
import { type Archived, transcribe } from "./transcript.ts";

export interface History {
  /** From the last plan, if there was one. */
  memory?: Memory;
  /** Everything from the last plan's `keepFrom` on. */
  messages: readonly Message[];
}

export interface FoldOptions extends Reader {
  profile?: keyof typeof PROFILES;
  prices?: Prices;
  /**
   * The provider matches its cache only at one automatic breakpoint, so a fold is also charged for writing the system
   * prompt, the tools and the settled part of the thread again.
   */
  rewritesAll?: boolean;
  /** It matches only at breakpoints, and the last one that outlasts a fold is this many tokens into the request. */
  markedTokens?: number;
  /** Whether the cache has expired, if that can be known. The history is then written again with or without a fold. */
  cacheIsCold?: boolean;
  /** With these, every size that is given or returned is in the provider's tokens. */
  sizes?: Sizes;
  /** The name under which the model knows the recall tool: `harness_recall` unless given. */
  recallTool?: string;
  /** The size that a request must stay under. */
  limit?: number;
  /** What a request holds besides the history, such as the system prompt and the tools. */
  fixedTokens?: number;
  /** The provider's own count for the next request. Tokenizers differ, so it corrects the estimate near the limit. */
  measuredTokens?: number;
  /** Folds when a request reaches this size, instead of by price. */
  foldAtTokens?: number;
  /** A shorter history is not folded for its price. The profile's own figure unless given. */
  minFoldTokens?: number;
  /** The host summarises a full window itself, so no fold is planned that would have to drop prompts to fit. */
  canSummarise?: boolean;
  /** Folds whatever the price, if that makes the request any smaller. */
  now?: boolean;
  /** A piece of work has just ended. An answer with no tool call counts without this. */
  milestone?: boolean;
  /** Text to keep in view, such as the agent's own notes. */
  pinned?: string;
  /** Finds the declarations in a file's text. */
  outline?: Outline;
  /** A file's text as it is now: `null` if the file is gone, and nothing if that cannot be known. */
  currentText?: CurrentText;
}

export interface Plan {
  reason: "price" | "window";
  /** Store all of these before anything else is done. */
  archive: Archived[];
  /**
   * What now starts the context, with roles that alternate: the prompts, each followed by its `note` and without the
   * images that were archived, and the model's replies as text alone. Each has the id of the message that it replaces.
   */
  thread: (NotedPrompt | Reply)[];
  /** Ids of the messages that leave the context. A reply that is in `thread` stays in that form. */
  remove: string[];
  /** The messages that follow, unchanged. With `memory`, they are the next plan's history. */
  messages: Message[];
  memory: Memory;
  checkpoint: Checkpoint;
  summary: Summary;
  /** Estimated sizes of the next request. */
  tokensBefore: number;
  tokensAfter: number;
}

/** The share of the limit at which a fold is forced. What is left takes the error of the estimate and the next prompt. */
const PRESSURE = 0.85;
/**
 * A fold must remove this share of the request, or folds would follow one another. Over the limit any help counts, and
 * with a cold cache the fold is free.
 */
const LEAST_SAVING = { usual: 0.15, cold: 0.05, overLimit: 0.02 };
/** With no window to go by, this keeps the prompts bounded. */
const MOST_PROMPT_TOKENS = 100_000;
/** How far the provider's count may correct the estimate. */
const CORRECTION = { least: 1, most: 3 };

const textOnly = ({ images: _images, ...prompt }: Prompt): Prompt => prompt;
const noteTokens = (message: NotedPrompt | Reply): number => ("note" in message ? estimateTokens(message.note) : 0);
const sizeOf = (thread: Plan["thread"]): number =>
  thread.reduce((sum, message) => sum + estimateTokens(message) + noteTokens(message), 0);

/** The size of what the last fold left before its `keepFrom`. */
function threadTokensOf({ spans, last }: Memory): number {
  if (last?.threadTokens !== undefined) return last.threadTokens;
  const prompts = spans.map(({ prompt }, index) => (index < spans.length - 1 ? textOnly(prompt) : prompt));
  return totalTokens(prompts) + (last?.digestTokens ?? 0);
}

type Draft = Omit<Plan, "reason" | "tokensBefore">;

/**
 * The fold that fits the history into `room` tokens, whether or not it is worth making. Writing one is the costly part
 * of planning, so it is not tried with fewer than `leastFolded` tokens to fold.
 */
function draft(
  before: Memory,
  messages: readonly Message[],
  {
    profile,
    room: givenRoom,
    leastFolded,
    pressed,
  }: { profile: Profile; room: number; leastFolded: number; pressed: boolean },
  options: FoldOptions,
): Draft | undefined {
  const { sizes = ESTIMATED } = options;
  // The digest is written by estimate.
  const room = givenRoom / sizes.scale;
  const promptRoom = Number.isFinite(room) ? room * SHARE.prompts : MOST_PROMPT_TOKENS;
  const prompts = [...before.spans.map(({ prompt }) => prompt), ...messages.filter(({ role }) => role === "user")];
  const turnRoom = (room - Math.min(promptRoom, totalTokens(prompts))) * SHARE.turns * sizes.scale;
  const cut = cutOf(messages, profile.recentTurns, turnRoom, sizes);
  const folded = messages.slice(0, cut);
  const kept = messages.slice(cut);
  if (!kept[0] || !folded.some(isReply) || sumOf(messages, sizes.of) - sumOf(kept, sizes.kept) < leastFolded)
    return undefined;

  const { text, starts, archive } = transcribe(folded, options.handleOf, before.last?.handle);
  const handle = options.handleOf(text, "text");
  const absorbed = absorb(before, folded, { handle, starts }, options);
  // The digest needs a prompt to be attached to.
  if (!absorbed.spans.at(-1)?.prompt.id) return undefined;
  const { leaving, abridged, tokens } = fitPrompts(absorbed.spans, promptRoom);
  // The user's words give way only to a full window, and a host's summary keeps more of them than a bare list would.
  if (leaving.length + abridged.size > 0 && !pressed && Number.isFinite(room)) return undefined;
  if (leaving.length > 0 && options.canSummarise) return undefined;
  const archivedIds = leaving.map(({ prompt }) => prompt.id);
  const memory = withoutPrompts(absorbed, archivedIds);
  const pictures = fitPictures(memory.spans, room * SHARE.pictures);
  const digest = writeDigest({
    ...options,
    memory,
    kept,
    handle,
    abridged,
    sizes: profile,
    withPictures: pictures.ids,
    room: room - tokens - pictures.tokens,
  });

  const { thread } = digest;
  const threadTokens = sizeOf(thread);
  const checkpoint: Checkpoint = {
    version: 1,
    keepFrom: kept[0].id,
    handle,
    keptTurns: kept.filter(isReply).length,
    digestTokens: threadTokens - totalTokens(thread.filter(({ role }) => role === "user")),
    archivedPrompts: archivedIds.length,
    ...(archivedIds.length > 0 && { archivedIds }),
    barePrompts: 0,
    thinnedTo: digest.thinnedTo,
    threadTokens,
    settledTokens: sizeOf(
      thread.slice(
        0,
        thread.findLastIndex(({ role }) => role === "user"),
      ),
    ),
  };
  return {
    thread,
    summary: {
      kept: digest.kept,
      putAway: {
        turns: folded.filter(isReply).length,
        results: folded.filter(({ role }) => role === "tool").length,
        prompts: archivedIds.length,
        pins: digest.pinsLeftOut,
      },
    },
    archive,
    remove: [...archivedIds, ...folded.filter(({ role }) => role !== "user").map(({ id }) => id)],
    messages: kept,
    memory: { ...memory, spans: digest.spans, last: checkpoint },
    checkpoint,
    tokensAfter: Math.round((options.fixedTokens ?? 0) + threadTokens * sizes.scale + sumOf(kept, sizes.kept)),
  };
}

/** Plans a fold, or returns nothing if now is not the time. The same history and options give the same plan. */
export function planFold({ memory = emptyMemory(), messages }: History, options: FoldOptions): Plan | undefined {
  const { fixedTokens = 0, sizes = ESTIMATED, cacheIsCold, now } = options;
  const foldAtTokens = now ? 0 : options.foldAtTokens;
  const named = limitsAt(PROFILES[options.profile ?? "balanced"], sizes.scale);
  const historyTokens = (sizes.thread ?? threadTokensOf(memory) * sizes.scale) + sumOf(messages, sizes.of);
  const tokens = Math.round(fixedTokens + historyTokens);
  const measured = (options.measuredTokens ?? 0) / (tokens || 1);
  const correction = Math.min(CORRECTION.most, Math.max(CORRECTION.least, measured));
  const limit = (options.limit ?? Number.POSITIVE_INFINITY) / correction;

  const pressed = tokens > limit * PRESSURE;
  const byPrice = !pressed && foldAtTokens === undefined;
  const textTokens = historyTokens - MESSAGE_TOKENS * messages.length;
  if (byPrice && textTokens < (options.minFoldTokens ?? named.minFoldTokens)) return undefined;
  if (!pressed && tokens < (foldAtTokens ?? 0)) return undefined;

  const profile = { ...named, recentTurns: turnsToKeep(messages, named, options) };
  const milestone =
    options.milestone || messages.findLast((message) => message.role === "assistant")?.calls.length === 0;
  const situation = { ...options, memory, messages, profile, sizes, tokens, fixedTokens, milestone };
  if (byPrice && !foldPays(situation)) return undefined;

  const leastShare = tokens > limit ? LEAST_SAVING.overLimit : LEAST_SAVING[cacheIsCold ? "cold" : "usual"];
  const leastSaving = now ? 1 : tokens * leastShare;
  const room = Math.max(0, limit * PRESSURE - fixedTokens);
  // Near the limit the digest itself may shrink, so even a few turns can bring the saving.
  const plan = draft(memory, messages, { profile, room, pressed, leastFolded: pressed ? 0 : leastSaving }, options);
  if (!plan || tokens - plan.tokensAfter < leastSaving) return undefined;
  if (byPrice && !foldPays(situation, tokens - plan.tokensAfter)) return undefined;
  return { ...plan, reason: pressed ? "window" : "price", tokensBefore: tokens };
}
