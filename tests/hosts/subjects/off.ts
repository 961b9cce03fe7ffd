import { expect, test } from "vitest";
import { EAGER, startHost } from "../host.ts";
import { lineOf, PASSING_LINE } from "../project.ts";
import { HANDLE, lastResult, rewritesIn, seenIn } from "../requests.ts";

export function offTests(driver) {
  test("shortens and folds nothing while it is off, also after a restart, and resumes when it is on", async () => {
    const { host, calls, play, survey } = await startHost(driver, { settings: EAGER });
    await play("Survey billing.", survey(0));
    const folded = await play("Go on.", ["Going."]);

    await host.turn(false);
    const off = await play("Test, then survey.", [calls.shell("node run.test.js"), ...survey(1)]);
    await host.restart();
    const stillOff = await play("What was in m2.js?", [calls.recall({ file: "m2.js" }), "That."]);
    expect(lastResult(off[1])).toContain(PASSING_LINE);
    expect(lastResult(off[1])).not.toMatch(HANDLE);
    expect(rewritesIn([...folded, ...off, ...stillOff])).toEqual([]);
    expect(seenIn(stillOff[0])).not.toContain(lineOf(2));
    expect(lastResult(stillOff[1])).toContain(lineOf(2));

    await host.turn(true);
    const [, on] = await play("Test again.", [calls.shell("node ./run.test.js"), "One fails."]);
    expect(lastResult(on)).toMatch(HANDLE);
    expect(seenIn(on)).not.toContain(lineOf(15));
  });
}
