import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { lookUpModel } from "@se/harness/internal";
import { describe, expect, test } from "vitest";
import { failingLog, newUser, SECRET } from "./se.ts";
import { longSession, piSession, shortSession, source, words } from "./sessions.ts";

const FIXED = ["--fixed-prices"];

describe("with the recorded usage", () => {
  function twoRequests(second, header = {}) {
    const session = shortSession(header, { input: 10, output: 100, cacheWrite: 5000 });
    session.user("Again.");
    session.reply("Hello.", { usage: second });
    return session.text();
  }
  const warm = { input: 10, output: 100, cacheRead: 5000, cacheWrite: 20 };

  test("plain figures are the provider's, at the recorded cost or else the model's listed prices", async () => {
    const cost = { input: 0.01, output: 0.2, cacheRead: 0.003, cacheWrite: 0 };
    const files = { listed: twoRequests(warm), paid: shortSession({}, { ...warm, cost }).text() };
    const { listed, paid, total } = await newUser().replay(files);
    expect(listed).toMatchObject({ anchored: true, unit: "dollars", arms: { plain: { context: 10_040, peak: 5030 } } });
    expect(listed.arms.plain.bill).toBeCloseTo((20 * 3 + 200 * 15 + 5020 * 3.75 + 5000 * 0.3) / 1e6, 6);
    expect(paid.arms.plain.bill).toBe(0.213);
    expect(total.arms.plain.bill).toBeCloseTo(listed.arms.plain.bill + 0.213, 6);
  });

  test("a write that is listed below the input price costs the input price and that fee", async () => {
    const paying = (price) => {
      const cost = { input: 100 * 1.1e-6, cacheRead: 1000 * 0.11e-6, cacheWrite: 7001 * price * 1e-6 };
      return shortSession({ model: "homemade" }, { input: 100, cacheRead: 1000, cacheWrite: 7001, cost }).text();
    };
    const { fee, noFee } = await newUser().replay({ fee: paying(0.083), noFee: paying(1.1) });
    expect(fee.arms.plain.bill).toBeCloseTo((110 + 110 + 7001 * (1.1 + 0.083)) / 1e6, 6);
    expect(noFee.arms.plain.bill).toBeCloseTo((110 + 110 + 7001 * 1.1) / 1e6, 6);
  });

  test("a request past a model's long-context bound pays that tier, for its one-hour writes too", async () => {
    const usage = { input: 1000, output: 10, cacheRead: 280_000, cacheWrite: 3000, cacheWrite1h: 1000 };
    const id = "gpt-6-sol";
    const provider = "openai";
    const { prices } = lookUpModel(id);
    const [{ input, output, cacheRead, cacheWrite }] = prices.tiers;
    const { a } = await newUser().replay({ a: shortSession({ model: id, provider }, usage).text() });
    const bill = 1000 * input + 10 * output + 280_000 * cacheRead + 2000 * cacheWrite + 1000 * 2 * input;
    expect(a.arms.plain.bill).toBeCloseTo(bill / 1e6, 5);
  });

  test("a method that changes nothing costs what was recorded, and the harness pays for its tools", async () => {
    const files = { warm: twoRequests(warm), expired: twoRequests({ input: 10, output: 100, cacheWrite: 5020 }) };
    const report = await newUser().replay(files, ["--baseline", "clearing"]);
    for (const { arms } of report.sessions) {
      expect(arms.clearing).toEqual(arms.plain);
      expect(arms.balanced.billRatio).toBeGreaterThan(1);
    }
    const extra = ({ arms }) => arms.balanced.bill - arms.plain.bill;
    expect(extra(report.expired) / extra(report.warm)).toBeCloseTo((2 * 3.75) / (3.75 + 0.3), 1);
  });

  test("a newer model is priced as the last of its family, and the user's price replaces even a recorded cost", async () => {
    const user = newUser();
    const cost = { input: 0.01, output: 0.2, cacheRead: 0.003, cacheWrite: 0 };
    const files = {
      newer: shortSession({ model: "claude-sonnet-4-9" }, warm).text(),
      paid: shortSession({}, { ...warm, cost }).text(),
    };
    const { newer } = await user.replay(files);
    expect(newer.notes).toEqual([expect.stringContaining("priced as claude-sonnet-4-6")]);
    expect(newer.arms.plain.bill).toBeCloseTo((10 * 3 + 100 * 15 + 5000 * 0.3 + 20 * 3.75) / 1e6, 6);

    const prices = { "claude-*": { input: 10, output: 10, cacheRead: 1 } };
    mkdirSync(dirname(user.projects), { recursive: true });
    writeFileSync(join(dirname(user.projects), "config.json"), JSON.stringify({ prices }));
    for (const { notes, arms } of (await user.replay(files)).sessions)
      expect([notes, arms.plain.bill]).toEqual([[], expect.closeTo((1300 + 5000) / 1e6, 6)]);
  });

  test("a model that only resellers list has their price", async () => {
    const { a } = await newUser().replay({ a: twoRequests(warm, { provider: "mine", model: "qwen/qwen3.5-plus" }) });
    expect(a).toMatchObject({ unit: "dollars", notes: [] });
  });

  test("a model with no price is billed in tokens, apart from the total in dollars", async () => {
    const files = { known: twoRequests(warm), local: twoRequests(warm, { provider: "ollama", model: "homemade" }) };
    const { known, local, total } = await newUser().replay(files);
    expect(local).toMatchObject({
      unit: "tokens",
      notes: [expect.stringContaining("ollama/homemade has no known price")],
    });
    expect(total).toMatchObject({
      unit: "dollars",
      unbilledSessions: 1,
      arms: { plain: { bill: known.arms.plain.bill } },
    });
  });

  test("the table marks every estimate, shows a loss as a loss, and is in order of date", async () => {
    const user = newUser();
    user.write("a.jsonl", shortSession({ timestamp: "2026-04-01T12:00:00Z" }).text());
    user.write("b.jsonl", twoRequests(warm));
    const { code, stdout, stderr } = await user.se(["replay", "."]);
    expect([code, stderr]).toEqual([0, ""]);
    const [recorded, estimated, total] = stdout.split("\n").slice(3);
    expect(recorded).toMatch(
      /^2026-03-02 Say hello\. +2 +10K → ~10\.\dK +1\.\d\d +\$0\.023 → ~\$0\.02\d +1\.\d\d +0 +0$/,
    );
    expect(estimated).toMatch(/^2026-04-01 Say hello\. +1 +~1\.21K → ~.* ~\$[\d.]+ → ~/);
    expect(total).toMatch(/^Total +3 +~/);
    expect(stdout).toContain("estimated for want of recorded usage: 1 request");
  });
});

