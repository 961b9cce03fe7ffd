import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { packText } from "../src/index.ts";
import { HANDLE, log, SAMPLES } from "./samples.ts";

const title = (text = ""): string => text.split("\n")[0] ?? "";

/** Every quote is its line, apart from marked cuts. In line-by-line shapes, quotes and gaps tile the text. */
function expectFaithful(original: string, excerpt: { text: string; shape: string }): void {
  const lines = original.toWellFormed().replace(/\n$/, "").split("\n");
  const isQuote = (quote: string, number: number): boolean => {
    const line = lines[number - 1] ?? "";
    const pieces = quote.split(/\[… [\d,]+ chars?\]/);
    return pieces.length === 1 ? quote === line : pieces.every((piece) => line.includes(piece));
  };
  const covered: number[] = [];
  for (const row of excerpt.text.split("\n").slice(1)) {
    const [, number, quote] = /^(\d+): (.*)$/s.exec(row) ?? [];
    const [, first, last = first] = /^\[… lines? (\d+)(?:-(\d+))?\]$/.exec(row) ?? [];
    const next = (covered.at(-1) ?? 0) + 1;
    if (first) for (let line = Number(first); line <= Number(last); line++) covered.push(line);
    else if (isQuote(row, next)) covered.push(next);
    else if (quote !== undefined) {
      expect(isQuote(quote, Number(number)), row).toBe(true);
      covered.push(Number(number));
    }
  }
  if (["text", "table", "source", "markdown"].includes(excerpt.shape)) {
    expect(covered.join()).toBe(lines.map((_, index) => index + 1).join());
  }
}

describe("packText", () => {
  it("leaves a text at the threshold alone", () => {
    expect(packText(log.slice(0, 10_240))).toBeUndefined();
    expect(packText(log.slice(0, 10_241))).toBeDefined();
  });

  it("leaves a text alone when an excerpt would not be clearly smaller", () => {
    expect(packText(log.slice(0, 300), { thresholdChars: 0, handle: HANDLE })).toBeUndefined();
  });

  it("starts with the handle, the size and how to get more", () => {
    expect(title(packText(log, { handle: HANDLE })?.text)).toMatch(
      /^\[se:\/\/\w{12} excerpt of text \(900 lines, [\d,]+ chars\).*harness_recall\(handle, lines:/,
    );
  });

  it("does not mention recall without a handle", () => {
    for (const [, text] of SAMPLES) expect(packText(text)?.text).not.toContain("recall");
  });

  it("does not present a shortened text as the full output", () => {
    expect(title(packText(log, { partial: true })?.text)).toContain("not the full output");
  });

  it.each(SAMPLES)("sees %s through a BOM, CRLF and colours", (shape, text) => {
    const dressed = `\uFEFF${text.replace(/^.+$/gm, "\u001B[32m$&\u001B[0m").replaceAll("\n", "\r\n")}\r\n`;
    const [plain, packed] = [packText(text), packText(dressed)];
    expect([plain?.shape, packed?.shape]).toEqual([shape, shape]);
    for (const char of ["\u001B", "\r", "\uFEFF"]) expect(packed?.text).not.toContain(char);
  });

  it.each(SAMPLES)("gives %s the same excerpt with CR line ends", (_, text) => {
    expect(packText(text.replaceAll("\n", "\r"))).toEqual(packText(text));
  });

  it.each(SAMPLES)("fits %s into a small budget and makes use of a large one", (_, text) => {
    expect(packText(text, { handle: HANDLE, maxChars: 600 })?.text.length).toBeLessThanOrEqual(600);
    const [usual = 0, large = 0] = [4_000, 40_000].map((maxChars) => packText(text, { maxChars })?.text.length);
    expect(large).toBeGreaterThan(usual * 1.5);
    expect(large).toBeLessThanOrEqual(40_000);
  });

  it("reads only the two ends of a text over the limit, and says so", () => {
    const text = packText(`first\n${"line\n".repeat(600_000)}last`)?.text;
    expect(title(text)).toContain("only its two ends");
    expect(text).toMatch(/\n1: first\n.*\n600002: last$/s);
    expect(packText("x".repeat(9_000_000))?.text).toMatch(/two ends.*\[… 8,99\d,\d+ chars\]/s);
  });

  it("never cuts inside an emoji", () => {
    const emoji = "😀".repeat(9_000);
    for (const text of [emoji, JSON.stringify({ [emoji]: emoji })]) {
      for (let maxChars = 600; maxChars < 610; maxChars++)
        expect(packText(text, { maxChars })?.text.isWellFormed()).toBe(true);
    }
  });
});

describe("any excerpt", () => {
  const junk = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("\n", "\n\n", '"', "{", "]", ",", "\ud83d", "😀".repeat(400), "\nError: x\n", "/a".repeat(200)),
  );
  const damaged = fc
    .tuple(fc.constantFrom(...SAMPLES), fc.integer({ min: 500, max: 30_000 }), fc.array(fc.tuple(fc.nat(30_000), junk)))
    .map(([[, sample], length, edits]) =>
      edits.reduce((text, [at, insert]) => text.slice(0, at) + insert + text.slice(at), sample.slice(0, length)),
    );
  const json = fc
    .tuple(fc.array(fc.jsonValue({ maxDepth: 4, stringUnit: "grapheme" }), { minLength: 30, maxLength: 80 }), fc.nat(2))
    .map(([values, indent]) => JSON.stringify(values, null, indent));
  const noise = fc.array(junk, { minLength: 20, maxLength: 200, size: "max" }).map((parts) => parts.join(""));

  it.each([
    ["damaged output", damaged],
    ["arbitrary JSON", json],
    ["noise", noise],
  ])("of %s is smaller, bounded, well-formed, repeatable and true to its lines", (name, texts) => {
    const holds = fc.property(texts, fc.integer({ min: 500, max: 8_000 }), (text, maxChars) => {
      const options = { handle: HANDLE, thresholdChars: 0, maxChars };
      const packed = packText(text, options);
      expect(packText(text, options)).toEqual(packed);
      if (text.length > 1_000) expect(packed).toBeDefined();
      if (!packed) return;
      expect(packed.text.length).toBeLessThanOrEqual(Math.min(maxChars, text.length * 0.7));
      expect(packed.text.isWellFormed()).toBe(true);
      if (name === "arbitrary JSON") expect(packed.shape).toBe("json");
      expectFaithful(text, packed);
    });
    fc.assert(holds, { seed: 1, numRuns: 100 });
  });
});

it("each distinct error in a log of records is shown before any is shown twice", () => {
  const reasons = ["the lens is fogged", "a guide star left", "clouds came in", "the dome is stuck", "it is day"];
  reasons.push("the mount slipped", "dew on the mirror", "a plane passed");
  const log = Array.from({ length: 900 }, (_, n) =>
    JSON.stringify({ at: n, level: n % 2 ? "info" : "error", msg: n % 2 ? "ok" : reasons[n < 300 ? 0 : (n / 2) % 8] }),
  );
  for (const reason of reasons) expect(packText(log.join("\n"))?.text).toContain(`"msg":"${reason}"}`);
});
