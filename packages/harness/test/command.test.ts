import { createConversation } from "@se/harness";
import { answerCommand, commandHint, completeCommand } from "@se/harness/internal";
import { createStore } from "@se/store";
import { expect, test } from "vitest";

const EVERYTHING = ["unfold", "change-tools", "then_run", "remind"];
const prices = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
const request = { model: { id: "test", prices, window: 200_000 }, fixedTokens: 1000 };
const sourceOf = (n) => Array.from({ length: 150 }, (_, line) => `export const v${n}_${line} = ${line};`).join("\n");

function start(abilities = {}) {
  const store = createStore();
  const conversation = createConversation({ store, tools: () => ["read", "harness_recall"] });
  const host = {
    name: "Host",
    can: EVERYTHING,
    archive: store,
    stateFolder: "/state",
    isFile: (path) => path === "My Notes.md",
    request,
    ...abilities,
  };
  async function evolve(typed = "") {
    const { lines, failed } = await answerCommand(typed, conversation, host);
    const text = lines.map((line) => line.map((span) => span.text).join("")).join("\n");
    return failed ? `Error: ${text}` : text;
  }
  const complete = async (typed) => (await completeCommand(typed, conversation, host)).map(({ value }) => value);
  function readFiles(count) {
    conversation.add({ role: "user", id: "prompt", text: "Read them." });
    for (let n = 0; n < count; n++) {
      const call = { id: `call${n}`, name: "read", input: { path: `m${n}.js` } };
      conversation.add({ role: "assistant", id: `reply${n}`, text: "", calls: [call] });
      conversation.add({ role: "tool", id: `result${n}`, callId: call.id, text: sourceOf(n) });
    }
    conversation.add({ role: "assistant", id: "answer", text: "All read.", calls: [] });
  }
  return { store, conversation, evolve, complete, readFiles };
}

function fileOf(maxLines) {
  const file = {
    maxLines,
    text: "",
    save(text) {
      file.text = text;
      return "/view.txt";
    },
  };
  return file;
}

test.each([
  [EVERYTHING, []],
  [["remind"], ["unfold", "bpe"]],
  [["unfold"], ["fusion", "bpe"]],
])("a host that can %j has the same words in its help, hint and completions, less %j", async (can, lacking) => {
  const { evolve, complete, conversation } = start({ can });
  const words = await complete("");
  expect((await start().complete("")).filter((word) => !words.includes(word))).toEqual(lacking);
  expect(commandHint(can)).toBe(`[${words.join("|")}]`);
  expect((await evolve("help")).match(/(?<=^\/evolve )\w+/gm)).toEqual(words);
  for (const word of lacking) expect(await evolve(word)).toMatch(/^Error: Host (cannot|has neither) /);
  expect(conversation.settings).toMatchObject({ bpe: true, fusion: true });
});

test("a wrong word gets the list, and a wrong argument gets its word's usage and changes nothing", async () => {
  const { evolve, conversation } = start();
  await conversation.lessons.add("Use pnpm here");
  expect(await evolve("constructor")).toBe(
    `Error: "constructor" is not a command. These are:\n${await evolve("help")}`,
  );
  expect(await evolve("pack maybe")).toBe("Error: Use /evolve pack on|off");
  expect(await evolve("profile fast")).toBe("Error: Use /evolve profile balanced|lean|append-only");
  expect(await evolve("off now")).toBe("Error: Use /evolve off");
  expect(await evolve("show a b")).toBe("Error: Use /evolve show [HANDLE]");
  for (const wrong of ["remove", "clear all", "drop"])
    expect(await evolve(`lessons ${wrong}`)).toBe("Error: Use /evolve lessons [remove ID|clear]");
  expect(await evolve()).toMatch(/^self-evolve, profile balanced\n\nNo requests yet[\s\S]*pack +on [\s\S]*1 lesson\n/);
});

test("words may be typed in any case, and a path keeps its own", async () => {
  const { evolve } = start();
  expect(await evolve("  PACK   Off ")).toBe("pack is off.");
  expect(await evolve('Pin "My Notes.md"')).toContain("Pinned My Notes.md");
  expect(await evolve("pin my notes.md")).toContain("is not a file");
});

test("arguments are completed, until they are whole", async () => {
  const { evolve, complete, readFiles, store, conversation } = start();
  readFiles(2);
  await evolve("pin m0.js");
  const { handle } = await store.put("A log");
  await conversation.lessons.add("Use pnpm here");
  const [{ id }] = await conversation.lessons.list();
  expect(await complete("pack o")).toEqual(["pack on", "pack off"]);
  expect(await complete("pin ")).toEqual(["pin m1.js"]);
  expect(await complete("unpin ")).toEqual(["unpin m0.js"]);
  expect(await complete("show ")).toEqual([`show ${handle}`]);
  expect(await complete("lessons ")).toEqual(["lessons remove", "lessons clear"]);
  expect(await complete("lessons remove ")).toEqual([`lessons remove ${id}`]);
  for (const whole of ["pin", "pack on", "reset "]) expect(await complete(whole)).toEqual([]);
});

