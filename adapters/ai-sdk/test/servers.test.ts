// Servers that take turns at one conversation, through retries, rewinds, restarts and outages.
import { memoryDriver } from "@se/store";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isFolded, json, noisyLog, open, outputsOf, RECALL, reachable, source, text, user } from "./fixtures.ts";

const OPTIONS = { pressureTokens: 9000, conversationId: "a" };
const MODEL = { modelId: "any", specificationVersion: "v4" };

const action = fc.record({
  server: fc.nat(1),
  event: fc.constantFrom("read", "read", "read", "test", "test", "retry", "rewind", "restart", "switch the store"),
});

/** Asks for a reply that makes this call. Returns what was sent, and the reply as the app would store it. */
async function ask({ harness: { middleware } }, history, call) {
  const params = await middleware.transformParams({ params: { prompt: history, tools: [RECALL] }, model: MODEL });
  const doGenerate = async () => ({ content: [{ type: "tool-call", ...call, input: JSON.stringify(call.input) }] });
  const { content } = await middleware.wrapGenerate({ params, model: MODEL, doGenerate });
  const part = { type: "tool-call", ...call, providerOptions: content[0].providerMetadata };
  return { sent: params.prompt, reply: { role: "assistant", content: [part] } };
}

test("while the store is up every server sends what any other would, and every handle leads to its text", async () => {
  const seen = { folds: 0, outages: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 20, maxLength: 26 }), async (actions) => {
      let isUp = true;
      const stored = memoryDriver();
      const down = () => Promise.reject(Object.assign(new Error("down"), { name: "ArchiveUnavailable" }));
      const through = (name) => (argument) => (isUp ? stored[name](argument) : down());
      const driver = { read: through("read"), write: through("write"), list: through("list") };
      const start = () => open({ ...OPTIONS, driver });
      const servers = [start(), start()];
      let history = [user("Go.")];

      for (const [n, { server, event }] of actions.entries()) {
        if (event === "switch the store") isUp = !isUp;
        if (event === "restart") servers[server] = start();
        if (event === "rewind") history = history.slice(0, Math.max(1, history.length - 6));
        const toolCallId = `call-${n}`;
        const [toolName, input, output] =
          event === "test"
            ? ["bash", { command: "npm test" }, json({ stdout: noisyLog(`spec ${n}`), exitCode: 1 })]
            : ["readFile", { path: `m${n}.js` }, text(source(n))];
        const { sent, reply } = await ask(servers[server], history, { toolCallId, toolName, input });
        expect(await servers[server].send(history)).toEqual(sent);
        if (isUp) {
          expect(await start().send(history)).toEqual(sent);
          const known = JSON.stringify([sent, await reachable(sent, start().recall)]);
          for (const { value } of outputsOf(history))
            expect(known.includes(JSON.stringify(value.stdout ?? value).slice(1, -1))).toBe(true);
        } else seen.outages++;
        if (isFolded(sent)) seen.folds++;
        const result = { role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output }] };
        if (event !== "retry") history = [...history, reply, result];
      }
    }),
    { seed: 3, numRuns: 8, endOnFailure: true },
  );
  expect(Math.min(seen.folds, seen.outages)).toBeGreaterThan(10);
});
