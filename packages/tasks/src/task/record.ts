import { createRequire } from "node:module";
import { posix } from "node:path";
import parseSpdx from "spdx-expression-parse";
import { type Static, Type } from "typebox";
import { checked, Exact, Text, Texts, Version } from "../schema.ts";
import { coveredBy } from "./paths.ts";

export const FAMILIES = ["write-page", "update-page", "pass-check"] as const;
export const SPLITS = ["train", "held-out"] as const;
export type Split = (typeof SPLITS)[number];

export const MAX_PROMPTS = 100;

const RequirementsSchema = Exact({
  symbols: Type.Optional(Texts),
  defaults: Type.Optional(Type.Array(Exact({ name: Text, value: Text }))),
  errors: Type.Optional(Texts),
  examples: Type.Optional(Texts),
  /** How many of the symbols, errors and examples will do. By default all are needed. */
  share: Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: 1 })),
  gone: Type.Optional(Texts),
  external: Type.Optional(Texts),
  check: Type.Optional(Text),
});
export type Requirements = Static<typeof RequirementsSchema>;

/** All the names and messages that a page is to tell of. */
export const subjectsOf = ({ symbols = [], defaults = [], errors = [], examples = [] }: Requirements): string[] => [
  ...new Set([...symbols, ...defaults.map(({ name }) => name), ...errors, ...examples]),
];

export const RecordSchema = Exact({
  version: Type.Optional(Version),
  id: Type.String({ pattern: "^\\w[\\w.-]{0,99}$" }),
  family: Type.Enum(FAMILIES),
  repository: Text,
  commit: Text,
  licence: Text,
  split: Type.Optional(Type.Enum(SPLITS)),
  target: Text,
  brief: Type.Optional(Text),
  requirements: RequirementsSchema,
  paths: Type.Optional(Texts),
  checks: Type.Optional(Texts),
  env: Type.Optional(Type.Record(Type.String(), Type.String())),
  prompts: Type.Optional(Type.Array(Text, { minItems: 1, maxItems: MAX_PROMPTS })),
  instructions: Type.Optional(Type.Boolean()),
  fixes: Type.Optional(Type.Array(Text, { minItems: 1 })),
  tests: Type.Optional(Texts),
  meta: Type.Optional(Type.Unknown()),
});
export type TaskRecord = Static<typeof RecordSchema>;
export type SplitRecord = TaskRecord & { split: Split };

/** The patterns of what may change, and those after a "!" of what may not. Tests that a fix brings may not. */
export const pathsOf = ({ paths = [], tests = [] }: TaskRecord): { open: string[]; closed: string[] } => ({
  open: paths.filter((path) => !path.startsWith("!")),
  closed: [...paths.filter((path) => path.startsWith("!")).map((path) => path.slice(1)), ...tests],
});

export function allowedBy(record: TaskRecord): (path: string) => boolean {
  const { open, closed } = pathsOf(record);
  const isOpen = coveredBy(open);
  const isClosed = coveredBy(closed);
  return (path) => path === record.target || (isOpen(path) && !isClosed(path));
}

export const isPage = (path: string): boolean => /\.(md|markdown|mdx)$/i.test(path);

// The bundler drops the attribute that an import of JSON needs.
const spdxIds: string[] = createRequire(import.meta.url)("spdx-license-ids");

/** SPDX ignores the case of an id, and GitHub gives them in lower case. */
const SPDX_IDS = new Map(spdxIds.map((id) => [id.toLowerCase(), id]));
const inSpdxCase = (expression: string): string =>
  expression.replace(/[\w.-]+/g, (word) => SPDX_IDS.get(word.toLowerCase()) ?? word);

export function isLicence(expression: string): boolean {
  try {
    parseSpdx(inSpdxCase(expression));
    return true;
  } catch {
    return false;
  }
}

