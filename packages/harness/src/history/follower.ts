import type { Message } from "@se/compact";
import { afterRequest, type Position } from "../accounting/comparison.ts";
import { createEngine, type Engine, type EngineOptions } from "../conversation/engine.ts";
import type { Event } from "../conversation/events.ts";
import type { Activity } from "../conversation/steering/notices.ts";
import { type Branch, createBranch } from "../journal/branch.ts";
import { decisionsOf, type Journal, type ResultDecision, START_KEY } from "../journal/journal.ts";
import type { RequestFacts } from "../providers/model.ts";
import { changesTo } from "./changes.ts";
import { type Changes, type Format, type Incoming, type Point, sameFingerprint } from "./format.ts";
import { pacer } from "./pace.ts";
import { decideResult, type ResultOptions } from "./results.ts";
import { callIn, endsATurn, holdsReply, splitsATurn } from "./turns.ts";

export interface FollowerOptions<M> extends Omit<EngineOptions, "log" | "announce">, ResultOptions {
  format: Pick<Format<M>, "read">;
  journal: Journal;
}

/** What the decisions for one request depend on. */
export interface Terms {
  /** The request that follows the message at this index. Nothing is folded without one. */
  requestAt(index: number): RequestFacts | undefined;
  /** Called before a message that the journal does not cover is decided. */
  beforeMessage?(index: number): void;
  /** Called once the conversation has that message. */
  afterMessage?(incoming: readonly Incoming[]): void;
  /** Called once the decisions for a request are in the journal. */
  afterTurn?(index: number): void;
}

/** Runs a conversation on a history that the host hands over whole, with the decisions in a journal. */
export interface Follower<M> {
  engine: Engine;
  branch: Branch;
  /** What was read of each message. */
  readonly read: readonly (readonly Incoming[])[];
  /** Brings the conversation level with a history, and decides nothing. */
  follow(history: readonly Point<M>[]): Promise<void>;
  /** The same before a request, with the decisions that are due. Returns the new ones, for `engine.announce`. */
  prepare(history: readonly Point<M>[], terms: Terms): Promise<Activity[]>;
  /** Forgets all but the first `length` messages, so that the rest and their decisions are read again. */
  rewind(length: number): void;
  changes(): Changes;
}

const isAbout = (event: Event, ids: ReadonlySet<string>): boolean =>
  (event.type === "message" && ids.has(event.message.id)) || (event.type === "filtered" && ids.has(event.id));

function withDecision(message: Message, decision: ResultDecision | undefined): Message {
  if (message.role !== "tool") return message;
  if (!decision) return { ...message, shortened: null };
  const { text, images, shortened } = decision;
  return { ...message, text, ...(images && { images }), shortened };
}

