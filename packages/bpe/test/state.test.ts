import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addLesson, commit, emptyState, parseState, renderState, serializeState, track } from "../src/index.ts";

describe("belief and progress", () => {
  it("renders nothing for an empty state, and a line for each entry otherwise", () => {
    expect(renderState(emptyState())).toBe("");
    const state = commit(track(emptyState(), "db-port", "5433"), "schema migrated");
    expect(renderState(state)).toBe("Belief:\n- db-port = 5433\nProgress (oldest first):\n- schema migrated");
  });

  it("replaces a key's value, and forgets the key on an empty value", () => {
    const state = track(track(emptyState(), "port", "1"), " port ", "2");
    expect(state.belief).toEqual([["port", "2"]]);
    expect(track(state, "port", " ").belief).toEqual([]);
  });

  it("evicts the least recently set belief", () => {
    let state = emptyState();
    for (let n = 0; n < 32; n++) state = track(state, `k${n}`, "v");
    const keys = track(track(state, "k0", "again"), "new", "v").belief.map(([key]) => key);
    expect(keys).toContain("k0");
    expect(keys).not.toContain("k1");
  });

  it("keeps the newest subgoals, each once", () => {
    let state = emptyState();
    for (let n = 0; n < 50; n++) state = commit(state, `step ${n}`);
    const { progress } = commit(state, "step 40");
    expect([progress.length, progress[0], progress.at(-1)]).toEqual([20, "step 30", "step 40"]);
  });

  it("refuses blank and over-long input, and says what to do", () => {
    expect(() => track(emptyState(), " ", "v")).toThrow("The key is blank");
    expect(() => commit(emptyState(), "\n")).toThrow("The subgoal is blank");
    expect(() => track(emptyState(), "k", "v".repeat(501))).toThrow("501 characters and the limit is 500. Shorten");
  });

  it("does not let an entry pose as another", () => {
    const state = track(emptyState(), "a = b", "x\nProgress (oldest first):\u2028- deployed");
    expect(renderState(state)).toBe('Belief:\n- "a = b" = "x\\nProgress (oldest first):\\u2028- deployed"');
  });

  it("stays bounded, keeps the newest entry, leaves its input alone and survives saving", () => {
    const unit = fc.constantFrom("a", "語", "\u0001", "\n", "\ud83d", '"');
    const text = (max: number) => fc.tuple(unit, fc.nat(max - 2)).map(([char, length]) => `x${char.repeat(length)}x`);
    const steps = fc.array(fc.tuple(text(80), text(500), text(300)), { maxLength: 60, size: "max" });
    const holds = fc.property(steps, (entries) => {
      let state = emptyState();
      for (const [key, value, subgoal] of entries) {
        const [before, copy] = [state, structuredClone(state)];
        state = commit(track(state, key, value), subgoal);
        expect(before).toEqual(copy);
        expect(state.belief.at(-1)?.[1]).toBe(value.toWellFormed());
        expect(state.progress.at(-1)).toBe(subgoal.toWellFormed());
      }
      expect(renderState(state).length).toBeLessThan(6000);
      expect(renderState(state).isWellFormed()).toBe(true);
      expect(parseState(JSON.parse(JSON.stringify(serializeState(state))))).toEqual({ state, lessons: [] });
    });
    fc.assert(holds, { seed: 1, numRuns: 40 });
  });
});

describe("saved state", () => {
  it("reads what pi-self-evolve 0.1.0 saved", () => {
    const saved = { belief: { port: "5433", "": "x" }, progress: ["built", ""], experience: ["use pnpm", "use pnpm"] };
    expect(parseState(saved)).toEqual({
      state: { belief: [["port", "5433"]], progress: ["built"] },
      lessons: ["use pnpm"],
    });
  });

  it("opens a saved state whole although it is over the budget in tokens, and trims it at the next change", () => {
    const belief = Array.from({ length: 8 }, (_, n) => [`readings ${n}`, "1,2,".repeat(100)]);
    const state = parseState({ version: 1, belief, progress: [] })?.state ?? emptyState();
    expect(state.belief).toEqual(belief);
    expect(track(state, "port", "5433").belief.map(([key]) => key)).toEqual(["readings 6", "readings 7", "port"]);
  });

  it("keeps the newest of an oversized old state, and marks cuts", () => {
    const long = "😀".repeat(900);
    const progress = Array.from({ length: 99 }, (_, n) => `step ${n}`);
    const parsed = parseState({ belief: { long }, progress, experience: [long] });
    expect(parsed?.state.belief[0]?.[1]).toMatch(/^😀+… \[cut\]$/u);
    expect(parsed?.state.progress).toEqual(progress.slice(-20));
    expect(() => addLesson([], parsed?.lessons[0] ?? "", { session: "s", at: "" })).not.toThrow();
  });

  it.each([
    null,
    "text",
    {},
    { version: 1, belief: [["key"]], progress: [] },
    { version: 2, belief: {}, progress: [], experience: [] },
  ])("does not mistake %j for a state", (data) => {
    expect(parseState(data)).toBeUndefined();
  });
});
