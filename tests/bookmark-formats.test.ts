// A whole shared store, with a bookmark of version 1, as the middleware left it after each request of the history
// beside it. The sample is never edited or made again.
import { unstorageDriver } from "@se/store/unstorage";
import { createStorage } from "unstorage";
import { expect, test } from "vitest";
import { isFolded, open, outputsOf, reachable } from "../adapters/ai-sdk/test/fixtures.ts";
import { readText } from "./repository.ts";

const sample = (name) => JSON.parse(readText("tests/formats/bookmark-v1", name));
const HISTORY = sample("history.json");
const STORE = sample("store.json");
const OPTIONS = { conversationId: "support-17", pressureTokens: 3500 };

async function openSample() {
  const storage = createStorage();
  for (const [key, value] of Object.entries(STORE)) await storage.setItem(key, value);
  return open({ ...OPTIONS, driver: unstorageDriver(storage) });
}

test("a conversation with an old bookmark goes on folded, with no warning, and every result can be recalled", async () => {
  const { send, recall, warnings } = await openSample();
  const prompt = await send(HISTORY);
  expect(isFolded(prompt)).toBe(true);
  expect(prompt).toEqual(await open(OPTIONS).send(HISTORY));

  const textsOf = (messages) => outputsOf(messages).map(({ value }) => value.stdout ?? value);
  const available = [...textsOf(prompt), await reachable(prompt, recall)].join("\n");
  expect(textsOf(HISTORY).filter((text) => !available.includes(text))).toEqual([]);
  expect(warnings).toEqual([]);
});

test("the texts beside an old bookmark are listed and recalled without the history, and the bookmark is not", async () => {
  const { recall, warnings } = await openSample();
  const records = Object.values(STORE).map((value) => JSON.parse(value));
  const texts = records.filter(({ text, label }) => text && label !== "bookmark");
  expect(texts).toHaveLength(3);
  const listing = await recall({});
  for (const { id, text } of texts) {
    const handle = `se://${id.split(".")[1]}`;
    expect(listing).toContain(handle);
    expect(await reachable(handle, recall)).toContain(text);
  }
  expect(listing).not.toContain("bookmark");
  expect(warnings).toEqual([]);
});
