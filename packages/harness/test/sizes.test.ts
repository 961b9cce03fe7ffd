import { createStore } from "@se/store";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shapeResult, type ToolOutput } from "../src/results/shape.ts";
import { withDefaults } from "../src/settings.ts";

const WORDS = "parcel depot van route crate label scale dock shelf truck gate".split(" ");
const phrase = (n: number): string => [n, n / 11, n / 121, n / 1331].map((at) => WORDS[Math.floor(at) % 11]).join(" ");
/** Each line carries a tag, by which the test sees whether it arrived. */
const tag = (n: number): string => `tag${n}x`;
const tagsIn = (text: string): number => new Set(text.match(/tag\d+x/g)).size;

function linesOf(line: (n: number) => string): (chars: number) => string {
  return (chars) => {
    let text = line(0);
    for (let n = 1; text.length <= chars; n++) text += `\n${line(n)}`;
    return text;
  };
}

const record = (n: number): string => JSON.stringify({ id: tag(n), place: WORDS[n % 11], cents: n * 7 });
const TEXTS = {
  prose: linesOf((n) => `The ${phrase(n)} leaves with ${tag(n)} when it is full.`),
  source: linesOf((n) => `export function ship${n}(parcel) {\n  return parcel.${tag(n)};\n}`),
  markdown: linesOf((n) => (n % 9 ? `Send ${tag(n)} by the next van.` : `\n## Depot ${n}\n`)),
  diff: linesOf((n) => `diff --git a/f${n} b/f${n}\n--- a/f${n}\n+++ b/f${n}\n@@ -1 +1 @@\n-old\n+${tag(n)}`),
  tree: linesOf((n) => `${"  ".repeat(1 + (n % 3))}- item [ref=${tag(n)}]`),
  records: linesOf(record),
  json: (chars: number) => `[${linesOf(record)(chars).replaceAll("\n", ",")}]`,
  table: linesOf((n) => (n ? `${tag(n)},${WORDS[n % 11]},${n * 7}` : "id,place,cents")),
  hits: linesOf((n) => `src/depot${n}.ts:${n}:  const parcel = ${tag(n)};`),
  paths: linesOf((n) => `./src/depot${n >> 4}/${tag(n)}.ts`),
  logged: linesOf((n) => `10:00:01 INFO weighed ${tag(n)} ${n}`),
  warnings: linesOf((n) => `src/${tag(n)}.c:1:2: warning: unused variable`),
  steps: linesOf((n) => `Sorting ${phrase(n)} ${tag(n)}`),
  settings: linesOf((n) => `depot.${n} -> ${tag(n)}`),
  oneTest: (chars: number) => `${linesOf((n) => `weighed ${tag(n)}`)(chars)}\n ✓ weighs\nTests  1 passed (1)`,
  failure: (chars: number) => `error: the van is full\n${linesOf((n) => `weighed ${tag(n)}`)(chars)}`,
  longLine: (chars: number) => `error: ${linesOf(tag)(chars).replaceAll("\n", " ")}`,
};

type Source = Omit<ToolOutput, "text">;
const tool: Source = { call: { name: "lookup", input: {} } };
const shell = (command: string, exitCode = 0): Source => ({ call: { name: "bash", input: { command } }, exitCode });

const LIMITS: [keyof typeof TEXTS, string, number, Source][] = [
  ["prose", "a tool", 100_000, tool],
  ["source", "a tool", 100_000, tool],
  ["markdown", "a tool", 100_000, tool],
  ["diff", "a tool", 100_000, tool],
  ["tree", "a tool", 50_000, tool],
  ["records", "a tool", 32_000, tool],
  ["json", "a tool", 32_000, tool],
  ["table", "a tool", 32_000, tool],
  ["hits", "a tool", 32_000, tool],
  ["paths", "a tool", 32_000, tool],
  ["json", "a tool that failed", 10_240, { ...tool, failed: true }],
  ["source", "a viewer, under the host's limit", 60_000, { ...shell("cat ship.js"), maxChars: 60_000 }],
  ["settings", "a script that failed, under the host's limit", 60_000, { ...shell("./ship", 1), maxChars: 60_000 }],
  ["logged", "a script", 11_000, shell("./ship")],
  ["settings", "a build tool", 50_000, shell("make settings")],
  ["steps", "a build that passed", 51_000, shell("make")],
  ["warnings", "a build that passed", 5000, shell("make")],
  ["warnings", "a build that asked for them", 32_000, shell("make lint")],
  ["oneTest", "a run that passed", 33_000, shell("npm test")],
  ["failure", "a run that failed", 11_000, shell("npm test", 1)],
  ["longLine", "a run that failed", 11_000, shell("npm test", 1)],
];

async function shown(text: string, source: Source): Promise<string> {
  return (await shapeResult({ ...source, text }, [], createStore(), withDefaults({})))?.text ?? text;
}

test.each(LIMITS)("%s from %s has no cliff past %i characters", async (kind, _, limit, source) => {
  const whole = TEXTS[kind](limit * 0.97);
  expect(await shown(whole, source)).toBe(whole);
  const holds = fc.asyncProperty(fc.integer({ min: 104, max: 135 }), async (percent) => {
    const text = TEXTS[kind]((limit * percent) / 100);
    const result = await shown(text, source);
    expect(result.length).toBeLessThan(text.length);
    expect(tagsIn(result)).toBeGreaterThan(tagsIn(whole) * 0.75);
  });
  await fc.assert(holds, { seed: 2, numRuns: 3, examples: [[104]] });
});

test.each([
  ["json", 32_000, tool, 4000],
  ["tree", 50_000, tool, 4000],
  ["logged", 10_000, shell("./ship"), 3000],
] as const)(
  "what is shown of %s falls by small steps from %i characters to a survey",
  async (kind, limit, source, least) => {
    let before: number = limit;
    for (let chars = limit * 1.2; chars < limit * 7; chars *= 1.2) {
      const { length } = await shown(TEXTS[kind](chars), source);
      expect(length).toBeGreaterThan(before * 0.6);
      before = length;
    }
    expect(before).toBeLessThanOrEqual(least);
  },
);

test("a receipt stays within the host's limit", async () => {
  const result = await shown(TEXTS.failure(12_000), { ...shell("npm test", 1), maxChars: 3000 });
  expect(result).toMatch(/^\[Receipt.*\nerror: the van is full/);
  expect(result.length).toBeLessThanOrEqual(3000);
});

test("an excerpt of an output that the host cut is no longer than what the host showed", async () => {
  const text = TEXTS.prose(110_000);
  const result = await shown(text.slice(-50_000), {
    ...shell("./ship"),
    whole: async () => ({ text, partial: false }),
  });
  expect(result).toContain("excerpt");
  expect(result.length).toBeLessThanOrEqual(50_000);
});
