// Folds inside a prompt, which the client takes for its own compactions.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rewritesIn } from "../../../tests/hosts/suite.ts";
import { resumingBefore, skip } from "./claude.ts";
import { lastResult, lineOf, resultsOf, seenIn, startProject } from "./project.ts";

const count = (text, part) => text.split(part).length - 1;
const STREAM = ["--output-format=stream-json", "--verbose"];
const eventsIn = (printed) => printed.trim().split("\n").map(JSON.parse);
const asksForSummary = (request) => seenIn(request).includes("TEXT ONLY");

describe.skipIf(skip)("inside a prompt in Claude Code", { timeout: 300_000 }, () => {
  test("60 reads cost at most 0.85 of the plain client's bill, and a stream has one result", async () => {
    async function billOf(launch) {
      const { play, model, reading, allowed } = await startProject();
      const printed = await play("Read.", [...reading(0, 60), "Read."], { launch, flags: [allowed, ...STREAM] });
      const results = eventsIn(printed).filter(({ type }) => type === "result");
      expect(results.map(({ result }) => result)).toEqual(["Read."]);
      expect(model.requests).toHaveLength(61);
      return model.bill();
    }
    const [plain, folded] = [await billOf(["claude"]), await billOf(undefined)];
    expect(folded / plain).toBeLessThanOrEqual(0.85);
  });

  test("folds keep a folder's rules and a loaded tool, run no hook of the user's, and changes to files are still told", async () => {
    const hook = (name) => [
      { hooks: [{ type: "command", command: `echo ${name} >> hooks.log; echo Said at ${name}.` }] },
    ];
    const hooks = { SessionStart: hook("start"), PreCompact: hook("before"), PostCompact: hook("after") };
    // Far longer than what a digest keeps of a text.
    const rule = Array.from({ length: 900 }, (_, n) => `- Keep the ledger's column ${n} in cents.`).join("\n");
    const files = {
      ".claude/settings.json": JSON.stringify({ hooks }),
      ".claude/rules/sql.md": '---\npaths: ["**/*.sql"]\n---\nNever drop a table.\n',
      "ledger/CLAUDE.md": rule,
      "ledger/a.js": "const rate = 1;\nconst tax = 2;\n",
      "ledger/b.js": "const fee = 3;\n",
      ".claude/skills/release/SKILL.md": "---\nname: release\ndescription: Releases\n---\nTag it.\n",
      "seed.sql": "select 1;\n",
    };
    const { play, calls, model, reading, cwd } = await startProject({ files, eager: true });
    const env = { ANTHROPIC_MODEL: "claude-sonnet-5" };
    const userEdits = () => {
      writeFileSync(join(cwd, "ledger/a.js"), "const rate = 7;\nconst tax = 2;\n");
      return calls.shell("env");
    };
    await play(
      "Read.",
      [
        [
          calls.read("ledger/a.js"),
          calls.read("seed.sql"),
          { name: "Skill", input: { skill: "release" } },
          { name: "ToolSearch", input: { query: "select:NotebookEdit" } },
        ],
        ...reading(0, 12),
        calls.read("ledger/b.js"),
        ...reading(12, 24),
        userEdits,
        "Read.",
      ],
      { env },
    );
    const folds = rewritesIn(model.requests);
    expect(folds.length).toBeGreaterThan(2);
    function expectAllKept(request) {
      const kept = [rule, "Never drop a table.", "Tag it.", "Primary working directory"];
      expect(seenIn(request)).toContain("Said at start.");
      expect(kept.map((part) => count(seenIn(request), part))).toEqual([1, 1, 1, 1]);
      expect(request.tools.map(({ name }) => name)).toContain("NotebookEdit");
    }
    for (const at of [...folds, -1]) expectAllKept(model.requests.at(at));
    expect(readFileSync(join(cwd, "hooks.log"), "utf8")).toBe("start\n");
    expect(model.seen()).toMatch(/a\.js" changed on disk:\n- const rate = 1;\n\+ const rate = 7;\n/);
    expect(lastResult(model.requests.at(-1))).not.toMatch(/AUTOCOMPACT|AUTO_COMPACT/);

    writeFileSync(join(cwd, "seed.sql"), "select 2;\n");
    await play("Go on.", [...reading(24, 36), "Going."], { env });
    expect(count(model.seen(), "changed on disk.")).toBe(1);
    expect(model.seen()).toContain('seed.sql" changed on disk.');
    expectAllKept(model.requests.at(-1));
  });

  test("parallel subagents with parallel calls each fold, and nobody is summarised", async () => {
    const { play, calls, model, reading, prompt } = await startProject({ eager: true });
    const parts = { First: 0, Second: 20, Third: 40 };
    const progress = new Map();
    const whose = (request) => /Read part (\w+)/.exec(JSON.stringify(request.messages[0]))?.[1];
    function anyone(request) {
      const name = whose(request);
      if (!name) return "All three are done.";
      model.steps.push(anyone);
      const step = progress.get(name) ?? 0;
      progress.set(name, step + 1);
      if (step < 10) return reading(parts[name] + 2 * step, parts[name] + 2 * step + 2);
      return step === 10 ? calls.recall({ file: `m${parts[name]}.js` }) : `${name} is done.`;
    }
    const delegate = (name) => ({
      name: "Agent",
      input: {
        description: name,
        prompt: `Read part ${name}.`,
        subagent_type: "general-purpose",
        run_in_background: false,
      },
    });
    expect(await play("Delegate.", [Object.keys(parts).map(delegate), anyone])).toBe("All three are done.\n");
    expect([model.requests.some(asksForSummary), model.asides.length]).toEqual([false, 0]);
    for (const [name, first] of Object.entries(parts)) {
      const own = model.requests.filter((request) => whose(request) === name);
      expect(own, name).toHaveLength(12);
      expect(seenIn(own.at(-2))).toContain("<folded>");
      expect(seenIn(own.at(-2))).not.toContain(lineOf(first));
      expect(lastResult(own.at(-1))).toContain(lineOf(first));
    }
    expect(resultsOf(model.requests.at(-1))).toHaveLength(3);
    expect(await prompt("/evolve")).toMatch(/38 requests[\s\S]*compact +on +[3-9] folds/);
  });

  test("a helper that dies as the threshold is lowered causes no summary, and the run goes on", async () => {
    // The helper is killed as it is asked for the fold.
    const node = `import { spawn } from "node:child_process";
      import { writeFileSync } from "node:fs";
      const helper = spawn(process.execPath, process.argv.slice(2), { stdio: ["pipe", "inherit", "inherit"] });
      process.stdin.on("end", () => helper.stdin.end()).on("data", (question) => {
        if (!question.includes('"operation":"fold"')) return helper.stdin.write(question);
        writeFileSync("killed", "");
        helper.kill("SIGKILL");
        process.exit(1);
      });`;
    const files = { "node.mjs": `#!/usr/bin/env node\n${node}` };
    const { play, model, reading, run, cwd } = await startProject({ files, eager: true });
    await run(["chmod", "+x", "node.mjs"]);
    const printed = await play("Read.", [...reading(0, 16), "Read."], { env: { SE_NODE: join(cwd, "node.mjs") } });
    expect([printed, existsSync(join(cwd, "killed"))]).toEqual(["Read.\n", true]);
    expect([model.requests.length, rewritesIn(model.requests)]).toEqual([17, []]);
  });

  test("a stream that is rewound into a fold gets the turns of that time back", async () => {
    const { play, model, reading, allowed, home } = await startProject({ eager: true });
    await play("Look.", [reading(0, 1), "Seen."]);
    await play("Read.", [reading(1, 9), ...reading(9, 15), "Read."]);
    expect(model.seen()).not.toContain(lineOf(0));
    await play("Stop.", ["Stopped."], { flags: [allowed, ...STREAM, ...resumingBefore("Read.", home)] });
    expect([lineOf(0), "<folded>", "m1.js"].map((part) => count(model.seen(), part))).toEqual([1, 0, 0]);
  });

  test("where it cannot be done, the fold comes between prompts", async () => {
    const cases = {
      "automatic compaction is off": { DISABLE_AUTO_COMPACT: "1" },
      "the loop must start with thinking": { ANTHROPIC_MODEL: "claude-sonnet-4-5" },
    };
    for (const [name, env] of Object.entries(cases)) {
      const { play, model, reading } = await startProject({ eager: true });
      await play("Read.", [reading(0, 8), ...reading(8, 14), "Read."], { env });
      expect(await play("Go on.", ["Going."], { env })).toBe("Going.\n");
      expect(rewritesIn(model.requests), name).toEqual([8]);
    }
  });

  test("a program that keeps checkpoints gets a fold only in place of the client's summary", async () => {
    const { play, calls, model, reading, allowed } = await startProject({ eager: true });
    const env = { CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING: "true" };
    const steps = Array.from({ length: 15 }, (_, n) => reading(3 * n, 3 * n + 3));
    await play("Read.", [calls.write("new.js", "1"), ...steps, "Read."], {
      env,
      flags: [allowed, "--autocompact=100k"],
    });
    for (const fold of rewritesIn(model.requests)) {
      const before = model.usageOf(model.requests[fold - 1]);
      expect(before.cache_read_input_tokens + before.cache_creation_input_tokens).toBeGreaterThan(55_000);
    }
    expect(model.requests.some(asksForSummary)).toBe(false);
    expect(model.seen()).toContain("<folded>");
  });
});