/** Relative, never upwards, and not git's own. */
export const staysInside = (path: string): boolean =>
  !/^([/~]|[a-z]:[/\\])|\0/i.test(path) && !path.split(/[/\\]/).some((part) => /^(\.\.|\.git)$/i.test(part));

const HASH = /^([0-9a-f]{40}|[0-9a-f]{64})$/i;

function problemInSteps({ family, prompts, fixes, tests, target }: TaskRecord): string | undefined {
  if (family !== "pass-check" && (prompts || fixes || tests))
    return '"prompts", "fixes" and "tests" are for pass-check tasks';
  const short = fixes?.find((fix) => !HASH.test(fix));
  if (short) return `"fixes" must hold full commit hashes, not "${short}"`;
  if (!tests) return undefined;
  if (fixes?.length !== (prompts?.length ?? 1)) return '"tests" needs one commit in "fixes" for each prompt';
  const outside = tests.find((path) => !staysInside(path));
  if (outside) return `the path "${outside}" leaves the workspace`;
  return coveredBy(tests)(posix.normalize(target)) ? `"tests" covers the target ${target}` : undefined;
}

export function problemInEnv(env: Record<string, string> = {}): string | undefined {
  const misnamed = Object.keys(env).find((name) => !/^[A-Za-z_]\w*$/.test(name));
  if (misnamed !== undefined) return `"${misnamed}" is not the name of a variable`;
  if (Object.values(env).some((value) => value.includes("\0"))) return "a variable cannot hold a NUL character";
  return "PATH" in env ? "PATH cannot be set: the bin of each --mount is put on it" : undefined;
}

function problemIn({ family, repository, commit, licence, target, paths, requirements }: TaskRecord) {
  const { check, external, share, ...ofPage } = requirements;
  const outside = [target, ...(paths ?? [])].find((path) => !staysInside(path.replace(/^!/, "")));
  if (!HASH.test(commit)) return `"commit" must be a full commit hash, not "${commit}"`;
  if (!isLicence(licence))
    return `"licence" must be an SPDX expression such as MIT or LicenseRef-Own, not "${licence}"`;
  if (/^https?:\/\/[^/]*@/i.test(repository)) return '"repository" must not hold a user name or a password';
  if (paths?.includes("!")) return '"paths" has a "!" with no path after it';
  if (outside) return `the path "${outside}" leaves the workspace`;
  if (family === "pass-check") {
    if (external || share || Object.keys(ofPage).length > 0)
      return "the only requirement of a pass-check task is its check";
    return check ? undefined : 'a pass-check task needs "requirements.check"';
  }
  if (check || paths) return '"requirements.check" and "paths" are for pass-check tasks; a page can have "checks"';
  if (!isPage(target)) return `"target" must be a Markdown page, not "${target}"`;
  if (Object.values(ofPage).every((list) => list.length === 0)) return '"requirements" asks for nothing';
  return undefined;
}

/** The record with the spellings that mean the same made the same. Data frames write an absent field as null or "". */
function tidied(data: unknown): unknown {
  if (typeof data === "string") return data.trim();
  if (Array.isArray(data)) return data.map(tidied);
  if (!data || typeof data !== "object") return data;
  const present = Object.entries(data).filter(([, value]) => value !== null && value !== "");
  const nameOf = (key: string) => (key === "license" && !("licence" in data) ? "licence" : key);
  const isVerbatim = (key: string) => key === "meta" || key === "env";
  return Object.fromEntries(present.map(([key, value]) => [nameOf(key), isVerbatim(key) ? value : tidied(value)]));
}

export function parseRecord(data: unknown, where: string): TaskRecord {
  const given = checked(tidied(data), RecordSchema, where);
  const record = { ...given, version: 1 as const, commit: given.commit.toLowerCase() };
  const problem = problemIn(record) ?? problemInSteps(record) ?? problemInEnv(record.env);
  if (problem) throw new Error(`${where}: ${problem}`);
  return { ...record, licence: inSpdxCase(record.licence), target: posix.normalize(record.target) };
}
