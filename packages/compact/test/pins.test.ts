import { estimateTokens } from "@se/compact";
import { expect, test } from "vitest";
import { agent, numbered, times } from "./agent.ts";

const LOG = numbered(900, (n) => `request ${n} took ${n * 3} ms`);
const SCHEMA = numbered(900, (n) => `CREATE TABLE orders_${n} (id int);`);
const pinText = (text) => ({ pins: { texts: [{ about: "the benchmark", text }] } });
const pinSchema = { pins: { isPinnedFile: (path) => path.endsWith(".sql") } };

test.each([
  ["a command's output", LOG, (work) => work.bash("npm run bench", LOG)],
  ["an unknown tool's data", LOG, (work) => work.call("metrics", {}, LOG)],
  ["a read", SCHEMA, (work) => work.read("schema.sql", SCHEMA)],
  ["a skill", LOG, (work) => work.call("skill", { name: "bench" }, LOG)],
  ["a reply", LOG, (work) => work.reply(LOG).user("Go on.")],
  ["a prompt", LOG, (work) => work.reply("Paste it.").user(LOG)],
])("%s that is pinned stays whole through every fold, once", (_what, text, make) => {
  const request = make(agent(pinText(text))).foldOften();
  expect(request.replace(/^ {2}/gm, "")).toContain(text);
  expect(times(request, `${text.split("\n")[450]}\n`)).toBe(1);
});

test("a pinned result in the turns that stay is not shown again, until they are folded too", () => {
  const work = agent(pinText(LOG)).work(20).bash("npm run bench", LOG);
  expect(times(work.apply(work.plan({ foldAtTokens: 1 })), LOG)).toBe(1);
  expect(times(work.fold(), LOG)).toBe(1);
  expect(work.fold({ pins: {} })).not.toContain(LOG);
});

test("a pinned reply outlasts the room for replies", () => {
  const replies = Array.from({ length: 12 }, (_, n) =>
    numbered(300, (line) => `Answer ${n} has a point ${line} to make.`),
  );
  const kept = (options) => {
    const work = agent({ limit: 60_000, ...options });
    for (const reply of replies) work.reply(reply).user("More.");
    const request = work.fold();
    return replies.flatMap((reply, n) => (request.includes(reply) ? [n] : []));
  };
  expect(kept({})).not.toContain(0);
  expect(kept(pinText(replies[0]))).toEqual(expect.arrayContaining([0, 11]));
});

test("a pinned file stays whole with the model's edits, however many files come after it", () => {
  const work = agent(pinSchema).read("schema.sql", SCHEMA).edit("schema.sql", "orders_7 ", "refunds ");
  for (let n = 0; n < 200; n++) work.read(`part${n}.js`, `export const part = ${n};`);
  const request = work.foldOften();
  expect(request).toContain(`<file path="schema.sql">\n${SCHEMA.replace("orders_7 ", "refunds ")}\n</file>`);
  expect(times(request, "orders_1 ")).toBe(1);
});

test("a pinned file is shown as the disk has it, or said to be gone", () => {
  const foldWith = (text) =>
    agent({ ...pinSchema, currentText: () => text })
      .read("schema.sql", SCHEMA)
      .fold();
  expect(foldWith(`${SCHEMA}\nDROP TABLE a;\n`)).toContain(`this is current">\n${SCHEMA}\nDROP TABLE a;\n</file>`);
  expect(foldWith(null)).toContain("[schema.sql is gone]");
});

test("without the disk, a pinned file says what is not known of it", () => {
  const part = agent(pinSchema).call("read", { path: "schema.sql", offset: 5, limit: 1 }, "-- line five");
  expect(part.fold()).toContain('only these parts are known">\n⋮ lines 1-4\n-- line five\n⋮ any lines from 6');
  const stale = agent(pinSchema).read("schema.sql", SCHEMA).bash("git pull");
  expect(stale.fold()).toMatch(/it may have changed since">\nCREATE TABLE orders_1 /);
});

test("a pin that the window has no room for is named, and the others stay", () => {
  const texts = [
    { about: "the benchmark", text: LOG },
    { about: "the port", text: "The port is 5433." },
  ];
  const work = agent({ limit: 8000, pins: { texts } });
  const request = work.fold();
  expect(request).toContain("The port is 5433.");
  expect(request).toContain("[Left out, because the window is too small: the benchmark]");
  expect(estimateTokens(request)).toBeLessThan(8000);
  expect([work.last.summary.kept.pins, work.last.summary.putAway.pins]).toEqual([1, 1]);
});

test("a pin saves nothing and must be written again, so it puts a fold off", () => {
  const turnsToFold = (options) => {
    const work = agent(options).read("schema.sql", SCHEMA.repeat(3));
    let turns = 0;
    while (!work.work(1, 1000).plan()) turns++;
    return turns;
  };
  expect(turnsToFold(pinSchema)).toBeGreaterThan(turnsToFold({}) + 10);
  expect(turnsToFold(pinText(SCHEMA.repeat(3)))).toBeGreaterThan(turnsToFold({}) + 10);
});
