import { readFileSync } from "node:fs";
import { join } from "node:path";
import { thenRunReport } from "@se/harness";
import { describe, expect, test } from "vitest";
import { failingLog, newUser } from "./se.ts";
import { claudeTranscript, jsonl, longSession, piSession, shortSession, source, words } from "./sessions.ts";

/** A message of n words counts n + 4 tokens, and a request 1,200 more for the system prompt. */
const request = (...messages) => messages.reduce((sum, count) => sum + count + 4, 1200);
const FIXED = ["--fixed-prices"];

function built(make, fill) {
  fill(make);
  return make.text();
}

describe("pi sessions", () => {
  const compacted = (version) =>
    built(piSession({ version }), (session) => {
      session.user(words(1000));
      session.reply(words(100));
      const kept = session.user(words(20));
      session.reply(words(30));
      session.compact(words(50), kept);
      session.message({ role: version < 3 ? "hookMessage" : "custom", content: words(7) });
      session.user(words(5));
      session.reply("Done.");
    });
  const beforeCompaction = request(1000) + request(1000, 100, 20);

  test("formats 1 to 3 give the same figures, and a compaction leaves its summary and what it kept", async () => {
    const { sessions } = await newUser().replay({ 1: compacted(1), 2: compacted(2), 3: compacted(3) }, FIXED);
    const context = beforeCompaction + request(50, 20, 30, 7, 5);
    expect(sessions).toMatchObject(Array(3).fill({ format: "pi", requests: 3, arms: { plain: { context } } }));
  });

  test("--until-compaction stops at the first one", async () => {
    const { total } = await newUser().replay({ a: compacted(3) }, [...FIXED, "--until-compaction"]);
    expect(total).toMatchObject({ requests: 2, arms: { plain: { context: beforeCompaction } } });
  });

  test("only the active branch is played, with the summary of the one that was left", async () => {
    const text = built(piSession(), (session) => {
      session.user(words(10));
      const fork = session.reply(words(20));
      session.user(words(5000));
      session.reply("A dead end.");
      session.leaf = fork;
      session.add({ type: "branch_summary", summary: words(40) });
      session.user(words(30));
      session.reply("Done.");
    });
    const { a } = await newUser().replay({ a: text }, FIXED);
    expect(a.arms.plain.context).toBe(request(10) + request(10, 20, 40, 30));
    expect(a.notes).toEqual(["left out: 1 request on abandoned branches"]);
  });

  test("a context edit replaces or removes its message, and counts as a rewrite", async () => {
    const edited = (replacement) =>
      built(piSession(), (session) => {
        const targetId = session.user(words(1000));
        session.reply(words(20));
        session.add({ type: "context_edit", targetId, replacement });
        session.user(words(30));
        session.reply("Done.");
      });
    const { a, b } = await newUser().replay({ a: edited({ content: words(3) }), b: edited(null) }, FIXED);
    expect(a.arms.plain).toMatchObject({ context: request(1000) + request(3, 20, 30), rewrites: 1 });
    expect(b.arms.plain).toMatchObject({ context: request(1000) + request(20, 30), rewrites: 1 });
    expect(b.arms.balanced.peak - b.arms.plain.peak).toBe(a.arms.balanced.peak - a.arms.plain.peak);
  });

  test("an aborted or failed reply is never sent again, and is billed only if the provider billed it", async () => {
    const text = built(piSession(), (session) => {
      session.user(words(10));
      session.reply(words(900), { stopReason: "aborted", usage: { input: 2000, output: 900 } });
      session.reply(words(900), { stopReason: "error", usage: { input: 0, output: 0 } });
      session.user(words(30));
      session.reply("Done.", { usage: { input: 2040, output: 2 } });
    });
    const [fixed, recorded] = await Promise.all([FIXED, []].map((flags) => newUser().replay({ a: text }, flags)));
    expect(fixed.a).toMatchObject({ requests: 1, arms: { plain: { context: request(10, 30) } } });
    expect(recorded.a).toMatchObject({ requests: 2, anchored: true, arms: { plain: { context: 4040 } } });
  });

  test("the user's own shell commands count, unless they were kept from the model", async () => {
    const text = built(piSession(), (session) => {
      session.message({ role: "bashExecution", command: "ls", output: words(100) });
      session.message({ role: "bashExecution", command: "ls", output: words(5000), excludeFromContext: true });
      session.reply("Seen.");
    });
    expect((await newUser().replay({ a: text }, FIXED)).a.arms.plain.context).toBe(request(102));
  });

  test("the requests that a fork copied are counted once, whichever file comes first", async () => {
    const fork = shortSession({ id: "two", parentSession: "parent" });
    fork.user("Again.");
    fork.reply("Hello.");
    const parent = shortSession();
    parent.add({ type: "label" });
    parent.user("In French.");
    parent.reply("Bonjour.");
    const files = Object.entries({ parent: parent.text(), fork: fork.text() });
    for (const order of [files, files.toReversed()]) {
      expect((await newUser().replay(Object.fromEntries(order))).total.requests).toBe(3);
    }
  });

  test("a session recorded with the extension gets its originals back from the archive", async () => {
    const user = newUser();
    const [handle] = /se:\/\/\w+/.exec((await user.se(["reduce"], { input: failingLog() })).stdout);
    const recorded = (output, harnessed = true) =>
      built(piSession(), (session) => {
        if (harnessed) session.add({ type: "custom", customType: "self-evolve-state" });
        session.call("bash", { command: "npm test" }, output);
        const fused = `Edited.\n${thenRunReport(`${output}\n\nCommand exited with code 1`, true)}`;
        session.call("edit", { path: "a.ts", then_run: "npm test" }, fused, { isError: true });
        session.reply("Done.");
      });
    const files = {
      kept: recorded(`[Receipt ${handle}: passed]`),
      gone: recorded("[Receipt se://000000000000: passed]"),
      plain: recorded(failingLog(), false),
    };
    const { kept, gone, plain } = await user.replay(files, FIXED);
    expect(kept.arms.plain.context).toBe(plain.arms.plain.context);
    expect(kept.arms.balanced.contextRatio).toBeLessThan(0.3);
    expect(kept.notes.join()).toContain("recorded with the extension on");
    expect(gone.notes.join()).toContain("not in the archive");
  });

  test("a shortened result is known by its fields, whatever its text says", async () => {
    const user = newUser();
    const [handle] = /se:\/\/\w+/.exec((await user.se(["reduce"], { input: failingLog() })).stdout);
    const recorded = (output, details) =>
      built(piSession(), (session) => {
        if (details) session.add({ type: "custom", customType: "self-evolve-state" });
        session.call("bash", { command: "npm test" }, output);
        session.records.at(-1).message.details = details;
        session.reply("Done.");
      });
    const files = {
      kept: recorded("One failure.", { selfEvolve: { kind: "receipt", handle } }),
      plain: recorded(failingLog()),
    };
    const { kept, plain } = await user.replay(files, FIXED);
    expect(kept.arms).toEqual(plain.arms);
  });

  test("lessons that the extension added to a prompt or a result are its cost, and no part of plain", async () => {
    const lesson = `[harness]${words(300)}`;
    const recorded = (offers) =>
      built(piSession(), (session) => {
        const offer = () =>
          offers && session.add({ type: "custom", customType: "self-evolve-offered", data: { text: lesson } });
        offer();
        session.user(["Fix the tax.", ...(offers ? [lesson] : [])].map((text) => ({ type: "text", text })));
        offer();
        const output = `${failingLog()}\n\nCommand exited with code 1${offers ? `\n\n${lesson}` : ""}`;
        session.call("bash", { command: "npm test" }, output, { isError: true });
        session.reply("Done.");
      });
    const { taught, alone } = await newUser().replay({ taught: recorded(true), alone: recorded(false) }, FIXED);
    expect([taught.title, taught.arms.plain]).toEqual(["Fix the tax.", alone.arms.plain]);
    const added = taught.arms.balanced.context - alone.arms.balanced.context;
    // The first lesson is in both requests.
    expect(Math.round(added / 300)).toBe(3);
    expect(taught.split.balanced.tools.tokens).toBe(alone.split.balanced.tools.tokens - added);
  });

  /** The extension's work as pi records it. `fold` takes all turns so far out of the recorded requests. */
  function withExtension() {
    const session = piSession();
    session.user("Read it all.");
    let [turns, size, cached] = [[], 2000, 0];
    const usage = () => ({ input: 0, output: 5, cacheRead: cached, cacheWrite: size - cached });
    function edit(entry, replace) {
      session.add({ type: "custom", ...entry });
      for (const { id, message } of turns)
        session.add({ type: "context_edit", targetId: id, replacement: replace(message) });
    }
    return {
      session,
      read() {
        session.call("read", { path: `${session.records.length}` }, words(9990), { usage: usage() });
        turns.push(...session.records.slice(-2));
        // The call and the frames of the two messages take 11 tokens.
        [cached, size] = [size, size + 10_001];
      },
      fold() {
        edit({ customType: "self-evolve-fold" }, () => null);
        [cached, size] = [1900, 2000];
      },
      forget: () => void turns.splice(0),
      unfold() {
        edit({ customType: "self-evolve-steer", data: { type: "unfold" } }, ({ content }) => ({ content }));
        size += (turns.length / 2) * 10_001;
      },
    };
  }

  test("an unfold changes nothing for plain", async () => {
    const { session, read, fold, unfold } = withExtension();
    for (const step of [read, read, fold, unfold, read, read]) step();
    const { a } = await newUser().replay({ a: session.text() });
    expect(a.arms.plain.rewrites).toBe(0);
    expect(Math.round(a.arms.plain.peak / 10_000)).toBe(3);
    expect(a.notes.join()).toContain("unfolds and switches are not played");
  });

  test("where plain pi would have summarised, plain starts again from a summary", async () => {
    const { session, read, fold, forget } = withExtension();
    for (let n = 1; n <= 40; n++) for (const step of n % 3 ? [read] : [read, fold, forget]) step();
    const { a } = await newUser().replay({ a: session.text() }, ["--window", "100000"]);
    // Plain grows by 10,000 tokens a request. Past 83,616 it drops to the system prompt, a summary and 20,000 more.
    const fixed = 1400;
    let [size, context] = [fixed, 0];
    for (let n = 1; n <= 40; n++, size += 10_001) {
      if (size > 100_000 - 16_384) size = fixed + 21_000;
      context += size;
    }
    expect(a.arms.plain.context / context).toBeCloseTo(1, 1);
    expect(a.arms.plain.peak).toBeLessThanOrEqual(100_000 - 16_384);
    expect(a.notes.join()).toContain("summarised 5 times");
  });
});

