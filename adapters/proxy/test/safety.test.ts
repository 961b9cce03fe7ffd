import { memoryDriver } from "@se/store";
import { expect, test } from "vitest";
import { startProxy } from "../src/index.ts";
import { BODIES, HANDLE, PATHS, recall, run, startPair, startUpstream } from "./wire.ts";

test.each([
  ["a web page", { origin: "https://shop.example" }, 403, "web pages"],
  ["a page with no origin", { origin: "null" }, 403, "web pages"],
  ["a page's image or link", { "sec-fetch-site": "cross-site" }, 403, "web pages"],
  ["a page whose name leads to this machine", { host: "shop.example:8787" }, 403, "web pages"],
  ["a Claude subscription's token", { authorization: "Bearer sk-ant-oat01-dummy" }, 403, "se wrap claude"],
  ["a Claude subscription's beta", { "anthropic-beta": "a-1, oauth-2025-04-20" }, 403, "se wrap claude"],
  ["a WebSocket", { connection: "Upgrade", upgrade: "websocket" }, 426, "POST"],
])("a request from %s is refused and not sent on", async (_name, headers, status, text) => {
  const { send, seen } = await startPair();
  expect(await send("/v1/messages", undefined, { headers, method: "GET" })).toMatchObject({
    status,
    text: expect.stringContaining(text),
  });
  expect(seen).toEqual([]);
});

test("it listens on loopback, and no path or header sends a request to another server", async () => {
  const other = await startUpstream();
  const { host } = new URL(other.url);
  const { proxy, send, seen } = await startPair();
  expect(proxy.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await send(`${other.url}/v1/responses`, "{}")).status).toBe(400);
  await send(`//${host}/v1/responses`, "{}");
  await send("/v1/responses", "{}", { headers: { host, "x-forwarded-host": host } });
  expect([seen.length, other.seen.length]).toEqual([2, 0]);
});

test.each([
  [{ upstream: "api.example" }, /must be a URL/],
  [{ upstream: "http://me:hunter2@127.0.0.1" }, /^The upstream must have no user name or password\. [^2]*$/],
  [{ upstream: "http://127.0.0.1", settings: { profile: "mean" } }, /profile/],
])("it does not start with %j", (options, message) => expect(startProxy(options)).rejects.toThrow(message));

test.each(PATHS)("on %s, recall reaches only its own conversation, and no key is stored", async (path) => {
  const memory = memoryDriver();
  const written = [];
  const driver = { ...memory, write: (stored) => written.push(stored) && memory.write(stored) };
  const { through } = await startPair({ driver });
  const body = BODIES[path];
  const opening = run("call_1", "order");
  const payroll = run("call_2", "payroll");
  const handle = (await through(path, body([opening, payroll]))).match(new RegExp(HANDLE, "g")).at(-1);
  const looks = [recall("call_3", { handle, lines: "100-102" }), recall("call_4", { search: "payroll 20[5]" })];
  const found = (sent) => [sent.includes("payroll 100"), sent.includes("payroll 205")];

  expect(found(await through(path, body([opening, payroll, ...looks])))).toEqual([true, true]);
  for (const headers of [
    { authorization: "Bearer second-key" },
    { "x-api-key": "third-key" },
    { "ocp-apim-subscription-key": "fourth" },
  ]) {
    const ofAnotherKey = await through(path, body([opening, ...looks]), { headers });
    expect(found(ofAnotherKey)).toEqual([false, false]);
    expect(ofAnotherKey).toContain("is not in the archive");
  }
  // Another user of the same app and key, who typed the same prompt and got the same first result.
  expect(found(await through(path, body([run("call_9", "order"), ...looks])))).toEqual([false, false]);
  // One whose history starts with the very same call, as when the app puts an example there.
  expect(found(await through(path, body([opening, looks[1]])))).toEqual([false, false]);
  expect(JSON.stringify(written)).toContain("payroll 100");
  expect(JSON.stringify(written)).not.toMatch(/(?:first|second|third)-key/);
});

test("a call that the client did not let run gets no answer from the archive", async () => {
  const [path] = PATHS;
  const { through } = await startPair();
  const [handle] = HANDLE.exec(await through(path, BODIES[path]([run("call_1", "order")])));
  const denied = ["call_2", "harness_recall", { handle, lines: "100-102" }, "The user denied this."];
  const sent = await through(path, BODIES[path]([run("call_1", "order"), denied]));
  expect(JSON.parse(sent).input.at(-1).output).toBe("The user denied this.");
});

test("an agent that takes over a conversation without the recall tool gets its whole history", async () => {
  const [path] = PATHS;
  const { through, warnings } = await startPair();
  const turns = [run("call_1", "order")];
  expect(await through(path, BODIES[path](turns))).toMatch(HANDLE);
  expect(JSON.parse(await through(path, BODIES[path](turns, ["bash"])))).toEqual(BODIES[path](turns, ["bash"]));
  expect(warnings).toEqual([expect.stringContaining("no harness_recall")]);
});
