import { estimateTokens, type Message } from "@se/compact";
import { limitOf } from "../providers/limits.ts";
import type { RequestFacts } from "../providers/model.ts";
import { withKnownFacts } from "../providers/pricing.ts";
import { permitted } from "../results/filters.ts";
import type { ToolOutput } from "../results/shape.ts";
import { MECHANISMS } from "../settings.ts";
import { type Accounting, createAccounting } from "./accounts.ts";
import { type Applier, createApplier } from "./applier.ts";
import { applyEvent } from "./context.ts";
import type { Conversation, ConversationOptions, Replacement } from "./conversation.ts";
import { scaleOf, totalOf } from "./counting.ts";
import { decide, type FoldChoice, type Obstacle } from "./decide.ts";
import { type Event, type FoldEvent, type FoldReport, logInMemory } from "./events.ts";
import { filteredEvents } from "./filtered.ts";
import { follow, refolding } from "./follow.ts";
import { createReminding } from "./reminding.ts";
import { repairArchive } from "./repair.ts";
import { foldEventFor, quoteOf } from "./report.ts";
import { cacheHasExpired } from "./room.ts";
import { type Context, isSent } from "./state.ts";
import type { Activity } from "./steering/notices.ts";
import { createOffers } from "./steering/offers.ts";
import { createSteering } from "./steering/steering.ts";
import { unaddedResults } from "./unadded.ts";

export interface EngineOptions extends ConversationOptions {
  /** `false` adds no lessons to results. Lessons change over time, so instances that share a history would differ. */
  offersLessons?: boolean;
  /** Takes each shortened result and fold in place of `Engine.announce`, for a caller that may yet take it back. */
  announce?(activity: Activity): Promise<void>;
  /** Told whenever the way in which the model is called holds folds back. */
  onObstacle?(obstacle: Obstacle): void;
}

interface FoldOrder {
  /** Whatever the price. */
  now?: boolean;
  /** Whether the history may be cut between these. */
  accepts?(folded: readonly Message[], kept: readonly Message[]): boolean;
}

/** A conversation, with the parts of it that the core's own code needs. */
export interface Engine extends Pick<Accounting, "account"> {
  conversation: Conversation;
  applier: Applier;
  context(): Context;
  /** Makes the fold that is due, if one is. */
  fold(request: RequestFacts, order?: FoldOrder): Promise<(FoldEvent & { report: FoldReport }) | undefined>;
  /** Counts a shortened result or a fold, and tells `onEvent` of it. */
  announce(activity: Activity): Promise<void>;
}

const ALL_OFF = Object.fromEntries(MECHANISMS.map((name) => [name, false]));
/** The share of the host's reserve that one large step may borrow. The rest is for the reply. */
const BORROWED = 0.75;

