// What the user can see and change of the model's context.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, extends_, read, readAll, runner, sources, startPi, textOf, wire } from "./pi.ts";

const files = { ...sources(60), "run.test.js": runner(400, 150), "docs/My Notes.txt": "Plain notes.\n" };
const whole = (n) => files[`m${n}.js`].trim();
const config = (settings) => ({ ".self-evolve/config.json": JSON.stringify({ version: 1, ...settings }) });

test("view shows exactly what the next request holds, with the tokens of each part", async () => {
  const pi = await startPi({ files });
  await pi.play([bash("node run.test.js"), ...readAll(30), "Thirty modules."], "Survey the modules.");
  await pi.session.executeBash("echo from the user");
  const view = await pi.command("/evolve view");
  await pi.play([], "Next.");
  const request = pi.requests.at(-1).slice(1, -1);
  const texts = request.flatMap(({ content }) =>
    typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []),
  );
  const places = texts.map((text) => view.indexOf(text.trim()));
  expect(places).not.toContain(-1);
  expect(view.match(/^── (?:Prompt|Reply|Result|Notice)/gm)).toHaveLength(request.length);
  expect(view).not.toContain(whole(0));
  expect(view).toMatch(
    /^The next request: about [\d,]+ tokens\n +[\d,]+ {2}system prompt[\s\S]*digests of folded turns/,
  );
});

test("a pinned file stays whole and current through folds and a resume, until it is unpinned", async () => {
  const first = await startPi({ files });
  await first.play(readAll(2));
  expect(await first.command("/evolve pin @m0.js")).toBe("Pinned m0.js. It stays whole through every fold.");
  await first.play(readAll(28, 2));
  expect(first.folds()).toBeGreaterThan(0);
  expect([first.seen().includes(whole(0)), first.seen().includes(whole(1))]).toEqual([true, false]);

  const pi = await first.restart();
  writeFileSync(join(pi.cwd, "m0.js"), `${whole(0)}\n// Added by hand.\n`);
  await pi.play(readAll(30, 30));
  expect(pi.seen()).toContain(`${whole(0)}\n// Added by hand.`);
  expect(await pi.command("/evolve")).toContain("Pinned: m0.js");
  expect(await pi.command("/evolve unpin m0.js")).toContain("Unpinned");
  await pi.play(readAll(30, 10));
  expect(pi.seen()).not.toContain(whole(0));
});

test("the picker pins a result, and one that was folded away comes back with the next prompt", async () => {
  const wanted = (rows) => rows.find((row) => /^A result|^bash/.test(row)) ?? rows.at(-1);
  const pi = await startPi({
    files,
    ui: { select: async (_title, rows) => wanted(rows), setStatus() {}, theme: { fg: (_c, text) => text } },
  });
  await pi.play([bash("cat m50.js"), ...readAll(24)]);
  expect([pi.folds(), pi.seen().includes(whole(50))]).toEqual([1, false]);
  expect(await pi.command("/evolve pin")).toMatch(/^Pinned bash cat m50\.js/);
  await pi.play();
  expect(textOf(pi.requests.at(-1).at(-1))).toContain(whole(50));
  await pi.play(readAll(24, 24));
  expect(pi.folds()).toBeGreaterThan(1);
  expect(pi.seen().split(whole(50))).toHaveLength(2);
  await pi.command("/evolve unfold");
  await pi.command("/evolve unpin");
  for (let n = 0; n < 4; n++) await pi.play(readAll(2));
  expect(pi.seen()).not.toContain(whole(50));
});

test("pins follow the branch, and a path may be typed as users type it", async () => {
  const pi = await startPi({ files });
  await pi.play();
  await pi.play();
  expect(await pi.command('/evolve pin "docs/My Notes.txt"')).toContain("once the model has read it");
  expect(await pi.command("/evolve pin nowhere.js")).toContain("is not a file");
  expect(await pi.command("/evolve unpin")).toContain("docs/My Notes.txt");
  await pi.session.navigateTree(pi.session.getUserMessagesForForking()[1].entryId);
  expect(await pi.command("/evolve unpin")).toContain("Nothing is pinned");
});

test("the pinFiles setting takes globs", async () => {
  const pi = await startPi({
    files: { ...files, "api/v1/m99.js": files["m59.js"], ...config({ pinFiles: ["m[12].js", "api/**"] }) },
  });
  await pi.play([read("api/v1/m99.js"), ...readAll(35)]);
  expect([0, 1, 2, 3, 59].map((n) => pi.seen().includes(whole(n)))).toEqual([false, true, true, false, true]);
});

