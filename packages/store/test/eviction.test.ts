import { once } from "node:events";
import { readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createStore } from "@se/store";
import { fsDriver, holdTexts, prune } from "@se/store/fs";
import { expect, onTestFinished, test } from "vitest";
import { bytesIn, DAY, inProcess, lastUsed, namesIn, noise, open } from "./archive.ts";

async function aged({ store, fileOf }, text, days) {
  const { handle } = await store.put(text);
  lastUsed(fileOf(handle), days);
  return handle;
}

test("the cap evicts the least recently used, and a recall of an evicted text says so", async () => {
  const archive = open({ maxBytes: 40_000 });
  const { dir, driver, store } = archive;
  const handles = [];
  for (let i = 0; i < 30; i++) {
    handles.push(await aged(archive, noise(`${i}`), 100 - i));
    await driver.settled();
    await store.get(handles[0]);
    expect(bytesIn(dir)).toBeLessThanOrEqual(40_000);
  }
  const kept = (await store.list()).map(({ id }) => `se://${id}`);
  expect(kept.length).toBeGreaterThan(8);
  expect(kept.sort()).toEqual([handles[0], ...handles.slice(1 - kept.length)].sort());
  await expect(store.recall({ handle: handles[1] })).rejects.toThrow("it was evicted");
  await expect(store.recall({ handle: "se://0123456789ab" })).rejects.toThrow(/not in the archive\.$/);
  await store.put(noise("1"));
  await driver.settled();
  expect((await store.get(handles[1])).text).toBe(noise("1"));
});

test("many short-lived writers of small texts keep to the cap too, and not each of them sweeps", async () => {
  const { dir } = open();
  let sweeps = 0;
  const sharedWith = async () => ++sweeps && [dir];
  for (let i = 0; i < 200; i++) {
    const driver = fsDriver(dir, { maxBytes: 20_000, sharedWith });
    await createStore({ driver, conversationId: `chat ${i}` }).put(`text ${i}`);
    await driver.settled();
  }
  expect(bytesIn(dir)).toBeLessThanOrEqual(20_000);
  expect(sweeps).toBeLessThan(180);
});

test("a text larger than the cap stays until the next is written", async () => {
  const { driver, store } = open({ maxBytes: 100 });
  const { handle } = await store.put(noise("large"));
  await driver.settled();
  expect((await store.get(handle)).text).toBe(noise("large"));
});

test("an eviction that fails is reported, and the write stands", async () => {
  const errors = [];
  const sharedWith = () => Promise.reject(new Error("no access"));
  const { driver, store } = open({ maxBytes: 100, sharedWith, onEvictionError: ({ message }) => errors.push(message) });
  const { handle } = await store.put("text");
  await driver.settled();
  expect([errors, (await store.get(handle)).text]).toEqual([["no access"], "text"]);
});

test("what another process holds stays, whatever the limits, until that process is killed", async () => {
  const archive = open();
  const { dir, store } = archive;
  const [held, free] = [await aged(archive, "held", 90), await aged(archive, "free", 1)];
  const { child, said } = inProcess(dir, `holdTexts(dir).add(["${held.slice(5)}"]); say(1); process.stdin.resume();`);
  await Promise.race([once(child.stdout, "data"), said]);
  for (const dryRun of [true, false]) {
    const result = await prune([dir], { maxBytes: 0, maxAge: 0, dryRun });
    expect(result).toMatchObject({ removed: { texts: 1 }, kept: { texts: 1 }, held: { texts: 1 } });
  }
  expect((await store.get(held)).text).toBe("held");
  await expect(store.get(free)).rejects.toThrow("evicted");
  child.kill("SIGKILL");
  await said;
  await prune([dir], { maxAge: -Infinity });
  expect(readdirSync(dir)).toEqual([]);
});

test("a hold from another machine or container lasts a day past its last heartbeat", async () => {
  const archive = open();
  const handle = await aged(archive, "held", 90);
  const hold = join(archive.dir, "v1-0123456789ab-1-01234567.hold");
  writeFileSync(hold, `\n0123\n${handle.slice(5)}`);
  lastUsed(hold, 0.9);
  expect(await prune([archive.dir], { maxBytes: 0 })).toMatchObject({ removed: { texts: 0 } });
  lastUsed(hold, 1.1);
  expect(await prune([archive.dir], { maxBytes: 0 })).toMatchObject({ removed: { texts: 1 } });
});

