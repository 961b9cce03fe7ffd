import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Method } from "../src/replay/method.ts";
import { play } from "../src/replay/play.ts";
import type { Measure } from "../src/replay/score.ts";
import { readClaudeCodeTranscript } from "../src/sessions/claude-code.ts";
import { type BilledTranscript, billedTranscript, FIXED_TOKENS, type Provider } from "./billed-transcript.ts";
import { failingLog, newUser } from "./se.ts";
import { piSession, words } from "./sessions.ts";

const METHOD: Method = { profiles: ["balanced"], baselines: [], coldRewrites: false, untilCompaction: false };

/** Each request, as one arm sent it. */
async function requestsOf(session: BilledTranscript, arm: string, method: Partial<Method> = {}): Promise<Measure[]> {
  const records = session
    .text()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const measures: Measure[] = [];
  const onRequest = (all: ReadonlyMap<string, Measure>): void => void measures.push(all.get(arm) as Measure);
  await play(readClaudeCodeTranscript(records), { ...METHOD, ...method }, { isCopy: () => false, onRequest });
  return measures;
}

/** One prompt with this many reads. */
function work(session: BilledTranscript, reads: number, thinking = 0): BilledTranscript {
  session.prompt();
  for (let n = 0; n < reads; n++) session.read(1000, { thinking });
  session.answer();
  return session;
}

const reasoningIn = (measure?: Measure): number =>
  (measure?.sent.blocks ?? []).reduce((sum, { reasoning = 0 }) => sum + reasoning, 0);
const near = (value: number, within: number) =>
  expect.toSatisfy((actual: number) => Math.abs(actual - value) <= within);

describe("a recorded step has its true size", () => {
  test("hidden thinking and a denser tokenizer belong to the history, not to the fixed prompt", async () => {
    const session = work(billedTranscript({ density: 2 }), 10, 6000);
    const plain = await requestsOf(session, "plain");
    expect(plain.map(({ size }) => size)).toEqual(session.sizes);
    expect(plain.at(-1)?.scale).toMatchObject({ fixed: near(FIXED_TOKENS, 100), tokenizer: near(2, 0.02) });
    expect(reasoningIn(plain.at(-1))).toEqual(near(60_000, 200));
  });

  test("where the output was not recorded, thinking is the growth that no text explains", async () => {
    const plain = await requestsOf(work(billedTranscript({ losesOutput: true }), 10, 3000), "plain");
    expect(reasoningIn(plain.at(-1))).toEqual(near(30_000, 200));
  });

  test("thinking that the model drops at a new prompt leaves every arm, and is no rewrite", async () => {
    const session = work(work(billedTranscript({ dropsThinking: true }), 3, 3000), 1, 500);
    for (const arm of ["plain", "append-only"]) {
      const requests = await requestsOf(session, arm, { profiles: ["append-only"] });
      expect(requests.slice(3).map(reasoningIn)).toEqual([near(9000, 60), 0, near(500, 20)]);
      expect(requests.at(-1)?.scale.fixed).toEqual(near(FIXED_TOKENS, 100));
      expect(requests.some(({ sent }) => sent.rewritten)).toBe(false);
    }
  });

  test("a summary takes away what the client attached to the first prompt", async () => {
    const session = billedTranscript();
    session.prompt("Look at these files.", 30_000);
    session.answer();
    session.summarise(FIXED_TOKENS);
    const last = (await requestsOf(work(session, 10), "plain")).at(-1);
    expect(last?.scale).toMatchObject({ fixed: near(FIXED_TOKENS, 100), ratio: near(1, 0.01) });
  });

  test("a summary takes the thinking before it away", async () => {
    const session = work(billedTranscript(), 3, 3000);
    session.summarise(FIXED_TOKENS);
    const last = (await requestsOf(work(session, 1, 500), "plain")).at(-1);
    expect([reasoningIn(last), last?.scale.fixed]).toEqual([near(500, 20), near(FIXED_TOKENS, 100)]);
  });

  test("a row that the client added stays when the result beside it is shortened", async () => {
    async function lastRequest(reminder: number): Promise<number> {
      const session = work(billedTranscript(), 12);
      session.prompt();
      session.call("Bash", { command: "npm test" }, failingLog(), { reminder });
      session.answer();
      return (await requestsOf(session, "append-only", { profiles: ["append-only"] })).at(-1)?.size ?? 0;
    }
    expect((await lastRequest(20_000)) - (await lastRequest(0))).toBeGreaterThan(17_000);
  });

  test("a fold saves the hidden thinking of the turns that it takes", async () => {
    const session = work(billedTranscript(), 40, 5000);
    const requests = await requestsOf(session, "balanced");
    expect(requests.at(-1)?.size).toBeLessThan((session.sizes.at(-1) ?? 0) / 2);
  });

  test("a model that binds its thinking to the history loses all of it at a fold", async () => {
    async function keptBy(model: string): Promise<number> {
      const requests = await requestsOf(work(billedTranscript({ model }), 40, 5000), "balanced");
      return reasoningIn(requests.find(({ fold }) => fold));
    }
    expect(await keptBy("claude-opus-4-7")).toBeGreaterThan(4000);
    expect(await keptBy("claude-opus-5-5")).toBe(0);
  });

  test("a method that changes nothing costs what was recorded, through pauses and summaries", async () => {
    const session = work(billedTranscript({ density: 2, lifetime: "1h" }), 3, 2000);
    session.wait(90);
    work(session, 2, 2000).summarise(15_000);
    const { a } = await newUser().replay({ a: work(session, 2).text() }, ["--baseline", "clearing"]);
    expect(a.arms.clearing).toEqual(a.arms.plain);
  });
});

