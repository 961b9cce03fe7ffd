import type { Prices } from "@se/compact";
import type { Settings } from "../settings.ts";
import { lookUpModel } from "./catalogue.ts";
import type { ModelFacts } from "./model.ts";
import { isClosed, parseModelId } from "./model-id.ts";
import { cacheRulesOf } from "./rules.ts";

/** Multiples of the input price, as most Claude and GPT models have them. */
export const TYPICAL_PRICES = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };

export type Priced =
  | { prices: Prices; source: "setting" | "host" | "catalogue" | "typical" }
  | { prices: Prices; source: "borrowed"; from: string };

type PriceSettings = Pick<Settings, "prices">;

/** A key fits the id as the host spells it, or the model's plain name. An exact key wins, and then the longest. */
function priceInSettings(modelId: string, { prices = {} }: PriceSettings): Prices | undefined {
  const id = modelId.toLowerCase();
  const { name } = parseModelId(id);
  function rank(key: string): number {
    if (key === id) return Number.MAX_SAFE_INTEGER;
    const start = key.replace(/\*$/, "");
    const plain = start.replaceAll(".", "-");
    if (start === key) return parseModelId(key).name === name ? Number.MAX_SAFE_INTEGER - 1 : 0;
    return id.startsWith(start) || name.startsWith(plain) ? key.length : 0;
  }
  return Object.entries(prices)
    .map(([key, list]) => ({ list, rank: rank(key.toLowerCase()) }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank)[0]?.list;
}

/** The user's setting, then the host's own prices, then the catalogue's, then typical ones. */
export function priceModel({ id, prices }: Pick<ModelFacts, "id" | "prices">, settings: PriceSettings): Priced {
  const set = priceInSettings(id, settings);
  if (set) return { prices: set, source: "setting" };
  if (prices && prices.input > 0) return { prices, source: "host" };
  const found = lookUpModel(id);
  // Hosts list at 0 both a local model and one whose price they lack. A closed model cannot be local.
  const isLocal = !found || !isClosed(id) || parseModelId(found.name).family !== parseModelId(id).family;
  if (prices && isLocal) return { prices, source: "host" };
  if (!found) return { prices: TYPICAL_PRICES, source: "typical" };
  return found.borrowed
    ? { prices: found.prices, source: "borrowed", from: found.name }
    : { prices: found.prices, source: "catalogue" };
}

/** What to tell the user of prices that are not the model's own. */
export function priceNote(modelId: string, priced: Priced): string | undefined {
  const unknown = `${modelId} has no known price, so it is priced`;
  if (priced.source === "borrowed") return `${unknown} as ${priced.from}`;
  return priced.source === "typical" ? `${unknown} at typical ratios, from $1 for a million input tokens` : undefined;
}

function withWritesAt(prices: Prices, multiple: number): Prices {
  const tiers = prices.tiers?.map((tier) => ({ ...tier, cacheWrite: tier.input * multiple }));
  return { ...prices, cacheWrite: prices.input * multiple, tiers };
}

/**
 * A host's facts, with the prices that hold. The window is left as it is: the catalogue's may not be that of this
 * account, and a wrong one would force folds.
 */
export function withKnownFacts(model: ModelFacts, settings: PriceSettings): ModelFacts {
  if (!model.id) return model;
  const { prices } = priceModel(model, settings);
  const longer = model.cachesLonger ? cacheRulesOf(model.id).longer : undefined;
  return { ...model, prices: longer ? withWritesAt(prices, longer.write) : prices };
}
