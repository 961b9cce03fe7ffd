// Every host is compared with a bare conversation that is told of the same session, and so with every other host.
//
// All have the default settings, and a window that does not fill. Their system prompts and their formats for a file cannot
// be made equal, so the bare conversation is told the usage that the host's provider reported.
import { MODEL, read, startAgent, track } from "@se/harness/test/conversation/agent";
import { expect, test } from "vitest";
import { usageOf } from "../../../packages/clients/src/claude-code.ts";
import { startHost } from "../host.ts";
import { rewritesIn, turnsOf } from "../requests.ts";
import { blocksOf, staleThinking } from "../rules.ts";

const LINES_IN_FILE = 8;
/** With this size, results that are a tenth larger or smaller move no fold. */
const RATES_IN_LINE = 126;

function source(n) {
  const rates = (line) => Array.from({ length: RATES_IN_LINE }, (_, i) => `rate(${(line + i) % 10})`).join(", ");
  return Array.from({ length: LINES_IN_FILE }, (_, line) => `export const t${n}x${line} = [${rates(line)}];\n`).join(
    "",
  );
}
const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
const FILES = Object.fromEntries(range(0, 60).map((n) => [`t${n}.js`, source(n)]));

/** The prompts with their steps, for a model that makes its calls with these two functions. */
function sessionOf({ read, track }) {
  const reading = (from, to) => range(from, to).map((n) => read(`t${n}.js`));
  // A fold leaves a read alone for five turns. So the fold of these files falls due just as the prompt ends.
  const survey = (from, to) => [reading(from, to), ...range(0, 4).map((n) => track(`table ${from + n}`, "checked"))];
  return [
    ["Survey the first tables.", survey(0, 12)],
    ["Survey the next tables.", survey(12, 24)],
    // Here the price alone says when to fold.
    ["Read the rest, one by one.", reading(24, 60)],
  ];
}

/** Requests that hold the same number of calls at the same place keep the history from the same turn. */
async function bareFolds(driver, usages) {
  const agent = await startAgent({
    model: { ...MODEL, id: "claude-sonnet-5-5", ...(driver.looksUpPrices && { prices: undefined }) },
    reasoning: "signed",
    facts: { marksSettled: driver.marksSettled },
    count: (_messages, n) => usageOf(usages[n]),
  });
  for (const [prompt, steps] of sessionOf({ read: (path) => read(path, FILES[path]), track }))
    await agent.work(prompt, steps);
  return agent.folds.map(({ after }) => ({
    request: agent.requests.indexOf(after),
    callsKept: after.flatMap(({ calls = [] }) => calls).length,
  }));
}

export function sameFoldTests(driver) {
  test("folds one session at the same requests, and keeps the same turns, on a model that binds its reasoning", async () => {
    const { server, calls, play } = await startHost(driver, { files: FILES, mayDropBlocks: false });
    for (const [prompt, steps] of sessionOf(calls)) await play(prompt, [...steps, "Done."]);

    const { requests } = server;
    const blocksIn = (request, type) =>
      turnsOf(request)
        .flatMap(blocksOf)
        .filter((block) => block.type === type);
    const folds = rewritesIn(requests).map((at) => ({
      request: at,
      callsKept: blocksIn(requests[at], "tool_use").length,
    }));
    const expected = await bareFolds(driver, requests.map(server.usageOf));
    expect(expected.length).toBeGreaterThanOrEqual(driver.looksUpPrices ? 3 : 4);
    expect(folds).toEqual(expected);

    expect(blocksIn(requests[1], "thinking")).toHaveLength(driver.lacks?.reasoning ? 0 : 1);
    expect(JSON.stringify(requests.map(({ thinking }) => thinking))).not.toContain("drop_block");
    expect(requests.filter(staleThinking)).toHaveLength(0);
  });
}
