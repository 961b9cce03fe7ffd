import { expect, test } from "vitest";
import { EAGER, startHost } from "../host.ts";
import { FAILURE } from "../project.ts";
import { rewritesIn, seenIn } from "../requests.ts";

export function retryTests(driver) {
  test("sends the same bytes when it retries a request with a new receipt or fold, and counts each once", async () => {
    const awaited = [FAILURE, "<folded>"];
    function isOverloaded(request) {
      const isFirst = awaited.length > 0 && seenIn(request).includes(awaited[0]);
      if (isFirst) awaited.shift();
      return isFirst;
    }
    const { server, host, calls, play, survey } = await startHost(driver, {
      settings: EAGER,
      provider: { isOverloaded },
    });
    await play("Test, then survey.", [calls.shell("node run.test.js"), ...survey(0)]);
    await play("Go on.", ["Going."]);

    const firstWith = (text) => server.requests.find((request) => seenIn(request).includes(text));
    const sent = ({ system, tools, messages }) => ({ system, tools, messages });
    expect(server.turnedAway.map(sent)).toEqual([FAILURE, "<folded>"].map(firstWith).map(sent));
    const folds = rewritesIn(server.requests).length;
    expect(await host.counts()).toMatchObject({ requests: server.requests.length, receipts: 1, folds });
  });
}