describe("with fixed prices", () => {
  const long = { a: longSession().text() };

  test("new tokens are cache writes and the rest are reads, at the prices given", async () => {
    const session = piSession();
    session.user(words(796));
    session.reply(words(96), { usage: { input: 77_777 } });
    session.user(words(396));
    session.reply("Done.");
    const bill = async (flags) => (await newUser().replay({ a: session.text() }, flags)).total.arms.plain.bill;
    expect(await bill(FIXED)).toBe(2500 * 1.25 + 2000 * 0.1);
    expect(await bill(["--cache-read", "0.025", "--cache-write", "1"])).toBe(2500 + 2000 * 0.025);
  });

  test("profiles and baselines are compared in one run, which stores nothing and repeats exactly", async () => {
    const user = newUser();
    const flags = [...FIXED, "--profile", "balanced,lean", "--profile", "append-only", "--baseline", "masking"];
    const report = await user.replay(long, flags);
    const { balanced, lean, "append-only": appendOnly, masking } = report.total.arms;
    expect(balanced.folds).toBeGreaterThan(0);
    expect(balanced.rewrites).toBe(balanced.folds);
    expect(lean.context).toBeLessThan(balanced.context);
    expect(balanced.bill).toBeLessThan(appendOnly.bill);
    expect(appendOnly.billRatio).toBeLessThan(1);
    expect(appendOnly.rewrites).toBe(0);
    // Of 42 requests, each after the eleventh blanks one more result.
    expect(masking.rewrites).toBe(31);
    expect(masking.contextRatio).toBeLessThan(0.6);
    expect(masking.billRatio).toBeGreaterThan(1);
    expect(await user.replay(long, flags)).toEqual(report);
    expect(readdirSync(user.home)).toEqual(["shop"]);
  });

  test("clearing blanks all but three results once a request passes 100,000 tokens", async () => {
    const session = piSession();
    for (let n = 0; n < 8; n++) session.call("read", { path: `${n}.txt` }, words(20_000));
    session.reply("Done.");
    const { clearing } = (await newUser().replay({ a: session.text() }, [...FIXED, "--baseline", "clearing"])).a.arms;
    expect(clearing.rewrites).toBe(2);
    expect(Math.round(clearing.peak / 20_000)).toBe(4);
  });

  test("--cold-rewrites makes a rewrite pay for the history before the change too", async () => {
    const session = piSession();
    session.user(words(996));
    for (let n = 0; n < 11; n++) session.call("ls", {}, words(50));
    session.reply("Done.");
    const arms = async (...flags) =>
      (await newUser().replay({ a: session.text() }, [...FIXED, "--baseline", "masking", ...flags])).a.arms;
    const [warm, cold] = await Promise.all([arms(), arms("--cold-rewrites")]);
    expect(cold.plain).toEqual(warm.plain);
    // The prompt and the first call, written and not read.
    expect(cold.masking.bill - warm.masking.bill).toBeCloseTo((1000 + 5) * (1.25 - 0.1), 3);
  });

  test("in a smaller --window the harness folds before it is full, and plain is summarised", async () => {
    const { a } = await newUser().replay({ a: longSession({ files: 60 }).text() }, [...FIXED, "--window", "56000"]);
    const { plain, balanced } = a.arms;
    expect(Math.max(plain.peak, balanced.peak)).toBeLessThanOrEqual(56_000 - 16_384);
    expect([balanced.folds > 0, balanced.rewrites]).toEqual([true, balanced.folds]);
    expect(a.notes).toEqual([
      `plain is taken to have been summarised ${plain.rewrites} times, when the window was full`,
    ]);
  });

  test("a call that uses what is no longer in view is a miss, and is charged a recall", async () => {
    const ending = (name, input) => {
      const session = piSession();
      session.call(
        "read",
        { path: "a.ts" },
        "const total = applyDiscount(cart);\nfunc (c *Cart) roundTaxDown() // see docs/rounding.md",
      );
      for (let n = 0; n < 11; n++) session.call("ls", {}, "a.ts");
      session.call(name, input, "Done.");
      return session.text();
    };
    const files = {
      line: ending("edit", { path: "a.ts", oldText: "const total = applyDiscount(cart);" }),
      name: ending("bash", { command: "grep roundTaxDown" }),
      file: ending("read", { path: "/shop/docs/rounding.md" }),
      library: ending("bash", { command: "grep applyDiscount" }),
      fresh: ending("bash", { command: "grep neverSeenBefore" }),
    };
    const { line, name, file, library, fresh } = await newUser().replay(files, [...FIXED, "--baseline", "masking"]);
    expect(line.arms.masking).toMatchObject({ misses: 1, editMisses: 1 });
    expect(name.arms.masking).toMatchObject({ misses: 1, editMisses: 0 });
    expect(file.arms.masking).toMatchObject({ misses: 1, editMisses: 0 });
    // Nothing in the session declares this name, so it may be a library's, which a model knows anyway.
    expect([library.arms.masking.misses, fresh.arms.masking.misses]).toEqual([0, 0]);
    expect(name.arms.masking.bill - fresh.arms.masking.bill).toBeGreaterThan(1250);
  });
});

