// Whole shared stores, as the middleware left them after each request of the history beside them, and histories whose
// replies carry its marks. The samples are never edited or made again.
import { unstorageDriver } from "@se/store/unstorage";
import { createStorage } from "unstorage";
import { expect, onTestFinished, test, vi } from "vitest";
import { isFolded, open, outputsOf, reachable } from "../adapters/ai-sdk/test/fixtures.ts";
import { readText } from "./repository.ts";

const sample = (path) => JSON.parse(readText("tests/formats", path));
const HISTORY = sample("bookmark-v1/history.json");
const STORE = sample("bookmark-v1/store.json");
const OPTIONS = { conversationId: "support-17", pressureTokens: 3500 };
const CLAUDE = { modelId: "claude-sonnet-4-6" };
/** The samples fit this window by our estimate, but not by their provider's count. Nothing is folded for its price. */
const SMALL_WINDOW = { window: 16_000, minFoldTokens: 1e9 };

async function openSample(store = STORE, options = OPTIONS) {
  const storage = createStorage();
  for (const [key, value] of Object.entries(store)) await storage.setItem(key, value);
  return open({ ...options, driver: unstorageDriver(storage) });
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

async function openVersion3() {
  const options = { ...SMALL_WINDOW, conversationId: "support-17" };
  return {
    ...(await openSample(sample("bookmark-v3/store.json"), options)),
    history: sample("bookmark-v3/history.json"),
  };
}

test("a conversation with a bookmark of version 3 has every result in view or in the archive", async () => {
  const { history, send, recall, warnings } = await openVersion3();
  const prompt = await send(history, CLAUDE);
  const available = [...outputsOf(prompt).map(({ value }) => value), await reachable(prompt, recall)].join("\n");
  expect(outputsOf(history).filter(({ value }) => !available.includes(value))).toEqual([]);
  expect(await recall({})).toContain("folded turns");
  expect(await recall({})).not.toMatch(/bookmark|journal/);
  expect(warnings).toEqual([]);
});

// Bookmarks are a cache that other versions ignore. When the version is raised, move this test to the new sample.
test("a bookmark of the current version brings back the fold that the provider's counts led to", async () => {
  const { history, send } = await openVersion3();
  expect(isFolded(await send(history, CLAUDE))).toBe(true);
  expect(isFolded(await open(SMALL_WINDOW).send(history, CLAUDE))).toBe(false);
});

test.each([
  ["the provider's counts", "counted.json", SMALL_WINDOW],
  ["an expired cache", "cold.json", { prices: { input: 3, cacheRead: 0.003, cacheWrite: 3.75 }, minFoldTokens: 1000 }],
])("request marks of version 1 bring back the fold that %s led to", async (_cause, name, options) => {
  const history = sample(`request-mark-v1/${name}`);
  // At the time of the last reply, so that the cache has not expired since.
  vi.useFakeTimers({ toFake: ["Date"], now: history.at(-2).content[0].providerOptions.se.request.counted.at });
  onTestFinished(() => vi.useRealTimers());
  const { send, recall, warnings } = open(options);
  const prompt = await send(history, CLAUDE);
  expect(isFolded(prompt)).toBe(true);
  expect(await reachable(prompt, recall)).toContain(outputsOf(history)[0].value);
  expect(warnings).toEqual([]);

  const unmarked = JSON.parse(JSON.stringify(history), (key, value) => (key === "providerOptions" ? undefined : value));
  expect(isFolded(await open(options).send(unmarked, CLAUDE))).toBe(false);
});
