import { expect } from "vitest";
import { bash as bashInPi, startPi } from "../../../adapters/pi/test/pi.ts";
import { bash, play, prepared, REPAIR, sandboxTest } from "./setup.ts";

sandboxTest("a sandboxed run shapes outputs exactly as an installed extension does", async () => {
  const files = {
    "data.json": JSON.stringify(Array.from({ length: 1500 }, (_, id) => ({ id, city: "Lyon" }))),
    "run.test.js":
      'for (let i = 0; i < 900; i++) console.log(i === 450 ? "not ok 450 - sums" : "ok " + i + " - case passes");',
  };
  const commands = ["cat data.json", "cd . && node run.test.js"];
  const { model } = await play(await prepared(REPAIR, files), commands.map(bash), { arm: { extension: "harness" } });
  const sandboxed = model.requests.slice(1, 3).map(({ body }) => body.messages.at(-1).content);

  const installed = await startPi({ files });
  const expected = [];
  for (const command of commands) expected.push((await installed.result(bashInPi(command))).text);
  expect(sandboxed).toEqual(expected);
  expect([expected[0], expected[1].slice(0, 8)]).toEqual([files["data.json"], "[Receipt"]);
});
