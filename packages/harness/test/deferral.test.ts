import { CLAUDE_CODE, unusedTools } from "@se/harness/internal";
import { describe, expect, test } from "vitest";
import { PRICES, reading, startAgent } from "./conversation/agent.ts";

describe("the choice of tools to defer", () => {
  const start = {
    inPrompt: ["Workflow", "Write", "Agent", "Bash", "ToolSearch", "Skill"],
    required: ["ToolSearch"],
    dialect: CLAUDE_CODE,
  };
  const sessions = (count, tools) => Array(count).fill(tools);
  const chosen = async (...history) => (await unusedTools(start, history.flat())).tools;

  test("takes what 20 sessions never called, but no tool that works on files or that the host needs", async () => {
    expect(await chosen(sessions(19, ["Read"]), [["Skill"]])).toEqual(["Agent", "Workflow"]);
  });

  test("takes nothing from 19 sessions", async () => {
    expect(await chosen(sessions(19, ["Read"]))).toEqual([]);
  });

  test("forgets a call after 20 more sessions", async () => {
    expect(await chosen(sessions(20, ["Read"]), [["Agent"]])).toContain("Agent");
  });

  test("looks past a script's many questions, as far as 200 sessions", async () => {
    expect(await chosen(sessions(199, []), [["Agent"]])).toEqual(["Skill", "Workflow"]);
    expect(await chosen(sessions(200, []), [["Agent"]])).toEqual(["Agent", "Skill", "Workflow"]);
  });
});

describe("the saving of deferred tools", () => {
  const TOKENS = 5000;
  async function deferring(facts) {
    const agent = await startAgent({ facts: { hasToolSearch: true, ...facts } });
    agent.conversation.add({ type: "deferred", deferral: { tools: ["Workflow"], tokens: TOKENS, sessions: 20 } });
    await agent.work("Read.", reading(0, 3));
    return agent;
  }
  const savedBy = (agent) => agent.conversation.split().deferred;

  test("is one write and then a read in each request, also after a summary and a restart", async () => {
    const agent = await deferring();
    expect(savedBy(agent).tokens / TOKENS).toBeCloseTo(4, 1);
    expect((savedBy(agent).cost * 1e6) / TOKENS).toBeCloseTo(PRICES.cacheWrite + 3 * PRICES.cacheRead, 1);
    await agent.summarise("Three files were read.");
    const restarted = await agent.restart({ facts: { hasToolSearch: true } });
    expect((await restarted.work("Go on.")).split.deferred.tokens / TOKENS).toBeCloseTo(1, 1);
  });

  test("is nothing while the host has no tool search", async () => {
    expect(savedBy(await deferring({ hasToolSearch: false }))).toEqual({ tokens: 0, cost: 0 });
  });

  test("is lowered where the host's estimates are too high", async () => {
    const agent = await deferring({ fixedTokens: 4000 });
    expect(savedBy(agent).tokens / TOKENS).toBeCloseTo(2, 1);
  });

  test("bears the cost of a search only if it loaded one of those tools", async () => {
    const agent = await deferring();
    async function afterLoading(tool) {
      agent.conversation.toolsLoaded([tool]);
      return (await agent.work("Go on.")).split.deferred.tokens;
    }
    expect((await afterLoading("WebFetch")) / TOKENS).toBeCloseTo(1, 1);
    expect(await afterLoading("Workflow")).toBeLessThan(-TOKENS);
  });
});
