import type { Totals } from "../../accounting/meter.ts";
import { type Answered, requestFor } from "../../accounting/request.ts";
import type { Split } from "../../accounting/split.ts";
import type { NamedCall } from "../../calls/roles.ts";
import { foldLimitOf, limitOf } from "../../providers/limits.ts";
import type { RequestFacts } from "../../providers/model.ts";
import { reasoningRule } from "../../providers/reasoning.ts";
import type { FullSettings } from "../../settings.ts";
import type { ToolAnswer, ToolName } from "../../tools/tools.ts";
import { createApplier } from "../applier.ts";
import type { Obstacle } from "../decide.ts";
import type { Shown } from "../events.ts";
import { type FixedText, type ViewPart, viewOf } from "../steering/view.ts";
import { createAccounts } from "./accounts.ts";
import { createCatchUp } from "./catch-up.ts";
import { type HistoryFormat, indexOf } from "./format.ts";
import { createFuse, type Fuse } from "./fuse.ts";
import { type AppOptions, checkOptions } from "./options.ts";
import { cutOf, type Step } from "./steps.ts";
import { createDelivery, type Delivered } from "./storage/delivery.ts";
import { steadyRequests } from "./terms.ts";
import type { PinTarget } from "./timeline.ts";

export interface SyncedHost<M> {
  format: HistoryFormat<M>;
  /** The host's words on how to mend a request that has no recall tool, and one whose reasoning keeps it from folding. */
  advice?: { noRecall?: string; bound?: string };
}

export interface SyncRequest extends RequestFacts {
  tools: readonly string[];
  /** Anything else on which the format's reading depends. */
  variant?: string;
}

/** What to send in place of a history. */
export interface Prepared {
  /** These stand for the messages before `keepFrom`. Each has the id of the one that it replaces. */
  thread: Shown[];
  keepFrom: number;
  /** By id, the results that get another text, or an image after their own. */
  results: Map<string, { text: string; image?: string }>;
  /** The messages before this index go without their reasoning. */
  reasoningFrom: number;
  /** New results go whole. The reply must carry a mark, by which every instance keeps them whole. */
  marksReply: boolean;
  answered(answered: Answered): void;
  /** Call it if the provider refused the reasoning in this request. Later requests then leave that out. */
  dropReasoning(): void;
}

/** A conversation for a host that stores only the original history, and hands all of it over for each request. */
export interface SyncedConversation<M> {
  readonly settings: FullSettings;
  /** Nothing if the history is to go as it is. Calls may overlap. */
  sync(history: readonly M[], request: SyncRequest): Promise<Prepared | undefined>;
  /** Why a call must not run, if it must not. */
  beforeCall(call: NamedCall): string | undefined;
  /** Runs a call of an edit tool that takes `then_run`. */
  fuse: Fuse;
  runTool(name: ToolName, input: unknown): Promise<ToolAnswer>;
  /** The parts of messages that are ready to be sent. */
  view(messages: readonly M[], fixed: FixedText): ViewPart[];
  /** Replaces the pins. They apply from the start of the history, so the next request may miss the cache. */
  setPins(pins: readonly PinTarget[]): void;
  totals(): Totals;
  split(): Split;
  guard<T>(what: string, work: () => Promise<T> | T): Promise<T | undefined>;
  /** Tells the app, once for each message. */
  warn(message: string): void;
}

const MAX_CONTENT_CHARS = 100_000;

const DROPPED_REASONING =
  "the provider refused reasoning that is bound to an earlier form of this history, so the request was sent again without it.";

const NO_RECALL = "is not among this call's tools, so nothing is removed unless the window is full.";

const WHY: Record<Obstacle, string> = {
  serverHistory:
    "the provider keeps this conversation's history or has summarised it, so old turns are not folded. Results are still shortened.",
  bound:
    "this model binds its reasoning to all that precedes it, and a fold would cost that reasoning, so the history stays append-only until the window is full.",
  opening:
    "this model needs the reasoning that opened a tool loop until the loop ends, so folds wait for the next user message or a full window.",
};

function resultsOf(steps: readonly Step[], { foldedAt, whole }: Delivered): Prepared["results"] {
  const fold = steps[foldedAt]?.fold;
  const results: Prepared["results"] = new Map();
  for (const outcome of steps.slice(cutOf(fold)).flatMap(({ outcomes }) => outcomes)) {
    const { id, shaped, image } = outcome;
    // A fold gives a pointer its text back if it removes the copy pointed to.
    const restored =
      shaped?.kind === "pointer" ? fold?.after?.messages.find((message) => message.id === id) : undefined;
    if (image) results.set(id, { text: "", image });
    else if (shaped && !whole.has(outcome)) results.set(id, { text: (restored ?? shaped).text });
  }
  return results;
}

