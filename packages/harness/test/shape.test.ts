import { createStore } from "@se/store";
import { describe, expect, test } from "vitest";
import { shellEffects } from "../src/calls/shell-effects.ts";
import { shapeResult } from "../src/results/shape.ts";
import { withDefaults } from "../src/settings.ts";

const times = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
const bash = (command) => ({ name: "bash", input: { command } });
const shape = (output, { store = createStore(), settings = {}, ...options } = {}) =>
  shapeResult(output, [], store, withDefaults(settings), options);

const PASSES = times(400, (n) => `ok ${n} - ships parcel ${n}`);
const records = (count) =>
  JSON.stringify(Array.from({ length: count }, (_, id) => ({ id, note: "parcel ".repeat(22), cents: id * 7 })));

describe("what differs between hosts", () => {
  test.each([
    ["receipt", { call: bash("npm test"), text: PASSES, exitCode: 0 }],
    ["excerpt", { call: { name: "orders", input: {} }, text: records(2000) }],
    ["excerpt", { call: bash("cat orders.json"), text: records(2000), maxChars: 50_000 }],
  ])("a %s names the host's recall tool, and gives its handle as a field", async (kind, output) => {
    const store = createStore();
    const shaped = await shape(output, { store, recallTool: "mcp__se__recall" });
    expect(shaped.kind).toBe(kind);
    expect(shaped.text).toContain(" mcp__se__recall(handle");
    expect(shaped.text).not.toContain("harness_recall");
    expect((await store.get(shaped.handle)).text).toBe(output.text);
    expect((await shape(output)).text).toContain(" harness_recall(handle");
  });

  test("what the host's recall tool returns is not shortened again", async () => {
    const output = { call: { name: "mcp__se__recall", input: {} }, text: records(2000) };
    expect(await shape(output, { recallTool: "mcp__se__recall" })).toBeUndefined();
  });

  test("a host's own notice is not taken for the file's text", () => {
    const read = (wording) => shellEffects("cat a.js", { text: "end\n<cut>" }, { root: "/repo", wording })[0];
    expect(read({ cutNotice: /\n<cut>$/ })).toEqual({ kind: "read", path: "a.js", text: "end", whole: false });
    expect(read({})).toMatchObject({ text: "end\n<cut>", line: 1, whole: true });
  });
});

describe("in doubt", () => {
  const source = (count) =>
    times(count, (n) => `export function ship${n}(parcel) {\n  return parcel.weight * ${n};\n}`);
  const prose = (count) => times(count, (n) => `Parcel ${n} leaves the depot when the van is full.`);
  const calls = [
    bash("python3 show.py"),
    bash("curl -s localhost/docs"),
    bash("gunzip -c a.gz"),
    { name: "web_fetch", input: {} },
  ];

  test.each([
    ["source", source(1200)],
    ["prose", prose(1500)],
    ["text of no known format", times(1300, (n) => `.parcel-${n} {\n  margin: ${n}px;\n}`)],
    ["JSON", records(80)],
    ["a table", times(900, (n) => `${n},parcel,${n * 7}`)],
  ])("%s of moderate size arrives whole", async (_, text) => {
    for (const call of calls) expect(await shape({ call, text, exitCode: 0 })).toBeUndefined();
  });

  test("far beyond that, writing gets a larger excerpt than data", async () => {
    const size = async (text) => (await shape({ call: calls[0], text, exitCode: 0 })).text.length;
    expect(await size(records(1000))).toBeLessThanOrEqual(4000);
    expect(await size(source(10_000))).toBeGreaterThan(10_000);
  });

  test("the record that a forge returns for a new comment is not taken for something asked for", async () => {
    const answer = (command) => shape({ call: bash(command), text: records(80), exitCode: 0 });
    expect((await answer("gh api repos/a/b/issues/1/comments -f body=Done")).kind).toBe("excerpt");
    expect(await answer("gh api repos/a/b/issues/1/comments")).toBeUndefined();
  });

  test("a CI service's log becomes a receipt, whichever tool fetched it", async () => {
    const log = `${PASSES}\n##[error]The launch window is closed\n${PASSES}`.replace(
      /^/gm,
      "2031-01-02T03:04:05.1000000Z ",
    );
    const shaped = await shape({ call: { name: "get_job_logs", input: {} }, text: log });
    expect(shaped.kind).toBe("receipt");
    expect(shaped.text).toContain("window is closed");
  });

  test("a threshold in the settings decides instead", async () => {
    const shaped = await shape({ call: calls[0], text: records(80) }, { settings: { packThresholdTokens: 1000 } });
    expect(shaped.kind).toBe("excerpt");
  });

  test("that threshold counts tokens, so numbers pass it sooner than Russian prose of their length", async () => {
    const options = { settings: { packThresholdTokens: 3000 } };
    const numbers = times(900, (n) => `${n},${n % 7},${n % 9},1`).slice(0, 8000);
    const prose = times(200, () => "Проверь настройки сервера и расскажи, что удалось найти.").slice(0, 8000);
    expect((await shape({ call: calls[0], text: numbers }, options)).kind).toBe("excerpt");
    expect(await shape({ call: calls[0], text: prose }, options)).toBeUndefined();
  });

  test("a failed build that the host cut is reduced, although its script has a grep", async () => {
    const log = `sky.c:3:1: error: no such type\n${times(9000, (n) => `cc -c part${n}.c`)}\nmake: *** [all] Error 1`;
    const whole = async () => ({ text: log, partial: false });
    const output = { call: bash("grep CC Makefile; make"), text: log.slice(-50_000), failed: true, exitCode: 2, whole };
    expect((await shape(output)).text).toContain("error: no such type");
  });
});

describe("masks", () => {
  const failure = "not ok 1 - connects\n  expected: 'db://app:p%40ss@host'\n  actual:   'db://app:p@ss@host'";
  const run = { call: bash("npm test"), failed: true, exitCode: 1 };

  test("do not change what the model would have seen anyway, and still protect the archive", async () => {
    const store = createStore();
    const { text, handle } = await shape({ ...run, text: `${PASSES}\n${failure}` }, { store });
    expect(text).toContain(failure);
    expect((await store.get(handle)).text).not.toMatch(/p%40ss|p@ss/);
  });

  test("cover what the host had cut, and values that differ still differ", async () => {
    const shown = `${PASSES}\nError: db://app:seen-anyway@host is down`;
    const whole = async () => ({ text: `${failure}\n${shown}`, partial: false });
    const { text } = await shape({ ...run, text: shown, whole });
    expect(text).toContain("'db://app:[se:masked password]@host'\n  actual:   'db://app:[se:masked password-2]@host'");
    expect(text).toContain("seen-anyway");
  });
});
