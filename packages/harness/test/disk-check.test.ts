import { createHarness } from "@se/harness";
import { expect, test } from "vitest";

const SEEN = "export const rounding = 'half-up';\nexport const rate = 0.19;\n";

/** The digest after a read of a file, which the disk had as `atTheRead` and has as `atTheFold`. */
async function digestWith(atTheRead, atTheFold) {
  let onDisk = atTheRead;
  const harness = createHarness({ settings: { pressureTokens: 1 }, disk: { read: () => onDisk, matched: new Set() } });
  const turn = (n, name, input, text) => [
    { role: "assistant", id: `a${n}`, text: "", calls: [{ id: `c${n}`, name, input }] },
    { role: "tool", id: `r${n}`, callId: `c${n}`, text },
  ];
  const read = turn(0, "read", { path: "cart.js" }, SEEN);
  harness.observe(read[0].calls[0], read[1]);
  onDisk = atTheFold;
  const work = [1, 2, 3, 4, 5].flatMap((n) => turn(n, "bash", { command: "make" }, "built\n".repeat(900)));
  const plan = await harness.fold({ messages: [{ role: "user", id: "u", text: "Go." }, ...read, ...work] });
  return plan.thread[0].note;
}

test("a file that matched the disk when it was read is checked against it at the fold", async () => {
  expect(await digestWith(SEEN, SEEN)).toContain("0.19");
  expect(await digestWith(SEEN, SEEN.replace("0.19", "0.25"))).not.toContain("0.19");
});

test.each([null, "another project's file"])(
  "one that the disk had as %j was read elsewhere, and stays",
  async (text) => {
    expect(await digestWith(text, text)).toContain(SEEN);
  },
);