export function createSyncedConversation<M>(
  app: AppOptions,
  host: SyncedHost<M>,
  isAside = false,
): SyncedConversation<M> {
  const { format, advice } = host;
  const options = { ...app, format, settings: checkOptions(app) };
  const { onEvent, onWarning = console.warn, conversationId: session, window, prices, boundReasoning } = app;
  const warned = new Set<string>();
  function warn(message: string): void {
    if (!warned.has(message)) onWarning(`self-evolve: ${message}`);
    warned.add(message);
  }
  const onObstacle = (obstacle: Obstacle): void =>
    warn([WHY[obstacle], obstacle === "bound" && advice?.bound].filter(Boolean).join(" "));

  const played = createCatchUp({ ...options, onObstacle, onFault: warn });
  // What the history has made it, and then what the calls of the step under way make it.
  let state = played.context().state;
  const applier = createApplier({
    ...options,
    session,
    store: played.archive.reader,
    state: {
      get: () => state,
      set(next) {
        state = next;
      },
    },
    onFault: warn,
  });
  const { meter, guard, recallTool } = applier;
  const [steady, deliver, account] = [
    steadyRequests(applier.settings),
    createDelivery(played.archive),
    createAccounts(meter),
  ];
  let pins = [...(app.pins ?? [])];
  let reasoningFrom = 0;
  let queue: Promise<unknown> = Promise.resolve();

  let last: RequestFacts | undefined;
  let aside: SyncedConversation<M> | undefined;

  /** A call without recall that is not this conversation's next step, such as one for a title, must not disturb it. */
  function syncAside(history: readonly M[], request: SyncRequest): Promise<Prepared | undefined> | undefined {
    if (!last) warn(`${recallTool} ${NO_RECALL} ${advice?.noRecall ?? ""}`.trim());
    if (!window) return undefined;
    aside ??= createSyncedConversation({ ...app, onEvent: undefined }, host, true);
    return aside.sync(history, request);
  }

  async function sync(history: readonly M[], asked: SyncRequest): Promise<Prepared | undefined> {
    const { tools, variant, ...given } = asked;
    const maxOutputTokens = window && given.model.maxOutputTokens;
    const facts = { ...given, model: { ...given.model, window, prices, boundReasoning, maxOutputTokens } };
    const canRecall = tools.includes(recallTool);
    if (!canRecall && !isAside && !(last && played.isContinuedBy(history))) return syncAside(history, asked);
    // A last step without tools is usual, and goes on the terms of the step before it.
    const request = (!canRecall && last) || steady(facts);
    if (canRecall) last = request;
    const maxChars = options.maxContentChars ?? Math.min(MAX_CONTENT_CHARS, request.model.window ?? MAX_CONTENT_CHARS);
    const outage = await played.to(history, { request, maxChars, pins, variant });
    const { steps } = played;
    state = played.context().state;

    const marks = history.map(format.markOf);
    const [{ fixedTokens }, limit] = [request, foldLimitOf(request)];
    const delivered = await deliver(steps, {
      marks,
      fixedTokens,
      limit,
      held: canRecall ? outage : { cause: undefined },
    });
    const { held, forced, foldedAt, wholeFrom, tokens } = delivered;
    if (held && canRecall) {
      meter.count("faults");
      const what = forced
        ? "the window is full, so texts are put away that only this history holds"
        : "new results go whole and nothing is folded for now";
      warn(`${what}. ${held.cause instanceof Error ? held.cause.message : held.cause}`);
    }
    if (!held) await played.bookmark();
    if (tokens > (limitOf(request.model) ?? tokens))
      warn("a request is larger than the window, and nothing more may be removed from it.");

    // Reasoning that followed a shortened result is bound to it, and would be refused after the whole text.
    const isBound = reasoningRule(request.model) === "bound";
    if (isBound && steps.slice(wholeFrom ?? steps.length).some((step) => step.hasCheckedReasoning))
      reasoningFrom = history.length;
    reasoningFrom = Math.min(reasoningFrom, history.length);

    for (const activity of account(
      steps,
      delivered,
      marks.findLastIndex((mark) => mark !== undefined),
      request,
    ))
      await guard("call onEvent", () => onEvent?.(activity));
    const fold = steps[foldedAt]?.fold;
    return {
      thread: fold?.after?.shown.flatMap(({ message }) => (indexOf(message.id) < cutOf(fold) ? message : [])) ?? [],
      keepFrom: cutOf(fold),
      results: resultsOf(steps, delivered),
      reasoningFrom: Math.max(
        reasoningFrom,
        steps.slice(0, foldedAt + 1).findLastIndex((step) => step.fold?.dropsReasoning) + 1,
      ),
      marksReply: !!held && !forced && !isAside,
      answered: (answered) => meter.request(requestFor(answered, facts, tools)),
      dropReasoning() {
        warn(`${DROPPED_REASONING} ${advice?.bound ?? ""}`.trim());
        reasoningFrom = history.length;
      },
    };
  }

  return {
    ...{ guard, settings: applier.settings, beforeCall: applier.refusal, totals: meter.totals },
    sync(history, request) {
      const prepared = queue.then(() => guard("prepare the prompt", () => sync(history, request)));
      queue = prepared;
      return prepared;
    },
    warn,
    fuse: createFuse(applier),
    runTool: (name, input) => applier.runTool(name, input, played.context()),
    view: (messages, fixed) =>
      viewOf(
        messages.flatMap((message, index) => format.read(message, index, () => undefined)),
        fixed,
      ),
    setPins(next) {
      checkOptions({ pins: next });
      pins = [...next];
    },
    split: () => meter.split().all,
  };
}
