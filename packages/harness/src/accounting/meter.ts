import { type Prices, ratesAt } from "@se/compact";
import { fieldsOf } from "../calls/roles.ts";
import type { Usage } from "../providers/usage.ts";
import { compare, money, type Position, type Request, START, withHidden } from "./comparison.ts";
import { deferredSaving } from "./deferred.ts";
import { addSplits, emptySplit, SOURCE_NAMES, type Source, type Split } from "./split.ts";

const NO_COUNTS = {
  receipts: 0,
  excerpts: 0,
  pointers: 0,
  folds: 0,
  recalls: 0,
  bpeCalls: 0,
  fusedRuns: 0,
  reminders: 0,
  faults: 0,
};
export type Counters = typeof NO_COUNTS;

export interface Totals extends Usage, Counters {
  requests: number;
  /** What the requests cost, output included, for prices per million tokens. */
  cost: number;
  /** Estimated input tokens not sent, over all requests and net of the harness's own. Negative for a loss. */
  tokensSaved: number;
  /** The same in money, for prices per million tokens, and net of cache rewrites too. */
  costSaved: number;
}

const NOTHING: Totals = {
  requests: 0,
  input: 0,
  output: 0,
  cacheRead: 0,
  cacheWrite: 0,
  ...NO_COUNTS,
  cost: 0,
  tokensSaved: 0,
  costSaved: 0,
};

/** Once the provider has counted this much new text, its tokenizer's ratio is taken to be known. */
const EARLY_TOKENS = 5000;

/** Compares each request with the one that the host would have sent alone. */
export interface Meter {
  /** How much larger the history would be without the harness. */
  hiddenTokens: number;
  count(counter: keyof Counters): void;
  /** Estimated tokens that were kept out of the newest messages, or, if negative, added to them. */
  shaped(tokens: number, source?: Source): void;
  /** In the provider's tokens. */
  folded(removedTokens: number, rewrittenTokens: number, cacheIsCold?: boolean): void;
  /** What the fold just made will cost once, and save in each request. Money is 0 for a model with no prices. */
  quoteFold(tokensBefore: number, prices?: Prices): { tokensAfter: number; cost: number; saving: number };
  /** The last request served only to load a tool that the harness had deferred. */
  loadedDeferredTool(): void;
  request(request: Request): void;
  /** Since the start or the last `reset`. */
  totals(): Totals;
  reset(totals?: Partial<Totals>, split?: Split): void;
  /** Since the last call of this. */
  takeRun(): Totals;
  /** Plain data to keep with a branch, for `resume`. */
  save(): Position;
  resume(saved?: Partial<Position>): void;
  /** The saving by its source: of `totals`, and of what `takeRun` would give. */
  split(): { all: Split; run: Split };
}

export function addTotals(a: Totals, b: Totals): Totals {
  const sum = { ...a };
  for (const name of Object.keys(a) as (keyof Totals)[]) sum[name] += b[name];
  return sum;
}

/** Saved figures come from a file. One that is missing or damaged takes its value from `start`. */
function restored<T>(start: T, saved: unknown): T {
  if (typeof start === "number") return Number.isFinite(saved) ? (saved as T) : start;
  const fields = Object.entries(start as object).map(([key, value]) => [key, restored(value, fieldsOf(saved)[key])]);
  return Object.fromEntries(fields);
}

function inputCost(tokens: number, written: number, prices?: Prices): number {
  const { read, write } = ratesAt(prices, tokens);
  return (tokens - written) * read + written * write;
}

/** `scale` gives the provider's tokens for each estimated one. */
export function createMeter(scale: () => number = () => 1): Meter {
  let split = { all: emptySplit(), run: emptySplit() };
  let all = { ...NOTHING };
  let run = { ...NOTHING };
  let position = START;
  function add(amounts: Partial<Totals>): void {
    for (const [key, amount] of Object.entries(amounts) as [keyof Totals, number][]) {
      all[key] += amount;
      run[key] += amount;
    }
  }
  function hide(tokens: number, source: Source, change: Partial<Position["pending"]>): void {
    const { hiddenTokens, hiddenBy, pending } = position;
    position = {
      ...position,
      hiddenTokens: hiddenTokens + tokens,
      hiddenBy: { ...hiddenBy, [source]: hiddenBy[source] + tokens },
      pending: { ...pending, ...change },
    };
  }
  function hideFresh(tokens: number, source: Source): void {
    hide(tokens, source, { fresh: position.pending.fresh + tokens });
    position = { ...position, freshBy: { ...position.freshBy, [source]: position.freshBy[source] + tokens } };
  }
  /** A session often starts with a long log, which the provider never counts. Its size follows the ratio until that is known. */
  function reviseEarly(): void {
    const { early } = position;
    for (const source of SOURCE_NAMES) hideFresh(early.estimatedBy[source] * (scale() - early.scale), source);
    const estimatedBy = early.counted < EARLY_TOKENS ? early.estimatedBy : START.early.estimatedBy;
    position = { ...position, early: { ...early, estimatedBy, scale: scale() } };
  }

  return {
    get hiddenTokens() {
      return position.hiddenTokens;
    },
    set hiddenTokens(hiddenTokens) {
      position = withHidden(position, hiddenTokens);
    },
    count: (counter) => add({ [counter]: 1 }),
    shaped(estimate, source = estimate < 0 ? "tools" : "outputs") {
      reviseEarly();
      hideFresh(estimate * scale(), source);
      const { early } = position;
      const estimatedBy = { ...early.estimatedBy, [source]: early.estimatedBy[source] + estimate };
      if (early.counted < EARLY_TOKENS) position = { ...position, early: { ...early, estimatedBy } };
    },
    folded(removed, rewritten, cacheIsCold) {
      hide(removed, "folds", { removed: position.pending.removed + removed, rewritten, cold: Number(!!cacheIsCold) });
    },
    quoteFold(tokensBefore, prices) {
      const { removed, rewritten, cold } = position.pending;
      const tokensAfter = Math.round(Math.max(rewritten, tokensBefore - removed));
      const cached = inputCost(tokensAfter, 0, prices);
      return {
        tokensAfter,
        cost: cold ? 0 : money(inputCost(tokensAfter, rewritten, prices) - cached, prices),
        saving: money(inputCost(tokensBefore, 0, prices) - cached, prices),
      };
    },
    loadedDeferredTool() {
      position = { ...position, deferred: { ...position.deferred, isLoading: 1 } };
    },
    request(request) {
      reviseEarly();
      const { input, output, cacheRead, cacheWrite } = request.usage;
      const compared = compare(position, request);
      const { amount, deferred } = deferredSaving(position, request);
      const tokensSaved = compared.tokensSaved + amount.tokens;
      const costSaved = compared.costSaved + amount.cost;
      add({ requests: 1, input, output, cacheRead, cacheWrite, cost: compared.cost, tokensSaved, costSaved });
      const parts = { ...compared.split, deferred: amount };
      split = { all: addSplits(split.all, parts), run: addSplits(split.run, parts) };
      position = { ...compared.position, deferred };
    },
    totals: () => ({ ...all }),
    split: () => split,
    reset(totals, parts) {
      all = restored(NOTHING, totals);
      split = { ...split, all: restored(emptySplit(), parts) };
    },
    takeRun() {
      const taken = run;
      run = { ...NOTHING };
      split = { ...split, run: emptySplit() };
      return taken;
    },
    save: () => position,
    resume(saved) {
      const last = saved?.last && restored({ size: 0, plainSize: 0, output: 0, cacheRead: 0, expired: 0 }, saved.last);
      position = { ...restored(START, saved), ...(last && { last }) };
    },
  };
}
