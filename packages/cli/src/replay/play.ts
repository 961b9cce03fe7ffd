import type { Message, Prices } from "@se/compact";
import type { ModelFacts, Settings, Split } from "@se/harness";
import { emptySplit, limitOf, sizeOf } from "@se/harness/internal";
import { counted, type Unit } from "../format.ts";
import { isInterruption } from "../sessions/prompts.ts";
import type { Recording, Request, Step } from "../sessions/recording.ts";
import { type Arm, plainArm, recordedArm } from "./arms/arm.ts";
import { BASELINES, type Baseline } from "./arms/baselines.ts";
import { harnessArm, OVERHEAD_TOKENS, type Profile } from "./arms/harness-arm.ts";
import { assumedSummary } from "./arms/summaries.ts";
import { baseOf, type Scale, scaleOf } from "./billing/anchor.ts";
import { fixedPricing, sessionPricing, type Tariff } from "./billing/prices.ts";
import { blockOf, compare, countTokens } from "./blocks.ts";
import type { Tally } from "./figures.ts";
import { createMissFinder, declaredIn, quotesIn } from "./misses.ts";
import { extraOf, type Lane, type Measure, score } from "./score.ts";
import { emptyTally } from "./tally.ts";

export interface Method {
  profiles: Profile[];
  baselines: Baseline[];
  /** If given, the recorded usage is ignored: the text is counted, and the cache never expires. */
  fixedPrices?: Prices;
  /** The user's setting. */
  prices?: Settings["prices"];
  /** A rewrite loses the cache for all of the history. */
  coldRewrites: boolean;
  window?: number;
  untilCompaction: boolean;
  /** Plays every session under Claude Code's rule, which allows a fold only between prompts. */
  betweenPrompts?: boolean;
}

