import { memoryDriver } from "@se/store";
import { expect, test } from "vitest";
import { answerWithCounts, BODIES, HANDLE, PATHS, reads, recall, run, startPair } from "./wire.ts";

const [, CHAT] = PATHS;
const EXAMPLE = ["example", "bash", { command: "ls" }, "notes"];
const MIB = 1024 * 1024;

test.each([
  ["no store", undefined],
  ["a store", memoryDriver()],
])(
  "with %s, histories that start with the same call leave memory, and one that goes on loses nothing",
  async (_, driver) => {
    const settings = { pressureTokens: 30_000 };
    const { through } = await startPair({ driver, settings, maskSecrets: false, answer: answerWithCounts });
    const send = (turns) => through(CHAT, BODIES[CHAT]([EXAMPLE, ...turns]));
    const [payroll] = HANDLE.exec(await send([run("call_1", "payroll")]));
    let sent = "";
    for (let turns = 1; turns <= 16; turns++) sent = await send(reads(turns));
    const [fold] = HANDLE.exec(sent);
    const isHeld = async (id) => {
      const answer = await send([recall(id, { handle: payroll, lines: "100-102" })]);
      return answer.includes("payroll 100");
    };
    expect(await isHeld("before")).toBe(true);

    // The store's own copy would answer too.
    const read = driver?.read;
    if (driver) driver.read = async (id) => (id.endsWith(payroll.slice(-12)) ? undefined : read(id));
    for (let n = 0; n < 34; n++) {
      const body = BODIES[CHAT]([EXAMPLE]);
      await through(CHAT, {
        ...body,
        messages: [...body.messages, { role: "user", name: `${n}`.padEnd(MIB), content: "Hi." }],
      });
    }
    expect(await isHeld("after")).toBe(false);

    const { messages } = JSON.parse(await send([...reads(16), recall("look", { handle: fold, search: "part1x150 " })]));
    expect(messages.slice(0, -2)).toEqual(JSON.parse(sent).messages);
    expect(messages.at(-1).content).toContain("part1x150 = 150");
  },
);
