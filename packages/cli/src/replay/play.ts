import { CLAUDE_CODE_FOLDS_APART } from "@se/clients/claude-code-limits";
import type { Message } from "@se/compact";
import type { RequestFacts, Split } from "@se/harness";
import { cacheRulesOf, emptySplit, limitOf, sizeOf } from "@se/harness/internal";
import { counted, type Unit } from "../format.ts";
import { isInterruption } from "../sessions/prompts.ts";
import type { Recording, Request } from "../sessions/recording.ts";
import { type Arm, plainArm, recordedArm } from "./arms/arm.ts";
import { BASELINES } from "./arms/baselines.ts";
import { harnessArm, OVERHEAD_TOKENS } from "./arms/harness-arm.ts";
import { assumedSummary } from "./arms/summaries.ts";
import { baseOf, type Scale, scaleOf } from "./billing/anchor.ts";
import { fixedPricing, sessionPricing, type Tariff } from "./billing/prices.ts";
import { tariffUnder, withReadsAt } from "./billing/repricing.ts";
import { type Block, compare, countTokens } from "./blocks.ts";
import { markedTokensIn } from "./cache/breakpoints.ts";
import { type Cache, cachesOf, NEVER_EXPIRES } from "./cache/lifetimes.ts";
import { lifetimeBillsOf } from "./cache/other-lifetime.ts";
import { modelFactsOf, usageOf } from "./facts.ts";
import type { LifetimeBills, Tally } from "./figures.ts";
import type { Method } from "./method.ts";
import { createMissFinder, declaredIn, quotesIn } from "./misses.ts";
import { extraOf, type Lane, loadOf, type Measure, score, type Terms } from "./score.ts";
import { createSizes } from "./sizes/sizes.ts";
import { isRequest, stepsToPlay, textsIn } from "./steps.ts";
import { emptyTally } from "./tally.ts";

export interface Played {
  requests: number;
  unit: Unit;
  /** Whether the plain figures are the provider's own. */
  anchored: boolean;
  arms: Record<string, Tally>;
  /** By profile. */
  split: Record<string, Split>;
  cacheLifetimes?: LifetimeBills;
  notes: string[];
}

export interface Hooks {
  /** Whether an earlier file held this request. It is played, but not counted again. */
  isCopy(request: Request): boolean;
  /** Told of each request that is counted, with the measures by arm. */
  onRequest?(measures: ReadonlyMap<string, Measure>): void;
  onProgress?(share: number): void;
}

/** pi's own system prompt and four tools, for a session that did not record its own. */
const USUAL_SYSTEM_TOKENS = 1200;

