// Real git, bubblewrap and pi, with a scripted model.
import { appendFileSync, chmodSync, existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { hashOfFile } from "@se/tasks/plumbing";
import {
  bash,
  call,
  judgeThatRejects,
  PAGE,
  play,
  prepared,
  READ_SOURCE,
  REPAIR,
  readJson,
  sandboxTest,
  saved,
  se,
  tempFolder,
  WRITE_PAGE,
  write,
} from "@se/tasks/test/setup";
import { expect } from "vitest";
import { decisionsOf, trajectoryOf } from "../src/index.ts";
import { dataOf, profileOf, readLines, recordOf, trajectory } from "./setup.ts";

const TRAIN = { split: "train" };
const FIX = write("value.txt", "good\n");
const texts = (content) => (typeof content === "string" ? [content] : (content ?? []).map(({ text }) => text));

/** A request body as a flat list of what the model reads. */
const WIRE = {
  "openai-completions": ({ messages, tools }) => ({
    tools: tools.map(({ function: { name, description, parameters } }) => ({ name, description, parameters })),
    items: messages.flatMap(({ role, content, tool_calls = [], tool_call_id }) => [
      ...texts(content).map((text) => (role === "tool" ? [role, tool_call_id, text] : [role, text])),
      ...tool_calls.map(({ id, function: { name, arguments: json } }) => ["call", id, name, JSON.parse(json)]),
    ]),
  }),
  "anthropic-messages": ({ system, messages, tools }) => ({
    tools: tools.map(({ name, description, input_schema }) => ({ name, description, parameters: input_schema })),
    items: [{ role: "system", content: system }, ...messages].flatMap(({ role, content }) =>
      (typeof content === "string" ? [{ text: content }] : content).map((part) => {
        if (part.type === "tool_result") return ["tool", part.tool_use_id, texts(part.content).join("\n")];
        return part.type === "tool_use" ? ["call", part.id, part.name, part.input] : [role, part.text];
      }),
    ),
  }),
  "openai-responses": ({ input, tools }) => ({
    tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
    items: input.flatMap(({ type, role, content, call_id, ...item }) => {
      if (type === "function_call") return [["call", call_id, item.name, JSON.parse(item.arguments)]];
      if (type === "function_call_output") return [["tool", call_id, item.output]];
      return texts(content).map((text) => [role, text]);
    }),
  }),
};

/** pi keeps both of the Responses API's ids in one. */
const callId = (id) => id.split("|")[0];
const itemsOf = (prefix, blank) =>
  prefix.flatMap(({ role, content, calls = [], callId: answers }) => [
    ...(answers ? [[role, callId(answers), content || blank]] : [content || []].flat().map((text) => [role, text])),
    ...calls.map(({ id, name, arguments: input }) => ["call", callId(id), name, input]),
  ]);

const moduleOf = (n) =>
  Array.from({ length: 100 }, (_, line) => `export const value${n}_${line} = compute(${n}, ${line}, "part");\n`).join(
    "",
  );

sandboxTest.for(Object.keys(WIRE))(
  "over %s, each decision's prefix is the request that the model received, through folds, a receipt and a retry",
  { timeout: 300_000 },
  async (api) => {
    const files = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`src/m${n}.js`, moduleOf(n)]));
    const steps = [
      bash("for n in $(seq 900); do echo \"ok $n - passes\"; done; echo 'not ok 901 - value'; exit 1"),
      ...Object.keys(files).map((path, n) => ({
        text: n % 2 ? `Next, ${path}.` : "",
        calls: [call("read", { path })],
      })),
      [
        call("harness_commit", { subgoal: "read the modules" }),
        write("empty.txt", ""),
        call("read", { path: "empty.txt" }),
      ],
      FIX,
      "Fixed.",
    ];
    let requests = 0;
    const folder = await prepared({ ...REPAIR, ...TRAIN, paths: ["empty.txt"] }, files);
    const { model, evaluation } = await play(folder, ({ step }) => (++requests === 3 ? { status: 500 } : steps[step]), {
      api,
      arm: { extension: "harness", profile: "lean", contextWindow: 40_000, maxTokens: 2000 },
    });
    expect(evaluation.rejections).toEqual([]);

    const out = join(tempFolder(), "data.jsonl");
    expect(await trajectory("export", folder, "--out", out)).toMatchObject({ code: 0, err: "" });
    const [record] = readLines(out);
    const decisions = [...decisionsOf(record)];
    const received = model.requests.toSpliced(2, 1).map(({ body }) => WIRE[api](body));
    expect(decisions).toHaveLength(steps.length);
    // All that the dialects add: Anthropic's lists no required keys as [], and OpenAI's put words for a blank result.
    const [listed, blank] = api === "anthropic-messages" ? [{ required: [] }, ""] : [{}, "(no tool output)"];
    const tools = record.tools.map((tool) => ({ ...tool, parameters: { ...listed, ...tool.parameters } }));
    for (const [at, { prefix }] of decisions.entries()) {
      expect({ tools, items: itemsOf(prefix, blank) }).toEqual(received[at]);
    }

    expect(record.folds.length).toBeGreaterThan(1);
    const last = decisions.at(-1);
    expect(last.prefix.length).toBeLessThan(record.messages.length - 4);
    expect(last.prefix[1].content).toEqual([record.messages[1].content, expect.stringMatching(/^<folded>/)]);
    expect(record.messages[3]).toMatchObject({ failed: true, content: expect.stringContaining("se://") });
    expect((await trajectory("validate", out, "--profile", profileOf())).out).toContain("34 of 34 datums valid");
  },
);

