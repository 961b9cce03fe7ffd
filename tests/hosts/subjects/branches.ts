import { expect, test } from "vitest";
import { EAGER, playedOnce, startHost } from "../host.ts";
import { lineOf } from "../project.ts";
import { HANDLE, lastResult, rewritesIn, seenIn } from "../requests.ts";
import { blocksOf } from "../rules.ts";

const withoutThinking = ({ messages }) => ({
  messages: messages.map((message) => ({
    ...message,
    content: blocksOf(message).filter(({ type }) => type !== "thinking"),
  })),
});

export function branchTests(driver) {
  /** Each field has the requests of one prompt. */
  const session = playedOnce(async () => {
    const { host, calls, play, survey } = await startHost(driver, { settings: EAGER });
    await play("Note the port.", [calls.track("port", "5433"), "Noted."]);
    await host.pin("m1.js");
    await play("Survey billing.", survey(0));
    const folded = await play("Go on.", ["Going."]);

    await host.restart();
    const restarted = await play("What do you know?", [calls.state(), "The port."]);

    await play("Survey shipping.", [calls.track("carrier", "Pigeon Post"), ...survey(1)]);
    await host.rewind();
    const rewound = await play("Read one file instead.", [calls.state(), calls.read("m14.js"), "Read."]);
    await play("Survey the rest.", survey(2));
    const foldedAgain = await play("Go on again.", ["Going again."]);

    await host.fork();
    const recall = (request) => calls.recall({ handle: HANDLE.exec(seenIn(request))[0], search: "33 \\+ 2;" });
    const forked = await play("Try another way.", [calls.state(), recall, ...survey(1)]);
    const forkFolded = await play("Go on in the fork.", ["Going there."]);
    return { folded, restarted, rewound, foldedAgain, forked, forkFolded };
  });

  test("keeps a pinned file and tracked facts through a fold", async () => {
    const seen = seenIn((await session()).folded[0]);
    expect(seen).not.toContain(lineOf(2));
    expect(seen).toContain(lineOf(1));
    expect(seen).toMatch(/saved state[^<]*5433/);
  });

  test("goes on after a restart with the same bytes, pins and facts", async () => {
    const { folded, restarted, foldedAgain } = await session();
    expect(rewritesIn([...folded, ...restarted])).toEqual([]);
    expect(lastResult(restarted[1])).toContain("5433");
    expect(seenIn(foldedAgain[0])).not.toContain(lineOf(26));
    expect(seenIn(foldedAgain[0])).toContain(lineOf(1));
  });

  test("goes on after a rewind from the bytes of that time, and forgets the undone turns and their facts", async () => {
    const { restarted, rewound, foldedAgain } = await session();
    const compared = driver.lacks?.thinkingAfterRewind ? withoutThinking : (request) => request;
    expect(rewritesIn([...restarted, ...rewound].map(compared))).toEqual([]);
    expect(lastResult(rewound[1])).toContain("5433");
    expect(lastResult(rewound[2])).toContain(lineOf(14));
    for (const request of [rewound[2], foldedAgain[0]])
      expect(seenIn(request)).not.toMatch(/Survey shipping|Pigeon Post|m15\.js/);
  });

  test("starts a fork with its parent's bytes, and the parent's handles work in it", async () => {
    const { foldedAgain, forked, forkFolded } = await session();
    expect(rewritesIn([...foldedAgain, ...forked.slice(0, 3)])).toEqual([]);
    expect(lastResult(forked[2])).toContain(lineOf(2));
    expect(seenIn(forkFolded[0])).not.toContain(lineOf(15));
  });

  test("gives a fork its parent's pins and tracked facts", async () => {
    const { forked, forkFolded } = await session();
    expect(lastResult(forked[1])).toContain("5433");
    expect(seenIn(forkFolded[0]).split(lineOf(1))).toHaveLength(2);
    expect(seenIn(forkFolded[0])).toMatch(/saved state[^<]*5433/);
  });
}
