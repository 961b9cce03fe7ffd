import { priceModel, priceNote } from "@se/harness/internal";
import { defaultUserFolder, loadConfig } from "@se/node";
import type { Prices } from "../proxy/prices.ts";

type Known = ReturnType<typeof priceModel>["prices"];

const complete = ({ input, output = 0, cacheRead = 0, cacheWrite = 0 }: Known) => ({
  input,
  output,
  cacheRead,
  cacheWrite,
});

/** For an arm that gives no prices: the user's setting, then those that pi lists, then the catalogue's. */
export function lookUpPrices(model: string, listed: Prices | undefined, warn: (message: string) => void): Prices {
  const { config } = loadConfig(process.cwd(), defaultUserFolder(), warn);
  // Routers and subscriptions are listed at 0 or below, which is not what they cost.
  const isReal = listed && listed.input > 0 && listed.output > 0;
  const priced = priceModel({ id: model.slice(model.indexOf("/") + 1), prices: isReal ? listed : undefined }, config);
  const { tiers, ...base } = priced.prices;
  const lacksOutput = [base, ...(tiers ?? [])].some(({ input, output }) => input > 0 && output === undefined);
  // Typical ratios say nothing of how dear a model is, so a cap in dollars cannot rest on them.
  if (priced.source === "typical" || lacksOutput) {
    throw new Error(
      `There is no price for ${lacksOutput ? "the output of " : ""}${model}. Give "prices" in an arm file or in your settings, so that the cap can hold.`,
    );
  }
  const note = priceNote(model, priced);
  if (note) warn(`${note}. The cap is only as right as that price.`);
  return {
    ...complete(base),
    ...(tiers && { tiers: tiers.map((tier) => ({ ...complete(tier), inputTokensAbove: tier.inputTokensAbove })) }),
  };
}
