export { lookUpModel } from "./catalogue.ts";
export { type Listing, listingOf, type Row } from "./listing.ts";
export { parseModelId } from "./model-id.ts";
export { type Priced, priceModel, priceNote, TYPICAL_PRICES, withKnownFacts } from "./pricing.ts";
export { type CacheRules, cacheRulesOf, HOUR_CACHE, staleReasoningOf, TWELVE_HOUR_CACHE } from "./rules.ts";
export { longWritesIn } from "./usage.ts";
