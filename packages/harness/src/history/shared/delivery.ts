// Carries out a request's decisions as far as the shared store allows.
import { createApplier } from "../../conversation/applier.ts";
import { fixedTokensOf, requestTokensOf, scaleOf, totalOf } from "../../conversation/counting.ts";
import { foldLimitOf } from "../../conversation/room.ts";
import type { Activity } from "../../conversation/steering/notices.ts";
import { type Decision, decisionsOf, isFact, journalInMemory } from "../../journal/journal.ts";
import { reasoningRule } from "../../providers/reasoning.ts";
import { withoutReasoningOf } from "../changes.ts";
import type { Changes } from "../format.ts";
import { holdsReply } from "../turns.ts";
import { type ArchiveOptions, createArchive } from "./archive.ts";
import { type HashedPoint, pointsOf } from "./keys.ts";
import { pagesIn } from "./pages.ts";
import { createPlayer, type Player, type PlayerOptions, type Situation } from "./player.ts";
import { type Handed, shareJournal } from "./shared-journal.ts";

export interface Order extends Situation {
  /** The hash of all else that the decisions depend on. It starts the chain of keys. */
  seed: string;
  /** Without a recall tool a request is held, as it is in an outage. */
  canRecall: boolean;
  /** Only as much of the history as has been sent before is looked at, and nothing is saved. */
  decidesNothing?: boolean;
}

export interface Delivered {
  changes: Changes;
  /** What is new in this request. */
  activities: Activity[];
  /** Its estimated size. */
  tokens: number;
  /** Its cache was taken to have expired. */
  cold?: boolean;
  /** Set if the store failed, and decisions were due that needed it. */
  outage?: { cause: unknown };
  /**
   * - `held`: what was sent before stays as it was, new results go whole, and a fold waits.
   * - `original`: the instance cannot tell what was archived, so the whole history goes as it came.
   * - `forced`: either would not have fitted, so all is carried out. The caller's history still has the originals.
   */
  mode: "usual" | "held" | "original" | "forced";
}

export interface Delivery<M> {
  player: Player<M>;
  /** What the model recalls from. */
  store: ReturnType<typeof createArchive>["reader"];
  /** The history that was last delivered. */
  points(): readonly HashedPoint<M>[];
  /** The characters of all the messages that it has decided on, in any history. Its memory grows with this. */
  size(): number;
  deliver(history: readonly M[], order: Order): Promise<Delivered>;
  /** Adds what became of the request that ended at this key, and shares that. */
  note(key: string | undefined, outcome: Decision): Promise<void>;
  /** Shares the decisions that `deliver` left for later, unless `note` has. */
  flush(): Promise<void>;
}

export type DeliveryOptions<M> = Omit<PlayerOptions<M>, "store" | "journal" | "reader"> &
  ArchiveOptions & {
    /**
     * For a process that outlives its requests: the journal is saved so long after `prepare`, or with the answer if that
     * is sooner, and is not read for the turn that follows that answer. By default `prepare` waits for both. Archived texts
     * are always stored first.
     */
    savesAfterMs?: number;
    /**
     * For a process that drops conversations from memory: keeps what each request was like, by its key. That is small, and
     * with it a history is decided again as it was, even if the store has only another history's decisions.
     */
    facts?: { get(key: string): readonly Decision[] | undefined; set(key: string, facts: readonly Decision[]): void };
  };

/** What a message's keys and decisions count as, however short it is. */
const LEAST_MESSAGE_CHARS = 200;

const sizeOf = ({ fingerprint }: HashedPoint<unknown>): number =>
  fingerprint.reduce((sum: number, item) => sum + (typeof item === "string" ? item.length : 1), LEAST_MESSAGE_CHARS);

