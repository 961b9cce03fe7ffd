import type { BranchState } from "@se/bpe";
import pLimit from "p-limit";
import { type Answered, countedIn } from "../accounting/request.ts";
import type { NamedCall } from "../calls/roles.ts";
import { createApplier } from "../conversation/applier.ts";
import type { Conversation, ConversationOptions } from "../conversation/conversation.ts";
import { FIXED_STEP_TOKENS } from "../conversation/counting.ts";
import type { Obstacle } from "../conversation/decide.ts";
import { type FixedText, type ViewPart, viewOf } from "../conversation/steering/view.ts";
import { limitOf } from "../providers/limits.ts";
import type { RequestFacts } from "../providers/model.ts";
import { createFuse, type Fuse } from "../tools/fuse.ts";
import { type Changes, type Format, type Mark, sameFingerprint } from "./format.ts";
import type { ArchiveOptions } from "./shared/archive.ts";
import { createDelivery, type Delivered, type DeliveryOptions } from "./shared/delivery.ts";
import { shortHash } from "./shared/keys.ts";
import type { PinTarget } from "./shared/player.ts";

export interface HistoryOptions<M>
  extends ArchiveOptions,
    Pick<DeliveryOptions<M>, "standIn" | "savesAfterMs" | "facts">,
    Pick<ConversationOptions, "settings" | "lessons" | "root" | "wording" | "now" | "onEvent" | "onFault"> {
  format: Format<M>;
  /** Above this, even a file or a diff that the model asked for gets an excerpt. 100,000, or the window if that is less. */
  maxContentChars?: number;
  /** The host's words on how to give the model the recall tool, for the warning that it has none. */
  recallAdvice?: string;
}

export interface HistoryRequest extends Omit<RequestFacts, "measuredTokens"> {
  /** The names of the tools that the model has in this request. */
  tools: readonly string[];
  /** What stays whole through every fold, from the start of the history. */
  pins?: readonly PinTarget[];
  /** Anything else on which the format's reading depends. */
  variant?: string;
  /** For a request that asks for no reply, such as a count: what was sent before goes as it did, and the rest as it is. */
  decidesNothing?: boolean;
}

/** What to send in place of a history. */
export interface Prepared<M> {
  messages: M[];
  changes: Changes;
  /** New results go whole. The reply must get a mark that `markOf` finds, so that every instance keeps them whole. */
  marksReply: boolean;
  /**
   * Keeps the accounts, and learns sizes from the usage. `isInflated` says that the usage covers further work, such as a
   * search that the provider ran. It resolves with the reply's mark, for a format that has `markOf`.
   */
  answered(answered: Answered & { isInflated?: boolean }): Promise<Mark>;
  /** Call it if the provider refused the reasoning in this request. Later requests then leave that out. */
  reasoningRefused(): void;
}

/** A conversation for a host that stores only the original history, and hands all of it over for each request. */
export interface HistoryConversation<M>
  extends Pick<Conversation, "settings" | "runTool" | "totals" | "split" | "guard"> {
  /** Calls may overlap. After a fault, the history goes as it is. */
  prepare(history: readonly M[], request: HistoryRequest): Promise<Prepared<M>>;
  /** The characters of all the messages that it holds or has held, in any history. Its memory grows with this. */
  size(): number;
  /** Why a call must not run, if it must not. */
  beforeCall(call: NamedCall): string | undefined;
  /** Runs a call of an edit tool that takes `then_run`. */
  fuse: Fuse;
  /** The parts of messages that are ready to be sent. */
  view(messages: readonly M[], fixed: FixedText): ViewPart[];
  /** Tells `onFault`, once for each message. */
  warn(message: string): void;
}

const MAX_CONTENT_CHARS = 100_000;
/** The size of the system prompt and the tools counts in steps of this share of the window, within these bounds. */
const STEP = { share: 1 / 32, least: 500, most: FIXED_STEP_TOKENS };

const WHY: Record<Obstacle, string> = {
  serverHistory:
    "the provider keeps this conversation's history or has summarised it, so old turns are not folded. Results are still shortened.",
  opening:
    "this model needs the reasoning that opened a tool loop until the loop ends, so folds wait for the next user message or a full window.",
};

const asItIs = <M>(history: readonly M[]): Prepared<M> => ({
  messages: [...history],
  changes: { edits: new Map(), keepFrom: 0 },
  marksReply: false,
  answered: async () => ({}),
  reasoningRefused() {},
});

function warningFor({ outage, mode }: Delivered): string | undefined {
  if (!outage) return undefined;
  const what =
    mode === "forced"
      ? "the window is full, so texts are put away that only this history holds"
      : "new results go whole and nothing is folded for now";
  return `${what}. ${outage.cause instanceof Error ? outage.cause.message : outage.cause}`;
}