describe("Claude Code transcripts", () => {
  test("a reply on several lines is one request, with all of its parallel results", async () => {
    const usage = (output_tokens) => ({
      input_tokens: 10,
      cache_read_input_tokens: 20_000,
      cache_creation_input_tokens: 3000,
      cache_creation: { ephemeral_1h_input_tokens: 1000 },
      output_tokens,
    });
    const text = built(claudeTranscript(), (session) => {
      session.user("<command-name>/clear</command-name>");
      session.user("Find the tax.");
      const twig = session.part("m", { type: "tool_use", id: "a", name: "Grep", input: {} }, usage(1));
      session.part("m", { type: "tool_use", id: "b", name: "Grep", input: {} }, usage(200));
      session.result("b", words(3000));
      session.leaf = twig;
      session.result("a", words(4000));
      session.reply("Found.", { input_tokens: 30_000 });
    });
    const [fixed, { a }] = await Promise.all([FIXED, []].map((flags) => newUser().replay({ a: text }, flags)));
    expect(a).toMatchObject({ format: "claude-code", title: "Find the tax.", requests: 2, anchored: true, notes: [] });
    expect(a.arms.plain.context).toBe(53_010);
    expect(a.arms.plain.bill).toBeCloseTo((30_010 * 3 + 20_000 * 0.3 + 2000 * 3.75 + 1000 * 6 + 200 * 15) / 1e6, 6);
    expect(fixed.a.arms.plain.peak).toBeGreaterThan(request(3000, 4000));
  });

  test("a compaction is followed, and a subagent's turns count only in its own file", async () => {
    const main = built(claudeTranscript(), (session) => {
      session.user(words(1000));
      const last = session.reply(words(10));
      session.reply(words(9000), undefined, { isSidechain: true, parentUuid: null });
      session.add({ type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid: last });
      session.user(words(50), { isCompactSummary: true });
      session.add({ type: "assistant", message: { model: "<synthetic>", content: "API Error" } });
      session.user(words(5));
      session.reply("Done.");
    });
    const agent = built(claudeTranscript({ isSidechain: true, agentId: "x" }), (session) => {
      session.user(words(70));
      session.part("own", { type: "text", text: "Done." });
    });
    const report = await newUser().replay({ main, agent }, FIXED);
    expect(report.main.arms.plain.context).toBe(request(1000) + request(50, 5));
    expect(report.main.notes).toEqual(["left out: 1 request of subagents"]);
    expect(report.agent.arms.plain.context).toBe(request(70));
  });

  /** Forty reads, with a new prompt after each `readsInTurn` of them. */
  function review(session, readsInTurn, between = (n) => [session.reply("Read."), session.user(`Go on from ${n}.`)]) {
    session.user("Review the modules.");
    for (let n = 1; n <= 40; n++) {
      const numbered = source(n)
        .split("\n")
        .map((line, at) => `${at + 1}\t${line}`)
        .join("\n");
      if (session.part) session.call("Read", { file_path: `/shop/src/m${n}.ts` }, numbered);
      else session.call("read", { path: `src/m${n}.ts` }, source(n));
      if (n % readsInTurn === 0) between(n);
    }
    session.reply("Done.");
    return session.text();
  }

  test("--between-prompts folds only after an answer or an interruption, and then it saves as pi would", async () => {
    const [stopped, queued] = [claudeTranscript(), claudeTranscript()];
    const files = {
      one: review(claudeTranscript(), 100),
      several: review(claudeTranscript(), 10),
      stopped: review(stopped, 10, () => [stopped.user("[Request interrupted by user]"), stopped.user("Go on.")]),
      queued: review(queued, 10, () =>
        queued.add({ type: "attachment", attachment: { type: "queued_command", prompt: "Hurry." } }),
      ),
      pi: review(piSession(), 100),
    };
    const report = await newUser().replay(files, [...FIXED, "--between-prompts"]);
    const folded = report.sessions.filter(({ arms }) => arms.balanced.folds > 0).map(({ file }) => file);
    expect(folded).toEqual(["several", "stopped"]);
    const { pi } = await newUser().replay({ pi: review(piSession(), 10) }, [...FIXED, "--between-prompts"]);
    // The line numbers that Claude Code puts in a read are sent, so they count.
    expect(report.several.arms.plain.context / pi.arms.plain.context).toBeCloseTo(1.06, 2);
    expect(report.several.arms.balanced.folds).toBe(pi.arms.balanced.folds);
    expect(report.several.arms.balanced.billRatio).toBeCloseTo(pi.arms.balanced.billRatio, 1);
  });

  test("one that was recorded with the harness on says that plain is understated", async () => {
    const text = built(claudeTranscript(), (session) => {
      session.call("Bash", { command: "npm test" }, "[Receipt se://3f9a1c07be52: passed]");
      session.reply("Done.");
    });
    expect((await newUser().replay({ a: text }, FIXED)).a.notes).toEqual([
      expect.stringContaining("plain is understated"),
    ]);
  });

  test("the title is the first thing that the user asked of the model, without the client's tags", async () => {
    const command = (name, args = "") =>
      `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`;
    const openings = {
      "/review 123": [command("review", "123")],
      "Fix the tax.": ["[Request interrupted by user for tool use]", "Fix the tax."],
      "Round it down.": [command("model"), "<local-command-stdout>Set</local-command-stdout>", "Round it down."],
      "Explain this.": ["<ide_opened_file>a.ts</ide_opened_file>\nExplain this."],
      "<div> is not closed": ["<div> is not closed"],
      "/usr/bin/env is missing": ["/usr/bin/env is missing"],
      "Go on.": ["[Request interrupted by user]"],
    };
    const files = Object.values(openings).map((prompts) =>
      built(claudeTranscript(), (session) => {
        for (const prompt of prompts) session.user(prompt);
        session.reply("Done.");
        session.user("Go on.");
      }),
    );
    const { sessions } = await newUser().replay({ ...files });
    expect(sessions.map(({ title }) => title)).toEqual(Object.keys(openings));
  });
});