describe("the saving", () => {
  const sum = (split, key) => Object.values(split).reduce((total, part) => total + part[key], 0);

  test("of a receipt is its tokens, written once and then read, and the tools are a loss", async () => {
    const session = piSession();
    session.user("Fix the tax.");
    session.call("bash", { command: "npm test" }, failingLog());
    session.call("ls", {}, "a.ts");
    session.reply("Done.");
    const { a, b } = await newUser().replay({ a: session.text(), b: shortSession().text() }, FIXED);
    const tools = b.arms.balanced.context - b.arms.plain.context;
    const hidden = a.arms.plain.peak - (a.arms.balanced.peak - tools);
    const { logs, tools: added, ...others } = a.split.balanced;
    expect(hidden).toBeGreaterThan(5000);
    expect(logs).toEqual({ tokens: 2 * hidden, cost: expect.closeTo(hidden * (1.25 + 0.1), 3) });
    expect(added).toEqual({ tokens: -3 * tools, cost: expect.closeTo(-tools * (1.25 + 0.1 + 0.1), 3) });
    expect(Object.values(others)).toEqual(Array(5).fill({ tokens: 0, cost: 0 }));
  });

  test("is named for each mechanism, and the parts add up to the whole", async () => {
    const session = longSession();
    const rows = JSON.stringify(Array.from({ length: 3000 }, (_, id) => ({ id, state: "paid" })));
    session.user("Check the orders.");
    session.call("bash", { command: "./orders" }, rows);
    for (let n = 0; n < 2; n++) session.call("bash", { command: "git diff" }, source(1));
    session.reply("Done.");
    const user = newUser();
    const { total } = await user.replay({ a: session.text(), local: longSession({ model: "homemade" }).text() });
    const { plain, balanced } = total.arms;
    const split = total.split.balanced;
    expect(Object.values(split).map(({ cost }) => Math.sign(cost))).toEqual([1, 1, 1, 1, 0, -1, 0]);
    expect(Math.abs(sum(split, "tokens") - (plain.context - balanced.context))).toBeLessThan(6);
    expect(sum(split, "cost")).toBeCloseTo(plain.bill - balanced.bill, 4);
    expect((await user.se(["replay", "a"])).stdout).toMatch(
      /\nshortened logs .*\nshortened large outputs .*\nrepeated outputs .*\nfolded history .*\nadded tools, recalls, notes +-.*\nNet saving /,
    );
  });

  test("is shown by length of session, with the median and the worst session of each length", async () => {
    const user = newUser();
    // Each has two requests besides its reads.
    const files = Object.fromEntries(
      [0, 5, 22, 23, 98].map((files) => [`${files + 2}.jsonl`, longSession({ files }).text()]),
    );
    const report = await user.replay(files, FIXED);
    const ratioOf = (requests) => report[`${requests}.jsonl`].arms.balanced.billRatio;
    const short = [2, 7, 24].map(ratioOf).sort((a, b) => a - b);
    expect(report.total.byLength).toMatchObject([
      {
        from: 1,
        to: 24,
        sessions: 3,
        requests: 33,
        arms: { balanced: { medianBillRatio: short[1], worstBillRatio: short[2] } },
      },
      { from: 25, to: 49, sessions: 1, arms: { balanced: { billRatio: ratioOf(25) } } },
      { from: 100, sessions: 1, arms: { balanced: { billRatio: ratioOf(100) } } },
    ]);
    const { stdout } = await user.se(["replay", "2.jsonl", "25.jsonl", ...FIXED]);
    expect(stdout).toMatch(new RegExp(`\\n25 to 49 requests +1 +[\\d.]+( +${ratioOf(25).toFixed(2)}){3} +–\\nAll +2 `));
  });

  test("comes with the share of answers that are still in view at each prompt", async () => {
    const talk = (lines) => {
      const session = piSession();
      for (let n = 1; n <= 12; n++) {
        session.user(`Review module ${n}.`);
        for (const part of [1, 2, 3]) session.call("read", { path: `m${n}-${part}.ts` }, source(n * 3 + part));
        session.reply(
          [
            "Done.",
            ...Array.from({ length: lines }, (_, at) => `- Finding ${at} of module ${n} needs a closer look.`),
          ].join("\n"),
        );
      }
      return session.text();
    };
    const { brief } = await newUser().replay({ brief: talk(2) }, FIXED);
    // Two lines for each earlier answer, at each of 12 prompts.
    expect(brief.arms.plain.answerLines).toBe(2 * 66);
    expect([brief.arms.balanced.folds > 0, brief.arms.balanced.answersKept]).toEqual([true, 1]);

    const { a } = await newUser().replay({ a: talk(400) }, ["--window", "50000"]);
    expect(a.arms.plain.answerLines).toBe(400 * 66);
    expect(a.arms.balanced.answersKept).toBeLessThan(0.9);
  });
});

