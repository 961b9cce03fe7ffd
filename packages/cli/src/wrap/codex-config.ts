// Reads Codex's command line and settings, for where its requests go. A project's own settings cannot change that.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Fields, fields, string } from "@se/clients/fields";
import { codexFolder } from "@se/node";
import { parse } from "smol-toml";
import { decode } from "../input.ts";

const SYSTEM_FILE = "/etc/codex/config.toml";
/** It overrides the command line too. */
const MANAGED_FILE = "/etc/codex/managed_config.toml";

/** The flags that take a value and may stand before a command, and those that we read. */
const WITH_VALUE = {
  config: { type: "string", short: "c" },
  profile: { type: "string", short: "p" },
  cd: { type: "string", short: "C" },
  model: { type: "string", short: "m" },
  sandbox: { type: "string", short: "s" },
  image: { type: "string", short: "i" },
  "ask-for-approval": { type: "string", short: "a" },
  enable: { type: "string" },
  disable: { type: "string" },
  "add-dir": { type: "string" },
} as const;

export interface CommandLine {
  /** The first word that is no flag: a command or a prompt. */
  command?: string;
  /** The values that a flag was given, by its long name. */
  values(flag: keyof typeof WITH_VALUE): string[];
  has(flag: string): boolean;
  /** The index in the arguments from which a `-c` overrides all of the user's. */
  afterOverrides: number;
}

export function commandLineOf(args: string[]): CommandLine {
  const { tokens } = parseArgs({ args, options: WITH_VALUE, strict: false, tokens: true });
  const flags = tokens.filter((token) => token.kind === "option");
  const word = tokens.find(({ kind }) => kind !== "option");
  const last = flags.findLast(({ name }) => name === "config");
  return {
    command: word?.kind === "positional" ? word.value : undefined,
    values: (flag) => flags.flatMap(({ name, value = "" }) => (name === flag ? value.replace(/^=/, "") : [])),
    has: (flag) => flags.some(({ name }) => name === flag),
    afterOverrides: last ? last.index + (last.inlineValue ? 1 : 2) : 0,
  };
}

function readLayer(path: string): Fields {
  try {
    return existsSync(path) ? parse(decode(readFileSync(path)), { integersAsBigInt: "asNeeded" }) : {};
  } catch {
    // The parser's own message would quote the file, which may hold a key.
    throw new Error(`${path} cannot be read as TOML`);
  }
}

/** As Codex takes `-c a.b=value`: the value is TOML if it parses, and else a string. */
function overrideLayer(assignment: string): Fields {
  const [, key = "", text = ""] = /^([^=]*)=(.*)$/s.exec(assignment) ?? [];
  let value: unknown;
  try {
    value = parse(`value = ${text}`).value;
  } catch {
    value = text.trim().replace(/^["']+|["']+$/g, "");
  }
  return fields(
    key
      .trim()
      .split(".")
      .reduceRight((inner, name) => ({ [name]: inner }), value),
  );
}

export interface CodexConfig {
  /** The setting that holds the provider's address. */
  urlKey: string;
  /** Absent if it is OpenAI's own. */
  url?: string;
  window?: number;
  compactsAt?: number;
  tokenChanges: boolean;
}

const valueIn = (layer: Fields, key: string): unknown =>
  key.split(".").reduce((inner: unknown, name) => fields(inner)[name], layer);

/** It throws the reason if a proxy cannot be put before this provider. */
export function readCodexConfig({ values, has }: CommandLine): CodexConfig {
  const managed = readLayer(MANAGED_FILE);
  const own = [
    ...(has("ignore-user-config") ? [] : ["config"]),
    ...values("profile")
      .slice(-1)
      .map((name) => `${name}.config`),
  ];
  const layers = [
    readLayer(SYSTEM_FILE),
    ...own.map((name) => readLayer(join(codexFolder(), `${name}.toml`))),
    ...values("config").map(overrideLayer),
    managed,
  ];
  const setting = (key: string): unknown =>
    layers.map((layer) => valueIn(layer, key)).findLast((one) => one !== undefined);
  const size = (key: string): number | undefined => Number(setting(key)) || undefined;

  const provider = string(setting("model_provider")) ?? "openai";
  const table = `model_providers.${provider}`;
  const urlKey = provider === "openai" ? "openai_base_url" : `${table}.base_url`;
  if (provider !== "openai" && !setting(`${table}.name`) && !setting(urlKey))
    throw new Error(`the address of the provider ${provider} is not in its settings`);
  if (setting(`${table}.aws`)) throw new Error(`requests to ${provider} are signed, and cannot be changed`);
  if (valueIn(managed, urlKey)) throw new Error(`${MANAGED_FILE} fixes the provider's address`);
  return {
    urlKey,
    url: string(setting(urlKey)) || undefined,
    window: size("model_context_window"),
    compactsAt: size("model_auto_compact_token_limit"),
    tokenChanges: !!setting(`${table}.auth`),
  };
}

/** Codex writes it when it first starts. */
export function installationId(): string | undefined {
  const path = join(codexFolder(), "installation_id");
  return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
}