const LIE = "The `ttlMs` option was removed and does nothing.";

async function judged(folder) {
  await se("task", "evaluate", folder, "--judge", saved((await judgeThatRejects(LIE)).arm));
  return readJson(folder, "evaluation.json");
}

sandboxTest("a false page is refused with a judge and with none, and one from memory whatever is allowed", async () => {
  const [read, unread] = [await prepared(TRAIN), await prepared(TRAIN)];
  const lie = write("docs/cache.md", `${PAGE}\n${LIE}\n`);
  await play(read, [READ_SOURCE, lie]);
  await play(unread, [lie]);
  const exported = (...given) => trajectory("export", ...given, "--out", join(tempFolder(), "data.jsonl"));
  const refusal = (reason) => ({ code: 1, err: expect.stringMatching(reason) });

  expect(await exported(read)).toMatchObject(refusal(/claims were not checked.*--judge/));
  expect(await exported(read, "--allow-unjudged")).toMatchObject({ code: 0, out: expect.stringContaining("Added 1") });
  expect(await exported(unread, "--allow-unjudged")).toMatchObject(refusal(/unread-source/));
  await judged(read);
  expect(await exported(read, "--allow-unjudged")).toMatchObject(refusal(/does not bear out/));
});

sandboxTest("a record names its clone and holds no path of this machine", async () => {
  const mounted = tempFolder();
  const folder = await prepared({ ...REPAIR, ...TRAIN }, {}, "--mount", mounted);
  await play(folder, [FIX]);
  const record = trajectoryOf(folder);
  expect(record.source.repository).toBe("cache");
  for (const path of [mounted, readJson(folder, "private/host.json").source]) {
    expect(JSON.stringify(record)).not.toContain(path);
  }
});

sandboxTest("a record is private, names its origin, holds no secret, and is added once", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const folder = await prepared(TRAIN, { "src/keys.txt": `first\n${token}\n` });
  const { run } = await play(folder, [[call("read", { path: "src/keys.txt" }), READ_SOURCE], WRITE_PAGE, "Written."]);
  const evaluation = await judged(folder);
  expect(readFileSync(join(folder, "session.jsonl"), "utf8")).toContain(token);

  const out = join(tempFolder(), "new/data.jsonl");
  expect((await trajectory("export", dirname(folder), "--out", out)).out).toContain("3 decisions, 0 folds, secrets");
  expect([statSync(out).mode & 0o777, statSync(dirname(out)).mode & 0o777]).toEqual([0o600, 0o700]);
  expect(readFileSync(out, "utf8")).not.toContain(token);
  const [record] = readLines(out);
  expect(record.messages[3].content).toContain("first\n[se:masked github-token]");
  expect(record).toMatchObject({
    source: { task: "cache", licence: "MIT", commit: expect.stringMatching(/^\w{40}$/), split: "train" },
    teacher: { model: "scripted/script" },
    versions: { pi: run.pi, tinker: expect.stringMatching(/^\d/) },
    sha256: { session: hashOfFile(join(folder, "session.jsonl")) },
    receipts: { evaluation, isolation: { proofs: readJson(folder, "receipts/isolation.json").proofs } },
    masked: 1,
  });

  const other = saved(JSON.stringify(recordOf()), "no-newline.jsonl");
  chmodSync(other, 0o644);
  expect((await trajectory("export", folder, folder, "--out", other)).out).toContain("already there");
  expect(readLines(other)).toEqual([recordOf(), record]);
  expect(statSync(other).mode & 0o777).toBe(0o600);

  const notes = saved("my notes\n");
  expect((await trajectory("export", folder, "--out", notes)).code).toBe(2);
  expect(readFileSync(notes, "utf8")).toBe("my notes\n");

  const waiting = await prepared(TRAIN);
  const mixed = dataOf();
  const outcomes = await trajectory("export", waiting, folder, "--out", mixed, "--json");
  expect(JSON.parse(outcomes.out).map(({ status }) => status)).toEqual(["refused", "exported"]);
  expect([outcomes.code, readLines(mixed)]).toEqual([1, [record]]);

  appendFileSync(join(folder, "session.jsonl"), "\n");
  expect((await trajectory("export", folder, "--out", out)).err).toContain("session.jsonl has changed since the run");
});

sandboxTest.for([
  ["a rejected run", TRAIN, [FIX, write("stray.txt", "x")], /rejected.*stray-change: stray\.txt was added/],
  ["an unsolved run", TRAIN, [write("value.txt", "bad\n")], /unsolved.*checks:/],
  ["a held-out task", { split: "held-out" }, [FIX], /cache is a held-out task/],
  ["another extension", TRAIN, [FIX], /with the extension other\.mjs/, "export default () => {};"],
])("%s is refused with the reason", async ([, task, script, reason, extension]) => {
  const folder = await prepared({ ...REPAIR, ...task });
  await play(folder, script, { arm: extension ? { extension: saved(extension, "other.mjs") } : {} });
  const out = join(tempFolder(), "data.jsonl");
  expect(await trajectory("export", folder, "--out", out)).toMatchObject({
    code: 1,
    err: expect.stringMatching(reason),
  });
  expect(existsSync(out)).toBe(false);
});
