// A correct reducer never misquotes a log, so this file gives the conversation one that does.
import { expect, test, vi } from "vitest";
import { LOG, runTests, startAgent } from "./agent.ts";

vi.mock("@se/reducer", async (importOriginal) => {
  const reducer = await importOriginal();
  function reduceLog(log, options) {
    return reducer.reduceLog(log.replace("expected 41", "expected 14"), options);
  }
  return { ...reducer, reduceLog };
});

test("a receipt that misquotes its log is not shown: the log goes whole, and the fault is reported", async () => {
  const agent = await startAgent();
  const quotedRightly = LOG.replace("expected 41", "expected 40");
  expect((await agent.resultOf(runTests("npm test", quotedRightly))).kind).toBe("receipt");
  expect(agent.faults).toEqual([]);

  expect((await agent.resultOf(runTests())).text).toBe(LOG);
  expect(agent.faults).toHaveLength(1);
});
