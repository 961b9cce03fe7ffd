// What the plugin stored with a release must open in every later one. The samples are never edited or made again.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { OPENCODE_2 } from "@se/harness/internal";
import { openProject } from "@se/node";
import { clientFolder } from "@test/clients/index.ts";
import { expect, onTestFinished, test, vi } from "vitest";
import { harness } from "../src/harnessed.ts";
import { NO_SANDBOX, newUser, PLUGIN, SE, writeFiles } from "./opencode.ts";
import { lastResult } from "./project.ts";

const LONG = { timeout: 400_000 };

/**
 * Imports a sample that OpenCode `madeBy` made, and sends one more prompt in `version`. The history must be sent as it
 * was when the sample was made.
 */
async function resume(folder, madeBy = 1, version = madeBy) {
  const sample = (name) => readFileSync(new URL(`../../../tests/formats/${folder}/${name}`, import.meta.url));
  const exported = gunzipSync(sample("session.json.gz")).toString();
  const { id } = JSON.parse(exported).info;
  // Under this profile no new fold can come between.
  const files = { "session.json": exported, ".self-evolve/config.json": { profile: "append-only" } };
  const { server, home, run } = await newUser({ version, files, config: { plugin: [PLUGIN] } });
  writeFiles(home, { [`.local/share/opencode/self-evolve/${id}.jsonl`]: sample("events.jsonl").toString() });
  const importing = [
    join(clientFolder(`opencode ${madeBy}`), "opencode"),
    ...(madeBy === 2 ? ["session"] : []),
    "import",
  ];
  expect(await run([...importing, "session.json"])).toMatchObject({ code: 0 });

  server.steps.push({ name: "harness_state", input: {} }, "Ready.");
  const { stdout, stderr } = await run(["opencode", "run", "--session", id, "Go on."]);
  expect(stdout).toBe("Ready.\n");
  const sent = gunzipSync(sample("sent.txt.gz")).toString();
  expect(server.seen().slice(0, sent.length)).toBe(sent);
  return { id, run, sent, stderr, state: lastResult(server.requests[1]) };
}

test.skipIf(NO_SANDBOX)("a session of version 1 is sent as it was, and replays", LONG, async () => {
  const { run, sent, stderr, state } = await resume("opencode-v1");
  expect(stderr).toContain("the archive has lost texts of this session");
  expect(sent).toMatch(/\[harness\] The turns before[\s\S]*<folded>/);
  expect(state).toContain("5433");
  const { sessions } = JSON.parse((await run([...SE, "replay", "--json"])).stdout);
  expect(sessions).toMatchObject([{ format: "opencode", requests: 30, anchored: false }]);
});

test.skipIf(NO_SANDBOX)(
  "a session of version 3 is sent as it was, with its pin, facts and counters",
  LONG,
  async () => {
    const { id, run, sent, state } = await resume("opencode-v3");
    expect(sent).toContain("<folded>");
    expect(state).toContain("5433");
    const { stderr } = await run(["opencode", "run", "--session", id, "--command", "evolve"]);
    // The sample has 15 requests, and resuming it made two more.
    expect(stderr).toMatch(/17 requests.*1 receipt.*Pinned: tax.js/s);
  },
);

test.skipIf(NO_SANDBOX)("OpenCode 2 takes over a session of OpenCode 1 with its folds and facts", LONG, async () => {
  const { run, state } = await resume("opencode-v3", 1, 2);
  expect(state).toContain("5433");
  const { sessions } = JSON.parse((await run([...SE, "replay", "--json"])).stdout);
  expect(sessions).toMatchObject([{ format: "opencode", requests: 17 }]);
});

test.skipIf(NO_SANDBOX)(
  "a session of OpenCode 2 is sent as it was, with facts from before its summary",
  LONG,
  async () => {
    const { sent, state } = await resume("opencode-2-v3", 2);
    expect(sent).toMatch(/\[harness\] The turns before[\s\S]*needs a migration first[\s\S]*<folded>/);
    expect(state).toContain("5433");
  },
);

test("a fold that was asked for is made at the next request, from the prompt as a plugin filtered it", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "se-oc-"));
  for (const name of ["XDG_DATA_HOME", "PI_CODING_AGENT_DIR"]) vi.stubEnv(name, cwd);
  const sample = readFileSync(
    new URL("../../../tests/formats/opencode-asked-v3/events.jsonl", import.meta.url),
    "utf8",
  );
  writeFiles(cwd, { "opencode/self-evolve/ses_1.jsonl": sample });
  const told = [];
  const tell = (text) => told.push(text);
  const project = openProject({ cwd, report: tell });
  onTestFinished(async () => {
    await project.close();
    vi.unstubAllEnvs();
    rmSync(cwd, { recursive: true });
  });
  const turns = [..."abcdefgh"].flatMap((id) => [
    { role: "assistant", id, text: "", calls: [{ id, name: "read", input: { path: id } }] },
    { role: "tool", id: `${id}-0`, callId: id, text: `${id} line\n`.repeat(400) },
  ]);
  const messages = [{ role: "user", id: "p", text: "Mail ann@shop.example." }, ...turns];
  const points = () => messages.map((message) => ({ key: message.id, message: [{ message }], fingerprint: [] }));
  const surroundings = { project, projects: new Set(), hasOtherPlugins: () => true, tell, report: tell };
  const session = harness("ses_1", surroundings, { wording: OPENCODE_2, points, sourcesFor: () => [] });
  session.tools = ["harness_recall"];
  session.journal.open({ messages: () => [], keys: [] });
  await session.open(() => []);
  await session.decide({ model: { id: "", window: 200_000 } });
  expect(told).toEqual([expect.stringContaining("Folded")]);
  expect(session.conversation.messages()[0].text).toBe("Mail [address].");
});
