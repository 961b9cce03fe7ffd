import type { BranchState } from "@se/bpe";
import { estimateTokens, type Message } from "@se/compact";
import type { Totals } from "../accounting/meter.ts";
import { type Answered, requestFor } from "../accounting/request.ts";
import type { Split } from "../accounting/split.ts";
import type { Run } from "../accounting/telemetry.ts";
import type { NamedCall } from "../calls/roles.ts";
import { limitOf } from "../providers/limits.ts";
import type { RequestFacts } from "../providers/model.ts";
import { type FilteringOf, permitted } from "../results/filters.ts";
import type { Shaped, ToolOutput } from "../results/shape.ts";
import { type FullSettings, MECHANISMS, type Settings } from "../settings.ts";
import type { Lessons } from "../tools/lessons.ts";
import type { ToolAnswer, ToolName } from "../tools/tools.ts";
import { createApplier, type HarnessOptions } from "./applier.ts";
import { applyEvent, type Context, isSent } from "./context.ts";
import { type Decision, decide } from "./decide.ts";
import type { Disk } from "./disk.ts";
import { type Edit, type Event, type FoldEvent, type FoldReport, type Log, logInMemory, type Shown } from "./events.ts";
import { filteredEvents, type SentResult } from "./filtered.ts";
import { follow, refolding } from "./follow.ts";
import { createReminding, type Reminding } from "./reminding.ts";
import { type RepairSources, repairArchive } from "./repair.ts";
import { foldEventFor } from "./report.ts";
import type { Activity } from "./steering/notices.ts";
import { createOffers } from "./steering/offers.ts";
import { createSteering, type Steering } from "./steering/steering.ts";

export interface ConversationOptions extends Omit<HarnessOptions, "state" | "disk">, Pick<RepairSources, "hold"> {
  /** In memory unless given. */
  log?: Log;
  /** The names of the tools that the model has now. Nothing is removed unless the recall tool is among them. */
  tools(): readonly string[];
  /** Reads a file of the project, so that a fold can check what it shows against the disk. */
  readFile?: Disk["read"];
  /** For a host in which the user's hooks or plugins can change what a tool returned. */
  filtering?: FilteringOf;
  onEvent?(activity: Activity): void;
}

/** What the model should see in place of a result. `kind` and `handle` are set if the result was shortened. */
export type Replacement = Pick<Shaped, "text"> & Partial<Shaped>;

type Added = Event & { type: "message" };

/** The loop that every host runs: it is told what happens, decides, archives, and gives back edits. */
export interface Conversation extends Steering, Reminding {
  /** As they apply now: every switch is off while the conversation is. */
  readonly settings: FullSettings;
  readonly lessons: Lessons;
  configure(change: Settings): void;
  /** Switches everything off, or back on, for this conversation. What was already shortened or folded stays so. */
  turn(on: boolean): void;
  isOn(): boolean;
  canRecall(): boolean;
  /** Runs work that must not stop the agent. A fault is reported, and the result is then `undefined`. */
  guard<T>(what: string, work: () => Promise<T> | T): Promise<T | undefined>;

  /** Tells it of a message as the model sees it, or of another event. A host whose `log` reads these itself does not. */
  add(event: Message | Event): void;
  /** Text to put after the user's prompt, in the same message. */
  beforePrompt(prompt: string): Promise<string | undefined>;
  /** Why a call must not run, if it must not. */
  beforeCall(call: NamedCall): Promise<string | undefined>;
  /** For every finished call, before its result is added. With `shape: false` it is only noted, as for a script's call. */
  afterCall(output: ToolOutput & { callId?: string }, options?: AfterCall): Promise<Replacement | undefined>;
  /** Whether the model asked to see this result. The output of a script that got one should not be shaped. */
  isContent(call: NamedCall, text: string): boolean;
  /** Folds if that is due. What the fold removes is archived first. `messages` is what the model is then to see. */
  beforeRequest(request: RequestFacts): Promise<{ edits: Edit[]; fold?: FoldEvent }>;
  /** Folds whatever the price, as the user asked. Rejects with the reason, for the user, if it cannot. */
  foldNow(request: RequestFacts): Promise<FoldEvent & { report: FoldReport }>;
  /** Whether `beforeRequest` would fold, now or after one more message. For a host in which being ready to edit is costly. */
  wouldFold(next: Added | undefined, request: RequestFacts): boolean;
  messages(): Shown[];
  /** The results as a request really held them, if a filter of the user's may have changed them after the harness. */
  sent(results: readonly SentResult[]): void;
  afterReply(answered: Answered, request: RequestFacts): Promise<void>;
  /** Whether a summary that the host is about to make would gain nothing over the next fold. */
  summaryIsNeedless(tokens: number, request: RequestFacts): boolean;
  /** Before the host summarises: archives the history, and returns a message to put after the summary. */
  beforeSummary(): Promise<{ handle?: string; text: string; images: string[] }>;
  afterSummary(): void;
  runTool(name: ToolName, input: unknown): Promise<ToolAnswer>;
  /** Counts a recall that the host answered itself. */
  recalled(answer: string): void;
  /** Belief and Progress. */
  state(): BranchState;

