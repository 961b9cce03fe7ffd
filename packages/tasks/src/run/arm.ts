import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Api, Model } from "@earendil-works/pi-ai";
import { parseModelId } from "@se/harness/internal";
import { printable } from "@se/node";
import { type Static, Type } from "typebox";
import { readJson } from "../files.ts";
import { API_NAMES } from "../proxy/apis.ts";
import { PricesSchema } from "../proxy/prices.ts";
import type { Upstream } from "../proxy/proxy.ts";
import { checked, Exact, Hash, Text, Version } from "../schema.ts";
import { lookUpPrices } from "./arm-prices.ts";
import { type Extension, extensionOf } from "./extension.ts";
import { checkSettings } from "./settings.ts";

export const PROFILES = ["balanced", "lean", "append-only"] as const;
export const THINKING = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;

const Fields = Type.Record(Type.String(), Type.Unknown());
const Count = Type.Integer({ minimum: 1 });

/** What is handed to pi as it is, under the names of pi's models.json. */
const FOR_PI = {
  contextWindow: Type.Optional(Count),
  maxTokens: Type.Optional(Count),
  reasoning: Type.Optional(Type.Boolean()),
  compat: Type.Optional(Fields),
  samplingParams: Type.Optional(Fields),
};

const SETTINGS = {
  model: Text,
  thinking: Type.Optional(Type.Enum(THINKING)),
  profile: Type.Optional(Type.Enum(PROFILES)),
  settings: Type.Optional(Fields),
  tools: Type.Optional(Type.Array(Type.String({ pattern: "^\\w[\\w-]*$" }))),
  keyEnv: Type.Optional(Type.String({ pattern: "^[A-Z_][A-Z0-9_]*$" })),
  ...FOR_PI,
};

const ArmSchema = Exact({
  version: Type.Optional(Version),
  ...SETTINGS,
  extension: Type.Optional(Text),
  api: Type.Optional(Type.Enum(API_NAMES)),
  baseUrl: Type.Optional(Text),
  prices: Type.Optional(PricesSchema),
});
export type Arm = Static<typeof ArmSchema>;

/** An arm as it is recorded: complete, and with no path of this machine. */
export const ArmRecordSchema = Exact({
  ...SETTINGS,
  extension: Type.Optional(Exact({ name: Text, sha256: Hash })),
  api: Type.Enum(API_NAMES),
  baseUrl: Text,
  prices: PricesSchema,
});

export interface ResolvedArm {
  record: Static<typeof ArmRecordSchema>;
  provider: string;
  upstream: Upstream;
  inCatalogue: boolean;
  /** For a model that is newer than pi's catalogue: how pi calls the last of its family. */
  inherited?: Partial<Model<Api>>;
  extension?: Extension;
}

const PI_TOOLS = ["read", "grep", "find", "ls", "edit", "write", "bash", "powershell", "codemode", "tool_search"];
/** pi's own default for a model that it does not know. */
const DEFAULT_MAX_TOKENS = 16_384;

export function readArm(file: string): Arm {
  if (!existsSync(file)) throw new Error(`There is no arm file at ${file}`);
  const arm = readJson(file, ArmSchema);
  return arm.extension && arm.extension !== "harness"
    ? { ...arm, extension: resolve(dirname(file), arm.extension) }
    : arm;
}

/** The arm with these of the harness's settings over its own. */
export const withSettings = (arm: Arm, settings: Arm["settings"]): Arm =>
  settings ? { ...arm, settings: { ...arm.settings, ...settings } } : arm;

function checkUrl(baseUrl: string, sendsKey: boolean): void {
  const url = URL.parse(baseUrl);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || /[{}]/.test(baseUrl)) {
    throw new Error('"baseUrl" must be a complete http or https URL, with no password and no query');
  }
  if (sendsKey && url.protocol === "http:" && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
    throw new Error(`A key is not sent to ${url.host} without https`);
  }
}

/** The newest model of the same family that is older than this one. */
function lastOfFamily(id: string, models: Model<Api>[]): Model<Api> | undefined {
  const { family, version = 0 } = parseModelId(id);
  const versionOf = (model: Model<Api>): number => parseModelId(model.id).version ?? Number.POSITIVE_INFINITY;
  return models
    .filter((model) => parseModelId(model.id).family === family && versionOf(model) < version)
    .sort((a, b) => versionOf(b) - versionOf(a))[0];
}

