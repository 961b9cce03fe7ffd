// The helper alone, on histories that are hard to bring about in the client.
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { rowOf } from "../src/helper/history/rows.ts";
import { createHandlers } from "../src/helper/operations.ts";

const sample = (name) => new URL(`../../../tests/formats/${name}`, import.meta.url);
const FACTS = { model: "", window: 200_000, fixedTokens: 0, cachesForAnHour: false };
const NO_FILTERS = { matchers: [], modFollows: false };

const said = (role, text) => ({ role, text, toolUses: [], handle: text });
const calling = (id) => ({
  ...said("assistant", ""),
  toolUses: [{ tool_use_id: id, tool: "Read", input: {} }],
  handle: `call ${id}`,
});
const result = (id) => ({
  ...said("user", ""),
  toolResults: [{ tool_use_id: id, text: id, isError: false }],
  handle: `${id}'s`,
});

function newSession() {
  const cwd = mkdtempSync(join(tmpdir(), "se-journal-"));
  vi.stubEnv("PI_CODING_AGENT_DIR", cwd);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(cwd, { recursive: true });
  });
  writeFileSync(join(cwd, "one.jsonl"), "");
  const problems = [];
  async function resume(listed, id = "one") {
    if (id !== "one") appendFileSync(join(cwd, `${id}.jsonl`), "");
    const helper = createHandlers((problem) => problems.push(problem));
    await helper.open({ id, cwd, transcript: join(cwd, `${id}.jsonl`) });
    const align = (now) =>
      helper.align({ listed: now, facts: FACTS, tools: ["mcp__se__harness_recall"], filters: NO_FILTERS });
    const use = async (name, input = {}) => (await helper.runTool({ call: { name: `mcp__se__${name}`, input } })).text;
    async function view() {
      await helper.command({ args: "view" });
      return readFileSync(join(cwd, "one/self-evolve-view.txt"), "utf8");
    }
    await align(listed);
    return { helper, align, use, view };
  }
  return { cwd, resume, problems, log: join(cwd, "one/self-evolve.log") };
}

test("a pin is saved at once though the client has no transcript yet, and the prompts that follow are not", async () => {
  const { cwd, resume, log } = newSession();
  rmSync(join(cwd, "one.jsonl"));
  writeFileSync(join(cwd, "tax.js"), "");
  const { helper, align } = await resume([]);
  await helper.command({ args: "pin tax.js" });
  expect(readFileSync(log, "utf8")).toContain("tax.js");
  await align([said("user", "Keep this off the disk.")]);
  await helper.close();
  expect(readFileSync(log, "utf8")).not.toContain("off the disk");
});

test("results that are stored while their reply is still arriving are one turn, which a fold leaves whole", async () => {
  const { resume } = newSession();
  const { helper } = await resume([said("user", "Read.")]);
  const long = (id) => `${id} has a long text. `.repeat(400);
  const listed = [said("user", "Read.")];
  const newest = ["d", "e", "f", "g", "h", "i", "j", "k"];
  for (const ids of [["a"], ["b"], ["c"], ["c2"], ["c3"], ["c4"], newest]) {
    const turn = ids.flatMap((id) => [
      calling(id),
      { ...result(id), toolResults: [{ tool_use_id: id, text: long(id), isError: false }] },
    ]);
    listed.push(...turn);
    await helper.add({ rows: turn.map(rowOf) });
  }
  const fold = await helper.fold({ listed, isAsked: true });
  const kept = fold.listed.flatMap(({ toolResults = [] }) => toolResults.map(({ tool_use_id }) => tool_use_id));
  expect(kept).not.toContain("a");
  expect(kept.slice(-newest.length)).toEqual(newest);
});

test("a rewind takes back the turns and the facts that came after it, for good", async () => {
  const { resume } = newSession();
  const first = [said("user", "Start."), said("assistant", "Started.")];
  const { align, use } = await resume(first.slice(0, 1));
  await use("harness_track", { key: "port", value: "4711" });
  await align(first);
  await align([...first, said("user", "Move it.")]);
  await use("harness_track", { key: "port", value: "9000" });
  await align([...first, said("user", "Move it."), said("assistant", "Moved.")]);

  const rewound = [...first, said("user", "Leave it.")];
  await align(rewound);
  expect(await use("harness_state")).toContain("4711");
  const later = await resume(rewound);
  expect(await later.use("harness_state")).toContain("4711");
  expect(await later.view()).toMatch(/Started[\s\S]*Leave it/);
  expect(await later.view()).not.toContain("Move");
});

