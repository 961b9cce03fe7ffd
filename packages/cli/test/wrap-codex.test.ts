// The real Codex does the same scripted work alone and through `se wrap codex`, in each of its two tool modes.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { clientFolder } from "@test/clients/index.ts";
import { expect, test } from "vitest";
import { isolate, skip } from "../../../adapters/claude-code/test/claude.ts";
import { say, scriptedOpenAi, sharedStart } from "./scripted-openai.ts";
import { failingLog, newUser, SE, SECRET } from "./se.ts";

const QUIET = `check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false, shell_snapshot = false }
`;
const fn = (name, input, more) => ({ type: "function_call", name, arguments: JSON.stringify(input), ...more });
const custom = (name, input) => ({ type: "custom_tool_call", name, input });
const script = (tool, input, printed) =>
  custom("exec", `const r = await tools.${tool}(${JSON.stringify(input)});\ntext(${printed});`);

const claims = {
  email: "user@example.com",
  "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "account" },
};
const TOKEN = `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.dummy`;
const tokens = { id_token: TOKEN, access_token: TOKEN, refresh_token: "dummy", account_id: "account" };

const MODES = {
  "code mode, with a ChatGPT login": {
    files: {
      "config.toml": `${QUIET}openai_base_url = "http://127.0.0.1:8080/own/v1"\nchatgpt_base_url = "http://127.0.0.1:8080/"`,
      "auth.json": JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date() }),
    },
    arrives: {
      url: "/own/v1/responses",
      headers: { authorization: `Bearer ${TOKEN}`, "chatgpt-account-id": "account" },
    },
    run: (cmd, more) => script("exec_command", { cmd, login: false, ...more }, more ? "r" : "r.output"),
    poll: (input) => script("write_stdin", input, "r"),
    patch: (text) => script("apply_patch", text, "r"),
    hasSubagents: true,
  },
  "direct tools, with a profile, the user's provider and a corporate proxy": {
    files: {
      "config.toml": `${QUIET}[model_providers.corp]\nname = "Corp"\nenv_key = "CORP_KEY"\nbase_url = "http://provider.test/ai"\nquery_params = { v = "1" }`,
      "work.config.toml": `model = "gpt-5.5"\nmodel_provider = "corp"`,
    },
    flags: ["-p", "work"],
    env: { CORP_KEY: "dummy", HTTP_PROXY: "http://127.0.0.1:8080" },
    arrives: {
      url: expect.stringMatching(/\/ai\/responses\?v=1$/),
      headers: { host: "provider.test", authorization: "Bearer dummy" },
    },
    run: (cmd, more) => fn("exec_command", { cmd, login: false, ...more }),
    poll: (input) => fn("write_stdin", input),
    patch: (text) => custom("apply_patch", text),
  },
};

const sourceOf = (n) =>
  Array.from({ length: 130 }, (_, line) => `export const rate${n}_${line} = (total) => total * ${line} + ${n};\n`).join(
    "",
  );
const patchOf = (file, from, to) => `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch`;
const textOf = ({ output }) => (typeof output === "string" ? output : output.map(({ text }) => text).join(""));
const lastResult = ({ input }) => textOf(input.findLast(({ output }) => output));
const handleIn = (text) => /se:\/\/[0-9a-f]{12}/.exec(text)[0];
const notesIn = ({ input }) =>
  input
    .flatMap(({ content }) => content ?? [])
    .flatMap(({ text }) => (text?.startsWith("<folded>") ? text : []))
    .join("\n");

