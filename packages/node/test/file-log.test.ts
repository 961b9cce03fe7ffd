import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { linesIn } from "../src/journal/lines.ts";

const [TOKEN, OTHER] = ["Zq7Lm2Xc9", "Hb4Tn8Wd1"].map((part) => `ghp_${part.repeat(4)}`);
const KEY_LINE = "MIIEvQ7bK3".repeat(6);

/** Writes events that quote from the client's messages. */
function written(events, messages, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "se-log-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "log");
  for (const event of events) linesIn(path, { ...options, sourcesOf: () => messages }).append(event);
  const read = (record) => linesIn(path).read(record && (() => record)).lines;
  return { stored: readFileSync(path, "utf8"), read };
}

/** A session in which a password is changed, and a digest that quotes it in other forms. */
function session(first, second) {
  const input = { api_key: first, pin: { password: 4821 }, headers: [{ name: "X-Api-Key", value: second }] };
  const messages = [
    { id: "a", text: `1\tPORT=1\n2\tDB_PASSWORD=${first}\n3\tURL=postgres://shop:${first}@db/shop` },
    { id: "b", text: `1\tPORT=1\n2\tDB_PASSWORD=${second}\n3\tDB_PASSWORD=${first}` },
    { id: "c", text: "", calls: [{ id: "1", input }] },
  ];
  const digest = `<file>\nDB_PASSWORD=${second}\n</file>\nlogin api_key=${first}\n- DB_PASSWORD=${first}`;
  return { messages, events: [...messages, { digest }, { belief: [["db password", second]] }] };
}

test("a log is the same whatever its passwords are, and reads back exactly beside the client's record", () => {
  const password = fc.stringMatching(/^[a-z]{1,12}[0-9]{1,3}[!#]?$/);
  const usual = session("otter42", "Winter2040!");
  const { stored } = written(usual.events, usual.messages);
  expect(stored).not.toMatch(/otter|Winter|4821/);
  fc.assert(
    fc.property(password, password, (first, second) => {
      const { events, messages } = session(`q${first}`, `z${second}`);
      const log = written(events, messages);
      expect(log.stored).toBe(stored);
      expect(log.read(messages)).toEqual(events);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("tokens, private keys and escapes read back exactly", () => {
  const messages = [
    { id: "a", text: `"${TOKEN}" ${OTHER}\n${TOKEN}, and a [se:masked github-token] that was recalled` },
    { id: "b", text: `-----BEGIN PRIVATE KEY-----\n${KEY_LINE}\nQm2X==\n-----END PRIVATE KEY-----` },
    { id: "c", text: 'postgres://shop:pä\\ss7w@db/shop {"password": "a\\"b"}\r\nTOKEN=ss7w\r\n' },
  ];
  const events = [...messages, { text: TOKEN, note: null }, { text: "Nothing to hide." }];
  const { stored, read } = written(events, messages);
  expect([TOKEN, OTHER, KEY_LINE, "ss7w"].filter((secret) => stored.includes(secret))).toEqual([]);
  expect(read(messages)).toEqual(events);
});

test("a quote that was cut inside a password, or just after it, reads back exactly", () => {
  const messages = [{ id: "a", text: "DB_PASSWORD=Winter2040!\nconnect(\n  password=entered,\n)" }];
  const events = [{ text: "DB_PASSWORD=Winte… 6 more" }, { text: "password=entered…" }];
  const { stored, read } = written(events, messages);
  expect(stored).not.toMatch(/Winte|2040/);
  expect(read(messages)).toEqual(events);
});

test("a password is not given away by pointing at the same word in a sentence", () => {
  const messages = [{ id: "a", text: "The image is postgres, version 15." }];
  expect(written([{ text: "DB_PASSWORD=postgres" }], messages).stored).not.toContain("image");
});

test("a secret is read as a mask if the client no longer has it, or has several that would fit", () => {
  const said = (id, value) => ({ id, text: `DB_PASSWORD=${value}` });
  const { read } = written([said("a", "otter42")], [said("a", "otter42")]);
  const masked = [said("a", "[se:masked secret]")];
  expect([read(), read([]), read([said("x", "heron7"), said("y", "otter42")])]).toEqual([masked, masked, masked]);
  expect(read([said("renamed", "otter42")])).toEqual([said("a", "otter42")]);
});

test("a key is masked in a call's arguments, and not where it is an id of ours", () => {
  const call = { id: "a", calls: [{ id: "1", input: { account: { key: "Zq7Lm2Xc9" } } }] };
  const { stored, read } = written([call, { key: "68d948d9e017a648" }], [call]);
  expect(stored).not.toContain("Zq7");
  expect(read()[1]).toEqual({ key: "68d948d9e017a648" });
});

test("with masking off, a log needs nothing beside it", () => {
  const { events } = session("otter42", "heron7");
  expect(written(events, [], { maskSecrets: false }).read()).toEqual(events);
});
