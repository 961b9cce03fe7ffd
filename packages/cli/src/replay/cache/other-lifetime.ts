import { KEPT_WARM_MS } from "@se/clients/pi";
import { cacheRulesOf, inputCostOf, sizeOf } from "@se/harness/internal";
import type { Recording, Request, Step, Usage } from "../../sessions/recording.ts";
import { type Pricing, paidFor } from "../billing/prices.ts";
import type { Lifetime, LifetimeBills, LifetimeChoice, Session } from "../figures.ts";

interface Client {
  name: string;
  settings: Record<Lifetime, string>;
  /** For how much of a pause the client refreshes the cache. */
  warmsForMs: number;
}

/** OpenCode has no such setting. */
const CLIENTS: Partial<Record<string, Client>> = {
  "claude-code": {
    name: "Claude Code",
    settings: { "5m": "CLAUDE_CODE_PROMPT_CACHE_TTL=5m", "1h": "CLAUDE_CODE_PROMPT_CACHE_TTL=1h" },
    warmsForMs: 0,
  },
  pi: {
    name: "pi",
    settings: { "5m": "PI_CACHE_RETENTION=short", "1h": "PI_CACHE_RETENTION=long" },
    warmsForMs: KEPT_WARM_MS,
  },
};

/** The other bill is an estimate, so a smaller saving than this is no reason to change a setting. */
const ADVISED_BELOW = 0.97;

/** A request with the time since the one before it, and how much that one left in the cache for it. */
interface Paused {
  usage: Usage;
  pauseMs: number;
  cached: number;
}

function underShort({ usage, pauseMs, cached }: Paused, shortMs: number, { warmsForMs }: Client): Usage[] {
  const short = { ...usage, cacheWrite1h: 0 };
  const refreshes = Math.floor(Math.min(pauseMs, warmsForMs) / shortMs);
  const refresh = { input: 0, output: 0, cacheRead: cached, cacheWrite: 0, cacheWrite1h: 0 };
  const expired = pauseMs > warmsForMs + shortMs;
  const own = expired ? { ...short, cacheRead: 0, cacheWrite: usage.cacheRead + usage.cacheWrite } : short;
  return [own, ...Array.from({ length: refreshes }, () => refresh)];
}

/** `wasSaved`: the pause outlasted the short cache but not the long one. */
function underLong({ usage, cached }: Paused, wasSaved: boolean): Usage {
  const regained = wasSaved ? Math.min(usage.cacheWrite, Math.max(0, cached - usage.cacheRead)) : 0;
  const cacheWrite = usage.cacheWrite - regained;
  return { ...usage, cacheRead: usage.cacheRead + regained, cacheWrite, cacheWrite1h: cacheWrite };
}

/**
 * What the recorded requests would have cost under each cache lifetime, on their own pauses. Nothing if the client or
 * the provider offers no choice. A subagent's cache has its own lifetime, so it says nothing of the user's.
 */
export function lifetimeBillsOf(
  { format, isSubagent }: Recording,
  steps: readonly Step[],
  pricing: Pricing,
  isCounted: (request: Request) => boolean,
): LifetimeBills | undefined {
  const client = CLIENTS[format];
  if (!client || isSubagent || pricing.unit !== "dollars") return undefined;
  const bills = { recorded: 0, "5m": 0, "1h": 0 };
  const written = { "5m": 0, "1h": 0 };
  let last: Request | undefined;
  let wasLong = false;
  for (const step of steps) {
    // After an edit or a summary, no lifetime would have kept the history.
    if (step.kind === "edit" || step.kind === "compaction") last = undefined;
    if (step.kind !== "request" || !step.usage) continue;
    const { usage, model, sentAt } = step;
    const { lifetimeMs: shortMs, longer } = cacheRulesOf(model);
    const before = last?.model === model ? last : undefined;
    const pauseMs = sentAt && before?.sentAt ? Math.max(0, sentAt - before.sentAt) : 0;
    const paused = { usage, pauseMs, cached: before?.usage ? sizeOf(before.usage) - before.usage.input : 0 };
    if (isCounted(step)) {
      const tariff = pricing.of(step);
      const paid = paidFor(usage, tariff);
      const costOf = (one: Usage): number => inputCostOf(one, tariff.prices) * tariff.factor;
      const others = paid.input + paid.output - costOf(usage);
      let short = [usage];
      let long = usage;
      if (shortMs && longer) {
        short = wasLong ? underShort(paused, shortMs, client) : [{ ...usage, cacheWrite1h: 0 }];
        long = underLong(paused, !wasLong && pauseMs > shortMs && pauseMs <= longer.lifetimeMs);
        written["5m"] += usage.cacheWrite - usage.cacheWrite1h;
        written["1h"] += usage.cacheWrite1h;
      }
      bills.recorded += paid.input + paid.output;
      bills["5m"] += short.reduce((sum, one) => sum + costOf(one), others);
      bills["1h"] += others + costOf(long);
    }
    if (usage.cacheWrite > 0) wasLong = usage.cacheWrite1h > 0;
    last = step;
  }
  return written["5m"] + written["1h"] > 0 ? { bills, written } : undefined;
}

/** For each client: the lifetime that most of its writes had, against the other. */
export function lifetimeChoices(sessions: readonly Session[]): LifetimeChoice[] {
  return [...Map.groupBy(sessions, ({ format }) => format)].flatMap(([format, own]) => {
    const client = CLIENTS[format];
    const all = own.flatMap(({ cacheLifetimes }) => cacheLifetimes ?? []);
    if (!client || all.length === 0) return [];
    const sum = (part: (one: LifetimeBills) => number): number =>
      Number(all.reduce((total, one) => total + part(one), 0).toFixed(6));
    const used = sum(({ written }) => written["1h"] - written["5m"]) > 0 ? "1h" : "5m";
    const other = used === "1h" ? "5m" : "1h";
    const bill = sum(({ bills }) => bills.recorded);
    const otherBill = sum(({ bills }) => bills[other]);
    // Where both were in use, the recorded bill may be worse than either alone.
    const toBeat = Math.min(
      bill,
      sum(({ bills }) => bills[used]),
    );
    const advised = otherBill < ADVISED_BELOW * toBeat;
    return { client: client.name, used, other, bill, otherBill, setting: client.settings[other], advised };
  });
}