describe("files", () => {
  test.each([
    ["pi", piSession],
    ["Claude Code", claudeTranscript],
  ])("a %s file gives the same figures however it was saved", async (_, make) => {
    const clean = built(make(), (session) => {
      session.user("Größe \u2028 税 🙂");
      session.call("bash", { command: "npm test" }, failingLog());
      session.reply("Done.");
    });
    const forms = {
      clean,
      crlf: clean.replaceAll("\n", "\r\n"),
      bom: `\ufeff${clean}`,
      utf16: Buffer.from(`\ufeff${clean.replaceAll("\n", "\r\n")}`, "utf16le"),
      blank: `\n${clean.replaceAll("\n", "\n \t\n\n")}`,
      unended: clean.trimEnd(),
      torn: `${clean}{"type":"message","mess`,
    };
    const report = await newUser().replay(forms, FIXED);
    const { arms } = report.clean;
    expect(report.sessions).toMatchObject(Array(7).fill({ title: "Größe 税 🙂", requests: 2, arms }));
    expect(report.sessions.flatMap(({ notes }) => notes)).toEqual([
      `line ${clean.split("\n").length} is torn or damaged, and is left out`,
    ]);
  });

  test("a damaged line in the middle does not cut off what came before it", async () => {
    const lines = longSession({ files: 3 }).text().split("\n");
    const { a } = await newUser().replay({ a: lines.with(5, lines[5].slice(0, 50)).join("\n") }, FIXED);
    expect(a).toMatchObject({ requests: 5, notes: ["line 6 is torn or damaged, and is left out"] });
  });

  test("each file that is no session is named with its reason, and the rest are played", async () => {
    const user = newUser();
    const hello = shortSession().text();
    const crowded = piSession();
    for (let n = 0; n <= 20_000; n++) crowded.user("Hi.");
    const bad = {
      "notes.txt": ["Buy milk.\n", "not a session of pi, Claude Code or Codex"],
      "rows.jsonl": [jsonl([{ a: 1 }]), "not a session of pi, Claude Code or Codex"],
      "indented.json": [JSON.stringify(shortSession().records, null, 2), "a JSON object on each line"],
      "node.bin": [readFileSync(process.execPath).subarray(0, 100_000), "not a session"],
      "empty.jsonl": ["", "it is empty"],
      "unused.jsonl": [piSession().text(), "no request"],
      "future.jsonl": [shortSession({ version: 4 }).text(), "format 4"],
      "joined.jsonl": [hello + hello, "several sessions"],
      "crowded.jsonl": [crowded.text(), "limit of 20,000 messages"],
      "huge.jsonl": [undefined, "limit of 256 MiB"],
      "absent.jsonl": [undefined, "no such file"],
    };
    for (const [name, [content]] of Object.entries(bad)) if (content !== undefined) user.write(name, content);
    user.writeHuge("huge.jsonl", 256);
    user.write("good.jsonl", hello);
    const { code, stdout, stderr } = await user.se(["replay", "--json", ...Object.keys(bad), "good.jsonl"]);
    for (const [name, [, reason]] of Object.entries(bad))
      expect(stderr).toMatch(new RegExp(`${name} is skipped: .*${reason}`));
    expect(JSON.parse(stdout)).toMatchObject({
      total: { sessions: 1 },
      skipped: Object.keys(bad).map((file) => ({ file })),
    });
    expect(code).toBe(1);
  });

  test("a folder is searched at any depth, each file is played once, and a stray one is no failure", async () => {
    const user = newUser();
    user.write("all/a/b/one.jsonl", shortSession().text());
    user.write("all/stray.jsonl", "{}\n");
    user.write("all/notes.txt", "Buy milk.");
    const { code, stdout, stderr } = await user.se(["replay", "--json", "all", "./all/a"]);
    expect([code, JSON.parse(stdout).total.sessions]).toEqual([0, 1]);
    expect(stderr).toMatch(/^se: all\/stray.jsonl is skipped.*\n$/);
  });

  test("with no argument it plays the user's pi sessions, wherever pi keeps them", async () => {
    const user = newUser();
    const played = async (env = {}) =>
      JSON.parse((await user.se(["replay", "--json"], { env })).stdout).sessions[0].file;
    expect(await user.se(["replay"])).toMatchObject({ code: 1, stderr: expect.stringContaining("No pi sessions in") });
    const usual = user.write("../.pi/agent/sessions/--shop--/a.jsonl", shortSession().text());
    expect(await played()).toBe(usual);
    const moved = user.write("../moved/a.jsonl", shortSession().text());
    expect(await played({ PI_CODING_AGENT_SESSION_DIR: join(user.home, "moved") })).toBe(moved);
    user.write("../.pi/agent/settings.json", '{ "sessionDir": "~/moved" }');
    expect(await played()).toBe(moved);
  });

  test("- is standard input", async () => {
    const { stdout } = await newUser().se(["replay", "-"], { input: shortSession().text() });
    expect(stdout).toContain("2026-03-02 Say hello.");
  });
});
