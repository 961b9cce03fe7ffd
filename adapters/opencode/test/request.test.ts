// The corners of a request of OpenCode 2 that a scripted Anthropic server does not reach.

import { rowsOf } from "@se/clients/opencode-2";
import { OPENCODE_2 } from "@se/harness/internal";
import { expect, test } from "vitest";
import { effectsOf } from "../../../packages/harness/src/calls/effects.ts";
import { pointsOf } from "../src/v2/history.ts";
import { render, turnsIn } from "../src/v2/request.ts";

const text = (words) => ({ type: "text", text: words });
const stored = (...messages) => rowsOf(messages.map((one, at) => ({ id: `m${at}`, time: { created: 1 }, ...one })));
const changes = (...edits) => ({ edits: new Map(edits.map((edit) => [edit.id, edit])), keepFrom: 0 });
const incomingOf = (messages, rows) => pointsOf(turnsIn(messages, rows)).flatMap(({ message }) => message);

test("a folded prompt keeps its skill and its attached file, and only the typed text counts as the user's", () => {
  const rows = stored({
    type: "user",
    text: "Fix it.",
    skills: [{ text: "Skill" }],
    files: [{ mime: "image/png", data: "AA==" }],
  });
  const content = [text("Skill"), text("Fix it."), text("Attached"), { type: "media" }];
  const messages = [{ id: "m0", role: "user", content }];
  expect(incomingOf(messages, rows)[0].message).toMatchObject({
    text: "Fix it.",
    details: "Skill\nAttached",
    images: ["data:image/png;base64,AA=="],
  });
  const edit = { kind: "prompt", id: rows[0].key, text: "Fix", note: "Note", keepsImages: false };
  expect(render(messages, rows, changes(edit))[0].content).toEqual(["Skill", "Fix", "Attached", "Note"].map(text));
});

test("the provider's own summary is sent as it is, and followed by what was handed over", () => {
  const rows = stored({ type: "compaction", status: "completed", summary: "" }, { type: "user", text: "Go on." });
  const messages = [
    { role: "assistant", content: [{ type: "compaction" }] },
    { id: "m1", role: "user", content: [text("Go on.")] },
  ];
  expect(incomingOf(messages, rows).map(({ startsAnew }) => startsAnew)).toEqual([true, false]);
  const edit = { kind: "prompt", id: rows[0].key, text: "", note: "Handle", keepsImages: true };
  expect(render(messages, rows, changes(edit))).toEqual(
    messages.toSpliced(1, 0, { role: "user", content: [text("Handle")] }),
  );
});

test.each([
  [{ instruction: { paths: ["AGENTS.md"] } }, "instructions", false],
  [{ source: "subagent" }, "report", false],
  [{ source: "shell" }, undefined, false],
  [undefined, undefined, true],
])("what OpenCode adds with %o is never the user's word", (metadata, kind, fixed) => {
  const messages = [{ id: "m0", role: "user", content: [text("Added.")] }];
  const [one] = incomingOf(messages, stored({ type: "synthetic", text: "Added.", metadata }));
  expect([one.message.role, one.message.kind, one.fixed]).toEqual(["notice", kind, fixed]);
});

test.each([
  ["Read file a.js, lines 1-2\n1: one\n2: two", { text: "one\ntwo", line: 1, whole: true }],
  [
    "Read file a.js, lines 1-1\n1: one\n[Output truncated. Continue reading with offset: 2]",
    { text: "one", line: 1, whole: false },
  ],
  ["Read file a.js, lines 7-7\n7: one", { text: "one", line: 7, whole: false }],
  ["Read directory a.js, entries 1-1\nb.js", {}],
  ["Image read successfully", {}],
])("the file's own text is taken from %j", (answer, read) => {
  const call = { id: "c", name: "read", input: { path: "a.js" }, wording: OPENCODE_2 };
  expect(effectsOf(call, { role: "tool", id: "r", callId: "c", text: answer })).toEqual([
    { kind: "read", path: "a.js", ...read },
  ]);
});