test("parallel results that change places on a resume, and a torn line, lose nothing", async () => {
  const { resume, log } = newSession();
  const calls = [said("user", "Read."), calling("a"), calling("b")];
  const { use } = await resume([...calls, result("a"), result("b")]);
  appendFileSync(log, '\n{"type":"mess');
  await use("harness_track", { key: "port", value: "4711" });
  expect(await (await resume([...calls, result("b"), result("a")])).use("harness_state")).toContain("4711");
});

test("a session that is open twice keeps the facts of each branch", async () => {
  const { resume } = newSession();
  const start = [said("user", "Start."), said("assistant", "Started.")];
  await resume(start);
  const [one, two] = [await resume(start), await resume(start)];
  const branch = [...start, said("user", "Go left.")];
  await one.align(branch);
  const other = [...start, said("user", "Go right.")];
  await two.align(other);
  await two.use("harness_track", { key: "host", value: "right" });
  await one.use("harness_track", { key: "port", value: "4711" });
  const state = await (await resume(branch)).use("harness_state");
  expect(state).toContain("4711");
  expect(state).not.toContain("right");
  expect(await (await resume(other)).use("harness_state")).toMatch(/^(?!.*4711).*host = right/s);
});

test("a fork has the facts of the turns that it shares, also without its parent, and a stranger has none", async () => {
  const { cwd, resume } = newSession();
  const start = [said("user", "Start."), said("assistant", "Started.")];
  const parent = await resume(start);
  await parent.use("harness_track", { key: "port", value: "4711" });
  await parent.align([...start, said("user", "Move it.")]);
  await parent.use("harness_track", { key: "port", value: "9000" });

  const sameWords = start.map((row) => ({ ...row, handle: `other ${row.handle}` }));
  expect(await (await resume(sameWords, "stranger")).use("harness_state")).toBe("Nothing found.");
  expect(await (await resume(start, "fork")).use("harness_state")).toContain("4711");
  rmSync(join(cwd, "one"), { recursive: true });
  expect(await (await resume(start, "fork")).use("harness_state")).toContain("4711");
});

test("a fold whose rows the client never took is not part of the session", async () => {
  const { resume } = newSession();
  const long = (id) => ({
    ...result(id),
    toolResults: [{ tool_use_id: id, text: `${id} line\n`.repeat(900), isError: false }],
  });
  const turns = [..."abcdefgh"].flatMap((id) => [calling(id), long(id)]);
  const rows = [said("user", "Read."), ...turns, said("assistant", "Read them.")];
  const { listed, notice } = await (await resume(rows)).helper.fold({ listed: rows, isAsked: true });
  expect(notice).toContain("Folded");
  expect(await (await resume(rows)).view()).not.toContain("Digest of folded turns");
  expect(await (await resume(listed)).view()).toContain("Digest of folded turns");
});

test("a rewind to a prompt that a fold has kept leaves the facts of that time, also after a resume", async () => {
  const { resume } = newSession();
  const long = (id) => ({
    ...result(id),
    toolResults: [{ tool_use_id: id, text: `${id} line\n`.repeat(900), isError: false }],
  });
  const work = (name, ids) => [
    said("user", name),
    ...[...ids].flatMap((id) => [calling(id), long(id)]),
    said("assistant", `${name} Done.`),
  ];
  const rows = work("First.", "ab");
  const { helper, align, use } = await resume(rows);
  await use("harness_track", { key: "port", value: "4711" });
  rows.push(...work("Second.", "cd"));
  await align(rows);
  rows.push(...work("Third.", "efghijkl"));
  await align(rows);
  await use("harness_track", { key: "port", value: "9000" });
  const { listed } = await helper.fold({ listed: rows, isAsked: true });

  const rewound = listed.slice(
    0,
    listed.findIndex(({ text }) => text === "Third."),
  );
  await align(rewound);
  expect(await use("harness_state")).toContain("4711");
  expect(await helper.hasCheckpoints({})).toBe(false);

  // The turns of that time come back in place of their digests, in a fork too.
  const now = [...rewound, said("user", "Fourth.")];
  for (const id of ["one", "fork"]) {
    const later = await resume(now, id);
    expect(await later.use("harness_state")).toContain("4711");
    expect(await later.helper.dueFold({})).toBeDefined();
    const restored = (await later.helper.fold({ listed: now, isAsked: false })).listed;
    const wordsOf = ({ text, toolUses, toolResults }) => [text, toolUses, toolResults];
    expect(restored.map(wordsOf)).toEqual([...rows.slice(0, 12), now.at(-1)].map(wordsOf));
    expect(restored.filter(({ handle }) => handle).map(({ text }) => text)).toEqual(["First.", "Second.", "Fourth."]);
    await later.align(restored);
    expect(await later.helper.dueFold({})).toBeUndefined();
  }
});

