import type { Runner } from "@se/reducer";
import { RE2JS } from "re2js";
import { type Static, Type } from "typebox";

const patterns = (description: string) => Type.Optional(Type.Array(Type.String({ minLength: 1 }), { description }));

/** A runner of `@se/reducer` as JSON, with each regular expression as a string. */
export const RunnerSchema = Type.Object(
  {
    name: Type.String({ minLength: 1 }),
    command: Type.Optional(Type.String({ minLength: 1, description: "Matches its command line." })),
    pass: patterns("Routine progress, which is counted and not shown."),
    start: patterns("Announces a test, with its name as the last word."),
    title: patterns("Names a failure."),
    error: patterns("States a failure."),
    cause: patterns("Carries on the failure above it."),
    detail: patterns("Evidence inside a failure."),
    warning: patterns("States a warning."),
    finding: patterns("Names a place that has a problem."),
    summary: patterns("Totals."),
    verdict: patterns("Says that a step failed, but not why."),
    result: patterns("A measurement that the run was made for."),
    frame: patterns("A stack frame."),
    divider: patterns("Ends the failure above it."),
  },
  { additionalProperties: false },
);

type Written = readonly Static<typeof RunnerSchema>[];
type Test = (line: string) => boolean;

/** The time that all the patterns get for one output. RE2's is linear in a log, but a log can have a million lines. */
const MOST_MS = 2000;
/** For a project's patterns. Counted repeats make a short pattern large, and one match cannot be interrupted. */
const PROJECT_LIMITS = { patternChars: 1000, instructions: 20_000 };

const sourcesOf = (written: Written): string[] =>
  written.flatMap(({ name: _name, command, ...lines }) => [command ?? [], ...Object.values(lines)].flat());

/** Nothing for a pattern that needs backtracking: one with a lookahead, a lookbehind or a back-reference. */
function linear(source: string): RE2JS | undefined {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(source));
  } catch {
    return undefined;
  }
}

const compiled = new WeakMap<Written, Map<string, { test: Test }>>();

function patternsOf(written: Written): Map<string, { test: Test }> {
  const patterns =
    compiled.get(written) ??
    new Map(sourcesOf(written).map((source) => [source, linear(source) ?? new RegExp(source)]));
  compiled.set(written, patterns);
  return patterns;
}

/** The runners for one output. If their patterns run out of time, they match no further line and `onSlow` is told. */
export function runnersFrom(written: Written | undefined, onSlow?: (problem: string) => void): Runner[] | undefined {
  if (!written) return undefined;
  const patterns = patternsOf(written);
  let spentMs = 0;

  function timed(source: string): RegExp {
    const pattern = patterns.get(source);
    const test: Test = (line) => {
      if (spentMs > MOST_MS) return false;
      const start = performance.now();
      const matches = pattern?.test(line) ?? false;
      spentMs += performance.now() - start;
      if (spentMs > MOST_MS) onSlow?.(`the patterns of "runners" took over ${MOST_MS} ms on one output`);
      return matches;
    };
    // The reducer takes regular expressions, and only calls their `test`.
    return Object.assign(new RegExp(source), { test });
  }

  return written.map(({ name, command, ...lines }) => ({
    name,
    ...(command && { command: timed(command) }),
    ...Object.fromEntries(Object.entries(lines).map(([role, sources]) => [role, sources.map(timed)])),
  }));
}

export function checkRunners(written: Written = []): void {
  try {
    for (const source of sourcesOf(written)) new RegExp(source);
  } catch (cause) {
    throw new Error(`"runners" has a bad pattern: ${(cause as Error).message}`, { cause });
  }
}

/** A cloned repository must not be able to hang the agent, so its patterns must be small, and must run on RE2. */
export function checkProjectRunners(written: Written = []): void {
  let instructions = 0;
  for (const source of sourcesOf(written)) {
    const about = `"runners" has the pattern ${JSON.stringify(source.slice(0, 60))}`;
    if (source.length > PROJECT_LIMITS.patternChars)
      throw new Error(`${about}, which is longer than ${PROJECT_LIMITS.patternChars} characters`);
    const pattern = linear(source);
    if (!pattern)
      throw new Error(`${about}. Only the user-wide file can have lookarounds, back-references or repeats above 1,000`);
    instructions += pattern.programSize();
    if (instructions > PROJECT_LIMITS.instructions)
      throw new Error(`${about}, with which they are too large. Use fewer patterns, or smaller counts in {n}`);
  }
}