test("held texts count towards the size, so others make room for them", async () => {
  const archive = open();
  const [old] = [await aged(archive, noise("old"), 9), await aged(archive, noise("new"), 1)];
  const hold = holdTexts(archive.dir);
  onTestFinished(hold.release);
  hold.add([old.slice(5)]);
  await prune([archive.dir], { maxBytes: 5000 });
  expect(namesIn(archive.dir, ".se")).toEqual([`${old.slice(5)}.se`]);
});

test("a text that a dying process had set aside comes back when it is recalled", async () => {
  const { dir, store, fileOf } = open();
  const { handle } = await store.put("kept");
  renameSync(fileOf(handle), join(dir, `${handle.slice(5)}-${"0".repeat(36)}.aside`));
  expect((await store.get(handle)).text).toBe("kept");
  expect(readdirSync(dir)).toEqual([`${handle.slice(5)}.se`]);
});

test("the record of what was evicted is bounded", async () => {
  const archive = open();
  const handle = await aged(archive, "text", 1);
  const record = join(archive.dir, "evicted-v1.txt");
  writeFileSync(record, "0123456789ab\n".repeat(90_000));
  await prune([archive.dir], { maxBytes: 0 });
  expect(statSync(record).size).toBeLessThan(600_000);
  await expect(archive.store.get(handle)).rejects.toThrow("evicted");
});

test("pruning by age spares a text that was read or archived again", async () => {
  const archive = open();
  const { dir, store } = archive;
  const [unused, read, again] = [
    await aged(archive, "unused", 40),
    await aged(archive, "read", 40),
    await aged(archive, "again", 40),
  ];
  await store.get(read);
  await store.put("again");
  expect(await prune([dir], { maxAge: 30 * DAY, dryRun: true })).toMatchObject({ removed: { texts: 1 } });
  expect(readdirSync(dir)).toHaveLength(3);
  expect(await prune([dir], { maxAge: 30 * DAY })).toMatchObject({ removed: { texts: 1 }, kept: { texts: 2 } });
  await expect(store.get(unused)).rejects.toThrow("evicted");
  expect((await store.get(again)).text).toBe("again");
});

test("pruning to a size takes the longest unused texts of all folders", async () => {
  const [a, b] = [open(), open()];
  const newest = await aged(a, "text 1", 1);
  await aged(a, "text 2", 9);
  const middle = await aged(b, "text 3", 5);
  await aged(b, "text 4", 7);
  const maxBytes = statSync(a.fileOf(newest)).size + statSync(b.fileOf(middle)).size;
  const { kept } = await prune([a.dir, b.dir, join(a.dir, "missing")], { maxBytes });
  expect(kept).toEqual({ texts: 2, bytes: maxBytes });
  expect([...namesIn(a.dir, ".se"), ...namesIn(b.dir, ".se")]).toEqual([newest, middle].map((h) => `${h.slice(5)}.se`));
});

test("pruning removes a dead writer's draft, but not a live one's or a stranger's file", async () => {
  const archive = open();
  await aged(archive, "text", 0);
  const [dead, live] = ["0", "1"].map((digit) => `${digit.repeat(36)}.tmp`);
  for (const name of [dead, live, "notes.se"]) writeFileSync(join(archive.dir, name), "x");
  lastUsed(join(archive.dir, dead), 2);
  await prune([archive.dir], { maxBytes: 0 });
  expect(readdirSync(archive.dir).sort()).toEqual([live, "evicted-v1.txt", "notes.se"]);
});

test("a page that a conversation writes again and again does not start a sweep each time", async () => {
  let sweeps = 0;
  const { dir } = open();
  const driver = fsDriver(dir, { sharedWith: async () => ++sweeps && [dir] });
  const page = { id: `${"a".repeat(32)}.000000000001`, kind: "text", label: "journal", chars: 6, createdAt: 0 };
  for (let i = 0; i < 10; i++) await driver.write({ ...page, text: `page ${i}` }).then(driver.settled);
  expect(sweeps).toBe(0);
});
