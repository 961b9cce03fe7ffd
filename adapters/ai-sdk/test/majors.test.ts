// The real SDK in each of its majors, with its own mock model.
import { memoryDriver } from "@se/store";
import { afterAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { deepFreeze, handleIn, isFolded, noisyLog, outputsOf, source } from "./fixtures.ts";

const MAJORS = [
  [5, () => import("ai-5"), async () => (await import("ai-5/test")).MockLanguageModelV2],
  [6, () => import("ai-6"), async () => (await import("ai-6/test")).MockLanguageModelV3],
  [7, () => vi.importActual("ai"), async () => (await import("ai/test")).MockLanguageModelV4],
];
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
afterAll(() => vi.doUnmock("ai"));

const loaded = [];
for (const [major, load, loadMock] of MAJORS) {
  const ai = await load();
  vi.resetModules();
  vi.doMock("ai", () => ai);
  loaded.push([major, ai, await loadMock(), (await import("@se/ai-sdk")).createHarness]);
}

describe.each(loaded)("ai %i", (major, ai, Mock, createHarness) => {
  const usage =
    major === 5
      ? { inputTokens: 1000, cachedInputTokens: 700, outputTokens: 10, totalTokens: 1010 }
      : { inputTokens: { total: 1000, noCache: 300, cacheRead: 700, cacheWrite: 0 }, outputTokens: { total: 10 } };

  /** `next` is given the prompt and the step, and returns a text or calls. */
  function start(next, options) {
    const prompts = [];
    const warnings = [];
    function reply({ prompt }) {
      const said = next(prompt, prompts.push(prompt) - 1);
      const reason = typeof said === "string" ? "stop" : "tool-calls";
      const content =
        typeof said === "string"
          ? [{ type: "text", text: said }]
          : said.map(([toolName, input], at) => ({
              type: "tool-call",
              toolCallId: `c${prompts.length}-${at}`,
              toolName,
              input: JSON.stringify(input),
            }));
      return { content, usage, warnings: [], finishReason: major === 5 ? reason : { unified: reason } };
    }
    async function doStream(params) {
      const { content, ...end } = reply(params);
      const parts = content.flatMap((part) =>
        part.type === "text"
          ? [
              { type: "text-start", id: "t" },
              { type: "text-delta", id: "t", delta: part.text },
              { type: "text-end", id: "t" },
            ]
          : [part],
      );
      return { stream: ReadableStream.from([...parts, { type: "finish", ...end }]) };
    }
    const harness = createHarness({ onWarning: (message) => warnings.push(message), ...options });
    const model = ai.wrapLanguageModel({
      model: new Mock({ doGenerate: async (params) => reply(params), doStream }),
      middleware: harness.middleware,
    });
    const call = { model, tools: { ...tools, ...harness.tools }, stopWhen: ai.stepCountIs(100) };
    return { harness, prompts, warnings, call };
  }

  const tools = {
    bash: ai.tool({
      inputSchema: z.object({ command: z.string() }),
      execute: async () => ({ stdout: noisyLog(), stderr: "", exitCode: 1 }),
    }),
    readFile: ai.tool({
      inputSchema: z.object({ path: z.string() }),
      execute: async ({ path }) => ({ path, content: source(Number(/\d+/.exec(path)[0])) }),
    }),
  };
  const inOrder =
    (...steps) =>
    (prompt, step) =>
      typeof steps[step] === "function" ? steps[step](prompt) : steps[step];
  const failThenRecall = (last) =>
    inOrder(
      [["bash", { command: "npm test" }]],
      (prompt) => [["harness_recall", { handle: handleIn(prompt), lines: "7", page: null }]],
      last,
    );

  const Agent = ai.ToolLoopAgent ?? ai.Experimental_Agent;
  test.each([
    ["generateText", async (call) => (await ai.generateText({ ...call, prompt: "Test it." })).text],
    ["streamText", (call) => ai.streamText({ ...call, prompt: "Test it." }).text],
    ["an agent", async (call) => (await new Agent(call).generate({ prompt: "Test it." })).text],
    ["an agent's stream", async (call) => (await new Agent(call).stream({ prompt: "Test it." })).text],
  ])("%s sends a receipt, recalls from it, and counts both", async (_name, run) => {
    const { call, prompts, harness, warnings } = start(failThenRecall("Done."), {
      prices: { input: 3, cacheRead: 0.3 },
    });
    expect(await run(call)).toBe("Done.");
    const [receipt, recalled] = outputsOf(prompts[2]);
    expect(receipt.value).toEqual({ stdout: expect.stringContaining("expected 21, got 19"), stderr: "", exitCode: 1 });
    expect(receipt.value.stdout.length).toBeLessThan(2000);
    expect(recalled.value).toContain("ok 7 - accepts order 7");
    expect(harness.stats()).toMatchObject({
      requests: 3,
      input: 900,
      cacheRead: 2100,
      output: 30,
      receipts: 1,
      recalls: 1,
    });
    expect(harness.stats().costSaved).toBeGreaterThan(0);
    expect(warnings).toEqual([]);
  });

  test("structured output works beside the harness", async () => {
    const { call } = start(failThenRecall('{"failed":1}'));
    const key = major === 5 ? "experimental_output" : "output";
    const output = ai.Output.object({ schema: z.object({ failed: z.number() }) });
    expect((await ai.generateText({ ...call, [key]: output, prompt: "Test it." }))[key]).toEqual({ failed: 1 });
  });

  test("a long run is folded and keeps its saved state, and the caller's messages stay as they were", async () => {
    const next = (_prompt, step) => {
      if (step === 0)
        return [
          ["harness_track", { key: "port", value: "5433" }],
          ["bash", { command: "npm test" }],
        ];
      return step < 40 ? [["readFile", { path: `m${step}.js` }]] : step === 40 ? [["harness_state", {}]] : "Done.";
    };
    const { call, prompts, harness } = start(next);
    const messages = deepFreeze([{ role: "user", content: "Read it all." }]);
    const result = await ai.generateText({ ...call, messages });
    const last = prompts.at(-1);
    expect(last.length).toBeLessThan(45);
    expect(last[0].content[0].text).toBe("Read it all.");
    expect(last[0].content[1].text).toMatch(/^<folded>[\s\S]*port = 5433/);
    expect(outputsOf(last).at(-1).value).toContain("5433");
    expect(harness.stats().folds).toBeGreaterThan(0);

    const kept = result.responseMessages ?? result.response.messages;
    expect(kept).toHaveLength(83);
    expect(outputsOf(kept)[1].value.stdout).toBe(noisyLog());
    expect(handleIn(kept)).toBeUndefined();

    // Another process, given the stored messages, goes on with the same bytes.
    const other = start(() => "Yes.");
    const stored = JSON.parse(JSON.stringify([...messages, ...kept.slice(0, -1)]));
    await ai.generateText({ ...other.call, messages: stored });
    expect(JSON.stringify(other.prompts[0])).toBe(JSON.stringify(last));
  });

  test("a folded picture comes back through recall", async () => {
    const item = [
      { type: "media", data: PIXEL },
      { type: "image-data", data: PIXEL },
      { type: "file", data: { type: "data", data: PIXEL } },
    ][major - 5];
    const picture = { ...item, mediaType: "image/png" };
    const screenshot = ai.tool({
      inputSchema: z.object({}),
      execute: async () => "",
      toModelOutput: () => ({ type: "content", value: [picture] }),
    });
    const next = (prompt, step) => {
      if (step === 0) return [["screenshot", {}]];
      if (!isFolded(prompt)) return [["readFile", { path: `m${step}.js` }]];
      const { type, value } = outputsOf(prompt).at(-1);
      if (type === "json") return [["harness_recall", {}]];
      return type === "text" ? [["harness_recall", { handle: /(se:\S+) image/.exec(value)[1] }]] : "Seen.";
    };
    const { call, prompts } = start(next);
    await ai.generateText({ ...call, tools: { ...call.tools, screenshot }, prompt: "Look." });
    expect(JSON.stringify(prompts.at(-2))).not.toContain(PIXEL);
    expect(outputsOf(prompts.at(-1)).at(-1).value[1]).toEqual(picture);
  });

  test.each(["generateText", "streamText"])(
    "after %s in an outage, the stored messages tell any instance what went whole",
    async (method) => {
      const driver = { ...memoryDriver(), write: () => Promise.reject(new Error("down")) };
      const script = inOrder([["bash", { command: "npm test" }]], [["bash", { command: "make check" }]], "Done.");
      const { call } = start(script, { driver, conversationId: "a" });
      const messages = [{ role: "user", content: "Test it." }];
      const result = await ai[method]({ ...call, messages });
      await result.text;
      messages.push(...((await result.responseMessages) ?? (await result.response).messages), {
        role: "user",
        content: "Again.",
      });

      const later = start(inOrder([["bash", { command: "npm run check" }]], "Done."));
      await ai.generateText({ ...later.call, messages: JSON.parse(JSON.stringify(messages)) });
      expect(outputsOf(later.prompts[1]).map(({ value }) => value.stdout === noisyLog())).toEqual([true, true, false]);
    },
  );

  test("without the recall tool nothing is removed, and one warning says how to add it", async () => {
    const { call, prompts, warnings } = start(inOrder([["bash", { command: "npm test" }]], "Done."));
    await ai.generateText({ ...call, tools, prompt: "Test it." });
    expect(outputsOf(prompts[1])[0].value.stdout).toBe(noisyLog());
    expect(warnings).toEqual([expect.stringContaining("...harness.tools")]);
  });

  test("bad arguments to a harness tool come back to the model as an error", async () => {
    const { call, prompts } = start(inOrder([["harness_track", { key: 1 }]], "Done."));
    await ai.generateText({ ...call, prompt: "Go." });
    expect(outputsOf(prompts[1])).toEqual([{ type: "error-text", value: expect.stringContaining("Bad arguments") }]);
  });

  describe("then_run", () => {
    const inputSchema = z.object({ path: z.string(), content: z.string() }).strict();
    const write = (path, more) => ["writeFile", { path, content: "x", then_run: "npm test", ...more }];

    async function fuse(calls, { edit, shell, options = { allowCommand: true }, toolApproval } = {}) {
      const events = [];
      const { call, prompts, harness } = start(inOrder(calls, "Done."));
      const writeFile = ai.tool({
        inputSchema,
        async execute({ path }) {
          await new Promise((resolve) => setTimeout(resolve, path === "slow.js" ? 30 : 0));
          if (path === "locked.js") throw new Error("read-only");
          if (path === "missing.js") return { error: "no such folder" };
          events.push(path);
          return { written: path };
        },
        ...edit,
      });
      const bash = {
        ...tools.bash,
        execute: (input) => events.push(input.command) && tools.bash.execute(input),
        ...shell,
      };
      const result = await ai.generateText({
        ...call,
        tools: { ...call.tools, writeFile: harness.withThenRun(writeFile, bash, options) },
        toolApproval,
        prompt: "Fix it.",
      });
      return { events, result, harness, outputs: outputsOf(prompts.at(-1)) };
    }

    test("the check follows all the edits before it, and its log gets a receipt", async () => {
      const { events, outputs, harness } = await fuse([write("slow.js", { then_run: undefined }), write("tax.js")]);
      expect(events).toEqual(["slow.js", "tax.js", "npm test"]);
      expect(outputs.map(({ value }) => value)).toEqual([
        { written: "slow.js" },
        {
          edit: { written: "tax.js" },
          then_run: { stdout: expect.stringMatching(/se:\/\/[\s\S]*got 19/), stderr: "", exitCode: 1 },
        },
      ]);
      expect(harness.stats()).toMatchObject({ fusedRuns: 1, receipts: 1 });
    });

    test("nothing is run after an edit that fails, is invalid, or would write a mask", async () => {
      const calls = [
        write("locked.js"),
        write("missing.js"),
        write("a.js", { content: 1 }),
        write(".env", { content: "KEY=[se:masked github-token]" }),
      ];
      const { events, outputs } = await fuse(calls);
      expect(events).toEqual([]);
      expect(JSON.stringify(outputs)).toMatch(
        /(?=.*read-only)(?=.*no such folder)(?=.*Invalid input)(?=.*stands for a secret)/,
      );
    });

    test("a command that the shell's schema forbids is not run, and the edit is still reported", async () => {
      const shell = { inputSchema: z.object({ command: z.string().startsWith("make") }) };
      const { events, outputs } = await fuse([write("a.js")], { shell });
      expect(events).toEqual(["a.js"]);
      expect(outputs[0].value).toEqual({
        edit: { written: "a.js" },
        then_run: { error: expect.stringContaining("make") },
      });
    });

    test("each half is shown as its own tool would show it", async () => {
      const shell = {
        async *execute() {
          yield { stdout: "starting" };
          yield { stdout: "3 passed", environment: "private" };
        },
        toModelOutput: (result) => ({ type: "text", value: (major === 5 ? result : result.output).stdout }),
      };
      expect((await fuse([write("a.js")], { shell })).outputs[0].value).toEqual({
        edit: { written: "a.js" },
        then_run: "3 passed",
      });
    });

    test("a command runs only where no approval rule can be passed by, or the app allows it", async () => {
      const toolApproval = { bash: "user-approval" };
      const { events, outputs } = await fuse([write("a.js")], { options: {}, toolApproval });
      expect(events).toEqual(major < 7 ? ["a.js", "npm test"] : ["a.js"]);
      if (major >= 7) expect(outputs[0].value.then_run.error).toContain("Run it with the shell tool");

      const options = { allowCommand: (command) => command === "npm test" };
      const calls = [write("a.js"), write("b.js", { then_run: "rm -r build" })];
      expect((await fuse(calls, { options, toolApproval })).events).toEqual(["a.js", "npm test", "b.js"]);
    });

    if (major > 6) {
      test("a rule that approves the edit does not approve a command for which the shell asks", async () => {
        const rules = { shell: { needsApproval: true }, toolApproval: { writeFile: "approved" } };
        expect((await fuse([write("a.js")], rules)).events).toEqual(["a.js"]);
      });
    }

    if (major > 5) {
      test("a command that needs approval does not get past it", async () => {
        const shell = { needsApproval: ({ command }) => command.startsWith("rm") };
        const { events, result } = await fuse([write("a.js"), write("b.js", { then_run: "rm -r build" })], { shell });
        expect(events).toEqual(["a.js", "npm test"]);
        expect(result.content.filter(({ type }) => type === "tool-approval-request")).toHaveLength(1);
      });
    }
  });
});
