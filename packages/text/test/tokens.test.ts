import { charsForTokens, textTokens } from "@se/text";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { DATA, PROSE } from "./samples.ts";

const SAMPLES = Object.entries({ ...PROSE, ...DATA });

function expectWithin(share: number, actual: number, wanted: number): void {
  expect(actual / wanted).toBeGreaterThanOrEqual(1 - share);
  expect(actual / wanted).toBeLessThanOrEqual(1 + share);
}

test.each(SAMPLES)("the estimate for %s is within a quarter of the tokenizer's count", (_, text) =>
  expectWithin(0.25, textTokens(text), countTokens(text)),
);

test.each(["ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺᚾ", "ሰላም ለዓለም", "𐌰𐌱𐌲 𐌳𐌴𐌵"])("%s, in a script with no rate, is not underestimated", (text) =>
  expect(textTokens(text)).toBeGreaterThanOrEqual(countTokens(text) * 0.9),
);

test("a text costs about the sum of its lines", () => {
  const text = SAMPLES.map(([, sample]) => sample).join("\n");
  const sum = text.split(/(?<=\n)/).reduce((tokens, line) => tokens + textTokens(line), 0);
  expectWithin(0.02, sum, textTokens(text));
});

test("only an empty text is free", () => {
  expect(textTokens("")).toBe(0);
  for (let code = 0; code <= 0xffff; code++) if (textTokens(String.fromCharCode(code)) < 1) expect.fail(`${code}`);
});

test.each(["a", "Ab", " ", "\n", "-", "7", "я", "🌙"])(
  "a very long run of %j costs in proportion to its length",
  (unit) => expectWithin(0.02, textTokens(unit.repeat(1_000_000)), textTokens(unit.repeat(100_000)) * 10),
);

test.each(SAMPLES)("%s is cut to a budget of tokens", (_, sample) => {
  const text = `${sample}\n`.repeat(100);
  expectWithin(0.25, countTokens(text.slice(0, charsForTokens(text, 1000))), 1000);
});
