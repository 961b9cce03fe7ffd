import fc from "fast-check";
import { expect, it } from "vitest";
import { reduceLog } from "../src/index.ts";
import { name, times } from "./logs.ts";

/** Each kind of line that the generated logs hold, and the notes that may count it. */
const KINDS = {
  pass: { line: (n: number) => `✓ tracks ${name(n)}`, notes: /pass or progress/ },
  warning: { line: (n: number) => `src/${name(n)}.c:1:2: warning: idle`, notes: /warning/ },
  error: { line: (n: number) => `src/${name(n)}.c:${n}:2: error: no ${name(n)}`, notes: /failure/ },
  routine: { line: (n: number) => `polled ${n}`, notes: /like the line/ },
  unknown: { line: (n: number) => `the ${name(n).replaceAll("_", " ")} drifted`, notes: /like the line/ },
};
type Kind = keyof typeof KINDS;

const runs = fc.array(fc.tuple(fc.constantFrom(...(Object.keys(KINDS) as Kind[])), fc.constantFrom(1, 2, 7, 60, 300)), {
  minLength: 8,
  maxLength: 30,
});

it("a gap's notes count all of its lines, and call none of them what it is not", () => {
  let checked = 0;
  const holds = fc.property(runs, fc.integer({ min: 1500, max: 16_000 }), (list, maxChars) => {
    const kinds = list.flatMap(([kind, count]) => Array<Kind>(count).fill(kind));
    const log = times(kinds.length, (n) => KINDS[kinds[n] as Kind].line(n));
    const text = reduceLog(log, { exitCode: 1, maxChars })?.text ?? "";
    for (const [mark, first, last = first, notes = ""] of text.matchAll(/^\[… lines? (\d+)(?:-(\d+))?: (.*)\]$/gm)) {
      const held = kinds.slice(Number(first) - 1, Number(last));
      let counted = 0;
      for (const note of notes.split(", ")) {
        const amount = Number.parseInt(note, 10);
        counted += amount;
        if (note.includes("other line")) continue;
        expect(held.filter((kind) => KINDS[kind].notes.test(note)).length, mark).toBeGreaterThanOrEqual(amount);
      }
      expect(counted, mark).toBe(held.length);
      if (held.includes("error")) expect(notes).toContain("failure");
      checked++;
    }
  });
  fc.assert(holds, { seed: 11, numRuns: 60 });
  expect(checked).toBeGreaterThan(100);
});