async function newProject(mode, launch) {
  const { home: root, cwd, write, se } = newUser();
  const model = scriptedOpenAi();
  const box = await isolate({ server: model.server, root, cwd });
  const folder = join(box.home, ".codex");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(mode.files)) writeFileSync(join(folder, name), text);
  for (let n = 0; n < 64; n++) write(`src/${n}.js`, sourceOf(n));
  write("tax.js", "round(total)\n");
  write(".env", `TOKEN=${SECRET}\n`);
  write("log", `TOKEN=${SECRET}\n${failingLog(600)}`);
  write("Makefile", "test:\n\t@cat log; exit 1\ncheck:\n\t@until test -e go; do sleep 0.1; done; cat log\n");
  const env = { PATH: [clientFolder("codex"), dirname(process.execPath), "/usr/bin", "/bin"].join(":"), ...mode.env };
  /** Each prompt is a run of its own, which resumes the session. */
  async function prompt(words, replies) {
    model.script.push(...replies, say(`Finished this: ${words}`));
    const first = model.requests[0]?.headers["thread-id"];
    const flags = [...(mode.flags ?? []), "--skip-git-repo-check", "-s", "danger-full-access"];
    await box.run([...launch, "exec", ...flags, ...(first ? ["resume", first] : []), words], { env });
    expect({ refusals: model.refusals, left: model.script }).toEqual({ refusals: [], left: [] });
  }
  return { model, prompt, cwd, folder, se, home: box.home };
}

const reads = ({ run }, from, to) => Array.from({ length: to - from }, (_, n) => run(`cat src/${from + n}.js`));

/** 52 requests. */
async function work(mode, { prompt }) {
  await prompt("Mend the tax.", [
    mode.run("make test"),
    mode.patch(patchOf("tax.js", "round(total)", "floor(total)")),
    ...reads(mode, 0, 4),
  ]);
  await prompt("Read the rates.", reads(mode, 4, 36));
  await prompt("Read the rest.", reads(mode, 36, 47));
}