export function createEngine(options: EngineOptions): Engine {
  const {
    log = logInMemory(),
    tools,
    readFile,
    onEvent,
    hold,
    filtering = () => "none",
    now: clock = Date.now,
  } = options;
  const write = (event: Event): void => log.write(event);
  const { refold, planned } = refolding(() => applier);
  const read = follow(log, refold);
  let settings = options.settings ?? {};
  let isOn = true;
  let scale = 1;
  function current(): Context {
    const context = read();
    if (context.on !== isOn) applier.configure(context.on ? settings : { ...settings, ...ALL_OFF });
    isOn = context.on;
    scale = scaleOf(context);
    return context;
  }

  const matched = {
    has: (path: string) => current().onDisk.has(path),
    add: (path: string) => write({ type: "on-disk", path }),
  };
  const applier = createApplier(
    {
      ...options,
      state: { get: () => current().state, set: (state) => write({ type: "state", state }) },
      disk: readFile && { read: readFile, matched, mayQuote: () => filtering() === "none" },
    },
    () => scale,
  );
  const { guard, meter } = applier;
  const unadded = unaddedResults();
  const offers = createOffers(applier, current, write);
  const reminders = createReminding(applier, current, tools);
  const { accounts, account, expectRequest } = createAccounting({
    applier,
    current,
    write,
    tools,
    clock,
    wasReminded: reminders.causedRequest,
  });
  const canRecall = (): boolean => tools().includes(applier.recallTool);
  async function announce(activity: Activity): Promise<void> {
    meter.count(activity.type === "fold" ? "folds" : `${activity.kind}s`);
    await guard("call onEvent", () => onEvent?.(activity));
  }
  const report = options.announce ?? announce;
  /** The host's facts, with the prices and the state of the cache that the next request will meet. */
  function completed(context: Context, request: RequestFacts): RequestFacts {
    const cachesLonger = context.counts.cache?.isLonger ?? request.model.cachesLonger;
    const model = withKnownFacts({ ...request.model, cachesLonger }, settings);
    return { ...request, model, cacheIsCold: cacheHasExpired(context, request, clock()) };
  }
  const decideOn = (context: Context, request: RequestFacts, now = false): FoldChoice | undefined =>
    canRecall() ? decide(applier, context, request, now) : undefined;

  async function shape(
    output: ToolOutput & { callId?: string },
    hasImages?: boolean,
  ): Promise<Replacement | undefined> {
    const { messages, memory, filtersRequests } = current();
    const usable = canRecall() && permitted(output, filtersRequests ? "after" : filtering(output.call.name));
    const shaped = usable
      ? await applier.shape(usable, hasImages ? { messages: [] } : { messages, memory })
      : undefined;
    if (shaped) {
      const { kind, handle } = shaped;
      const { call, callId } = output;
      const tokensBefore = estimateTokens(output.text);
      const tokensAfter = estimateTokens(shaped.text);
      await report({ type: "shortened", kind, handle, tool: call.name, callId, tokensBefore, tokensAfter });
    }
    const note = options.offersLessons !== false && (await guard("look up lessons", () => offers.forResult(output)));
    if (!note) return shaped;
    return {
      ...shaped,
      text: [...(shaped ? [shaped.text] : [output.text, output.status]), note].filter(Boolean).join("\n\n"),
    };
  }

  async function fold(given: RequestFacts, { now, accepts }: FoldOrder = {}): ReturnType<Engine["fold"]> {
    expectRequest();
    const context = current();
    const request = completed(context, given);
    const decision = decideOn(context, request, now);
    if (decision?.obstacle) options.onObstacle?.(decision.obstacle);
    if (!decision?.fold) return undefined;
    const kept = decision.fold.messages;
    if (accepts && !accepts(context.messages.slice(0, -kept.length), kept)) return undefined;
    await applier.commit(decision.fold, decision.fixedTokens, request.cacheIsCold);
    const event = foldEventFor(decision.fold, decision.edits, request, meter);
    planned(decision.fold, context);
    write(event);
    await report({ type: "fold", handle: event.checkpoint.handle, ...event.report });
    return event;
  }

  const conversation: Conversation = {
    ...createSteering(applier, current, write, options.root),
    ...reminders.reminding,
    ...accounts,
    guard,
    canRecall,
    lessons: applier.lessons,
    isContent: applier.isContent,
    get settings() {
      return applier.settings;
    },
    configure(change) {
      applier.configure({ ...settings, ...change, ...(isOn ? {} : ALL_OFF) });
      settings = { ...settings, ...change };
    },
    turn(on) {
      write({ type: "switch", on });
      current();
    },
    isOn: () => isOn,

    add(given) {
      const event: Event = "role" in given ? { type: "message", message: given } : given;
      write(event.type === "message" ? { ...event, message: unadded.withField(event.message) } : event);
    },
    messages: () => Array.from(current().shown.values(), ({ message }) => message).filter(isSent),
    sent: (results) => filteredEvents(current(), results).forEach(write),
    state: () => current().state,

    beforePrompt(prompt) {
      expectRequest();
      reminders.forget();
      return guard("look up lessons", () => (current().on ? offers.forPrompt(prompt) : undefined));
    },
    beforeCall: (call) => guard("check a call", () => applier.refusal(call)),

    async afterCall(output, { shape: wanted = true, hasImages, thenRun } = {}) {
      const text = [output.text, output.status].filter(Boolean).join("\n\n");
      if (thenRun) meter.count("fusedRuns");
      else await guard("follow a call", () => applier.observe(output.call, { text, failed: output.failed }));
      const shown = wanted ? await guard("shorten a result", () => shape(output, hasImages)) : undefined;
      unadded.note(shown ?? { text });
      return shown;
    },

    async beforeRequest(request) {
      const event = await guard("fold the history", () => fold(request));
      return { edits: event?.edits ?? [], fold: event };
    },

    async foldNow(request) {
      if (!current().on) throw new Error("Everything is off for this session. Use /evolve on first.");
      if (!canRecall()) throw new Error("The model has no recall tool, so nothing may be folded.");
      const { compact, profile } = applier.settings;
      if (!compact || profile === "append-only") throw new Error("The settings have switched folding off.");
      const event = await fold(request, { now: true });
      if (!event) throw new Error("A fold would not make the request smaller. The newest turns always stay.");
      return event;
    },

    cacheHasExpired: (request) => cacheHasExpired(current(), request, clock()),
    dueFold(given) {
      const request = completed(current(), given);
      const due = decideOn(current(), request)?.fold;
      return due && quoteOf(due, request);
    },
    wouldFold(next, request) {
      const context = current();
      const trial = { ...context, messages: [...context.messages], shown: new Map(context.shown) };
      if (next) applyEvent(trial, next, refold);
      return !!decideOn(trial, completed(trial, request))?.fold;
    },

    summaryIsNeedless(tokens, { model }) {
      const { messages, shown } = current();
      const { compact, profile } = applier.settings;
      if (!canRecall() || !compact || profile === "append-only" || messages.at(-1)?.role !== "tool") return false;
      // A summary cannot shrink the newest step, and the next fold will take it.
      const step = messages.slice(messages.findLastIndex(({ role }) => role === "assistant"));
      const rest =
        tokens -
        totalOf(
          step.map((message) => shown.get(message.id) ?? { message }),
          scale,
        );
      const limit = limitOf(model) ?? 0;
      return rest < limit && tokens < limit + (model.summary?.reserveTokens ?? 0) * BORROWED;
    },
    beforeSummary: async () => (canRecall() && current().on ? applier.handOver(current()) : { text: "", images: [] }),
    afterSummary() {
      // The host would have summarised without the harness too, so its history would now be no larger than ours.
      meter.hiddenTokens = 0;
    },

    async runTool(name, input) {
      applier.countToolCall(name);
      const answer = await applier.runTool(name, input, (await guard("read the session", current)) ?? { messages: [] });
      applier.countToolText(input, answer.text);
      return answer;
    },

    endRun() {
      applier.verification.endRun();
      reminders.forget();
      return accounts.endRun();
    },
    checkArchive: (originals) =>
      guard("check the archive", () =>
        repairArchive(current(), { store: applier.store, log, refold, hold, originals }),
      ),
  };
  return { conversation, applier, context: current, fold, announce, account };
}

export const createConversation = (options: ConversationOptions): Conversation => createEngine(options).conversation;