test("a rewind to a prompt that came in mid-turn, and that a fold has kept, takes it back", async () => {
  const { resume } = newSession();
  const long = (id) => ({ ...result(id), toolResults: [{ tool_use_id: id, text: `${id} line\n`.repeat(900) }] });
  const rows = [said("user", "Read."), calling("a"), long("a")];
  const { helper, align } = await resume(rows);
  const message = { type: "attachment", role: "user", content: [{ type: "text", text: "Mind the tax." }] };
  await helper.add({ rows: [{ uuid: "queued", door: "delivery", origin: { kind: "composer" }, message }] });
  rows.push(...[..."bcdefghij"].flatMap((id) => [calling(id), long(id)]));
  const { listed } = await helper.fold({ listed: rows, isAsked: true });
  const rewound = listed.slice(
    0,
    listed.findIndex(({ text }) => text === "Mind the tax."),
  );
  await align(rewound);
  const restored = (await helper.fold({ listed: rewound, isAsked: false })).listed;
  expect(restored.map(({ text, toolResults }) => toolResults?.[0].tool_use_id ?? text)).toEqual(["Read.", "", "a"]);
});

/** A session that has read `a.js` and `b.js`, of which a hook may have shown `shownOfB`, and has folded those reads. */
async function foldedReads({ shownOfB = "const b = 1;\n" } = {}) {
  const session = newSession();
  const [a, b] = ["a.js", "b.js"].map((name) => join(session.cwd, name));
  writeFileSync(a, "const a = 1;\n");
  writeFileSync(b, "const b = 1;\n");
  const rows = [said("user", "Read.")];
  const { helper } = await session.resume(rows);
  const reads = [
    [a, "const a = 1;\n"],
    [b, shownOfB],
    ...[..."cdefghij"].map((id) => [id, `${id} line\n`.repeat(900)]),
  ];
  for (const [id, shown] of reads) {
    const [input, text] = [{ file_path: id }, `1\t${shown}`];
    await helper.afterCall({ call: { id, name: "Read", input }, result: { content: text }, filters: NO_FILTERS });
    rows.push({ ...calling(id), toolUses: [{ tool_use_id: id, tool: "Read", input }] });
    rows.push({ ...result(id), toolResults: [{ tool_use_id: id, text, isError: false }] });
  }
  const { listed } = await helper.fold({ listed: rows, isAsked: true });
  return { a, b, helper, resumed: async () => (await session.resume(listed)).helper };
}

/** The time stamp moves by a whole day, so that no test depends on the clock's grain. */
function rewrite(path, text) {
  const later = new Date(statSync(path).mtimeMs + 86_400_000);
  writeFileSync(path, text);
  utimesSync(path, later, later);
}

test("after a resume the model hears that a file has changed only if its text has, and once", async () => {
  const { a, b, resumed } = await foldedReads();
  rewrite(a, "const a = 1;\n");
  rewrite(b, "const b = 2;\n");
  const note = await (await resumed()).changedFiles({});
  expect(note).toContain('b.js" changed on disk.');
  expect(note).not.toContain("a.js");
  expect(await (await resumed()).changedFiles({})).toBeUndefined();

  rewrite(b, "const b = 1;\n");
  rmSync(a);
  expect(await (await resumed()).changedFiles({})).toMatch(/a.js" is no longer on disk.\n.*b.js" changed on disk/);
});

test("no line is quoted of a file whose read a PreToolUse hook has sent to a redacted copy", async () => {
  const { a, b, helper } = await foldedReads({ shownOfB: "const b = [withheld];\n" });
  rewrite(a, "const a = 2;\n");
  rewrite(b, "const b = 2;\n");
  const note = await helper.changedFiles({});
  expect(note).toContain("+ const a = 2;");
  expect(note).toContain('b.js" has a new time stamp');
  expect(note).not.toContain("const b");
});

