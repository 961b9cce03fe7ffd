import { estimateTokens, type Message } from "@se/compact";
import { foldLimitOf } from "../../providers/limits.ts";
import type { RequestFacts } from "../../providers/model.ts";
import { isChecked } from "../../providers/reasoning.ts";
import { createApplier, type HarnessOptions } from "../applier.ts";
import { applyEvent, type Context, emptyContext } from "../context.ts";
import { decide, type Obstacle } from "../decide.ts";
import type { Event } from "../events.ts";
import { refolding } from "../follow.ts";
import { messagePins } from "../steering/steering.ts";
import { type HistoryFormat, type Incoming, indexOf } from "./format.ts";
import { pacer } from "./pace.ts";
import { callIn, readResult } from "./results.ts";
import { afterFoldOf, contextOf, type Step, type StepFold } from "./steps.ts";
import type { Archive } from "./storage/archive.ts";

/** A file by its path, a result by the id of its call, or a reply by a passage of its text. */
export type PinTarget = { file: string } | { toolCallId: string } | { reply: string };

/** All that the decisions depend on, besides the history and the settings. */
export interface Terms {
  request: RequestFacts;
  maxChars: number;
  pins: readonly PinTarget[];
  /** Anything else on which the format's reading depends. */
  variant?: string;
}

export interface TimelineOptions<M>
  extends Pick<HarnessOptions, "settings" | "root" | "recallTool" | "wording" | "onFault"> {
  archive: Pick<Archive, "draft" | "takeDrafted">;
  format: HistoryFormat<M>;
  onObstacle(obstacle: Obstacle): void;
  imageAt(handle: string): Promise<string | undefined>;
}

/**
 * The host hands over the whole original history for every request, and any instance may be asked. So every decision is
 * made by playing the history one message at a time, and depends only on what precedes it.
 */
export interface Timeline<M> {
  readonly steps: readonly Step[];
  context(): Context;
  /** Keeps these steps and forgets any others. The last fold among them must have its `after`. */
  startFrom(steps: readonly Step[]): void;
  /** Plays the messages that have no step yet. */
  play(history: readonly M[], terms: Terms): Promise<void>;
}

function pinEvents({ message }: Incoming, context: Context, targets: readonly PinTarget[]): Event[] {
  const isPinned = targets.some((target) =>
    message.role === "tool"
      ? "toolCallId" in target && target.toolCallId === message.callId
      : message.role === "assistant" && "reply" in target && message.text.includes(target.reply),
  );
  const pin = isPinned && messagePins(context.messages).find((one) => one.kind === "message" && one.id === message.id);
  return pin ? [{ type: "pin", pin }] : [];
}

const callsIn = (messages: readonly Message[]): string[] =>
  messages.flatMap((message) => (message.role === "assistant" ? message.calls.map(({ id }) => id) : []));
const answersIn = (messages: readonly Message[]): string[] =>
  messages.flatMap((message) => (message.role === "tool" ? message.callId : []));

/** A provider's own tools may answer some replies later, and one reply may arrive as several messages. */
function splitsATurn(folded: readonly Message[], kept: readonly Message[]): boolean {
  const lastIndex = indexOf(folded.at(-1)?.id ?? "");
  const endsInReply = folded.some(({ role, id }) => role === "assistant" && indexOf(id) === lastIndex);
  if (endsInReply && kept[0]?.role === "assistant") return true;
  const [keptCalls, answered] = [new Set(callsIn(kept)), new Set(answersIn(folded))];
  if (answersIn(kept).some((id) => !keptCalls.has(id))) return true;
  const openLoop = folded.slice(folded.findLastIndex(({ role }) => role === "user") + 1);
  return !kept.some(({ role }) => role === "user") && callsIn(openLoop).some((id) => !answered.has(id));
}

