import { fork } from "node:child_process";
import { once } from "node:events";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { noRedis, startRedis } from "../../../packages/store/test/redis.ts";
import {
  handleIn,
  isFolded,
  noisyLog,
  open,
  outputsOf,
  reachable,
  reading,
  readings,
  source,
  testing,
  user,
} from "./fixtures.ts";

async function redisForTest(port) {
  const redis = await startRedis(port);
  onTestFinished(redis.stop);
  return redis;
}

function instance({ port }, settings = {}) {
  const child = fork(new URL("server.ts", import.meta.url), [`${port}`], { execArgv: [] });
  onTestFinished(() => child.kill());
  const died = once(child, "exit").then(() => [{ text: "the server died" }]);
  async function ask(request) {
    child.send({ conversationId: "chat", settings, ...request });
    return (await Promise.race([once(child, "message"), died]))[0];
  }
  return {
    send: (messages) => ask({ messages }),
    recall: async (recall, more) => (await ask({ recall, ...more })).text,
  };
}

describe.skipIf(noRedis)("with the archive on Redis", () => {
  test("two processes serve one conversation in turn as one would, and each recalls what the other stored", async () => {
    const redis = await redisForTest();
    const servers = [instance(redis), instance(redis)];
    const alone = open();
    const history = [user("Go.")];
    let prompt = [];
    for (let step = 0; step < 30; step++) {
      history.push(...(step % 5 === 1 ? testing(step) : reading(step)));
      ({ prompt } = await servers[step % 2].send(history));
      expect(outputsOf(prompt)).toEqual(outputsOf(await alone.send(history)));
      expect(prompt[0]).toEqual((await alone.send(history))[0]);
      if (step === 1)
        expect(await servers[0].recall({ handle: handleIn(prompt), lines: "7" })).toContain("accepts order 7");
    }
    expect(isFolded(prompt)).toBe(true);

    const third = instance(redis);
    const archived = await reachable(prompt, third.recall);
    for (const original of [source(0), noisyLog("spec 1")]) expect(archived).toContain(original);
    const stranger = { conversationId: "other" };
    expect(await third.recall({ handle: handleIn(prompt) }, stranger)).toContain("not in the archive");
    expect(await third.recall({}, stranger)).toContain("0 in the archive");
  });

  test.each([3, 4])(
    "two processes keep each other's bytes through an outage that starts at step %i",
    async (stopAt) => {
      const redis = await redisForTest();
      // The logs that the outage leaves whole would be folded once it ends.
      const noFolds = { minFoldTokens: 1e9 };
      const servers = [instance(redis, noFolds), instance(redis, noFolds)];
      const history = [user("Go.")];
      let before = [];
      for (let step = 0; step < 9; step++) {
        if (step === stopAt) await redis.stop();
        if (step === 7) {
          await redisForTest(redis.port);
          servers[0] = instance(redis, noFolds);
          await vi.waitFor(async () => expect(await servers[1].recall({})).toContain("in the archive"), 30_000);
        }
        history.push(...testing(step));
        const { prompt, reply } = await servers[step % 2].send(history);
        expect(prompt.slice(0, before.length)).toEqual(before);
        expect(outputsOf(prompt).at(-1).value.stdout === noisyLog(`spec ${step}`)).toBe(step >= stopAt && step < 7);
        history.push(...reply, user("Again."));
        before = prompt;
      }
    },
  );

  test.each(["SIGKILL", "SIGSTOP"])(
    "the conversation goes on when Redis gets %s, and the archive is mended afterwards",
    async (signal) => {
      const redis = await redisForTest();
      const server = instance(redis);
      const history = [user("Go."), ...testing(1), ...readings(0, 23)];
      const before = (await server.send(history)).prompt;
      expect(isFolded(before)).toBe(true);

      await (signal === "SIGKILL" ? redis.stop() : redis.signal(signal));
      history.push(...testing(2));
      const during = await server.send(history);
      expect(during.text).toBe("OK");
      expect(during.prompt.slice(0, -2)).toEqual(before);
      expect(outputsOf(during.prompt).at(-1).value.stdout).toBe(noisyLog("spec 2"));
      expect(during.warnings).toEqual([expect.stringContaining("unavailable")]);
      expect(await server.recall({ handle: handleIn(before) })).toContain("# Folded turns");
      expect(await server.recall({})).toBe("The archive is unavailable.");

      const newcomer = instance(redis);
      expect(outputsOf((await newcomer.send(history)).prompt)).toEqual(outputsOf(history));

      await (signal === "SIGKILL" ? redisForTest(redis.port) : redis.signal("SIGCONT"));
      for (const each of [server, newcomer])
        await vi.waitFor(async () => expect(await each.recall({})).toContain("in the archive"), 30_000);
      history.push(...testing(3));
      const after = (await server.send(history)).prompt;
      expect(after.slice(0, -2)).toEqual(during.prompt);
      expect(outputsOf(after).at(-1).value.stdout).toContain("se://");
      expect(await reachable(after, instance(redis).recall)).toContain(noisyLog("spec 1"));

      history.push(...readings(23, 50));
      expect((await newcomer.send(history)).prompt).toEqual((await server.send(history)).prompt);
    },
  );
});