test("a journal of a later release is left alone, and the user is told", async () => {
  const { resume, log, problems } = newSession();
  await resume([said("user", "Start.")]);
  const later = readFileSync(log, "utf8").replace('"version":3', '"version":4');
  writeFileSync(log, later);
  const { view } = await resume([said("user", "Start."), said("assistant", "Started.")]);
  expect(await view()).toContain("Started.");
  expect([readFileSync(log, "utf8"), problems]).toEqual([later, [expect.stringContaining("not a log that")]]);
});

test("nothing of a session is written beside a transcript that the client does not keep", async () => {
  const { cwd, resume, log } = newSession();
  rmSync(join(cwd, "one.jsonl"));
  const { helper } = await resume([said("user", "Start.")]);
  await helper.close({});
  expect(existsSync(log)).toBe(false);

  writeFileSync(join(cwd, "one.jsonl"), "");
  await helper.close({});
  expect(readFileSync(log, "utf8")).toContain("Start.");
});

// The samples are never edited or made again.
test("a journal of version 1 opens with its fold, pin and facts", async () => {
  const { cwd, resume } = newSession();
  cpSync(sample("claude-code-v1"), join(cwd, "one"), { recursive: true });
  const { helper, use, view } = await resume(JSON.parse(readFileSync(join(cwd, "one/listed.json"), "utf8")));
  expect(await view()).toMatch(/Survey the rates[\s\S]*Digest of folded turns[\s\S]*Surveyed/);
  expect(await view()).not.toContain("A turn that was taken back");
  expect(await use("harness_state")).toContain("4711");
  expect(await use("harness_recall", { file: "rate1.js" })).toContain("export const rate1Of7 = 7;");
  expect(await helper.command({ args: "" })).toMatch(/1 fold[\s\S]*Pinned: rate0.js/);
});

test("a journal of version 3 opens with its fold, pin, facts and counters", async () => {
  const { cwd, resume, problems } = newSession();
  cpSync(sample("claude-code-v3"), join(cwd, "one"), { recursive: true });
  const { helper, use, view } = await resume(JSON.parse(readFileSync(join(cwd, "one/listed.json"), "utf8")));
  expect(await view()).toMatch(/Survey the rates[\s\S]*Digest of folded turns[\s\S]*Surveyed[\s\S]*Going/);
  expect(await view()).not.toMatch(/rate1Of7 = 7|A turn that was taken back/);
  expect(await use("harness_recall", { file: "rate1.js" })).toContain("export const rate1Of7 = 7;");
  expect(await helper.command({ args: "" })).toMatch(/11 requests.*1 fold.*Pinned: rate0.js.*port = 4711/s);
  // The sample has no archive, so the folded turns are archived again from the journal.
  expect(problems).toEqual([expect.stringContaining("Nothing is missing now")]);
});

test("a journal of version 3 opens with its watched file, and with a rewind into its fold", async () => {
  const { cwd, resume } = newSession();
  cpSync(sample("claude-code-rewind-v3"), join(cwd, "one"), { recursive: true });
  const { folded, rewound } = JSON.parse(readFileSync(join(cwd, "one/listed.json"), "utf8"));
  writeFileSync(join(cwd, "rate.js"), "const rate = 2;\n");
  expect(await (await resume(folded)).helper.changedFiles({})).toContain('"rate.js" changed on disk.');
  const { listed } = await (await resume(rewound)).helper.fold({ listed: rewound, isAsked: false });
  expect(JSON.stringify(listed)).toMatch(/^(?!.*<folded>).*First\..*const rate = 1;.*Read it\./);
});

test.each(["secrets-v1", "secrets-v2"])("the journal in %s gets its secrets back, and keeps no trace", async (name) => {
  const { cwd, resume, log, problems } = newSession();
  cpSync(sample(name), join(cwd, "one"), { recursive: true });
  cpSync(join(cwd, "one/transcript.jsonl"), join(cwd, "one.jsonl"));
  const listed = JSON.parse(readFileSync(join(cwd, "one/listed.json"), "utf8"));
  await resume(listed);
  expect(readFileSync(log, "utf8")).not.toMatch(/otter|heron|"check"/);
  expect(await (await resume(listed)).use("harness_state")).toContain("postgres://shop:otter42@db/shop");
  expect(problems).toEqual([]);
});

test("a journal is the same whatever password the user typed", async () => {
  async function journalWith(password) {
    const { resume, log } = newSession();
    await resume([{ ...said("user", `Log in with DB_PASSWORD=${password} first.`), handle: "prompt" }]);
    return readFileSync(log, "utf8");
  }
  expect(await journalWith("otter42")).toBe(await journalWith("Winter2040!"));
});