test("unfold brings back the very bytes of the last fold's turns, and holds off the next fold for three prompts", async () => {
  const first = await startPi({ files });
  expect(await first.command("/evolve unfold")).toContain("no fold to undo");
  await first.play(readAll(45));
  await first.play([], "Go on.");
  const folds = first.folds();
  const at = first.requests.findLastIndex((request, n) => n > 0 && !extends_(request, first.requests[n - 1]));
  expect(folds).toBeGreaterThan(1);
  expect(await first.command("/evolve unfold")).toMatch(
    /^Brought back \d+ turns: [\d.]+k → [\d.]+k tokens\. That costs ~\$[\d.]+ once, and ~\$[\d.]+ more a request/,
  );

  const pi = await first.restart();
  for (let n = 0; n < 3; n++) await pi.play(readAll(5, 45 + n * 5));
  expect(pi.folds()).toBe(folds);
  const before = wire(first.requests[at - 1]).slice(1);
  expect(wire(pi.requests.at(-1)).slice(1, before.length + 1)).toEqual(before);
  await pi.play(readAll(3));
  expect(pi.folds()).toBe(folds + 1);
  expect(await pi.reachable()).toContain(whole(30));
});

test("unfold refuses turns that would not fit", async () => {
  const pi = await startPi({ files, models: [{ contextWindow: 32_000 }] });
  await pi.play(readAll(14));
  expect(pi.folds()).toBeGreaterThan(0);
  expect(await pi.command("/evolve unfold")).toContain("do not fit");
});

test("off switches everything off for this session alone, also after a resume, and on brings it back", async () => {
  const first = await startPi({ files });
  await first.play();
  await first.command("/evolve off");
  const pi = await first.restart();
  await pi.play([bash("node run.test.js"), ...readAll(30)]);
  expect([pi.folds(), pi.seen().includes("accepts order number 7 ")]).toEqual([0, true]);
  expect(JSON.stringify(pi.toolsOffered())).not.toMatch(/then_run|harness_note/);
  expect(() => pi.file(".self-evolve/config.json")).toThrow();
  await pi.play();
  await pi.session.navigateTree(pi.session.getUserMessagesForForking()[0].entryId);
  expect(await pi.command("/evolve")).toContain("Off for this session");
  await pi.command("/evolve on");
  await pi.play(readAll(24, 30));
  expect(pi.folds()).toBe(1);
  expect(JSON.stringify(pi.toolsOffered())).toMatch(/then_run[\s\S]*harness_note/);
});

test("turns that were unfolded and then kept by pi's summary fold again with their calls", async () => {
  const pi = await startPi({ files });
  await pi.play(readAll(24).map((step, n) => (n % 2 ? [`Reading ${n}.`, step] : step)));
  await pi.command("/evolve unfold");
  await pi.session.compact();
  await pi.play(readAll(34, 25));
  const request = pi.requests.at(-1);
  const calls = request.flatMap(({ role, content }) =>
    role === "assistant" ? content.flatMap(({ id }) => id ?? []) : [],
  );
  expect(request.flatMap(({ toolCallId }) => toolCallId ?? [])).toEqual(calls);
  expect(pi.seen()).not.toContain(whole(15));
});

test("a pinned file outlasts pi's summary", async () => {
  const pi = await startPi({
    files: { ...files, ...config({ pinFiles: ["m1.js"] }) },
    settings: { compaction: { keepRecentTokens: 2000 } },
  });
  await pi.play(readAll(12));
  await pi.command("/evolve pin m0.js");
  await pi.session.compact();
  expect(await pi.command("/evolve view")).toContain(whole(0));
  await pi.play();
  expect(pi.seen()).toContain(whole(0));
  await pi.play(readAll(30, 20));
  expect([0, 1, 2].map((n) => pi.seen().split(whole(n)).length - 1)).toEqual([1, 1, 0]);
});

test("pinning a repeated result pins the text that it repeats", async () => {
  const pi = await startPi({ files });
  await pi.play([read("m0.js"), read("m0.js")]);
  const [, id] = /^(\w+) {2}read m0/m.exec(await pi.command("/evolve pin"));
  await pi.command(`/evolve pin ${id}`);
  await pi.play(readAll(30, 1));
  expect([pi.folds() > 0, pi.seen().includes(whole(0))]).toEqual([true, true]);
});
