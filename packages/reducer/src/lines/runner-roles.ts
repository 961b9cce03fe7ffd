import { RUNNERS, type Runner } from "./runners.ts";

export type RunnerRole = Exclude<keyof Runner, "name" | "command">;

/** The first match wins: `ok  \tpackage` is a summary before it is a pass, and a pass may have "error" in its name. */
const PRECEDENCE: readonly RunnerRole[] = [
  "summary",
  "pass",
  "start",
  "verdict",
  "divider",
  "frame",
  "title",
  "cause",
  "warning",
  "error",
  "finding",
  "result",
  "detail",
];

type Rule = readonly [RunnerRole, RegExp];

/** Many rules as one pattern. Each role ends in an empty group, which tells that it matched. */
interface Joined {
  pattern: RegExp;
  roles: RunnerRole[];
}

const FIRST_WORD = "^\\S+";
/** A pattern's first character, class or group of plain words, if it cannot be left out. */
const OPENING = /^\^(?:[^\\[(.]|\\.|\[[^\]]+\]|\(\?:[\w |]+\))(?![?*]|\{0)/;
/** Lines that start with a character past ASCII share the last place in the table. */
const NOT_ASCII = 128;
const SPACE = 32;
const ZERO = 48;
const NINE = 57;
const BAR = 124;

/** A row in a table of findings starts as quoted source does. */
const FINDING_ROW = /^\d+ \| [A-Z]+ +\| /;

const BUILT_IN = rulesOf(RUNNERS);
const AT_START = BUILT_IN.filter(([, { source }]) => source.startsWith("^") && !source.startsWith(FIRST_WORD));
const AT_END = BUILT_IN.filter(([, { source }]) => !source.startsWith("^"));
const AFTER_WORD = join(
  BUILT_IN.filter(([, { source }]) => source.startsWith(FIRST_WORD)),
  FIRST_WORD,
);
/** For each first character, only the rules that can start with it. Filled as they are needed. */
const byFirstCharacter = new Array<Joined | undefined>(NOT_ASCII + 1).fill(undefined);

/** Returns a function from a line's body to the role that a runner gives it. The given ones overrule the built-in. */
export function runnerRoles(runners: readonly Runner[] = []): (body: string) => RunnerRole | undefined {
  const added = rulesOf(runners);
  return added.length === 0 ? builtInRole : (body) => firstMatching(added, body) ?? builtInRole(body);
}

function builtInRole(body: string): RunnerRole | undefined {
  if (isQuotedSource(body)) return FINDING_ROW.test(body) ? undefined : "detail";
  const code = Math.min(body.charCodeAt(0), NOT_ASCII);
  byFirstCharacter[code] ??= join(
    AT_START.filter(([, pattern]) => canStartWith(pattern, code)),
    "^",
  );
  return roleIn(byFirstCharacter[code], body) ?? roleIn(AFTER_WORD, body) ?? firstMatching(AT_END, body);
}

/** `12 | source` or `| ^~~~`. Most lines of a compiler's output are these, and this is far cheaper than a pattern. */
export function isQuotedSource(body: string): boolean {
  let at = 0;
  let code = body.charCodeAt(0);
  while (code >= ZERO && code <= NINE && at + 1 < body.length) code = body.charCodeAt(++at);
  if (at > 0 && code === SPACE && at + 1 < body.length) code = body.charCodeAt(++at);
  return code === BAR && (at + 1 === body.length || body.charCodeAt(at + 1) === SPACE);
}

/** Whether a pattern can match a line that starts with this character. True if its source does not show that. */
function canStartWith({ source }: RegExp, code: number): boolean {
  const opening = OPENING.exec(source)?.[0];
  if (opening === undefined || code === NOT_ASCII) return true;
  const first = opening.startsWith("^(?:") ? opening.replace(/([:|][\w ])[\w ]*/g, "$1") : opening;
  return new RegExp(first).test(String.fromCharCode(code));
}

function join(rules: readonly Rule[], anchor: string): Joined {
  const byRole = Map.groupBy(rules, ([role]) => role);
  const groups = [...byRole.values()].map(
    (alike) => `(?:${alike.map(([, { source }]) => source.slice(anchor.length)).join("|")})()`,
  );
  return { pattern: new RegExp(`${anchor}(?:${groups.join("|") || "[]"})`), roles: [...byRole.keys()] };
}

function roleIn({ pattern, roles }: Joined, body: string): RunnerRole | undefined {
  const match = pattern.exec(body);
  if (!match) return undefined;
  let group = 1;
  while (match[group] === undefined) group++;
  return roles[group - 1];
}

function firstMatching(rules: readonly Rule[], body: string): RunnerRole | undefined {
  for (const rule of rules) if (rule[1].test(body)) return rule[0];
  return undefined;
}

function rulesOf(runners: readonly Runner[]): Rule[] {
  return PRECEDENCE.flatMap((role) =>
    runners.flatMap((runner) => runner[role] ?? []).map((pattern): Rule => [role, stateless(pattern)]),
  );
}

/** A global or sticky pattern remembers its last match, which would make the result depend on earlier calls. */
export function stateless(pattern: RegExp): RegExp {
  return /[gy]/.test(pattern.flags) ? new RegExp(pattern, pattern.flags.replace(/[gy]/g, "")) : pattern;
}
