// The plugin's tests replay databases that the real OpenCode wrote. These are the corners.
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { failingLog, newUser } from "./se.ts";
import { jsonl, shortSession } from "./sessions.ts";

const text = (words, more) => ({ type: "text", text: words, ...more });
const prompt = (words) => [{ role: "user" }, text(words)];
const tokens = (read) => ({ input: 10, output: 20, reasoning: 5, cache: { read, write: 100 } });
const reply = (read, ...parts) => [
  { role: "assistant", providerID: "anthropic", modelID: "claude-sonnet-4-5", tokens: tokens(read) },
  ...parts,
];
const state = { status: "completed", input: { command: "npm test" }, output: failingLog(), metadata: { exit: 1 } };
const TESTS = { type: "tool", tool: "bash", callID: "c1", state };
const WORK = [prompt("Fix the tax."), reply(2000, TESTS), reply(11_000, text("It rounds up."))];

/** Each session is a list of messages, and each message its info and parts. A string is stored as it is. */
function writeDatabase(user, name, sessions, reverts = {}) {
  const path = user.write(name, "");
  const database = new DatabaseSync(path);
  database.exec(`CREATE TABLE session (id, title, directory, revert, time_created);
    CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, session_id, data)`);
  const insert = (table, ...row) => database.prepare(`INSERT INTO ${table} VALUES (${row.map(() => "?")})`).run(...row);
  const json = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  for (const [id, messages] of Object.entries(sessions)) {
    insert("session", id, "New session - today", "/shop", json(reverts[id] ?? null), 1e12);
    for (const [at, [info, ...parts]] of messages.entries()) {
      insert("message", `${id}_${at}`, id, at, json({ ...info, time: { created: 1e12 + at } }));
      for (const [n, part] of parts.entries()) insert("part", n, `${id}_${at}`, id, json(part));
    }
  }
  database.close();
  return path;
}

test("se replay plays a session that OpenCode exported, on one line or on many", async () => {
  const json = gunzipSync(readFileSync(new URL("../../../tests/formats/opencode-v1/session.json.gz", import.meta.url)));
  for (const content of [json, JSON.stringify(JSON.parse(json), null, 2)]) {
    const { sessions } = await newUser().replay({ "session.json": content });
    expect(sessions).toMatchObject([{ format: "opencode", title: "Work", anchored: true }]);
    expect(sessions[0]).toMatchObject({ requests: 28, unit: "dollars", arms: { plain: { peak: 39_010 } } });
  }
});

