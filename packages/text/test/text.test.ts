import { clip, counted, countedUngrouped, countLines, findFailure, sliceWhole, withLineFeeds } from "@se/text";
import { expect, test } from "vitest";

test("no cut leaves half an emoji, or loses more than that half", () => {
  const text = "a🌙🌙b🌙";
  for (let start = 0; start <= text.length; start++) {
    expect(clip(text, start + 1).isWellFormed()).toBe(true);
    for (let end = start; end <= text.length; end++) {
      expect(sliceWhole(text, start, end)).toBe(text.slice(start, end).toWellFormed().replaceAll("\ufffd", ""));
    }
  }
});

test.each([
  ["a\nb", 2],
  ["a\nb\n", 2],
  ["a\rb\rc\n", 3],
  ["10%\r100%\ndone", 2],
])("%j has %i lines", (text, lines) => expect(countLines(withLineFeeds(text))).toBe(lines));

test.each([
  "state: failed",
  "black....Failed",
  "✘ points north",
  "TypeError: no cart",
  "Lauf fehlgeschlagen",
  "构建失败",
])("%j speaks of failure", (text) => expect(findFailure(text)).toBeGreaterThanOrEqual(0));

test.each(["0 errors", '"failed": false', "src/error/index.ts", "--fail-fast", "3 × 4 cells", "warning: idle"])(
  "%j does not",
  (text) => expect(findFailure(text)).toBe(-1),
);

test("a count agrees with its noun, with or without thousands separators", () => {
  expect([0, 1, 999, 1_234_567].map((amount) => counted(amount, "miss", "misses"))).toEqual([
    "0 misses",
    "1 miss",
    "999 misses",
    "1,234,567 misses",
  ]);
  expect([1, 1200].map((amount) => countedUngrouped(amount, "line"))).toEqual(["1 line", "1200 lines"]);
});
