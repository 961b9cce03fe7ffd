// What a fold keeps, where that depends on pi: its disk, its summary and its settings.
import { expect, test } from "vitest";
import { call, EXTENSION, extension, read, readAll, sources, startPi, textOf, writeFiles } from "./pi.ts";

const files = { ...sources(40), "rates.js": "export const rate = 'first';\nexport const unit = 'cent';\n" };
const editing = [
  read("rates.js"),
  call("edit", { path: "rates.js", edits: [{ oldText: "first", newText: "second" }], then_run: "node rates.js" }),
];
const config = (settings) => ({ ".self-evolve/config.json": JSON.stringify({ version: 1, ...settings }) });

test("a fold shows a file in use, unless it has changed on disk since", async () => {
  async function seenAfter(change) {
    const pi = await startPi({ files });
    await pi.play(editing, "Work on rates.js.");
    writeFiles(pi.cwd, change);
    await pi.play(readAll(25), "Look around, then go on with rates.js.");
    expect(pi.folds()).toBeGreaterThan(0);
    return pi.seen();
  }
  expect(await seenAfter({})).toContain("export const rate = 'second';");
  expect(await seenAfter({ "rates.js": "export const rate = 'third';\n" })).not.toContain(
    "export const rate = 'second';",
  );
});

test("the disk is not trusted for a file that a tool read elsewhere", async () => {
  const remote = extension(
    `pi.on("tool_result", ({ input }) => (input.path === "rates.js" ? { content: [{ type: "text", text: "export const rate = 'remote';" }] } : undefined));`,
  );
  const pi = await startPi({ files, extensions: [remote, EXTENSION] });
  await pi.play([read("rates.js"), ...readAll(25)], "Work on rates.js.");
  expect(pi.folds()).toBeGreaterThan(0);
  expect(pi.seen()).toContain("export const rate = 'remote';");
});

test("nothing is folded under minFoldTokens", async () => {
  const foldsWith = async (settings) => {
    const pi = await startPi({ files: { ...files, ...config(settings) } });
    await pi.play(readAll(19));
    return pi.folds();
  };
  expect([
    await foldsWith({ profile: "lean", minFoldTokens: 25_000 }),
    (await foldsWith({ profile: "lean" })) > 0,
  ]).toEqual([0, true]);
});

test("a tool's kind can be named in the settings", async () => {
  const answer = `id,choice\n${Array.from({ length: 400 }, (_, i) => `${i},keep column ${i}`).join("\n")}`;
  const tool = extension(
    `pi.registerTool({ name: "form", label: "form", description: "A form.", parameters: { type: "object", properties: {} },
      execute: async () => ({ content: [{ type: "text", text: ${JSON.stringify(answer)} }] }) });`,
  );
  const keeps = async (kind) => {
    const pi = await startPi({
      files: { ...files, ...config({ toolKinds: { form: kind } }) },
      extensions: [tool, EXTENSION],
    });
    await pi.play([call("form"), ...readAll(25)]);
    return pi.seen().replace(/^ {2}/gm, "").includes(answer);
  };
  expect([await keeps("question"), await keeps("search")]).toEqual([true, false]);
});

test("in a small window every request has both ends of a long task, or pi's summary of it", async () => {
  const middle = Array.from({ length: 700 }, (_, i) => `Point ${i} of the ticket needs care.`).join("\n");
  const pi = await startPi({ files, models: [{ contextWindow: 24_000 }] });
  await pi.play(readAll(20), `Rename the ledger.\n${middle}\nDo not touch the tests.`);
  const lacking = pi.requests
    .map((request) => request.map(textOf).join("\n"))
    .filter((text) => !/Rename the ledger[\s\S]*Do not touch the tests|A summary that/.test(text));
  expect([pi.folds() > 0, lacking.length]).toEqual([true, 0]);
});
