import { ROWS } from "./catalogue-rows.ts";
import { type Listing, listingOf } from "./listing.ts";
import { type ModelName, parseModelId } from "./model-id.ts";

export interface Found extends Listing {
  /** The catalogue lacks the model, and this is the listing of a relative, which `name` names. */
  borrowed: boolean;
}

type Entry = ModelName & Listing;

let entries: Entry[] | undefined;

/** Newest first. Of one version, the shortest name is first, since a longer one is a special edition. */
function sortedEntries(): Entry[] {
  entries ??= ROWS.map((row) => ({ ...parseModelId(row[0]), ...listingOf(row) })).sort(
    (a, b) => (b.version ?? 0) - (a.version ?? 0) || a.name.length - b.name.length,
  );
  return entries;
}

/** The model's family, or else the one that it is an edition of, as `gpt-sol` for `gpt-sol-fast`, or else its brand. */
function relativesOf({ family, brand }: ModelName): Entry[] {
  const all = sortedEntries();
  const words = family.split("-");
  for (let count = words.length; count >= Math.min(2, words.length); count--) {
    const wanted = words.slice(0, count).join("-");
    // `gpt-7` is closer to `gpt-6-sol` than to `gpt-5-5`, the last that had no second name.
    if (wanted === brand) break;
    const members = all.filter((entry) => entry.family === wanted);
    if (members.length > 0) return members;
  }
  return brand ? all.filter((entry) => entry.brand === brand) : [];
}

/**
 * The listing of a model, however a host or a gateway spells its id. One that the catalogue lacks borrows from the last
 * of its family before it, or from the first if it is older than all. A model of no known family has none.
 */
export function lookUpModel(modelId: string): Found | undefined {
  const model = parseModelId(modelId);
  const relatives = relativesOf(model);
  const isSame = ({ family, version }: Entry): boolean => family === model.family && version === model.version;
  const own = relatives.find(({ name }) => name === model.name) ?? relatives.find(isSame);
  const newest = model.version ?? Number.POSITIVE_INFINITY;
  const entry = own ?? relatives.find(({ version = 0 }) => version <= newest) ?? relatives.at(-1);
  return entry && { name: entry.name, prices: entry.prices, window: entry.window, borrowed: !own };
}