export interface Played {
  requests: number;
  unit: Unit;
  /** Whether the plain figures are the provider's own. */
  anchored: boolean;
  arms: Record<string, Tally>;
  /** By profile. */
  split: Record<string, Split>;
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
/** pi summarises when less than this is left of the window. */
const RESERVE_TOKENS = 16_384;

/** The model's id is left out, so every reply keeps its reasoning, as it does where the provider drops what is stale. */
const factsOf = ({ prices, window }: Tariff, method: Method): ModelFacts => ({
  ...{ id: "", mayBeClaude: false, prices },
  window: method.window ?? window,
  summary: { reserveTokens: RESERVE_TOKENS, enabled: false },
});
const isRequest = (step: Step): step is Request => step.kind === "request";

function stepsToPlay({ steps }: Recording, { untilCompaction, fixedPrices }: Method): Step[] {
  const first = steps.findIndex(isRequest);
  const end = untilCompaction ? steps.findIndex(({ kind }, index) => kind === "compaction" && index > first) : -1;
  return steps.slice(0, end === -1 ? undefined : end).flatMap((step): Step[] => {
    if (!isRequest(step)) return [step];
    const usage = !fixedPrices && step.usage && sizeOf(step.usage) > 0 ? step.usage : undefined;
    return step.reply || usage ? [{ ...step, usage }] : [];
  });
}

/** Every text that the session showed or wrote. */
const textsIn = (steps: Step[]): string[] =>
  steps.flatMap((step) => {
    const message = step.kind === "message" ? (step.original ?? step.message) : isRequest(step) && step.reply;
    return message ? blockOf(message).text : [];
  });

/** Plays a recording through every arm at once, request by request. */
export async function play(recording: Recording, method: Method, hooks: Hooks): Promise<Played> {
  const steps = stepsToPlay(recording, method);
  const requests = steps.filter(isRequest);
  const pricing = method.fixedPrices
    ? fixedPricing(method.fixedPrices)
    : sessionPricing(requests, { prices: method.prices });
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
  const profiles = method.profiles.map((profile) => laneOf(profile, harnessArm(profile, recording, onFault)));
  const lanes = [plain, ...profiles, ...method.baselines.map((baseline) => laneOf(baseline, BASELINES[baseline]()))];
  /** The lane whose requests the provider saw. */
  const basis = recording.harnessed ? laneOf("recorded", recordedArm(true)) : plain;
  const everyLane = [...new Set([basis, ...lanes])];

  const usualSystem = USUAL_SYSTEM_TOKENS + (recording.harnessed ? OVERHEAD_TOKENS : 0);
  let scale: Scale = { fixed: recording.system ? countTokens(recording.system) : usualSystem, ratio: 1 };
  let base: number | undefined;
  let lastSize: number | undefined;
  /** A request whose results are still coming in. */
  let open: Request | undefined;
  /** Whether the user has written since the last request. */
  let prompted = false;
  const count = { requests: 0, copies: 0, unrecorded: 0 };
  const declared = declaredIn(textsIn(steps));
  const onlyBetweenPrompts = method.betweenPrompts || recording.format === "claude-code";

  const sizer = (arm: Arm) => (messages: readonly Message[]) =>
    messages.reduce(
      (sum, message) => sum + scale.ratio * blockOf(message).tokens,
      scale.fixed + extraOf(arm, basis.arm),
    );
  const historyOf = (arm: Arm): readonly Message[] => arm.history(sizer(arm));
  const nextRequest = (arm: Arm, history: readonly Message[], tariff: Tariff) => ({
    model: factsOf(tariff, method),
    fixedTokens: scale.fixed + extraOf(arm, basis.arm),
    measuredTokens: sizer(arm)(history),
  });

  async function endTurn(tariff: Tariff): Promise<void> {
    for (const lane of lanes) {
      const { arm } = lane;
      if (!arm.endTurn || lane.fold) continue;
      const before = historyOf(arm);
      const fold = await arm.endTurn(nextRequest(arm, before, tariff));
      lane.fold = fold && { ...fold, before, after: historyOf(arm) };
    }
  }

  /**
   * A history can outgrow the window when the recorded folds are taken out of it, or when a smaller window is given.
   * The host would then have summarised it. A size that the provider accepted is never too large.
   */
  async function summariseIfFull(lane: Lane, { usage }: Request, tariff: Tariff): Promise<void> {
    const limit = limitOf(factsOf(tariff, method));
    if (!limit || !(recording.harnessed || method.fixedPrices)) return;
    const history = historyOf(lane.arm);
    const next = nextRequest(lane.arm, history, tariff);
    if (next.measuredTokens <= Math.max(limit, usage ? sizeOf(usage) + Math.max(0, extraOf(lane.arm, basis.arm)) : 0))
      return;
    if (lane.arm.declinesSummary?.(next.measuredTokens, next)) return;
    const id = `assumed summary ${++lane.summaries}`;
    await lane.arm.apply(assumedSummary(id, history, next.model, { ...scale, fixed: next.fixedTokens }));
  }

  async function send(request: Request, tariff: Tariff): Promise<void> {
    const { usage } = request;
    if (usage) {
      basis.sent = compare(historyOf(basis.arm), basis.sent?.blocks);
      base ??= baseOf(usage, basis.sent);
      scale = scaleOf(usage, basis.sent, base);
    }
    const sending = everyLane.filter(({ arm }) => arm.hasTools || !request.ours);
    for (const lane of sending.filter((lane) => !usage || lane !== basis)) {
      if (lanes.includes(lane)) await summariseIfFull(lane, request, tariff);
      lane.sent = compare(historyOf(lane.arm), lane.sent?.blocks);
    }
    if (hooks.isCopy(request)) {
      count.copies++;
    } else {
      const quotes = request.reply ? quotesIn(request.reply, declared, recording.cwd) : [];
      const { coldRewrites } = method;
      const terms = { plain, basis, profiles, usage, tariff, scale, lastSize, coldRewrites, quotes, prompted };
      const scored = sending.filter((lane) => lanes.includes(lane));
      const measures = score(scored, terms);
      count.requests++;
      if (!usage) count.unrecorded++;
      hooks.onRequest?.(measures);
    }
    for (const lane of lanes) lane.fold = undefined;
    lastSize = usage ? sizeOf(usage) : scale.fixed + scale.ratio * (basis.sent?.tokens ?? 0);
    // The plain host does not send a request that only calls our tools, so the prompt is still to be answered.
    prompted &&= !!request.ours;
  }

  for (const [index, step] of steps.entries()) {
    if (open && (step.kind !== "message" || step.message.role !== "tool")) {
      const hasStopped = open.reply?.calls.length === 0 || isInterruption(step);
      if (hasStopped || !onlyBetweenPrompts) await endTurn(pricing.of(open));
      open = undefined;
    }
    if (!isRequest(step)) {
      prompted ||= step.kind === "message" && step.message.role === "user";
      for (const { arm } of everyLane) await arm.apply(step);
      continue;
    }
    await send(step, pricing.of(step));
    hooks.onProgress?.(index / steps.length);
    if (!step.reply) continue;
    for (const { arm } of everyLane) await arm.apply({ kind: "message", message: step.reply, ours: step.ours });
    open = step;
  }

  if (plain.summaries > 0) {
    notes.add(`plain is taken to have been summarised ${counted(plain.summaries, "time")}, when the window was full`);
  }
  if (count.copies > 0) notes.add(`counted with the session that it continues: ${counted(count.copies, "request")}`);
  if (count.unrecorded > 0 && !method.fixedPrices) {
    notes.add(`estimated for want of recorded usage: ${counted(count.unrecorded, "request")}`);
  }
  for (const note of pricing.notes) notes.add(note);
  return {
    requests: count.requests,
    unit: pricing.unit,
    anchored: !recording.harnessed && count.unrecorded === 0,
    arms: Object.fromEntries(lanes.map(({ name, tally }) => [name, tally])),
    split: Object.fromEntries(profiles.map(({ name, split }) => [name, split])),
    notes: [...notes],
  };
}
