import { readFileSync } from "node:fs";
import { createStore } from "@se/store";
import { unstorageDriver } from "@se/store/unstorage";
import fc from "fast-check";
import { createStorage } from "unstorage";
import { expect, test } from "vitest";

const storeOn = (storage) =>
  createStore({ driver: unstorageDriver(storage, { timeoutMs: 20 }), conversationId: "chat" });

test.each([
  ["never answers", () => new Promise(() => undefined)],
  ["fails", () => Promise.reject(new Error("bad password for cache.internal"))],
])("when the storage %s, every operation says that the archive is unavailable and no more", async (_name, answer) => {
  const store = storeOn({ getItem: answer, setItem: answer, getKeys: answer });
  for (const work of [
    () => store.put("a"),
    () => store.recall({ handle: store.handleOf("a") }),
    () => store.recall({}),
    () => store.recall({ search: "a" }),
  ]) {
    await expect(work()).rejects.toThrow(/^The archive is unavailable\.$/);
  }
});

test("a damaged or newer record is named, and archiving its text again mends it", async () => {
  const storage = createStorage();
  const store = storeOn(storage);
  const { handle } = await store.put("kept");
  const key = (await storage.getKeys()).find((name) => name.includes(":text:"));
  const record = await storage.getItem(key);
  await storage.setItem(key, { ...record, version: 2 });
  await expect(store.get(handle)).rejects.toThrow("it has format 2");
  await storage.setItem(key, { ...record, text: "changed" });
  await expect(store.get(handle)).rejects.toThrow("damaged");
  await store.put("kept");
  expect((await store.get(handle)).text).toBe("kept");
});

/** As unstorage's S3 driver behaves: it lists the first 1,000 keys, and a bucket that is not there swallows writes. */
function bucket({ exists = true, turn = async () => {} } = {}) {
  const objects = new Map(Array.from({ length: 1000 }, (_, n) => [`assets:${n}`, "x"]));
  const driver = {
    name: "s3",
    hasItem: (key) => objects.has(key),
    getItem: (key) => turn().then(() => objects.get(key) ?? null),
    setItem: (key, value) => turn().then(() => void (exists && objects.set(key, value))),
    getKeys: () => [...objects.keys()].sort().slice(0, 1000),
  };
  const open = (conversationId = "chat") =>
    createStore({ driver: unstorageDriver(createStorage({ driver }), { timeoutMs: 60_000 }), conversationId });
  return { objects, open };
}

test("in a bucket with many other keys, a new instance lists and finds every text of its conversation", async () => {
  const { open } = bucket();
  const store = open();
  await Promise.all(Array.from({ length: 1600 }, (_, n) => store.put(`parcel ${n}`)));
  await open().put("the missing crate");
  await open("other").put("another crate");
  expect(await open().list()).toHaveLength(1601);
  const found = await open().recall({ search: "crate" });
  expect(found).toContain("the missing crate");
  expect(found).not.toContain("another crate");
});

test("in whatever order a bucket answers several writers, every text is listed", async () => {
  async function race(scheduler) {
    const { open } = bucket({ turn: () => scheduler.schedule(Promise.resolve()) });
    const texts = ["one", "two", "three", "four"];
    await scheduler.waitFor(Promise.all(texts.map((label) => open().put(label, { label }))));
    const listed = await scheduler.waitFor(open().list());
    expect(listed.map(({ label }) => label).sort()).toEqual(texts.toSorted());
  }
  await fc.assert(fc.asyncProperty(fc.scheduler(), race), { seed: 1, numRuns: 200 });
});

// The samples are never edited or made again.
test.each(["index-v1", "index-v2"])("the texts in %s are listed beside new ones", async (name) => {
  const { objects, open } = bucket();
  const sample = readFileSync(new URL(`../../../tests/formats/${name}/bucket.json`, import.meta.url), "utf8");
  for (const [key, value] of Object.entries(JSON.parse(sample))) objects.set(key, value);
  await open().put("a new crate");
  const found = await open().recall({ search: "crate" });
  for (const age of ["first", "second", "new"]) expect(found).toContain(`${age} crate`);
});

test("texts that were stored without an index are still listed", async () => {
  const { objects, open } = bucket();
  await open().put("old");
  for (const key of objects.keys()) if (!/:(?:entry|text):/.test(key)) objects.delete(key);
  await open().put("new");
  expect(await open().list()).toHaveLength(2);
});

test("a bucket that is not there takes no text", async () => {
  await expect(bucket({ exists: false }).open().put("a")).rejects.toThrow(/^The archive is unavailable\.$/);
});