const callingOf = ({ contextWindow, maxTokens, reasoning, thinkingLevelMap, input, compat }: Model<Api>) => ({
  contextWindow,
  maxTokens,
  reasoning,
  thinkingLevelMap,
  input,
  compat,
});

/** pi's catalogue takes half a second to load, so only a command that needs it does. */
async function lookUp(provider: string, id: string) {
  const { getBuiltinModels, getBuiltinProviders } = await import("@earendil-works/pi-ai/providers/all");
  const known = getBuiltinProviders().find((name) => name === provider);
  const models: Model<Api>[] = known ? getBuiltinModels(known) : [];
  const listed = models.find((model) => model.id === id);
  return { listed, like: listed ?? lastOfFamily(id, models), ids: models.map((model) => model.id) };
}

async function keyVariableOf(provider: string): Promise<string | undefined> {
  const { findEnvKeys } = await import("@earendil-works/pi-ai/compat");
  // pi names only the variables that are set, so it is shown an environment in which all are.
  const names = findEnvKeys(provider, new Proxy({}, { get: () => "set" })) ?? [];
  const keys = names.filter((name) => !/AUTH_TOKEN$/.test(name));
  return keys.find((name) => process.env[name]) ?? keys[0];
}

const warned = new Set<string>();

/** Once, though both arms of a comparison have the same model. */
function warn(message: string): void {
  if (!warned.has(message)) console.error(printable(`se: ${message}`));
  warned.add(message);
}

export async function resolveArm(given: Arm): Promise<ResolvedArm> {
  const {
    version,
    extension: extensionName,
    ...arm
  } = checked(JSON.parse(JSON.stringify(given)), ArmSchema, "The arm");
  const [, provider, id] = /^([^/]+)\/(.+)$/.exec(arm.model) ?? [];
  if (!provider || !id)
    throw new Error(`A model is named provider/id, as in anthropic/claude-haiku-4-5, not "${arm.model}"`);
  if (arm.profile && extensionName !== "harness") throw new Error('A profile needs "extension": "harness"');
  if (arm.settings && extensionName !== "harness") throw new Error('Settings need "extension": "harness"');
  if (arm.settings) checkSettings(arm.settings);
  if (arm.profile && (arm.settings?.profile ?? arm.profile) !== arm.profile)
    throw new Error("The arm names two profiles");
  const own = arm.tools?.find((name) => PI_TOOLS.includes(name));
  if (own) throw new Error(`"tools" names an extension's tools. Whether there is ${own} is the task's to say.`);

  const { listed, like, ids } = await lookUp(provider, id);
  const baseUrl = arm.baseUrl ?? like?.baseUrl;
  const spoken = arm.api ?? like?.api;
  if (!baseUrl || !spoken) {
    const known = ids.length > 0 ? ` It has ${ids.slice(0, 30).join(", ")}.` : "";
    throw new Error(
      `pi's catalogue has no endpoint for ${arm.model}.${known} For another, give "api", "baseUrl" and "prices" in an arm file.`,
    );
  }
  const api = API_NAMES.find((name) => name === spoken);
  if (!api) throw new Error(`${arm.model} speaks ${spoken}. The proxy can hold the cap for ${API_NAMES.join(", ")}.`);
  // A provider's key goes to an address of the arm's own only if the arm says so.
  const keyEnv = arm.keyEnv ?? (arm.baseUrl ? undefined : await keyVariableOf(provider));
  checkUrl(baseUrl, keyEnv !== undefined);

  const prices = arm.prices ?? lookUpPrices(arm.model, listed?.cost, warn);
  const extension = extensionName ? extensionOf(extensionName) : undefined;
  return {
    record: { ...arm, api, baseUrl, keyEnv, prices, extension: extension?.record },
    provider,
    upstream: { api, model: id, baseUrl, prices, maxTokens: arm.maxTokens ?? like?.maxTokens ?? DEFAULT_MAX_TOKENS },
    inCatalogue: listed?.api === api,
    inherited: !listed && like?.api === api ? callingOf(like) : undefined,
    extension,
  };
}

export function keyOf({ record: { keyEnv, model } }: ResolvedArm): string | undefined {
  if (!keyEnv) return undefined;
  const key = process.env[keyEnv]?.trim();
  if (!key) throw new Error(`Set ${keyEnv} to the API key for ${model}`);
  if (!/^[\x21-\x7e]+$/.test(key)) throw new Error(`${keyEnv} holds a space or another character that no key has`);
  return key;
}