  /** The agent has stopped. Saves the counters in the log, and returns the run's own, unless it did nothing. */
  endRun(): Run | undefined;
  totals(): Totals;
  split(): Split;
  /** After a restart or a change of branch. `saved` is the session's newest `run` event, on any branch. */
  resume(saved?: { totals?: object; split?: Split }): Promise<void>;
  /** After a restart: archives lost texts again, from the log and the host's `originals`. Returns a notice if any were lost. */
  checkArchive(originals?: RepairSources["originals"]): Promise<string | undefined>;
  resetTotals(): void;
}

interface AfterCall {
  shape?: boolean;
  /** Equal text says nothing of the images beside it, so such a result is never called a repeat. */
  hasImages?: boolean;
  /** This is the command of an edit's `then_run`, which was noted when it ran. */
  thenRun?: boolean;
}

const ALL_OFF = Object.fromEntries(MECHANISMS.map((name) => [name, false]));
/** The share of the host's reserve that one large step may borrow. The rest is for the reply. */
const BORROWED = 0.75;

export function createConversation(options: ConversationOptions): Conversation {
  const { log = logInMemory(), tools, readFile, onEvent, hold, filtering = () => "none" } = options;
  const write = (event: Event): void => log.write(event);
  const { refold, planned } = refolding(() => applier);
  const read = follow(log, refold);
  let [settings, isOn] = [options.settings ?? {}, true];
  function current(): Context {
    const context = read();
    if (context.on !== isOn) applier.configure(context.on ? settings : { ...settings, ...ALL_OFF });
    isOn = context.on;
    return context;
  }

  const matched = {
    has: (path: string) => current().onDisk.has(path),
    add: (path: string) => write({ type: "on-disk", path }),
  };
  const applier = createApplier({
    ...options,
    state: { get: () => current().state, set: (state) => write({ type: "state", state }) },
    disk: readFile && { read: readFile, matched, mayQuote: () => filtering() === "none" },
  });
  const { guard, meter } = applier;
  const offers = createOffers(applier, current, write);
  const reminders = createReminding(applier, current, tools);
  const canRecall = (): boolean => tools().includes(applier.recallTool);
  const report = (activity: Activity): Promise<unknown> => guard("call onEvent", () => onEvent?.(activity));
  const decideOn = (context: Context, request: RequestFacts, now = false): Decision | undefined =>
    canRecall() ? decide(applier, context, request, { now }) : undefined;
  const saveCounters = (): void =>
    write({ type: "run", position: meter.save(), totals: meter.totals(), split: meter.split().all });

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
      const [{ kind, handle }, { call, callId }] = [shaped, output];
      const [tokensBefore, tokensAfter] = [estimateTokens(output.text), estimateTokens(shaped.text)];
      await report({ type: "shortened", kind, handle, tool: call.name, callId, tokensBefore, tokensAfter });
    }
    const note = await guard("look up lessons", () => offers.forResult(output));
    if (!note) return shaped;
    return {
      ...shaped,
      text: [...(shaped ? [shaped.text] : [output.text, output.status]), note].filter(Boolean).join("\n\n"),
    };
  }

  async function fold(request: RequestFacts, now = false): Promise<(FoldEvent & { report: FoldReport }) | undefined> {
    const context = current();
    const decision = decideOn(context, request, now);
    if (!decision?.fold) return undefined;
    await applier.commit(decision.fold, decision.fixedTokens);
    const event = foldEventFor(decision.fold, decision.edits, request, meter);
    planned(decision.fold, context);
    write(event);
    await report({ type: "fold", handle: event.checkpoint.handle, ...event.report });
    return event;
  }

  return {
    ...createSteering(applier, current, write, options.root),
    ...reminders.reminding,
    ...{ guard, canRecall, lessons: applier.lessons, isContent: applier.isContent, totals: meter.totals },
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

    add: (event) => write("role" in event ? { type: "message", message: event } : event),
    messages: () => Array.from(current().shown.values(), ({ message }) => message).filter(isSent),
    sent: (results) => filteredEvents(current(), results).forEach(write),
    state: () => current().state,

    beforePrompt(prompt) {
      reminders.forget();
      return guard("look up lessons", () => (current().on ? offers.forPrompt(prompt) : undefined));
    },
    beforeCall: (call) => guard("check a call", () => applier.refusal(call)),

    async afterCall(output, { shape: wanted = true, hasImages, thenRun } = {}) {
      const text = [output.text, output.status].filter(Boolean).join("\n\n");
      if (thenRun) meter.count("fusedRuns");
      else await guard("follow a call", () => applier.observe(output.call, { text, failed: output.failed }));
      return wanted ? guard("shorten a result", () => shape(output, hasImages)) : undefined;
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
      const event = await fold(request, true);
      if (!event) throw new Error("A fold would not make the request smaller. The newest turns always stay.");
      return event;
    },

    wouldFold(next, request) {
      const context = current();
      const trial = { ...context, messages: [...context.messages], shown: new Map(context.shown) };
      if (next) applyEvent(trial, next, refold);
      return !!decideOn(trial, request)?.fold;
    },

    async afterReply(answered, request) {
      const known = await guard("read the session", () => {
        const { messages } = current();
        const added = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
        const addedTokens = added.reduce((sum, message) => sum + estimateTokens(message), 0);
        return { addedTokens, afterTheEnd: reminders.causedRequest() };
      });
      meter.request({ ...requestFor(answered, request, tools()), ...known });
    },

    summaryIsNeedless(tokens, { model }) {
      const { messages } = current();
      const { compact, profile } = applier.settings;
      if (!canRecall() || !compact || profile === "append-only" || messages.at(-1)?.role !== "tool") return false;
      // A summary cannot shrink the newest step, and the next fold will take it.
      const step = messages.slice(messages.findLastIndex(({ role }) => role === "assistant"));
      const rest = step.reduce((left, message) => left - estimateTokens(message), tokens);
      const limit = limitOf(model) ?? 0;
      return rest < limit && tokens < limit + (model.summary?.reserveTokens ?? 0) * BORROWED;
    },
    beforeSummary: async () => (canRecall() && current().on ? applier.handOver(current()) : { text: "", images: [] }),
    afterSummary() {
      // The host would have summarised without the harness too, so the two histories are level again.
      meter.hiddenTokens = 0;
    },

    runTool: async (name, input) =>
      applier.runTool(name, input, (await guard("read the session", current)) ?? { messages: [] }),
    recalled(answer) {
      meter.count("recalls");
      meter.shaped(-estimateTokens(answer), "tools");
    },

    endRun() {
      applier.verification.endRun();
      reminders.forget();
      const run = { split: meter.split().run, totals: meter.takeRun() };
      if (run.totals.requests === 0 && run.totals.folds === 0) return undefined;
      saveCounters();
      return run;
    },
    split: () => meter.split().all,
    async resume(saved) {
      if (saved) meter.reset(saved.totals, saved.split);
      meter.resume(await guard("read the session", () => current().position));
    },
    checkArchive: (originals) =>
      guard("check the archive", () =>
        repairArchive(current(), { store: applier.store, log, refold, hold, originals }),
      ),
    resetTotals() {
      meter.reset();
      saveCounters();
    },
  };
}
