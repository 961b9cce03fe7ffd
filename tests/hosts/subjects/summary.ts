import { expect, test } from "vitest";
import { EAGER, playedOnce, startHost } from "../host.ts";
import { lineOf } from "../project.ts";
import { HANDLE, lastResult, seenIn } from "../requests.ts";

export function summaryTests(driver) {
  const session = playedOnce(async () => {
    // With or without the harness, Claude Code keeps the last reply's thinking after a summary, which would be refused.
    const provider = { thinks: () => false };
    const { host, calls, play, survey } = await startHost(driver, { settings: EAGER, provider });
    await play("Note the port.", [calls.track("port", "5433"), "Noted."]);
    await host.pin("m1.js");
    await play("Survey billing.", survey(0));
    await play("Go on.", ["Going."]);

    await host.summarise();
    const recall = (request) => calls.recall({ handle: HANDLE.exec(seenIn(request))[0], search: "33 \\+ 2;" });
    const summarised = await play("Survey shipping.", [recall, ...survey(1)]);
    const [folded] = await play("Go on again.", ["Going again."]);
    return { summarised, folded };
  });

  test("follows its own summary with a handle that leads to the turns folded before it", async () => {
    const [first, recalled] = (await session()).summarised;
    expect(seenIn(first)).toContain("A few words.");
    expect(seenIn(first)).not.toContain("Note the port.");
    expect(seenIn(first)).not.toContain(lineOf(2));
    expect(lastResult(recalled)).toContain(lineOf(2));
  });

  test("keeps pins and tracked facts through its own summary, and through the fold after it", async () => {
    const { summarised, folded } = await session();
    expect(seenIn(folded)).not.toContain(lineOf(15));
    for (const seen of [summarised[0], folded].map(seenIn)) {
      expect(seen).toContain("A few words.");
      expect(seen).toContain(lineOf(1));
      expect(seen).toMatch(/saved state[^<]*5433/);
    }
  });
}
