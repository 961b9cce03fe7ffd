// A conversation's accounts: it tells the meter of each reply, and keeps the counters in the log.
import { estimateTokens } from "@se/compact";
import { addTotals } from "../accounting/meter.ts";
import { type Answered, countedIn, requestFor } from "../accounting/request.ts";
import { addSplits, type Split } from "../accounting/split.ts";
import type { Run } from "../accounting/telemetry.ts";
import type { Deferral } from "../deferral/choice.ts";
import type { RequestFacts } from "../providers/model.ts";
import { withKnownFacts } from "../providers/pricing.ts";
import { sizeOf } from "../providers/usage.ts";
import type { Applier } from "./applier.ts";
import { requestTokensOf, scaleOf, totalOf } from "./counting.ts";
import type { Event } from "./events.ts";
import { cacheHasExpired } from "./room.ts";
import type { Context } from "./state.ts";

export interface Accounts {
  /** Call it before the reply is added. It keeps the accounts, and learns from the usage how large each message is. */
  afterReply(answered: Answered, request: RequestFacts): Promise<void>;
  /** Counts a recall that the host answered itself. */
  recalled(answer: string): void;
  /** What the last `deferred` event said. */
  deferral(): Deferral | undefined;
  /** Counts the cost of a tool search that loaded these tools, if the harness had deferred one of them. */
  toolsLoaded(tools: readonly string[]): void;
  /** The agent has stopped. Saves the counters in the log, and returns the run's own, unless it did nothing. */
  endRun(): Run | undefined;
  totals: Applier["meter"]["totals"];
  split(): Split;
  /** After a restart or a change of branch. `saved` is the session's newest `run` event, on any branch. */
  resume(saved?: { totals?: object; split?: Split }): Promise<void>;
  resetTotals(): void;
  /** Adds the run of a subagent to `totals`. It stays a run of its own. */
  include(run: Run): void;
}

interface Sources {
  applier: Applier;
  current(): Context;
  write(event: Event): void;
  tools(): readonly string[];
  clock(): number;
  /** Whether a reminder of ours caused the request under way. */
  wasReminded(): boolean;
}

export interface Accounting {
  accounts: Accounts;
  /** The next request will be sent now or later. */
  expectRequest(): void;
  /** Compares a request that offered these tools with the one that the host would have sent alone. */
  account(answered: Answered, request: RequestFacts, offered: readonly string[]): Promise<void>;
}

/**
 * The provider's tokens that a request of this size left out. The host's estimate is lowered if it was too high for the
 * rest of the request. It is never raised, since the request may hold text that the host did not estimate.
 */
function deferredTokensOf(context: Context, request: RequestFacts, size: number): number | undefined {
  const { deferral, shown } = context;
  if (!deferral?.tools.length || !request.hasToolSearch) return undefined;
  const estimated = request.fixedTokens + totalOf(shown.values(), scaleOf(context));
  // The model is still told their names.
  return Math.max(0, deferral.tokens * Math.min(1, size / estimated) - estimateTokens(deferral.tools.join("\n")));
}

export function createAccounting({ applier, current, write, tools, clock, wasReminded }: Sources): Accounting {
  const { guard, meter } = applier;
  let sentAfter = 0;
  const saveCounters = (): void =>
    write({ type: "run", position: meter.save(), totals: meter.totals(), split: meter.split().all });

  async function account(answered: Answered, request: RequestFacts, offered: readonly string[]): Promise<void> {
    const known = await guard("read the session", () => {
      const context = current();
      return {
        scale: scaleOf(context),
        cacheIsCold: cacheHasExpired(context, request, sentAfter),
        expectedTokens: context.counts.last && requestTokensOf(context, request.fixedTokens),
        deferredTokens: deferredTokensOf(context, request, sizeOf(answered.usage)),
        afterTheEnd: wasReminded(),
      };
    });
    const { scale = 1, cacheIsCold, ...sizes } = known ?? {};
    // The usage says which of its writes were to the longer cache.
    const model = withKnownFacts({ ...request.model, cachesLonger: false }, applier.settings);
    meter.request({ ...requestFor(answered, { ...request, cacheIsCold, model }, offered, scale), ...sizes });
  }

  const accounts: Accounts = {
    async afterReply(answered, request) {
      await account(answered, request, tools());
      const counted = countedIn(answered.usage, request.model.id, clock());
      await guard("save a request's size", () =>
        write({ type: "counted", counted: { ...counted, fixedTokens: request.fixedTokens } }),
      );
    },
    recalled(answer) {
      meter.count("recalls");
      meter.shaped(-estimateTokens(answer), "tools");
    },
    deferral: () => current().deferral,
    toolsLoaded(loaded) {
      if (current().deferral?.tools.some((tool) => loaded.includes(tool))) meter.loadedDeferredTool();
    },
    endRun() {
      const run = { split: meter.split().run, totals: meter.takeRun() };
      if (run.totals.requests === 0 && run.totals.folds === 0) return undefined;
      saveCounters();
      return run;
    },
    totals: meter.totals,
    split: () => meter.split().all,
    async resume(saved) {
      if (saved) meter.reset(saved.totals, saved.split);
      meter.resume(await guard("read the session", () => current().position));
    },
    include({ totals, split }) {
      meter.reset(addTotals(meter.totals(), totals), addSplits(meter.split().all, split));
      saveCounters();
    },
    resetTotals() {
      meter.reset();
      saveCounters();
    },
  };
  return {
    accounts,
    account,
    expectRequest() {
      sentAfter = clock();
    },
  };
}