export function createFollower<M>(options: FollowerOptions<M>): Follower<M> {
  const { format, journal, decidesPast } = options;
  const branch = createBranch(journal);
  const points: Point<M>[] = [];
  const read: Incoming[][] = [];
  /** Those of the request that is being prepared, if one is, each with the index of the message at which it was decided. */
  let activities: { index: number; activity: Activity }[] | undefined;
  /** The saved position from which the meter last went on. */
  let position: Position | undefined;

  const engine: Engine = createEngine({
    ...options,
    log: branch,
    async announce(activity) {
      if (activities) activities.push({ index: read.length - 1, activity });
      else await engine.announce(activity);
    },
  });
  const { applier } = engine;

  function rewind(length: number): void {
    points.splice(length);
    read.splice(length);
    branch.rewind(length);
  }

  function readNext(point: Point<M>): Incoming[] {
    const incoming = format.read(point.message, read.length, (callId) => callIn(read, callId)?.input);
    const answered = decisionsOf(journal, points.at(-1)?.key ?? START_KEY, "answered").at(-1);
    points.push(point);
    read.push(incoming);
    branch.advance(point.key);
    if (answered) branch.replay([{ type: "counted", counted: answered.counted }]);
    return incoming;
  }

  /** A summary gets the text that was handed over for it, and the messages that it keeps as they were first sent. */
  function eventsFor(one: Incoming, key: string): Event[] {
    const { message, reasoning, fixed, startsAnew, followedBy = [] } = one;
    if (startsAnew) {
      const { text: note, handle } = decisionsOf(journal, key, "hand-over").at(-1) ?? {};
      return [{ type: "summary", message: { ...message, ...(note && { note }) }, earlier: handle }];
    }
    const kept = new Set(followedBy);
    const again = kept.size > 0 ? new Set(branch.events().filter((event) => isAbout(event, kept))) : [];
    return [{ type: "message", message: withDecision(message, decisionOn(one, key)), reasoning, fixed }, ...again];
  }

  const decisionOn = ({ message }: Incoming, key: string): ResultDecision | undefined =>
    decisionsOf(journal, key, "result").findLast(({ id }) => id === message.id);

  function replay(point: Point<M>): void {
    for (const one of readNext(point)) branch.replay(eventsFor(one, point.key));
    branch.replay(journal.get(point.key));
  }

  async function decide(point: Point<M>, terms: Terms, breathe: () => Promise<void>): Promise<void> {
    const index = read.length;
    const earlier = journal.get(point.key);
    terms.beforeMessage?.(index);
    const incoming = readNext(point);
    for (const one of incoming) {
      const { message: result, output } = one;
      if (result.role === "tool" && output && !decisionOn(one, point.key)) {
        const call = callIn(read, result.callId) ?? { id: result.callId, name: one.toolName ?? "", input: {} };
        const met = { result, call, output, lead: one.lead, request: () => terms.requestAt(index) };
        const decision = await decideResult(engine, met, options);
        if (decision) await applier.guard("save a shortened result", () => branch.write(decision));
      }
      branch.replay(eventsFor(one, point.key));
      await breathe();
    }
    branch.replay(earlier);
    terms.afterMessage?.(incoming);
  }

  async function endTurn(terms: Terms, mayFold: boolean): Promise<void> {
    const index = read.length - 1;
    const request = mayFold && terms.requestAt(index);
    if (request) {
      const isSummarised = read.some((some) => some.some(({ isProviderSummary }) => isProviderSummary));
      const model = isSummarised ? { ...request.model, serverHistory: true } : request.model;
      const accepts = (folded: readonly Message[], kept: readonly Message[]) => !splitsATurn(read, folded, kept);
      await applier.guard("fold the history", () => engine.fold({ ...request, model }, { accepts }));
    }
    await applier.guard("save a request's decisions", () => {
      const after = afterRequest(applier.meter.save());
      branch.write({ type: "prepared", position: after });
      position = after;
      terms.afterTurn?.(index);
    });
  }

  /** Rewinds to what this history shares with the last one, and replays it up to `end`. */
  async function replayTo(history: readonly Point<M>[], end: number): Promise<void> {
    const differsAt = points.findIndex((point, at) => {
      const now = history[at];
      return !now || now.key !== point.key || !sameFingerprint(now.fingerprint, point.fingerprint);
    });
    if (differsAt !== -1) rewind(differsAt);
    const breathe = pacer();
    for (const point of history.slice(read.length, end)) {
      replay(point);
      await breathe();
    }
  }

  /** The accounts follow the branch, so after a rewind, or another process's requests, they go on from what was saved. */
  function resumeAccounts(): void {
    const saved = engine.context().position;
    if (saved !== position) applier.meter.resume(saved);
    position = saved;
  }

  /** The index of the first message that is to be decided now. */
  async function firstUndecided(history: readonly Point<M>[]): Promise<number> {
    const afterKnown = history.findLastIndex(({ key }) => decisionsOf(journal, key, "prepared").length > 0) + 1;
    await replayTo(history, decidesPast ? afterKnown : history.length);
    if (decidesPast) return afterKnown;
    const from = Math.max(afterKnown, read.findLastIndex(holdsReply));
    const withOutput = read.findIndex((some, at) => at >= from && some.some(({ output }) => output));
    return withOutput === -1 ? history.length : withOutput;
  }

  async function prepare(history: readonly Point<M>[], terms: Terms): Promise<Activity[]> {
    const from = await firstUndecided(history);
    rewind(from);
    resumeAccounts();
    const decided: NonNullable<typeof activities> = [];
    activities = decided;

    const breathe = pacer();
    for (const point of history.slice(from)) {
      await decide(point, terms, breathe);
      const isPastRequest = decidesPast && read.length < history.length && endsATurn(read);
      if (!isPastRequest) continue;
      await endTurn(terms, true);
      applier.meter.resume(position);
      await breathe();
    }
    const last = history.at(-1);
    if (last && decisionsOf(journal, last.key, "prepared").length === 0) await endTurn(terms, endsATurn(read));
    // What precedes the last reply was counted by the instance that sent it.
    const lastReply = read.findLastIndex(holdsReply);
    return decided.flatMap(({ index, activity }) => (index >= lastReply ? activity : []));
  }

  return {
    engine,
    branch,
    read,
    rewind,
    async prepare(history, terms) {
      try {
        return await prepare(history, terms);
      } catch (error) {
        // The message at which it failed may have been added in part.
        rewind(Math.max(0, read.length - 1));
        throw error;
      } finally {
        activities = undefined;
      }
    },
    async follow(history) {
      await replayTo(history, history.length);
      resumeAccounts();
    },
    changes: () => changesTo(read, engine.context()),
  };
}