test("neither a secret nor a terminal control gets from a session into the table or the JSON", async () => {
  const user = newUser();
  const session = piSession({ model: `m\u001b[2J ${SECRET}` });
  session.user(`Use \u001b]0;title\u0007\u202e${SECRET.slice(0, 9)}\u001b[1m${SECRET.slice(9)}`);
  session.reply("No.");
  user.write("a\u001b[2J\u009b.jsonl", session.text());
  for (const flags of [[], ["--json"]]) {
    const { stdout } = await user.se(["replay", ".", ...flags]);
    expect(stdout).toContain("Use ");
    expect(stdout).not.toContain(SECRET.slice(9, 18));
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
});

const noTerminal = !process.env.CI && spawnSync("script", ["--version"]).status !== 0;

test.skipIf(noTerminal)("the report fits a terminal of 80 columns (needs util-linux's script)", async () => {
  const user = newUser({ NO_COLOR: "1" });
  user.write("a.jsonl", longSession().text());
  const { stdout } = await user.shell(
    `script -qec 'stty cols 80; "$NODE" "$SE" replay a.jsonl --profile append-only 2>/dev/null' /dev/null`,
  );
  expect(stdout).toMatch(/2026-03-02 Fix the tax\.\r\n +42 +~/);
  expect(stdout.split("\r\n").filter((line) => line.length > 80)).toEqual([]);
});

test.skipIf(noTerminal)(
  "a terminal gets a progress bar, which stays out of stdout (needs util-linux's script)",
  async () => {
    const user = newUser();
    user.write("a.jsonl", shortSession().text());
    const { stdout } = await user.shell(`script -qec '"$NODE" "$SE" replay a.jsonl --json > out.json' /dev/null`);
    expect(stdout).toMatch(/Replaying [█░]+ \d+% +1 of 1/);
    expect(JSON.parse((await user.shell("cat out.json")).stdout).version).toBe(1);
  },
);
