import { type Static, Type } from "typebox";
import { Value } from "typebox/value";
import { TOOL_KINDS } from "./calls/roles.ts";
import { checkGlobs } from "./globs.ts";
import { checkRunners, RunnerSchema } from "./results/runners.ts";

export const MECHANISMS = ["pack", "reducer", "compact", "fusion", "bpe"] as const;
export const PROFILES = ["balanced", "lean", "append-only"] as const;

const toggle = (description: string) => Type.Optional(Type.Boolean({ description, default: true }));
const size = (description: string) => Type.Optional(Type.Integer({ description, minimum: 1 }));

const price = Type.Number({ minimum: 0 });
const RATES = {
  input: price,
  output: Type.Optional(price),
  cacheRead: Type.Optional(price),
  cacheWrite: Type.Optional(price),
};
const TierSchema = Type.Object({ ...RATES, inputTokensAbove: price }, { additionalProperties: false });
export const PricesSchema = Type.Object(
  { ...RATES, tiers: Type.Optional(Type.Array(TierSchema)) },
  { additionalProperties: false },
);

export const SettingsSchema = Type.Object(
  {
    profile: Type.Optional(Type.Enum(PROFILES, { description: "How history is folded.", default: "balanced" })),
    pack: toggle("Excerpts of large outputs, and pointers in place of repeated ones."),
    reducer: toggle("Receipts in place of logs."),
    compact: toggle("Folding of old turns."),
    fusion: toggle("then_run on edits, and the reminder to verify."),
    bpe: toggle("Belief, Progress and Experience tools."),
    deferTools: toggle(
      "Claude Code only. Built-in tools that recent sessions never called wait behind its tool search.",
    ),
    ignoreTools: Type.Optional(
      Type.Array(Type.String({ minLength: 1 }), {
        description: "Tools whose results are never shortened. A final * matches any ending.",
        default: [],
      }),
    ),
    toolKinds: Type.Optional(
      Type.Record(Type.String(), Type.Enum(TOOL_KINDS), {
        description: "The kind of each tool whose name does not give it away. A final * in a name matches any ending.",
      }),
    ),
    pinFiles: Type.Optional(
      Type.Array(Type.String({ minLength: 1 }), {
        description: "Globs of files that stay whole through every fold, once the model has seen them.",
      }),
    ),
    runners: Type.Optional(
      Type.Array(RunnerSchema, { description: "What the output of further tools looks like, for receipts." }),
    ),
    minFoldTokens: Type.Optional(
      Type.Integer({
        description: "A shorter history is folded only if the window forces it. 20,000 for balanced, and 0 for lean.",
        minimum: 0,
      }),
    ),
    packThresholdTokens: size(
      "An output above this gets an excerpt. If unset, about 8,000 for data and 25,000 for prose and source.",
    ),
    excerptChars: size("An excerpt gets this many characters for each end of the text, so twice this in all."),
    pressureTokens: size("Fold when a request reaches this size, instead of when it pays."),
    prices: Type.Optional(
      Type.Record(Type.String(), PricesSchema, {
        description: "User-wide file only. Dollars per million tokens, by model id. A final * matches any ending.",
      }),
    ),
  },
  { additionalProperties: false },
);

export type Settings = Static<typeof SettingsSchema>;

const DEFAULTS = {
  profile: "balanced",
  pack: true,
  reducer: true,
  compact: true,
  fusion: true,
  bpe: true,
  ignoreTools: [],
} satisfies Settings;

export type FullSettings = Settings & Required<Pick<Settings, keyof typeof DEFAULTS>>;

export const withDefaults = (settings: Settings): FullSettings => ({
  ...DEFAULTS,
  ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)),
});

/** Throws an error that names the first bad key. `hostKeys` are further keys for that error to offer. */
export function parseSettings(data: unknown, hostKeys: readonly string[] = []): Settings {
  const settings = checkShape(data, hostKeys);
  checkRunners(settings.runners);
  checkGlobs(settings.pinFiles);
  return settings;
}

function checkShape(data: unknown, hostKeys: readonly string[]): Settings {
  if (Value.Check(SettingsSchema, data)) return data;
  if (!data || typeof data !== "object" || Array.isArray(data)) throw new Error("settings must be an object");
  const { properties } = SettingsSchema;
  for (const [key, value] of Object.entries(data)) {
    if (!Object.hasOwn(properties, key)) {
      throw new Error(`"${key}" is not a setting; these are: ${[...Object.keys(properties), ...hostKeys].join(", ")}`);
    }
    const [error] = value === undefined ? [] : Value.Errors(properties[key as keyof Settings], value);
    if (!error) continue;
    const choices = key === "profile" ? PROFILES : key === "toolKinds" && error.instancePath ? TOOL_KINDS : undefined;
    const rule = choices ? `must be one of ${choices.join(", ")}` : error.message;
    throw new Error(`"${key}${error.instancePath}" ${rule}, not ${JSON.stringify(value).slice(0, 60)}`);
  }
  return data;
}
