import { estimateTokens, transcribe } from "@se/compact";
import { expect, test } from "vitest";
import { effectsOf } from "../src/calls/effects.ts";
import { createConversation, createHarness } from "../src/index.ts";
import { withShortened } from "../src/results/old-data.ts";
import { foldedReadNotice, pointerTo, targetOf } from "../src/results/repeats.ts";

const handle = "se://3f9a1c07be52";
const result = (text, more = {}) => ({ role: "tool", id: "r", callId: "c", text, ...more });
const READ = { id: "c", name: "read", input: { path: "a.js" } };
const reply = (id, call = READ) => ({ role: "assistant", id, text: "", calls: [call] });

test.each([
  [`[Receipt ${handle}: passed.]\nok`, "receipt"],
  [`[${handle} excerpt of JSON]\n{}`, "excerpt"],
  [pointerTo(handle), "pointer"],
  [`Edited a.js.\n\n[then_run]\n[Receipt ${handle}: passed.]`, "receipt"],
  [`See\n[Receipt ${handle}: passed.]`, undefined],
  [`one\ntwo\n[then_run]\n[Receipt ${handle}: passed.]`, undefined],
])("a result that was stored as the text %j is a %s", (text, kind) => {
  expect(withShortened(result(text)).shortened).toEqual(kind && { kind, handle });
});

test("a shortened result is not taken for a file's text, whatever it says", () => {
  const shortened = { kind: "excerpt", handle };
  for (const call of [READ, { name: "bash", input: { command: "cat a.js" } }]) {
    expect(effectsOf(call, { text: "one", shortened })).toContainEqual({ kind: "read", path: "a.js" });
  }
});

test("an edit is confirmed by the tool's own words in an excerpt", () => {
  const call = { name: "write", input: { path: "a.js", content: "one" } };
  const answer = { text: "[Not all is shown]\nWrote it.", shortened: { kind: "excerpt", handle } };
  expect(effectsOf(call, answer)).toMatchObject([{ kind: "write" }]);
});

test("only the pointer of a repeat leads to the last such result", () => {
  const first = result("one");
  function target(text, call = READ) {
    const pointer = result(text, { shortened: { kind: "pointer", handle } });
    return targetOf(pointer, [reply("a", call), first, reply("b", call), pointer]);
  }
  expect(target("As above.")).toBe(first);
  expect(target(`${foldedReadNotice(handle)}]\nUnchanged.`)).toBeUndefined();
  expect(target("Edited.", { ...READ, name: "edit", input: { path: "a.js", then_run: "make" } })).toBeUndefined();
});

test("the field is neither counted nor archived", () => {
  const bare = result(pointerTo(handle));
  const transcriptOf = (message) => transcribe([reply("a"), message], () => handle).text;
  expect(estimateTokens(withShortened(bare))).toBe(estimateTokens(bare));
  expect(transcriptOf(withShortened(bare))).toBe(transcriptOf(bare));
});

test("a result whose text is replaced is no longer said to be shortened", () => {
  const conversation = createConversation({ tools: () => ["harness_recall"] });
  conversation.add(reply("a"));
  conversation.add(result(pointerTo(handle)));
  expect(conversation.messages()[1].shortened).toEqual({ kind: "pointer", handle });
  conversation.add({ type: "edit", id: "r", message: result("one") });
  expect(conversation.messages()[1].shortened).toBeUndefined();
});

test("a program that keeps only the text still gets a file back through a pointer", async () => {
  const messages = [reply("a"), result("const one = 1;"), reply("b"), result(pointerTo(handle), { id: "s" })];
  const { text } = await createHarness().runTool("harness_recall", { file: "a.js" }, { messages });
  expect(text).toContain("const one = 1;");
  expect(text).not.toContain("Same output");
});
