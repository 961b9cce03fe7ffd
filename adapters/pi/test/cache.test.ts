// How folds meet Claude's cache, in real pi against a server that caches only at breakpoints.
import { readFileSync, writeFileSync } from "node:fs";
import { startAnthropic } from "@test/hosts/anthropic.ts";
import { LIKE_CLAUDE } from "@test/hosts/claim/provider.ts";
import { rewritesIn } from "@test/hosts/suite.ts";
import { expect, test } from "vitest";
import { onServer, sources, startPi } from "./pi.ts";

const MINUTE_MS = 60_000;

/** Plays a prompt for each of `reads`, in which the model reads that many modules. */
async function work(reads, settings = {}) {
  const server = await startAnthropic(LIKE_CLAUDE);
  const pi = await startPi({
    files: sources(reads.reduce((sum, count) => sum + count)),
    agentFiles: { "self-evolve/config.json": JSON.stringify(settings) },
    // pi's default, under which it keeps the cache warm for half an hour.
    settings: { cacheWarming: "idle" },
    thinkingLevel: "high",
    realModel: onServer(server.url, "anthropic", "claude-sonnet-5-5"),
  });
  let filesRead = 0;
  for (const count of reads) {
    for (let step = 0; step < count; step++) server.steps.push({ name: "read", input: { path: `m${filesRead++}.js` } });
    await pi.play([], `Read the modules up to m${filesRead - 1}.js.`);
  }
  expect([server.refusals, server.steps]).toEqual([[], []]);
  return { server, pi };
}

test("after a second fold, the settled part of the thread is read from the cache", async () => {
  const { server } = await work([8, 8, 8, 8], { pressureTokens: 35_000 });
  const [first, second] = rewritesIn(server.requests).map((at) => server.usages[at].cache_read_input_tokens);
  // The first fold leaves only the system prompt and the tools in the cache.
  expect(first).toBeGreaterThan(0);
  expect(second).toBeGreaterThan(first);
});

/** Moves every time in a session's file back, be it a date or a count of milliseconds. */
function backdate(file, ms) {
  function earlier(key, value) {
    if (key !== "timestamp") return value;
    return typeof value === "number" ? value - ms : new Date(Date.parse(value) - ms).toISOString();
  }
  const lines = readFileSync(file, "utf8").trim().split("\n");
  writeFileSync(file, lines.map((line) => `${JSON.stringify(JSON.parse(line, earlier))}\n`).join(""));
}

test.for([
  [36, "folds before the prompt's first request", [0]],
  [33, "does not fold, since its cache may be warm", []],
])("a session resumed after %i minutes %s", async ([minutes, , rewrites]) => {
  const { server, pi } = await work([16]);
  expect(pi.folds()).toBe(0);
  backdate(pi.session.sessionFile, minutes * MINUTE_MS);
  const before = server.requests.length;
  await (await pi.restart()).play([], "Carry on.");
  expect(server.refusals).toEqual([]);
  expect(rewritesIn(server.requests).map((at) => at - before)).toEqual(rewrites);
});