describe("a rewrite", () => {
  async function firstMasked(session: BilledTranscript): Promise<Measure> {
    const requests = await requestsOf(session, "masking", { baselines: ["masking"] });
    return requests.find(({ sent }) => sent.rewritten) as Measure;
  }
  function afterLongPrompt(provider: Provider): BilledTranscript {
    const session = billedTranscript(provider);
    session.prompt(words(5000));
    return work(session, 12);
  }

  test("loses all after the fixed prompt where the cache matches at breakpoints, and else only from the change", async () => {
    const marked = await firstMasked(afterLongPrompt({}));
    const prefixed = await firstMasked(afterLongPrompt({ model: "gemini-3-pro" }));
    expect(marked.size - marked.written).toEqual(near(FIXED_TOKENS, 100));
    expect(prefixed.size - prefixed.written).toEqual(near(FIXED_TOKENS + 5000, 100));
  });

  test("keeps no more than the cache supplied after a recorded summary", async () => {
    const session = afterLongPrompt({});
    session.summarise(15_000);
    const { size, written } = await firstMasked(work(session, 1));
    expect(size - written).toEqual(near(15_000, 1));
  });
});

describe("folds", () => {
  function pausing(minutes: number, provider: Provider = {}): BilledTranscript {
    const session = billedTranscript(provider);
    session.prompt();
    for (let n = 0; n < 8; n++) session.read(1000, { thinking: 4000 });
    session.answer();
    session.wait(minutes);
    return work(session, 0);
  }
  const foldsIn = async (session: BilledTranscript, betweenPrompts = false): Promise<number[]> =>
    (await requestsOf(session, "balanced", { betweenPrompts })).flatMap(({ fold }, at) => (fold ? [at] : []));

  test("are made before a request that follows an expired cache, by the lifetime that the usage shows", async () => {
    expect(await foldsIn(pausing(1))).toEqual([]);
    expect(await foldsIn(pausing(10))).toEqual([9]);
    expect(await foldsIn(pausing(10, { lifetime: "1h" }))).toEqual([]);
    expect(await foldsIn(pausing(70, { lifetime: "1h" }))).toEqual([9]);
  });

  test("are not brought on by a pause where they are made only when an answer ends", async () => {
    expect(await foldsIn(pausing(10), true)).toEqual([]);
  });

  test("are brought on by a pause in pi only once it has stopped keeping its cache warm", async () => {
    const session = piSession({ model: "claude-opus-4-7" });
    session.user("Read.");
    for (let n = 0; n < 8; n++) session.call("read", { path: `${n}.txt` }, `${n}${words(5000)}`);
    session.reply("Done.");
    session.user("Go on.");
    session.reply("Done.");
    async function foldsAfter(minutes: number): Promise<number> {
      for (const record of session.records.slice(-2)) record.timestamp = `2026-03-02T10:${minutes}:00Z`;
      return (await newUser().replay({ paused: session.text() })).paused.arms.balanced.folds;
    }
    expect([await foldsAfter(20), await foldsAfter(40)]).toEqual([0, 1]);
  });

  test("come inside a prompt of Claude Code, and never so close together that it would end the prompt", async () => {
    const session = work(billedTranscript(), 40, 3000);
    const folds = await foldsIn(session);
    expect(folds.length).toBeGreaterThan(0);
    expect(await foldsIn(session, true)).toEqual([]);

    // The window calls for a fold at nearly every step, so only the client's limit holds them apart.
    const tight = await requestsOf(work(billedTranscript(), 30, 8000), "balanced", { window: 70_000 });
    const forced = tight.flatMap(({ fold }, at) => (fold ? [at] : []));
    expect(Math.min(...forced.slice(1).map((at, n) => at - (forced[n] ?? 0)))).toBe(4);
  });
});

