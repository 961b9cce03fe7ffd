import { describe, expect, test } from "vitest";
import { FAILURE, LOG, read, reading, runTests, source, startAgent, step, TOKEN } from "./agent.ts";

const ROWS = JSON.stringify(Array.from({ length: 3000 }, (_, id) => ({ id, city: `Town ${id}`, orders: id * 7 })));
const REPORT = Array.from(
  { length: 2500 },
  (_, i) => `Finding ${i}: the handler for route ${i} checks the session before it reads the order.`,
).join("\n");

describe("a result", () => {
  test("that is a log becomes a receipt with the failure, whose handle leads to all of it", async () => {
    const agent = await startAgent();
    const { kind, text, handle } = await agent.resultOf(runTests());
    expect(kind).toBe("receipt");
    expect(text).toContain(FAILURE);
    expect(text).toContain(handle);
    expect(text.length).toBeLessThan(LOG.length / 10);
    expect((await agent.store.get(handle)).text).toBe(LOG);
    expect(await agent.recall({ handle, search: "number 77 " })).toContain("ok 77 - accepts order number 77");
    expect(agent.activity).toMatchObject([{ type: "shortened", kind, handle, tool: "bash" }]);
  });

  test("that is bulk data becomes an excerpt, whose handle leads to all of it", async () => {
    const agent = await startAgent();
    const { kind, text, handle } = await agent.resultOf(step("query_orders", {}, { text: ROWS }));
    expect(kind).toBe("excerpt");
    expect(text).toContain(handle);
    expect(text.length).toBeLessThan(ROWS.length / 4);
    expect((await agent.store.get(handle)).text).toBe(ROWS);
  });

  test("that repeats the last one becomes a pointer, and one that has changed does not", async () => {
    const agent = await startAgent();
    await agent.work("Read it.", reading(0, 1));
    const { kind, handle } = await agent.resultOf(read("m0.js", source(0)));
    expect(kind).toBe("pointer");
    expect((await agent.store.get(handle)).text).toBe(source(0));
    expect((await agent.resultOf(read("m0.js", source(1)))).text).toBe(source(1));
  });

  test.each([
    ["a file", "read", { path: "findings.txt" }],
    ["search hits", "grep", { pattern: "handler" }],
    ["a subagent's report", "task", { description: "Audit", prompt: "Audit the routes." }],
    ["a skill", "skill", { name: "audit" }],
    ["the user's answer", "ask_user", { question: "Which routes?" }],
    ["a to-do list", "todowrite", { todos: [] }],
  ])("that the model asked to see arrives whole, however long: %s", async (_what, name, input) => {
    const agent = await startAgent();
    expect((await agent.resultOf(step("fetch_page", input, { text: REPORT }))).kind).toBe("excerpt");
    expect((await agent.resultOf(step(name, input, { text: REPORT }))).text === REPORT).toBe(true);
  });

  test("goes whole if the model has no recall tool, and nothing is folded", async () => {
    const agent = await startAgent({ tools: () => ["bash", "read"], settings: { pressureTokens: 1 } });
    await agent.work("Test and read.", [runTests(), ...reading(0, 12)]);
    expect(agent.seen()).toContain(LOG);
    expect(agent.folds).toEqual([]);
  });

  test("names the recall tool as the host does", async () => {
    const recallTool = "mcp__se__harness_recall";
    const agent = await startAgent({ recallTool, tools: () => ["bash", recallTool] });
    expect((await agent.resultOf(runTests())).text).toContain(recallTool);
  });

  test("of a tool that the settings name goes whole", async () => {
    const agent = await startAgent({ settings: { ignoreTools: ["ba*"] } });
    expect((await agent.resultOf(runTests())).text).toBe(LOG);
  });
});

describe("a secret in a log", () => {
  const withSecret = LOG.replace("ok 100 ", `GITHUB_TOKEN=${TOKEN}\nok 100 `);

  test("is masked in the archive, and the mask cannot be written into a file", async () => {
    const agent = await startAgent();
    const { handle } = await agent.resultOf(runTests("npm test", withSecret));
    expect((await agent.store.get(handle)).text).not.toContain(TOKEN);
    const [content] = /GITHUB_TOKEN=\[[^\]]*\]/.exec(await agent.recall({ handle, search: "GITHUB_TOKEN" }));
    const written = await agent.resultOf(step("write", { path: ".env", content }, { text: "Written." }));
    expect(written).toMatchObject({ failed: true, text: expect.stringContaining("stands for a secret") });
  });
});

describe("with a filter of the user's", () => {
  const END = LOG.split("\n").slice(-200).join("\n");
  const cutByHost = step(
    "bash",
    { command: "npm test" },
    { text: END, failed: true, exitCode: 1, whole: async () => ({ text: LOG, partial: false }) },
  );

  test("that runs before the harness, the host's unfiltered copy is neither quoted nor archived", async () => {
    const unfiltered = await startAgent();
    expect((await unfiltered.resultOf(cutByHost)).text).toContain(FAILURE);

    const agent = await startAgent({ filtering: () => "before" });
    expect((await agent.resultOf(cutByHost)).kind).toBe("receipt");
    expect(await agent.reachable()).toContain(END);
    expect(await agent.reachable()).not.toContain(FAILURE);
  });

  test("that runs after the harness, a result is neither shortened nor archived", async () => {
    const agent = await startAgent({ filtering: () => "after" });
    expect((await agent.resultOf(runTests())).text).toBe(LOG);
    expect(await agent.store.list()).toEqual([]);
  });

  test("on one tool, the results of the others are still shortened", async () => {
    const agent = await startAgent({ filtering: (tool) => (tool === "query_orders" ? "after" : "none") });
    expect((await agent.resultOf(step("query_orders", {}, { text: ROWS }))).text === ROWS).toBe(true);
    expect((await agent.resultOf(runTests())).kind).toBe("receipt");
  });
});
