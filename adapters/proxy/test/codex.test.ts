// The cases of Codex's history that are hard to bring about in the real client.
import { responsesFormat, responsesMessages } from "@se/harness";
import { expect, test } from "vitest";
import { codexClient } from "../src/index.ts";
import { BODIES, HANDLE, PATHS, run, startPair } from "./wire.ts";

const text = (words) => ({ type: "input_text", text: words });

function written(input, edits) {
  const format = codexClient().format(responsesFormat);
  const history = responsesMessages(input);
  for (const [index, items] of history.entries()) format.read(items, index, () => undefined);
  return format.write(history, { edits: new Map(edits.map((edit) => [edit.id, edit])), keepFrom: 0 }).flat();
}

test("what a script reports after its call was folded is sent as a quote, not as a result with no call", () => {
  const call = { type: "custom_tool_call", name: "exec", call_id: "a", input: "slow()" };
  const result = { type: "custom_tool_call_output", call_id: "a", output: "Script running with cell ID 1" };
  const late = { ...result, name: "exec", output: "half done" };
  expect(written([call, result, late], [])).toEqual([call, result, late]);
  const folded = ["0", "1"].map((id) => ({ kind: "remove", id }));
  expect(written([call, result, late], folded)).toEqual([
    { type: "message", role: "user", content: [text(expect.stringMatching(/^\[Not from the user.*"half done"/))] },
  ]);
});

test("a subagent's sealed task stays as it is, and its note follows it", () => {
  const sealed = { type: "encrypted_content", encrypted_content: "sealed" };
  const task = { type: "agent_message", content: [text("Message Type: NEW_TASK"), sealed] };
  const edit = { kind: "prompt", id: "0", text: "Message Type: NEW_TASK", note: "<folded>", keepsImages: true };
  expect(written([task], [edit])).toEqual([task, { type: "message", role: "user", content: [text("<folded>")] }]);
});

test.each([
  [{ request_kind: "turn", thread_source: "user" }, true],
  [{ request_kind: "turn", thread_source: "thread_title" }, false],
  [{ request_kind: "turn", thread_source: "guardian_review" }, false],
  [{ request_kind: "memory" }, false],
])("our tools join a request with %j: %s", (metadata, isEdited) => {
  const body = { tools: [{ type: "function", name: "exec_command" }], input: [] };
  const headers = { "x-codex-turn-metadata": JSON.stringify(metadata) };
  expect(codexClient().edit({ headers, body }) !== body).toBe(isEdited);
});

const ofInstallation = (id) => ({
  "x-codex-turn-metadata": JSON.stringify({ request_kind: "turn", installation_id: id }),
});
const NEW_TOKEN = { authorization: "Bearer second-key" };
const LOGIN = { "chatgpt-account-id": "account" };

test.each([
  ["the same key", true, {}, {}],
  ["another key", false, {}, NEW_TOKEN],
  ["the same key on another installation", false, {}, ofInstallation("other")],
  ["a login's new token", true, LOGIN, NEW_TOKEN],
  ["another login", false, LOGIN, { ...NEW_TOKEN, "chatgpt-account-id": "other" }],
  ["another member of the account", false, LOGIN, { ...NEW_TOKEN, ...ofInstallation("other") }],
  ["a command's new token", true, {}, NEW_TOKEN, true],
  ["any token on another installation", false, {}, ofInstallation("other"), true],
])("with a thread's id, %s reaches its archive: %s", async (_name, reaches, own, changed, tokenChanges = false) => {
  const [path] = PATHS;
  const { through } = await startPair({ clients: [codexClient({ tokenChanges })] });
  const headers = { "thread-id": "thread", ...ofInstallation("own"), ...own };
  const [handle] = HANDLE.exec(await through(path, BODIES[path]([run("call_1", "order")], ["bash"]), { headers }));
  const look = (id, input) => [id, "harness_recall", input, "unsupported call: harness_recall"];
  const looks = [look("call_2", { handle, lines: "100-102" }), look("call_3", { search: "order 20[5]" })];
  const sent = await through(path, BODIES[path](looks, ["bash"]), { headers: { ...headers, ...changed } });
  expect([sent.includes("order 100"), sent.includes("order 205")]).toEqual([reaches, reaches]);
});