test("the status shows only what the host has, and a reset empties it", async () => {
  const { evolve, conversation } = start({ can: ["remind"] });
  await conversation.afterReply(
    { usage: { input: 5000, output: 10, cacheRead: 0, cacheWrite: 0 }, calls: [] },
    request,
  );
  expect(await evolve()).toMatch(
    /plain Host, estimated, 1 request\n +bill .* lost at API prices[\s\S]*fusion +on +0 reminders/,
  );
  expect(await start().evolve()).toContain("0 then_run, 0 reminders");
  expect(await start({ can: [] }).evolve()).not.toContain("fusion");
  await evolve("reset");
  expect(await evolve("status")).toContain("No requests yet.");
});

test("a switch applies even if it cannot be saved, and none can be set while everything is off", async () => {
  const { evolve, conversation } = start({
    saveSettings() {
      throw new Error("The disk is full.");
    },
  });
  expect(await evolve("reducer")).toMatch(/^reducer is off.\nNot saved.* The disk is full.$/);
  await evolve("off");
  expect(await evolve("reducer on")).toContain("Use /evolve on first");
  await evolve("on");
  expect(conversation.settings).toMatchObject({ reducer: false, pack: true });
});

test("a long text goes to the pager, or else to the file, or else into the answer", async () => {
  async function show(abilities) {
    const { evolve, store } = start(abilities);
    return evolve(`show ${(await store.put("one\ntwo", { label: "npm test" })).handle}`);
  }
  const paged = [];
  const file = fileOf(30);
  expect(await show({ file, page: async (_title, text) => void paged.push(text) })).toBe("");
  expect([paged, file.text]).toEqual([["one\ntwo"], ""]);
  expect(await show({ file })).toMatch(/^se:\/\/\w+ npm test \(7 characters\)\nAll of it is in \/view.txt$/);
  expect(file.text).toBe("one\ntwo");
  expect(await show()).toBe("one\ntwo");
});

test("an answer that the host has no room for is cut, and is whole in its file", async () => {
  const file = fileOf(3);
  const { evolve, conversation } = start({ file });
  for (const lesson of ["Use pnpm here", "Port 8080 is taken"]) await conversation.lessons.add(lesson);
  expect((await evolve("lessons")).split("\n").slice(2)).toEqual(["… All of it is in /view.txt"]);
  expect(file.text.split("\n")).toHaveLength(4);
  expect(await evolve("lessons clear")).toBe("Removed 2 lessons.");
});

test("with no path, pin lists the newest of each kind, or asks the host's picker", async () => {
  const listing = start({ listed: 1 });
  expect(await listing.evolve("pin")).toContain("nothing to pin yet");
  listing.readFiles(3);
  expect(await listing.evolve("pin")).toMatch(/:\nm2.js\nresult2 {2}read m2.js: .*\nanswer {2}a reply: All read.$/);

  const picking = start({ pick: async (_title, items) => items.at(-1) });
  picking.readFiles(3);
  expect(await picking.evolve("pin")).toMatch(/^Pinned a reply: All read./);
  expect(await picking.evolve("unpin")).toMatch(/^Unpinned a reply/);

  const cancelling = start({ pick: async () => undefined });
  cancelling.readFiles(1);
  expect([await cancelling.evolve("pin"), cancelling.conversation.pins()]).toEqual(["", []]);
});

test("fold and unfold change the view, but not while the agent is at work", async () => {
  const { evolve, readFiles } = start();
  readFiles(20);
  expect(await evolve("fold")).toMatch(/^Folded \d+ turns/);
  expect(await evolve("view")).not.toContain(sourceOf(1));
  expect(await evolve("unfold")).toMatch(/^Brought back \d+ turns/);
  expect(await evolve("view")).toContain(sourceOf(1));
  for (const word of ["fold", "unfold"]) expect(await start({ isAtWork: true }).evolve(word)).toContain("at work");
});

test("the status says when a model's prices are not its own", async () => {
  const statusFor = (id) => start({ request: { ...request, model: { id } } }).evolve();
  expect(await statusFor("claude-opus-4-9")).toContain("priced as claude-opus-4-8");
  expect(await statusFor("homemade")).toContain("typical ratios");
  expect(await statusFor("claude-opus-5-6")).not.toContain("no known price");
});
