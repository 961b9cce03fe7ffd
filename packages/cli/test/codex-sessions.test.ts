import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zstdCompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { newUser } from "./se.ts";

const row = (type, payload) => ({ timestamp: "2026-12-01T10:00:00.000Z", type, payload });
const item = (payload) => row("response_item", payload);
const said = (role, text) => item({ type: "message", role, content: [{ type: "input_text", text }] });
const jsonl = (rows) => rows.map((one, ordinal) => `${JSON.stringify({ ...one, ordinal })}\n`).join("");
const opening = (id, meta) => [
  row("session_meta", { id, cwd: "/shop", model_provider: "openai", ...meta }),
  row("turn_context", { model: "gpt-5.5" }),
];
const PROMPT = [said("user", "<environment_context>\n</environment_context>"), said("user", "Mend the tax.")];
const sizeAt = (n) => 10_000 + 3000 * n;
const sizeOfAll = (count) => Array.from({ length: count }, (_, n) => sizeAt(n)).reduce((a, b) => a + b);

/** `version` says where the usage stands, and in which form. */
function turn(n, version) {
  const call_id = `call ${n}`;
  const call = item({ type: "function_call", name: "exec_command", call_id, arguments: `{"cmd":"rg word${n}"}` });
  const hits = `src/a${n}.js:1: one more hit\n`.repeat(300);
  const result = item({
    type: "function_call_output",
    call_id,
    output: `Process exited with code 0\nOutput:\n${hits}`,
  });
  const usage = { input_tokens: sizeAt(n), cached_input_tokens: n && sizeAt(n - 1), output_tokens: 20 };
  const total = { input_tokens: sizeOfAll(n + 1) };
  const count = row("event_msg", { type: "token_count", info: { last_token_usage: usage, total_token_usage: total } });
  const empty = row("event_msg", { type: "token_count", info: null });
  const record = row("token_usage_record", { usage, thread_token_usage: total });
  return {
    before: [empty, call, count, result, count],
    after: [call, result, count],
    record: [call, record, result, count],
    none: [call, result],
  }[version];
}
const turns = (from, to, version) => Array.from({ length: to - from }, (_, n) => turn(from + n, version)).flat();
const session = (id, count, version) => jsonl([...opening(id), ...PROMPT, ...turns(0, count, version)]);

test("each version's usage is counted once, and a long prompt is folded on its way", async () => {
  const versions = ["before", "after", "record"];
  const { sessions } = await newUser().replay(
    Object.fromEntries(versions.map((one) => [`${one}.jsonl`, session(one, 50, one)])),
  );
  expect(sessions).toHaveLength(3);
  for (const { arms, ...about } of sessions) {
    expect(about).toMatchObject({ format: "codex", title: "Mend the tax.", requests: 50, anchored: true, notes: [] });
    expect(arms.plain.context).toBe(sizeOfAll(50));
    expect(arms.balanced.folds).toBeGreaterThan(0);
    expect(arms.balanced.billRatio).toBeLessThan(1);
  }
});

test("the rows that a fork or a subagent copied are counted once, whichever file comes first", async () => {
  const fork = jsonl([
    ...opening("fork", { forked_from_id: "parent" }),
    ...opening("parent"),
    ...PROMPT,
    ...turns(0, 6, "after"),
  ]);
  const copied = [...PROMPT, ...turns(0, 4, "none")];
  const meta = { forked_from_id: "parent", subagent_history_start_ordinal: 2 + copied.length };
  const subagent = jsonl([...opening("subagent", meta), ...copied, ...turns(8, 9, "record")]);
  const files = { "parent.jsonl": session("parent", 5, "after"), "fork.jsonl": fork, "subagent.jsonl": subagent };
  const forwards = await newUser().replay(files);
  expect(forwards.sessions.map(({ requests }) => requests)).toEqual([5, 1, 1]);
  const user = newUser();
  const names = Object.entries(files).map(([name, text]) => user.write(name, text));
  const backwards = JSON.parse((await user.se(["replay", "--json", ...names.reverse()])).stdout);
  for (const { total } of [forwards, backwards]) expect(total.arms.plain.context).toBe(sizeOfAll(6) + sizeAt(8));
});

test("a compaction and a rollback take their turns out of the context", async () => {
  const replacement_history = [PROMPT[1].payload, { type: "compaction", encrypted_content: "sealed" }];
  const withRow = (between) =>
    jsonl([
      ...opening("a"),
      ...PROMPT,
      ...turns(0, 3, "after"),
      ...between,
      said("user", "Go on."),
      said("assistant", "Done."),
    ]);
  const { sessions } = await newUser().replay(
    {
      "whole.jsonl": withRow([]),
      "compacted.jsonl": withRow([row("compacted", { message: "", replacement_history })]),
      "rolled.jsonl": withRow([row("event_msg", { type: "thread_rolled_back", num_turns: 1 })]),
    },
    ["--fixed-prices"],
  );
  const [whole, ...others] = sessions.map(({ arms }) => arms.plain.context);
  for (const context of others) expect(whole - context).toBeGreaterThan(7000);
});

test("the usage after a proxy's fold is not taken for plain Codex's", async () => {
  const rows = [...opening("a"), ...PROMPT, ...turns(0, 20, "record"), ...turns(2, 4, "record")];
  const [{ arms, anchored, notes }] = (await newUser().replay({ "wrapped.jsonl": jsonl(rows) })).sessions;
  expect({ anchored, note: notes[0] }).toEqual({ anchored: false, note: expect.stringContaining("a proxy folded") });
  expect(arms.plain.context).toBeGreaterThan(sizeOfAll(20) + 2 * sizeAt(19));
});

test("with no path, the sessions in Codex's home are found, compressed ones too", async () => {
  const user = newUser();
  const folder = join(user.home, "elsewhere/sessions/2026/12/01");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "rollout-a.jsonl"), session("a", 2, "record"));
  writeFileSync(join(folder, "rollout-b.jsonl.zst"), zstdCompressSync(session("b", 3, "record")));
  const { stdout } = await user.se(["replay", "--json"], { env: { CODEX_HOME: join(user.home, "elsewhere") } });
  expect(JSON.parse(stdout).sessions.map(({ requests }) => requests)).toEqual([2, 3]);
});
