// Writes the catalogue of prices from pi-ai's. Usage: node scripts/write-catalogue.ts [VERSION], by default the newest.
// That release is installed in a temporary folder, so the catalogue can be newer than the pi that the tests run.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Row } from "../packages/harness/src/providers/listing.ts";
import { isClosed, parseModelId } from "../packages/harness/src/providers/model-id.ts";

interface Rates {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

interface Model {
  provider: string;
  id: string;
  contextWindow: number;
  cost: Rates & { tiers?: (Rates & { inputTokensAbove: number })[] };
}

const SOURCE = "@earendil-works/pi-ai";
/** Each maker's name in pi-ai, and how the names of its own models start. Some resell the models of others. */
const MAKERS: Record<string, RegExp> = {
  anthropic: /^claude/,
  openai: /^gpt/,
  google: /^gemini/,
  xai: /^grok/,
  deepseek: /^deepseek/,
  moonshotai: /^kimi/,
  zai: /^glm/,
  minimax: /^minimax/,
  xiaomi: /^mimo/,
  mistral: /^[a-z]+stral/,
  meta: /^muse/,
};
const RESELLERS_EDITION = /-(?:fast|latest|beta)$|-(?:sol|terra|luna|astra)-pro$/;

async function loadModels(wanted: string): Promise<{ version: string; models: Model[] }> {
  const folder = mkdtempSync(join(tmpdir(), "se-catalogue-"));
  try {
    execFileSync("npm", ["install", "--prefix", folder, "--ignore-scripts", `${SOURCE}@${wanted}`]);
    const entry = join(folder, "models.mjs");
    writeFileSync(entry, `export * from "${SOURCE}/providers/all";`);
    const { getBuiltinModels, getBuiltinProviders } = await import(pathToFileURL(entry).href);
    const { version } = JSON.parse(readFileSync(join(folder, "node_modules", SOURCE, "package.json"), "utf8"));
    return { version, models: getBuiltinProviders().flatMap((provider: string) => getBuiltinModels(provider)) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const nameOf = ({ id }: Model): string => parseModelId(id).name;
const rounded = (price: number): number => Number(price.toPrecision(6));
const ratesOf = ({ input, output, cacheRead, cacheWrite }: Rates): [number, number, number, number] => [
  rounded(input),
  rounded(output),
  rounded(cacheRead),
  rounded(cacheWrite),
];

function rowOf(model: Model): Row {
  const tiers = (model.cost.tiers ?? []).map((tier) => [tier.inputTokensAbove, ...ratesOf(tier)] as const);
  return [nameOf(model), model.contextWindow, ...ratesOf(model.cost), ...tiers];
}

/** One row for each name: each provider's price without its regional surcharges, and then the middle one of those. */
function rowsOf(models: Model[]): Row[] {
  const byPrice = models.toSorted((a, b) => a.cost.input - b.cost.input);
  const cheapest = [...Map.groupBy(byPrice, (model) => `${model.provider} ${nameOf(model)}`).values()];
  return [
    ...Map.groupBy(
      cheapest.flatMap((alike) => alike.slice(0, 1)),
      nameOf,
    ).values(),
  ]
    .map((alike) => rowOf(alike[(alike.length - 1) >> 1] as Model))
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

const { version, models } = await loadModels(process.argv[2] ?? "latest");

function write(path: string, code: string): void {
  const file = fileURLToPath(new URL(`../${path}`, import.meta.url));
  const credit = `/*! Prices from ${SOURCE} ${version}, Copyright (c) Mario Zechner, MIT licence. */`;
  writeFileSync(file, `${credit}\n// Written by scripts/write-catalogue.ts. Do not edit.\n${code}\n`);
  execFileSync(fileURLToPath(new URL("../node_modules/.bin/biome", import.meta.url)), ["format", "--write", file]);
}

// Routers and subscriptions are listed at 0 or below, which is not what they cost. No agent runs on batch prices.
const priced = models.filter(({ id, cost }) => cost.input > 0 && cost.output > 0 && !/[:-]batch$/.test(id));
const own = priced.filter((model) => MAKERS[model.provider]?.test(nameOf(model)));
const ownNames = new Set(own.map(nameOf));
const others = priced.filter((model) => !own.includes(model));
// Old sessions use models that the maker no longer lists, and which resellers still offer at the maker's price.
const unlisted = others.filter(
  (model) => isClosed(model.id) && !ownNames.has(nameOf(model)) && !RESELLERS_EDITION.test(nameOf(model)),
);
const resold = Map.groupBy(
  others.filter((model) => !isClosed(model.id) || !(ownNames.has(nameOf(model)) || unlisted.includes(model))),
  ({ provider }) => provider,
);

write(
  "packages/harness/src/providers/catalogue-rows.ts",
  `import type { Row } from "./listing.ts";

export const ROWS: readonly Row[] = ${JSON.stringify([...rowsOf(own), ...rowsOf(unlisted)])};`,
);
write(
  "packages/cli/src/replay/billing/reseller-rows.ts",
  `import type { Row } from "@se/harness/internal";

export const RESELLER_ROWS: Record<string, readonly Row[]> = {
${[...resold].map(([provider, listed]) => `"${provider}": ${JSON.stringify(rowsOf(listed))},`).join("\n")}
};`,
);