export function createDelivery<M>(options: DeliveryOptions<M>): Delivery<M> {
  const { driver, conversationId, format, facts, maskSecrets = true } = options;
  const journal = journalInMemory();
  const archive = createArchive(options, redraft, (): string[] => player.handles());
  const reader: PlayerOptions<M>["reader"] = {
    runTool(name, input, history) {
      const state = { get: () => player.engine.context().state, set() {} };
      return createApplier({ ...options, session: conversationId, store: archive.reader, state }).runTool(
        name,
        input,
        history,
      );
    },
  };
  const player = createPlayer({ ...options, journal, reader, store: archive.draft });
  const shared =
    driver && conversationId
      ? shareJournal(journal, pagesIn(driver, conversationId, options.parentId), maskSecrets)
      : undefined;
  let points: HashedPoint<M>[] = [];
  let order: Order | undefined;
  /** Until an instance has reached the store once, it does not know that anything was ever archived. */
  let hasServed = false;
  /** Whether the last request's decisions and texts reached the store. */
  let isShared = false;
  let awaitsFlush = false;
  let redrafted: Promise<unknown> | undefined;
  let size = 0;

  /** Decides the history again from the facts of its requests, which puts in the draft what other instances archived. */
  async function redraft(): Promise<void> {
    const known = journalInMemory();
    for (const { key } of points)
      for (const decision of journal.get(key)) if (isFact(decision)) known.add(key, decision);
    // A call that saves a lesson has had its effect.
    const again = { ...options, journal: known, store: archive.draft, lessons: undefined, onObstacle: undefined };
    redrafted ??= order && createPlayer(again).play(points, order);
    await redrafted;
  }

  function handed(): Handed {
    const messagesOf = ({ message }: HashedPoint<M>, at: number) => format.read(message, at, () => undefined);
    const sources = () =>
      points
        .flatMap(messagesOf)
        .map(({ message }) => message)
        .reverse();
    return { points, seed: order?.seed ?? "", sources };
  }

  async function failureOf(work: Promise<unknown> | undefined): Promise<Delivered["outage"]> {
    try {
      await work;
      return undefined;
    } catch (cause) {
      archive.noteOutage();
      return { cause };
    }
  }

  async function load(): Promise<void> {
    const changedFrom = await shared?.load(handed());
    if (changedFrom === undefined) return;
    player.rewind(changedFrom);
    const decisions = points.flatMap(({ key }) => journal.get(key));
    archive.trust(decisions.flatMap((decision) => (decision.type === "archived" ? decision.handles : [])));
    redrafted = undefined;
    hasServed ||= decisions.some(({ type }) => type === "prepared");
  }

  async function save(): Promise<void> {
    awaitsFlush = false;
    if ((await shared?.save(handed())) !== false) return;
    options.onFault?.(
      "this conversation's decisions are too large to share, or hold a secret that cannot be masked. Each new instance makes them again.",
    );
  }

  /** The index of the first message that follows the last request in the journal. */
  const firstUndecided = (): number =>
    points.findLastIndex(({ key }) => decisionsOf(journal, key, "prepared").length > 0) + 1;

  /** Another instance may have retried our last request under other conditions. Its reply then shows how it was really sent. */
  function believeMark(): void {
    const at = firstUndecided();
    const reply = points[at];
    const mark = reply && format.markOf?.(reply.message);
    const request = decisionsOf(journal, points[at - 1]?.key ?? "", "request").at(-1);
    if (!mark || !request || !(mark.counted || mark.held)) return;
    if (!!mark.cold === !!request.cold && !!mark.held === !!request.held) return;
    const from = points.slice(0, at).findLastIndex(({ message }) => format.markOf?.(message)) + 1;
    for (const { key } of points.slice(from, at)) journal.forget(key);
    player.rewind(from);
  }

  /** Decides the newest request again, with everything held or with nothing. Messages before `firstNew` were sent already. */
  async function playAgain(now: Order, firstNew: number, held: boolean): Promise<Activity[]> {
    const from = Math.max(firstNew, player.read.findLastIndex(holdsReply) + 1);
    for (const { key } of points.slice(from)) journal.forget(key);
    journal.add(points.at(-1)?.key ?? "", { type: "request", fixedTokens: now.request.fixedTokens, held });
    player.rewind(from);
    return player.play(points, now);
  }

  function delivered(mode: Delivered["mode"], activities: Activity[], { request }: Order): Delivered {
    const tokens = requestTokensOf(player.engine.context(), request.fixedTokens);
    const cold = decisionsOf(journal, points.at(-1)?.key ?? "", "request").at(-1)?.cold;
    return { mode, activities, tokens, cold, changes: player.changes() };
  }

  function original({ request }: Order): Delivered {
    // A reply with no mark followed a shortened history, and its reasoning is bound to that.
    const lastUnmarked = points.findLastIndex(({ message }) => !(format.markOf?.(message) ?? { held: true }).held);
    const isBound = reasoningRule(request.model) === "bound";
    const changes = withoutReasoningOf(player.read.slice(0, isBound ? lastUnmarked + 1 : 0));
    const context = player.engine.context();
    const tokens = fixedTokensOf(context, request.fixedTokens) + totalOf(player.read.flat(), scaleOf(context));
    return { mode: "original", activities: [], tokens, changes };
  }

  async function withoutStore(usual: Delivered, now: Order, firstNew: number): Promise<Delivered> {
    const hasNews = usual.activities.length > 0;
    if (hasNews) await playAgain(now, firstNew, true);
    const isUnsure = !hasServed && player.handles().length > 0;
    if (!hasNews && !isUnsure) return usual;
    const held = isUnsure ? original(now) : delivered("held", [], now);
    if (
      held.tokens <= (foldLimitOf(player.engine.context(), now.request) ?? held.tokens) ||
      held.tokens <= usual.tokens
    )
      return held;
    hasServed = true;
    return delivered("forced", hasNews ? await playAgain(now, firstNew, false) : [], now);
  }

  /** With other settings every decision is made again. What the provider counted still holds, as far as the history is the same. */
  function startAnew(before: readonly HashedPoint<M>[]): void {
    const counts = before.map(({ key }) => decisionsOf(journal, key, "answered"));
    journal.clear();
    redrafted = undefined;
    for (const [at, { key, digest }] of points.entries()) {
      if (digest !== before[at]?.digest) break;
      for (const answered of counts[at] ?? []) journal.add(key, answered);
    }
  }

  function takeFacts(from: number): void {
    for (const { key } of points.slice(from))
      if (journal.get(key).length === 0) for (const fact of facts?.get(key) ?? []) journal.add(key, fact);
  }

  const keepFacts = (key = ""): void => facts?.set(key, journal.get(key).filter(isFact));

  /** Whether this history is the last one, which was answered here, and one more turn. No other instance has served it since. */
  function isNextTurn(before: readonly HashedPoint<M>[]): boolean {
    const key = before.at(-1)?.key;
    if (!key || points[before.length - 1]?.key !== key || decisionsOf(journal, key, "answered").length === 0)
      return false;
    const added = points
      .slice(before.length)
      .map(({ message }, at) => format.read(message, before.length + at, () => undefined));
    return added.filter(holdsReply).length === 1;
  }

  async function deliver(history: readonly M[], now: Order): Promise<Delivered> {
    const isAnew = now.seed !== order?.seed;
    const before = points;
    points = await pointsOf(history, format, now.seed, isAnew ? [] : before);
    order = now;
    if (isAnew) startAnew(before);
    const firstUnseen = firstUndecided();
    takeFacts(firstUnseen);

    const isLevel = options.savesAfterMs !== undefined && isShared && isNextTurn(before);
    const awaitedFlush = awaitsFlush;
    isShared = false;
    awaitsFlush = false;
    let outage = isLevel ? undefined : await failureOf(load());
    if (now.decidesNothing)
      points = points.slice(0, points.findLastIndex(({ key }) => decisionsOf(journal, key, "request").length > 0) + 1);
    for (const point of points.slice(firstUnseen)) size += sizeOf(point);
    believeMark();
    const firstNew = firstUndecided();
    const activities = await player.play(points, now);
    // A request that was held stays so when it is tried again.
    const wasHeld = decisionsOf(journal, points.at(-1)?.key ?? "", "request").at(-1)?.held;
    const usual = delivered(wasHeld ? "held" : "usual", activities, now);
    if (!now.canRecall) return withoutStore(usual, now, firstNew);
    outage ??= await failureOf(archive.publish(player.handles()));
    if (outage) {
      const result = await withoutStore(usual, now, firstNew);
      return result.mode === "usual" ? result : { ...result, outage };
    }
    hasServed = true;
    keepFacts(points.at(-1)?.key);
    // Another instance that misses these decisions makes the same ones.
    awaitsFlush = now.decidesNothing ? awaitedFlush : options.savesAfterMs !== undefined;
    isShared = now.decidesNothing || awaitsFlush || !(await failureOf(save()));
    return usual;
  }

  async function note(key: string | undefined, outcome: Decision): Promise<void> {
    if (key !== player.branch.keys.at(-1)) {
      // Another history was delivered while this one waited for its answer.
      if (facts && key && !player.branch.keys.includes(key)) journal.add(key, outcome);
      return keepFacts(key);
    }
    player.branch.write(outcome);
    keepFacts(key);
    // In an outage the next request that reaches the store shares it.
    if (isShared) await failureOf(save());
  }

  async function flush(): Promise<void> {
    if (awaitsFlush) isShared = !(await failureOf(save()));
  }

  return { player, store: archive.reader, points: () => points, size: () => size, deliver, note, flush };
}