describe("the other cache lifetime", () => {
  function withPauses(minutes: number, provider: Provider): string {
    const session = billedTranscript(provider);
    for (let n = 0; n < 4; n++) work(session, 2).wait(minutes);
    return session.text();
  }
  const totalOf = async (text: string) => (await newUser().replay({ a: text })).total;

  test.each([1, 20, 90])("costs what the session costs under it, with pauses of %i minutes", async (minutes) => {
    const short = await totalOf(withPauses(minutes, { lifetime: "5m" }));
    const long = await totalOf(withPauses(minutes, { lifetime: "1h" }));
    expect(short.cacheLifetimes).toMatchObject([
      { used: "5m", bill: short.arms.plain.bill, otherBill: long.arms.plain.bill, advised: minutes === 20 },
    ]);
    expect(long.cacheLifetimes).toMatchObject([
      { used: "1h", bill: long.arms.plain.bill, otherBill: short.arms.plain.bill, advised: minutes !== 20 },
    ]);
  });

  test("is advised, in the text and on the page, only where it is cheaper", async () => {
    const user = newUser();
    user.write("short.jsonl", withPauses(20, { lifetime: "5m" }));
    user.write("long.jsonl", withPauses(20, { lifetime: "1h" }));
    const advice = /To save that \d+%, set CLAUDE_CODE_PROMPT_CACHE_TTL=1h\./;
    expect((await user.se(["replay", "short.jsonl", "--html", "a.html"])).stdout).toMatch(advice);
    expect(readFileSync(join(user.cwd, "a.html"), "utf8")).toMatch(advice);
    const { stdout } = await user.se(["replay", "long.jsonl"]);
    expect(stdout).toContain("the 5-minute cache (CLAUDE_CODE_PROMPT_CACHE_TTL=5m) would have cost");
    expect(stdout).not.toContain("To save");
  });

  test("in pi has pi's setting, and a short pause costs refreshes, not the cache", async () => {
    const session = piSession();
    session.user("Hello.");
    session.reply("Hello.", { timestamp: 1e12, usage: { cacheWrite: 100_000, cacheWrite1h: 100_000 } });
    session.user("Again.");
    session.reply("Hello.", { timestamp: 1e12 + 11 * 60_000, usage: { cacheRead: 100_000 } });
    expect((await totalOf(session.text())).cacheLifetimes).toMatchObject([
      { client: "pi", setting: "PI_CACHE_RETENTION=short", otherBill: expect.closeTo(0.375 + 3 * 0.03, 6) },
    ]);
  });

  test("is not mentioned for a provider with one lifetime, for a subagent, or with fixed prices", async () => {
    const files = { a: withPauses(20, { model: "gemini-3-pro" }), b: withPauses(20, { isSubagent: true }) };
    for (const text of Object.values(files)) expect((await totalOf(text)).cacheLifetimes).toEqual([]);
    expect((await newUser().replay({ a: withPauses(20, {}) }, ["--fixed-prices"])).total.cacheLifetimes).toEqual([]);
  });
});

test("--reads-at reprices the recorded cache reads and nothing else", async () => {
  const session = piSession();
  const cost = { output: 0.015, cacheRead: 0.03, cacheWrite: 0.00375 };
  session.user("Hello.");
  session.reply("Hello.", { usage: { output: 1000, cacheRead: 100_000, cacheWrite: 1000, cost } });
  const { a } = await newUser().replay({ a: session.text() }, ["--reads-at", "0.05"]);
  expect(a.arms.plain).toMatchObject({ context: 101_000, bill: expect.closeTo(0.015 + 0.015 + 0.00375, 6) });
  expect((await newUser().se(["replay", "--reads-at", "0.05", "--fixed-prices"])).code).toBe(2);
});
