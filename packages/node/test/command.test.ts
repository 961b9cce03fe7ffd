import { readFileSync, statSync } from "node:fs";
import { createConversation } from "@se/harness";
import { hostConversation, optionsIn } from "@se/node";
import { expect, test } from "vitest";
import { newDisk } from "./repositories.ts";

const ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b1A\u202e";

function start() {
  const { at, repository, open } = newDisk();
  repository("app");
  const project = open("app");
  const client = { name: "Host", can: [], file: { path: at("view.txt"), maxLines: 30 } };
  function session() {
    const options = { session: "one", tools: () => [], report() {} };
    const conversation = createConversation(optionsIn(project, options));
    const { answer } = hostConversation(project, conversation, options);
    return { conversation, evolve: async (words, more) => (await answer(words, { ...client, ...more })).text };
  }
  return { project, session, file: client.file.path, reopen: () => open("app") };
}

test("a switch reaches the project's open sessions, later ones and the next start, and off stays in its session", async () => {
  const { session, reopen } = start();
  const first = session();
  const other = session();
  await other.evolve("off");
  expect(await first.evolve("pack off")).toBe("pack is off. Saved in .self-evolve/config.json.");
  await first.evolve("profile lean");
  expect([first.conversation.settings.reducer, other.conversation.settings.reducer]).toEqual([true, false]);
  await other.evolve("on");
  for (const settings of [other.conversation.settings, session().conversation.settings, reopen().config])
    expect(settings).toMatchObject({ pack: false, profile: "lean" });
});

test("the file of a long text is private, and has no secrets and no escape codes", async () => {
  const { project, session, file } = start();
  const { conversation, evolve } = session();
  const text = `Use ghp_${"Zq7Lm2Xc9".repeat(4)} ${ESCAPES}now`;
  conversation.add({ role: "user", id: "prompt", text });
  for (const words of ["view", `show ${(await project.store.put(text)).handle}`]) {
    expect(await evolve(words)).toContain(`All of it is in ${file}`);
    expect(readFileSync(file, "utf8")).toMatch(/Use (?!ghp_)[ -~]*now\n$/);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  }
});

test("quoted text is cleaned for a terminal, and the host's colours are kept", async () => {
  const { project, session } = start();
  const { conversation, evolve } = session();
  await conversation.lessons.add(`Baskets ${ESCAPES}need care`);
  await conversation.runTool("harness_track", { key: "port", value: `54${ESCAPES}33` });
  await project.store.put("A log", { label: `npm ${ESCAPES}test` });
  for (const words of ["", "lessons", "show", ESCAPES]) expect(await evolve(words)).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  const paint = (_tone, text) => `\x1b[1m${text}`;
  expect(await evolve("lessons", { paint })).toContain("\x1b[1mBaskets need care");
});
