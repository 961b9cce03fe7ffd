import { expect, test } from "vitest";
import { EAGER, playedOnce, startHost } from "../host.ts";
import { lineOf, PASSING_LINE } from "../project.ts";
import { HANDLE, lastResult, rewritesIn, seenIn } from "../requests.ts";

export function outageTests(driver) {
  const session = playedOnce(async () => {
    const { host, calls, play, survey } = await startHost(driver, { settings: EAGER });
    await play("Survey billing.", survey(0));
    const before = await play("Go on.", ["Going."]);

    const mend = host.breakStore();
    const during = [
      ...(await play("Test, then survey.", [calls.shell("node run.test.js"), ...survey(1)])),
      ...(await play("Go on again.", ["Going again."])),
    ];

    mend();
    const after = await play("Test again, and look back.", [
      calls.shell("node ./run.test.js"),
      calls.recall({ search: "33 \\+ (2|15);" }),
      "All is there.",
    ]);
    return { before, during, after };
  });

  test("sends results whole while the store is down, folds nothing, and changes no sent byte", async () => {
    const { before, during } = await session();
    expect(seenIn(before[0])).not.toContain(lineOf(2));
    expect(lastResult(during[1])).toContain(PASSING_LINE);
    expect(lastResult(during[1])).not.toMatch(HANDLE);
    expect(rewritesIn([...before, ...during])).toEqual([]);
  });

  test("shortens and folds again once the store is back, and has lost nothing", async () => {
    const [, tested, recalled] = (await session()).after;
    expect(lastResult(tested)).toMatch(HANDLE);
    expect(seenIn(tested)).not.toContain(lineOf(15));
    for (const n of [2, 15]) expect(lastResult(recalled)).toContain(lineOf(n));
  });
}