/** Plays a recording through every arm at once, request by request. */
export async function play(recording: Recording, method: Method, hooks: Hooks): Promise<Played> {
  const steps = stepsToPlay(recording, method);
  const requests = steps.filter(isRequest);
  const listed = method.fixedPrices
    ? fixedPricing(method.fixedPrices)
    : sessionPricing(requests, { prices: method.prices });
  const pricing = method.readsAt ? withReadsAt(listed, method.readsAt) : listed;
  const caches = cachesOf(method.fixedPrices ? [] : requests, recording.format);
  const cacheOf = (request: Request): Cache => caches.get(request) ?? NEVER_EXPIRES;
  const tariffOf = (request: Request): Tariff => tariffUnder(pricing.of(request), request, cacheOf(request));
  const sizes = createSizes(steps);
  /** The recorded time. */
  let clock = 0;
  const notes = new Set<string>();
  const laneOf = (name: string, arm: Arm): Lane => ({
    name,
    arm,
    tally: emptyTally(),
    findMisses: createMissFinder(recording.system),
    split: emptySplit(),
    summaries: 0,
  });
  const plain = laneOf("plain", plainArm());
  const onFault = (fault: string): void => void notes.add(`the harness ${fault}`);
  const host = { sizes, now: () => clock, onFault };
  const profiles = method.profiles.map((profile) => laneOf(profile, harnessArm(profile, recording, host)));
  const lanes = [plain, ...profiles, ...method.baselines.map((baseline) => laneOf(baseline, BASELINES[baseline]()))];
  /** The lane whose requests the provider saw. */
  const basis = recording.harnessed ? laneOf("recorded", recordedArm(true)) : plain;
  const everyLane = [...new Set([basis, ...lanes])];

  const usualSystem = USUAL_SYSTEM_TOKENS + (recording.harnessed ? OVERHEAD_TOKENS : 0);
  let scale: Scale = { fixed: recording.system ? countTokens(recording.system) : usualSystem, ratio: 1, tokenizer: 1 };
  let base: number | undefined;
  let lastSize: number | undefined;
  /** A request whose results are still coming in. */
  let open: Request | undefined;
  /** Whether the user has written since the last request. */
  let prompted = false;
  /** The newest request that has a reply. */
  let last: Request | undefined;
  const own = new Set<Request>();
  const declared = declaredIn(textsIn(steps));
  const markedTokens = markedTokensIn(steps);
  const onlyBetweenPrompts = method.betweenPrompts;
  const leastApart = recording.format === "claude-code" ? CLAUDE_CODE_FOLDS_APART : 0;
  const requestsSinceFold = new Map<Lane, number>();

  const fixedTokensOf = (arm: Arm): number => scale.fixed + extraOf(arm, basis.arm, scale);
  const sizer = (arm: Arm) => (messages: readonly Message[]) =>
    messages.reduce((sum, message) => sum + scale.ratio * sizes.blockOf(message).tokens, fixedTokensOf(arm));
  const historyOf = (arm: Arm): readonly Message[] => arm.history(sizer(arm));
  const blocksOf = (arm: Arm): Block[] => historyOf(arm).map(sizes.blockOf);
  const factsOf = (arm: Arm, request: Request): RequestFacts => ({
    model: modelFactsOf(request, tariffOf(request), method),
    fixedTokens: Math.round(fixedTokensOf(arm)),
    cacheLifetimeMs: cacheOf(request).lifetimeMs,
  });

  /** `last` is the newest request that was sent, whose model and cache are the ones that the host knows of. */
  async function offerFold(last: Request): Promise<void> {
    for (const lane of lanes) {
      const { arm } = lane;
      if (!arm.endTurn || lane.fold || (requestsSinceFold.get(lane) ?? leastApart) < leastApart) continue;
      const before = blocksOf(arm);
      const fold = await arm.endTurn(factsOf(arm, last));
      lane.fold = fold && { ...fold, before, after: blocksOf(arm) };
    }
  }

  /**
   * A history can outgrow the window when the recorded folds are taken out of it, or when a smaller window is given.
   * The host would then have summarised it. A size that the provider accepted is never too large.
   */
  async function summariseIfFull(lane: Lane, request: Request): Promise<void> {
    const { arm } = lane;
    const next = factsOf(arm, request);
    const limit = limitOf(next.model);
    if (!limit || !(recording.harnessed || method.fixedPrices)) return;
    const history = historyOf(arm);
    const tokens = sizer(arm)(history);
    const accepted = request.usage ? sizeOf(request.usage) + Math.max(0, extraOf(arm, basis.arm, scale)) : 0;
    if (tokens <= Math.max(limit, accepted) || arm.declinesSummary?.(tokens, next)) return;
    const id = `assumed summary ${++lane.summaries}`;
    await arm.apply(assumedSummary(id, history, next.model, { ...scale, fixed: next.fixedTokens }, sizes));
  }

  function termsOf(request: Request): Terms {
    const { usage, model, reply } = request;
    const isCold = method.coldRewrites || (!method.fixedPrices && cacheRulesOf(model).matches === "breakpoints");
    const readAfterRewrite = isCold ? Math.min(base ?? scale.fixed, markedTokens) : undefined;
    const quotes = reply ? quotesIn(reply, declared, recording.cwd, recording.dialect) : [];
    const tariff = tariffOf(request);
    return { plain, basis, profiles, usage, tariff, scale, lastSize, readAfterRewrite, quotes, prompted };
  }

  async function tellUsage(lane: Lane, request: Request, terms: Terms): Promise<void> {
    const { arm, sent } = lane;
    if (!arm.afterReply || !sent || !request.reply) return;
    const usage = usageOf(loadOf(lane, sent, terms), sizes.outputOf(request), request, cacheOf(request));
    await arm.afterReply({ usage, calls: request.reply.calls.map(({ name }) => name) }, factsOf(arm, request));
  }

  async function send(request: Request): Promise<void> {
    const { usage } = request;
    sizes.moveTo(request);
    if (usage) {
      basis.sent = compare(blocksOf(basis.arm), basis.sent?.blocks);
      base ??= baseOf(usage, basis.sent);
      scale = scaleOf(usage, basis.sent, base, sizes.ratio());
    }
    const sending = everyLane.filter(({ arm }) => arm.hasTools || !request.ours);
    for (const lane of sending.filter((lane) => !usage || lane !== basis)) {
      if (lanes.includes(lane)) await summariseIfFull(lane, request);
      lane.sent = compare(blocksOf(lane.arm), lane.sent?.blocks);
    }
    const terms = termsOf(request);
    const scored = sending.filter((lane) => lanes.includes(lane));
    if (!hooks.isCopy(request)) {
      own.add(request);
      const measures = score(scored, terms);
      hooks.onRequest?.(measures);
    }
    clock = request.answeredAt ?? clock;
    for (const lane of scored) await tellUsage(lane, request, terms);
    for (const lane of lanes) {
      requestsSinceFold.set(lane, lane.fold ? 1 : (requestsSinceFold.get(lane) ?? leastApart) + 1);
      lane.fold = undefined;
    }
    lastSize = usage ? sizeOf(usage) : scale.fixed + scale.ratio * (basis.sent?.tokens ?? 0);
    // The plain host does not send a request that only calls our tools, so the prompt is still to be answered.
    prompted &&= !!request.ours;
  }

  for (const [index, step] of steps.entries()) {
    if (open && (step.kind !== "message" || step.message.role !== "tool")) {
      const hasStopped = open.reply?.calls.length === 0 || isInterruption(step);
      if (hasStopped || !onlyBetweenPrompts) await offerFold(open);
      open = undefined;
    }
    if (!isRequest(step)) {
      // What the client adds to a summary unrecorded, such as files, differs from what it added to the first prompt.
      if (step.kind === "compaction" && step.kept.size === 0) base = undefined;
      prompted ||= step.kind === "message" && step.message.role === "user";
      for (const { arm } of everyLane) await arm.apply(step);
      continue;
    }
    clock = step.sentAt ?? clock;
    // An expired cache is written again anyway, so the harness is asked once more, if the client lets it.
    if (last?.answeredAt && !onlyBetweenPrompts && clock - last.answeredAt > cacheOf(last).lifetimeMs) {
      await offerFold(last);
    }
    await send(step);
    hooks.onProgress?.(index / steps.length);
    if (!step.reply) continue;
    for (const { arm } of everyLane) await arm.apply({ kind: "message", message: step.reply, ours: step.ours });
    open = step;
    last = step;
  }

  const copies = requests.length - own.size;
  const unrecorded = [...own].filter(({ usage }) => !usage).length;
  if (plain.summaries > 0) {
    notes.add(`plain is taken to have been summarised ${counted(plain.summaries, "time")}, when the window was full`);
  }
  if (copies > 0) notes.add(`counted with the session that it continues: ${counted(copies, "request")}`);
  if (unrecorded > 0 && !method.fixedPrices) {
    notes.add(`estimated for want of recorded usage: ${counted(unrecorded, "request")}`);
  }
  for (const note of pricing.notes) notes.add(note);
  return {
    requests: own.size,
    unit: pricing.unit,
    anchored: !recording.harnessed && unrecorded === 0,
    arms: Object.fromEntries(lanes.map(({ name, tally }) => [name, tally])),
    split: Object.fromEntries(profiles.map(({ name, split }) => [name, split])),
    cacheLifetimes: lifetimeBillsOf(recording, steps, pricing, (request) => own.has(request)),
    notes: [...notes],
  };
}