describe("se replay on OpenCode's database", () => {
  async function replay(user, args, env) {
    const { code, stdout, stderr } = await user.se(["replay", "--json", ...args], { env });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    return JSON.parse(stdout).sessions;
  }

  test("plays each session as it was billed, counts a fork's copy once, and writes nothing", async () => {
    const user = newUser();
    const fork = [...WORK, prompt("And the total?"), reply(11_100, text("The same."))];
    const path = writeDatabase(user, "opencode.db", { ses_a: WORK, ses_b: fork, ses_empty: [] });
    const before = readFileSync(path);
    const [a, b, ...others] = await replay(user, ["opencode.db"]);
    expect(a).toMatchObject({ file: "opencode.db#ses_a", format: "opencode", title: "Fix the tax.", requests: 2 });
    expect(a.arms.plain.context).toBe(2110 + 11_110);
    expect(a.arms.balanced.context).toBeLessThan(7000);
    expect([b.requests, others]).toEqual([1, []]);
    expect(await replay(user, ["opencode.db#ses_b"])).toMatchObject([{ requests: 3 }]);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test("follows a compaction and an undo, and says what it left out", async () => {
    const user = newUser();
    const summarised = (id, tail_start_id) => [
      ...WORK,
      [{ role: "user" }, { type: "compaction", tail_start_id }],
      [{ role: "assistant", summary: true, finish: "stop", parentID: `${id}_3` }, text("Tax rounds up.")],
      prompt("Go on."),
      reply(id.length, text("Done."), "{torn"),
      ...[prompt("Undone."), reply(3000, text("Gone."))],
    ];
    const sessions = { all: summarised("all"), tail: summarised("tail", "tail_1") };
    writeDatabase(user, "a.db", sessions, { all: { messageID: "all_7" }, tail: { messageID: "tail_7" } });
    const [[all], [tail]] = await Promise.all(
      ["all", "tail"].map((id) => replay(user, [`a.db#${id}`, "--fixed-prices"])),
    );
    expect(all).toMatchObject({
      requests: 3,
      notes: ["left out: 1 damaged row", expect.stringContaining("1 request")],
    });
    expect(tail.arms.plain.context - all.arms.plain.context).toBeGreaterThan(5000);
  });

  test("finds the plugin's log when the database has been moved elsewhere", async () => {
    const user = newUser();
    writeDatabase(user, "a.db", { ses_a: WORK, ses_b: WORK });
    const log = [
      { format: "self-evolve events", version: 1 },
      { type: "state", state: { belief: [], progress: [] } },
    ];
    user.write("../.local/share/opencode/self-evolve/ses_a.jsonl", jsonl(log));
    // Plain figures are the provider's own only for a session that ran without the harness.
    expect(await replay(user, ["a.db#ses_a"])).toMatchObject([{ anchored: false }]);
    expect(await replay(user, ["a.db#ses_b"])).toMatchObject([{ anchored: true }]);
  });

  test("says what is wrong with a file or a name", async () => {
    const user = newUser();
    writeDatabase(user, "a.db", { ses_a: WORK });
    user.write("notes.db", "Buy milk, and plenty of it.\n".repeat(9));
    const { code, stderr } = await user.se(["replay", "notes.db", "a.db#ses_z", "missing.db"]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/notes.db is skipped: it cannot be read as a database of OpenCode/);
    expect(stderr).toMatch(/ses_z is skipped: the database has no such session/);
    expect(existsSync(join(user.cwd, "missing.db"))).toBe(false);
  });

  test("with no argument it finds the sessions of all three clients", async () => {
    const user = newUser();
    expect((await user.se(["replay"])).stderr).toMatch(/No pi sessions in .*no Claude Code .*no OpenCode sessions in/);
    writeDatabase(user, "../.local/share/opencode/opencode.db", { ses_a: WORK });
    user.write("../.local/share/opencode/self-evolve/ses_gone.jsonl", "{}");
    const message = { id: "m", model: "claude-sonnet-4-5", content: "Hello.", usage: { input_tokens: 9 } };
    const rows = [
      { type: "user", uuid: "u", parentUuid: null, message: { content: "Hi." } },
      { type: "assistant", uuid: "a", parentUuid: "u", message },
    ];
    user.write("../.claude/projects/shop/a.jsonl", jsonl(rows));
    user.write("../.pi/agent/sessions/shop/a.jsonl", shortSession().text());
    const formats = async (...args) => (await replay(user, ...args)).map(({ format }) => format);
    expect(await formats([])).toEqual(["pi", "claude-code", "opencode"]);
    expect(await formats([], { XDG_DATA_HOME: user.cwd, CLAUDE_CONFIG_DIR: user.cwd })).toEqual(["pi"]);
    expect(await formats(["../.local/share/opencode"])).toEqual(["opencode"]);
  });
});

describe("se wrap opencode", () => {
  function wrapped(content) {
    const user = newUser();
    const program = user.write("bin/opencode", '#!/bin/sh\nprintf %s "$OPENCODE_CONFIG_CONTENT"');
    chmodSync(program, 0o755);
    return user.se(["wrap", "opencode"], { env: { PATH: dirname(program), OPENCODE_CONFIG_CONTENT: content } });
  }

  test("adds the plugin that comes with se, and keeps the user's own settings as they wrote them", async () => {
    const [url] = JSON.parse((await wrapped(undefined)).stdout).plugin;
    expect(existsSync(fileURLToPath(url))).toBe(true);
    const own = '{ /* mine */ "plugin": ["a"], "snapshot": {env:SNAP}, "model": "{env:MODEL}", }';
    expect((await wrapped(own)).stdout).toBe(own.replace('["a"]', `["a","${url}"]`));
    expect(JSON.parse((await wrapped('{"model":"x"}')).stdout)).toEqual({ model: "x", plugin: [url] });
  });

  test.each(["[]", "nonsense", '{"plugin":"a"}'])("refuses %s as those settings", async (content) => {
    const stderr = expect.stringContaining("OPENCODE_CONFIG_CONTENT must be a JSON object");
    expect(await wrapped(content)).toMatchObject({ code: 1, stdout: "", stderr });
  });
});