export function createHistoryConversation<M>(options: HistoryOptions<M>): HistoryConversation<M> {
  const { format, driver, conversationId, root, maskSecrets, recallTool = "harness_recall" } = options;
  if (driver && !conversationId) throw new Error('a "driver" needs a "conversationId", to keep conversations apart');
  const warned = new Set<string>();
  function warn(message: string): void {
    if (!warned.has(message)) options.onFault?.(message);
    warned.add(message);
  }
  const deliveryOptions = {
    ...options,
    onFault: warn,
    onObstacle: (obstacle: Obstacle) => warn(WHY[obstacle]),
    maxContentChars: ({ model }: RequestFacts) =>
      options.maxContentChars ?? Math.min(MAX_CONTENT_CHARS, model.window ?? MAX_CONTENT_CHARS),
  };
  const main = createDelivery(deliveryOptions);
  const { engine } = main.player;
  const { guard, meter, settings } = engine.applier;
  /** For a call with no recall tool that is not this conversation's next step, such as one for a title. */
  let aside: typeof main | undefined;
  let hasHadRecall = false;
  let largestFixed = 0;
  /** What the calls of the reply under way have made the state. The journal gets it once they are in the history. */
  let pendingState: BranchState | undefined;
  const tools = createApplier({
    ...options,
    session: conversationId,
    store: main.store,
    state: {
      get: () => pendingState ?? engine.context().state,
      set(state) {
        pendingState = state;
      },
    },
  });
  const inTurn = pLimit(1);

  /** Whether this history starts with the last one, but for that one's newest message. */
  function continues(history: readonly M[]): boolean {
    const points = main.points();
    return points.slice(0, Math.max(1, points.length - 1)).every(({ fingerprint }, at) => {
      const message = history[at];
      return message !== undefined && sameFingerprint(fingerprint, format.fingerprint(message));
    });
  }

  /** Instances that do not share a journal agree on the folds as long as the system prompt stays within one step. */
  function inSteps({ fixedTokens, model }: RequestFacts): number {
    const share = (model.window ?? Number.POSITIVE_INFINITY) * STEP.share;
    const step = settings.pressureTokens ? STEP.least : Math.floor(Math.min(STEP.most, Math.max(STEP.least, share)));
    return Math.ceil(fixedTokens / step) * step;
  }

  async function prepare(history: readonly M[], asked: HistoryRequest): Promise<Prepared<M>> {
    const { tools: offered, variant, decidesNothing, pins = [], ...facts } = asked;
    const { model } = facts;
    const canRecall = offered.includes(recallTool);
    const isAside = !canRecall && !(hasHadRecall && continues(history));
    hasHadRecall ||= canRecall;
    if (!hasHadRecall) {
      const problem = `${recallTool} is not among this call's tools, so nothing is removed unless the window is full.`;
      warn([problem, options.recallAdvice].filter(Boolean).join(" "));
    }
    if (history.length === 0 || (isAside && !model.window && !driver)) return asItIs(history);
    if (isAside) aside ??= createDelivery({ ...deliveryOptions, onEvent: undefined });
    else pendingState = undefined;
    const delivery = (isAside && aside) || main;

    // A tool that comes and goes must move no fold.
    const fixedTokens = Math.max(inSteps(asked), isAside ? 0 : largestFixed);
    if (!isAside) largestFixed = fixedTokens;
    const request = { ...facts, fixedTokens };
    // A shared journal records the size of each request's system prompt. Without one, a new instance
    // decides the whole history with today's size, so a change in it must start the keys anew.
    const terms = { ...request, cacheIsCold: undefined, fixedTokens: driver ? undefined : fixedTokens };
    const seed = shortHash(
      JSON.stringify([settings, root, recallTool, maskSecrets, options.maxContentChars, terms, pins, variant]),
    );
    const delivered = await delivery.deliver(history, { request, pins, seed, canRecall, decidesNothing });
    if (options.savesAfterMs !== undefined) setTimeout(() => inTurn(delivery.flush), options.savesAfterMs);

    const warning = warningFor(delivered);
    if (warning) {
      meter.count("faults");
      warn(warning);
    }
    if (delivered.tokens > (limitOf(model) ?? delivered.tokens))
      warn("a request is larger than the window, and nothing more may be removed from it.");
    const { branch, engine: used } = delivery.player;
    for (const activity of delivered.activities) await used.announce(activity);
    const key = branch.keys.at(-1);
    const fold = used.context().memory.last?.keepFrom ?? "";
    const marksReply = delivered.mode === "held" || (delivered.mode === "original" && canRecall);

    async function answered({ isInflated, ...reply }: Parameters<Prepared<M>["answered"]>[0]): Promise<Mark> {
      await used.account(reply, request, offered);
      // The sizes say nothing of the conversation as it was decided if something else was sent.
      if (isAside || delivered.mode === "original") return { held: marksReply };
      const counted = {
        ...countedIn(reply.usage, model.id, (options.now ?? Date.now)()),
        ...(isInflated && { size: 0, output: 0 }),
        fixedTokens: asked.fixedTokens,
        fold,
      };
      // Where replies carry marks, the count reaches the journal from there. If an app drops them, it goes there now, but
      // only into a shared journal: a count that one instance alone knew would make its folds differ from the others'.
      const marks = history.flatMap((message) => format.markOf?.(message) ?? []);
      const needsJournal = format.markOf ? !!driver && !marks.at(-1)?.counted : true;
      if (needsJournal)
        await inTurn(() => guard("save a request's size", () => delivery.note(key, { type: "answered", counted })));
      return { held: marksReply, cold: delivered.cold, counted };
    }

    return {
      messages: format.write(history, delivered.changes),
      changes: delivered.changes,
      marksReply,
      answered,
      reasoningRefused() {
        warn(
          "the provider refused reasoning that is bound to an earlier form of this history, so the request was sent again without it.",
        );
        void inTurn(() => guard("note a refusal", () => delivery.note(key, { type: "reasoning-refused" })));
      },
    };
  }

  return {
    settings,
    guard,
    warn,
    totals: meter.totals,
    size: () => main.size() + (aside?.size() ?? 0),
    split: engine.conversation.split,
    beforeCall: engine.applier.refusal,
    fuse: createFuse(engine.applier),
    prepare: async (history, request) =>
      (await inTurn(() => guard("prepare the prompt", () => prepare(history, request)))) ?? asItIs(history),
    runTool(name, input) {
      engine.applier.countToolCall(name);
      return tools.runTool(name, input, engine.context());
    },
    view: (messages, fixed) =>
      viewOf(
        messages.flatMap((message, index) => format.read(message, index, () => undefined)),
        fixed,
      ),
  };
}
