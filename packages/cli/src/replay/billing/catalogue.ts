import { type Listing, listingOf, lookUpModel, parseModelId, type Row } from "@se/harness/internal";
import { RESELLER_ROWS } from "./reseller-rows.ts";

/**
 * A reseller's listing, for the models whose maker's price is no guide to it: those with published weights, and
 * editions that only resellers have. It is the provider's own or, for a model that the catalogue lacks, the middle one.
 */
export function findResold(provider: string, id: string): Listing | undefined {
  const { name } = parseModelId(id);
  const isModel = ([listed]: Row): boolean => listed === name;
  const own = Object.hasOwn(RESELLER_ROWS, provider) && RESELLER_ROWS[provider]?.find(isModel);
  if (own) return listingOf(own);
  if (lookUpModel(id)?.borrowed === false) return undefined;
  const alike = Object.values(RESELLER_ROWS).flat().filter(isModel).map(listingOf);
  return alike.sort((a, b) => a.prices.input - b.prices.input)[(alike.length - 1) >> 1];
}