test.skipIf(skip).for(Object.keys(MODES))(
  "Codex folds, recalls and resumes: %s",
  { timeout: 900_000 },
  async (name) => {
    const mode = MODES[name];
    const plain = await newProject(mode, ["codex"]);
    await work(mode, plain);
    const wrapped = await newProject(mode, [process.execPath, SE, "wrap", "codex"]);
    await work(mode, wrapped);
    const { model, prompt, cwd, folder } = wrapped;
    const { requests } = model;
    const ratio = (figure) => model[figure] / plain.model[figure];
    console.log(
      `${name}: ${requests.length} requests, context ${ratio("context").toFixed(2)}, bill ${ratio("bill").toFixed(2)}`,
    );
    expect(ratio("bill")).toBeLessThan(1);
    expect(requests).toHaveLength(52);
    for (const request of requests) expect(request).toMatchObject(mode.arrives);
    expect(model.upgrades).toBe(0);
    if (mode.files["auth.json"]) expect(plain.model.requests[0].headers["content-encoding"]).toBe("zstd");

    const receipt = lastResult(requests[1].body);
    expect(receipt).toMatch(/Output:\n\[Receipt [\s\S]*expected 1080 to equal 1079/);
    expect(receipt.length).toBeLessThan(2000);
    expect(lastResult(requests[3].body)).toContain(sourceOf(0));

    // Every request extends the one before it, across each resume too, but for the folds.
    const rewrites = requests
      .slice(1)
      .filter(({ pieces }, at) => sharedStart(requests[at].pieces, pieces) < requests[at].pieces.length);
    expect(rewrites.length).toBe(new Set(requests.map(({ body }) => notesIn(body))).size - 1);
    expect(rewrites.length).toBeLessThan(5);
    expect(rewrites[0].body.input.at(-1).output, "a fold inside a prompt").toBeDefined();
    const last = requests.at(-1);
    expect(notesIn(last.body)).toMatch(/\$ make test[\s\S]*edit tax.js\n- round\(total\)\n\+ floor\(total\)/);
    for (const kept of ["Finished this: Mend the tax.", "<environment_context>", "<permissions instructions>"])
      expect(last.pieces.join()).toContain(kept);

    const seen = {};
    const after = (what, reply) => (body) => {
      seen[what] = lastResult(body);
      return typeof reply === "function" ? reply(seen[what]) : reply;
    };
    // Codex reads two streams, so the line from make may come first.
    const recall = (input) => fn("harness_recall", input);
    const ofFold = (body) => recall({ handle: handleIn(notesIn(body)), search: "rate1_77 " });
    const collaborate = (tool, input) => fn(tool, input, { namespace: "collaboration" });
    model.subagent.push(ofFold, after("bySubagent", say("The rate is 77.")));
    await prompt("Look back.", [
      ofFold,
      after("folded", recall({ handle: handleIn(receipt), lines: "1-4" })),
      after("log", (log) => mode.patch(patchOf(".env", `TOKEN=${SECRET}`, /TOKEN=.*\]/.exec(log)[0]))),
      after("refusal", mode.run("make check", { yield_time_ms: 250 })),
      after("started", (started) => {
        writeFileSync(join(cwd, "go"), "");
        return mode.poll({ session_id: Number(/session.id\W+(\d+)/i.exec(started)[1]), yield_time_ms: 30_000 });
      }),
      after("polled", mode.run("true")),
      ...(mode.hasSubagents
        ? [
            collaborate("spawn_agent", { task_name: "rates", message: "Find the rate." }),
            collaborate("wait_agent", { timeout_ms: 300_000 }),
          ]
        : []),
    ]);
    expect(seen.folded).toContain("total * 77 + 1;");
    expect(seen.log).toMatch(/TOKEN=\[se:masked [\s\S]*item number 2/);
    expect(seen.refusal).toContain("This would write an [se:masked");
    expect(readFileSync(join(cwd, ".env"), "utf8")).toBe(`TOKEN=${SECRET}\n`);
    expect(seen.polled).toMatch(/\[Receipt [\s\S]*expected 1080 to equal 1079/);
    if (mode.hasSubagents) {
      expect(seen.bySubagent).toContain("total * 77 + 1;");
      const child = requests.find(({ headers }) => headers["x-codex-parent-thread-id"]);
      const parent = requests[requests.findIndex(({ pieces }) => pieces.join().includes("Find the rate.")) - 1];
      expect(sharedStart(parent.pieces, child.pieces), "the subagent has its parent's cache").toBe(
        parent.pieces.length,
      );
    }

    // A count near the window sets off Codex's own compaction. The history that follows it is folded in its turn.
    await prompt("Start afresh.", [
      { ...mode.run("true"), claims: 265_000 },
      recall({ handle: handleIn(receipt), lines: "2-3" }),
      after("compacted", mode.run("true")),
      ...reads(mode, 30, 64),
    ]);
    const compaction = requests.findIndex(({ kind }) => kind === "compaction");
    expect(notesIn(requests[compaction].body)).not.toBe("");
    expect(requests[compaction].pieces.join()).not.toContain("unsupported call");
    expect(notesIn(requests[compaction + 1].body)).toBe("");
    expect(seen.compacted).toContain("item number 1");
    expect(notesIn(requests.at(-1).body)).toContain("cat src/3");

    for (const [file, text] of Object.entries(mode.files)) expect(readFileSync(join(folder, file), "utf8")).toBe(text);
  },
);

test.skipIf(skip)(
  "the real Codex is known as the user's own, so its lessons last, and its runs are counted",
  { timeout: 300_000 },
  async () => {
    const { model, prompt, se, home } = await newProject(Object.values(MODES)[0], [
      process.execPath,
      SE,
      "wrap",
      "codex",
    ]);
    await prompt("Note this.", [fn("harness_note", { insight: "The basket is totalled in cents." })]);
    await prompt("Look it up.", [fn("harness_state", { query: "basket" })]);
    expect(lastResult(model.requests.at(-1).body)).toContain("totalled in cents");
    const { rows } = JSON.parse((await se(["stats", "--json", "--by", "model"], { env: { HOME: home } })).stdout);
    expect(rows).toMatchObject([{ name: "gpt-6.3-astra", runs: 2, requests: 4 }]);
  },
);
