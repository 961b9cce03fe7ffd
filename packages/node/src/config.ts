import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { parseSettings, type Settings, SettingsSchema } from "@se/harness";
import { checkProjectRunners, PROFILES } from "@se/harness/internal";
import { type Static, Type } from "typebox";
import { Value } from "typebox/value";
import { type Checkout, checkoutOf } from "./checkout.ts";
import { writePrivately } from "./drafts.ts";
import { projectFile, projectFileToWrite, readText } from "./files.ts";
import { globsFrom } from "./project-globs.ts";

const FILE_KEYS = {
  $schema: Type.Optional(Type.String()),
  version: Type.Optional(Type.Literal(1, { description: "The format of this file." })),
  telemetry: Type.Optional(Type.Boolean({ description: "A local line of usage for each run.", default: true })),
};

/** A cloned repository must not choose where we write, what we store, nor what we remove. */
const USER_KEYS = {
  stateDir: Type.Optional(
    Type.String({ minLength: 1, description: "User-wide file only. Where archives, lessons and telemetry are kept." }),
  ),
  maskSecrets: Type.Optional(
    Type.Boolean({ description: "User-wide file only. Masks secrets in the archive.", default: true }),
  ),
  maxArchiveMiB: Type.Optional(
    Type.Integer({
      minimum: 1,
      description: "User-wide file only. The size cap of all projects' archives together.",
      default: 512,
    }),
  ),
};

export const ConfigSchema = Type.Object(
  { ...FILE_KEYS, ...SettingsSchema.properties, ...USER_KEYS },
  { title: "self-evolve settings", additionalProperties: false },
);
export type Config = Static<typeof ConfigSchema>;

type Scope = "user" | "project";

const MAX_BYTES = 64 * 1024;

const LEGACY_SIZES = { packThresholdTokens: 2560, excerptChars: 1200, pressureTokens: 6000 };
const LEGACY_DEFAULTS = { pack: true, reducer: true, compact: true, fusion: true, ...LEGACY_SIZES };

/**
 * pi-self-evolve saved all its defaults with every toggle, so in a file with no version they are nobody's choice.
 * A switch counts as one of those only beside all the other keys; alone, someone wrote it to override the user's file.
 */
function withoutLegacyDefaults(config: Config): Config {
  if (config.version) return config;
  const saved = Object.keys(LEGACY_DEFAULTS).every((key) => key in config);
  const unset: Record<string, unknown> = saved ? LEGACY_DEFAULTS : LEGACY_SIZES;
  return Object.fromEntries(Object.entries(config).filter(([key, value]) => unset[key] !== value));
}

export const settingsIn = ({
  $schema,
  version,
  telemetry,
  stateDir,
  maskSecrets,
  maxArchiveMiB,
  ...settings
}: Config): Settings => settings;

function parse(data: unknown, scope: Scope, userFile: string): Config {
  if (!data || typeof data !== "object" || Array.isArray(data)) throw new Error("it must hold a JSON object");
  for (const [key, schema] of Object.entries({ ...FILE_KEYS, ...USER_KEYS })) {
    if (!(key in data)) continue;
    if (scope === "project" && key in USER_KEYS) throw new Error(`"${key}" can only be set in ${userFile}`);
    const [error] = Value.Errors(schema, data[key as keyof object]);
    if (error) throw new Error(`"${key}" ${key === "version" ? "must be 1 in this release" : error.message}`);
  }
  // A cloned repository's prices would decide the savings that we report, and whether a spending cap holds.
  if (scope === "project" && "prices" in data) throw new Error(`"prices" can only be set in ${userFile}`);
  parseSettings(settingsIn(data));
  return scope === "project" ? withoutLegacyDefaults(data) : data;
}

function readConfig(path: string, check: (data: unknown) => Config): Config {
  try {
    const text = readText(path, MAX_BYTES);
    return text?.trim() ? check(JSON.parse(text)) : {};
  } catch (cause) {
    throw new Error(
      `${path}: ${cause instanceof SyntaxError ? "it is not JSON in UTF-8: " : ""}${(cause as Error).message}`,
      { cause },
    );
  }
}

/** The user's own file may be a link, as dotfiles often are. */
const readUserFile = (userFile: string): Config =>
  readConfig(existsSync(userFile) ? realpathSync(userFile) : userFile, (data) => parse(data, "user", userFile));

/** The folders that can hold a project's settings, the weakest first: the main checkout, then from the top down. */
const settingsFolders = ({ root, folders }: Checkout): string[] => [...new Set([root, ...folders.toReversed()])];

const allSettingsFolders = (checkout: Checkout): string[] => [
  ...checkout.above.toReversed(),
  ...settingsFolders(checkout),
];

/** Where `loadConfig` looks, the weakest first. */
export const settingsFiles = (cwd: string, userFolder: string): string[] => [
  join(userFolder, "config.json"),
  ...allSettingsFolders(checkoutOf(cwd)).map((folder) => projectFile(folder, "config.json")),
];

function readFolderFile(folder: string, { folders, above, top }: Checkout, userFile: string): Config {
  return readConfig(projectFile(folder, "config.json"), (data) => {
    const config = parse(data, "project", userFile);
    checkProjectRunners(config.runners);
    if (!config.pinFiles) return config;
    // The globs of a main checkout stand for the same files in its worktrees.
    const base = [...folders, ...above].includes(folder) ? folder : top;
    const limit = above.includes(folder) ? folder : top;
    return { ...config, pinFiles: globsFrom(folders[0] ?? top, base, limit, config.pinFiles) };
  });
}

function fromEnvironment(): Config {
  const name = process.env.SE_PROFILE?.trim();
  const profile = PROFILES.find((known) => known === name);
  if (name && !profile) throw new Error(`SE_PROFILE must be one of ${PROFILES.join(", ")}, not "${name}"`);
  return profile ? { profile } : {};
}

/** The user's file, then the project's, then the environment. A bad source is reported and left out. */
export function loadConfig(
  cwd: string,
  userFolder: string,
  report: (problem: string) => void,
): { config: Config; userFileIsBad: boolean } {
  const userFile = join(userFolder, "config.json");
  const checkout = checkoutOf(cwd);
  const sources = [
    () => readUserFile(userFile),
    ...allSettingsFolders(checkout).map((folder) => () => readFolderFile(folder, checkout, userFile)),
    fromEnvironment,
  ];
  const configs = sources.map((source) => {
    try {
      return source();
    } catch (error) {
      report(`${(error as Error).message}. Its settings are ignored.`);
      return undefined;
    }
  });
  return { config: Object.assign({}, ...configs), userFileIsBad: !configs[0] };
}

/** Adds to the project's strongest file, or else makes one at its root. One that cannot be read is left as it is. */
export function saveToProject(cwd: string, userFolder: string, change: Settings): void {
  const checkout = checkoutOf(cwd);
  const hasFile = (folder: string): boolean => existsSync(projectFile(folder, "config.json"));
  const folder = settingsFolders(checkout).findLast(hasFile) ?? checkout.root;
  const userFile = join(userFolder, "config.json");
  const saved = readConfig(projectFile(folder, "config.json"), (data) => parse(data, "project", userFile));
  const config = { version: 1, ...saved, ...change };
  writePrivately(projectFileToWrite(folder, "config.json"), `${JSON.stringify(config, null, 2)}\n`);
}