export function createTimeline<M>(options: TimelineOptions<M>): Timeline<M> {
  const { archive, format, onObstacle } = options;
  let steps: Step[] = [];
  let context = emptyContext();
  let events: Event[] = [];
  const { refold, planned } = refolding(() => applier);
  function happen(event: Event): void {
    events.push(event);
    applyEvent(context, event, refold);
  }
  const applier = createApplier({
    ...options,
    store: archive.draft,
    state: { get: () => context.state, set: (state) => happen({ type: "state", state }) },
  });

  /** A request can follow a user's message, or the last of the results that a reply waits for. */
  function endsATurn(incoming: readonly Incoming[], history: readonly M[]): boolean {
    const role = incoming[0]?.message.role;
    if (role !== "tool" && role !== "notice") return role === "user";
    const at = context.messages.findLastIndex((message) => message.role === "assistant");
    const reply = context.messages[at];
    if (reply?.role !== "assistant") return false;
    const answered = new Set(context.messages.slice(at).map((message) => message.role === "tool" && message.callId));
    const open = reply.calls.filter(({ id }) => !answered.has(id));
    if (open.length === 0) return true;
    const [read] = format.read(history[indexOf(reply.id)] as M, indexOf(reply.id), () => undefined);
    return open.every(({ id }) => read?.providerCalls?.includes(id));
  }

  async function foldAt({ request }: Terms, serverHistory: boolean): Promise<StepFold | undefined> {
    const model = serverHistory ? { ...request.model, serverHistory } : request.model;
    const { obstacle, fold, edits, fixedTokens } = decide(
      applier,
      context,
      { ...request, model },
      { keepBoundReasoning: true },
    );
    if (obstacle) onObstacle(obstacle);
    if (!fold) return undefined;
    if (splitsATurn(context.messages.slice(0, -fold.messages.length), fold.messages)) return undefined;
    await applier.commit(fold, fixedTokens);
    const { checkpoint, summary, tokensBefore, tokensAfter } = fold;
    planned(fold, context);
    applyEvent(context, { type: "fold", checkpoint, edits }, refold);
    context.undo = undefined;
    const dropsReasoning = edits.some(({ kind }) => kind === "drop-reasoning");
    const forced = fold.reason === "window";
    return { checkpoint, summary, forced, tokensBefore, tokensAfter, dropsReasoning, after: afterFoldOf(context) };
  }

  async function playOne(history: readonly M[], terms: Terms, breathe: () => Promise<void>): Promise<Step> {
    const { request, maxChars, pins } = terms;
    const limit = foldLimitOf(request);
    const situation = {
      applier,
      context,
      maxChars,
      room: limit && limit - request.fixedTokens,
      imageAt: options.imageAt,
    };
    const incoming = format.read(history[steps.length] as M, steps.length, (id) => callIn(context, id)?.input);
    events = [];
    const step: Step = { events, outcomes: [], handles: [], tokens: 0 };
    for (const target of steps.length === 0 ? pins : [])
      if ("file" in target) happen({ type: "pin", pin: { kind: "file", path: target.file } });
    for (const one of incoming) {
      const { message, outcome } =
        one.message.role === "tool"
          ? await readResult(one.message, one.output, situation)
          : { ...one, outcome: undefined };
      happen({ type: "message", message, reasoning: one.reasoning });
      pinEvents(one, context, pins).forEach(happen);
      if (outcome) step.outcomes.push(outcome);
      step.tokens += estimateTokens(message);
      if (isChecked(one.reasoning, request.model)) step.hasCheckedReasoning = true;
      if (one.isProviderSummary) step.isProviderSummary = true;
      await breathe();
    }
    step.handles = archive.takeDrafted();
    if (!endsATurn(incoming, history)) return step;
    const serverHistory = steps.some(({ isProviderSummary }) => isProviderSummary);
    const fold = await applier.guard("fold the history", () => foldAt(terms, serverHistory));
    const folded = archive.takeDrafted();
    return fold ? { ...step, fold, handles: [...step.handles, ...folded] } : step;
  }

  function startFrom(kept: readonly Step[]): void {
    steps = [...kept];
    const foldedAt = steps.findLastIndex(({ fold }) => fold);
    const after = steps[foldedAt]?.fold?.after;
    context = after ? contextOf(after) : emptyContext();
    for (const step of steps.slice(foldedAt + 1)) for (const event of step.events) applyEvent(context, event, refold);
  }

  return {
    startFrom,
    get steps() {
      return steps;
    },
    context: () => context,
    async play(history, terms) {
      const breathe = pacer();
      try {
        while (steps.length < history.length) {
          steps.push(await playOne(history, terms, breathe));
          await breathe();
        }
      } catch (error) {
        // The step that failed may have changed the context.
        startFrom(steps);
        throw error;
      }
    },
  };
}
