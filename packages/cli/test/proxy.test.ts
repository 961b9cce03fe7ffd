import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { noRedis, startRedis } from "@se/store/test/redis";
import { startAnthropic } from "@test/hosts/anthropic.ts";
import { startGateway } from "@test/hosts/gateway.ts";
import { FAILURE, FILES, PASSING_LINE } from "@test/hosts/project.ts";
import { HANDLE, lastResult, rewritesIn, seenIn } from "@test/hosts/requests.ts";
import { expect, onTestFinished, test } from "vitest";
import { AGENTS, CALLS, MODEL } from "../../../adapters/proxy/test/agents.ts";
import { newUser } from "./se.ts";

const KEY = "key-of-the-agent";

async function serve(user, ...flags) {
  const child = user.start(["proxy", "--port", "0", ...flags]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const [line] = await once(child.stdout, "data");
  const finished = user.finish(child);
  return { url: /http:\/\/[\d.:]+/.exec(line)[0], stop: () => child.kill("SIGINT") && finished };
}

/** The first prompt goes to one proxy, and the second to the one that `next` gives. */
async function workOn(protocol, user, flags, next) {
  user.write("run.test.js", FILES["run.test.js"]);
  const server = await startAnthropic();
  const upstream = protocol === "anthropic" ? server.url : `${await startGateway(server)}/v1`;
  const start = (as = user) => serve(as, "--upstream", upstream, ...flags);
  const work = await AGENTS[protocol]({ cwd: user.cwd, home: user.home, apiKey: KEY, stream: false });
  const first = await start();
  server.steps.push(
    CALLS.shell("node run.test.js"),
    { name: "harness_note", input: { insight: "The basket is totalled in cents." } },
    // A listing has times in it, so only a stored decision gives the same bytes again.
    CALLS.recall({}),
    "One fails.",
  );
  const history = await work(first.url, [{ role: "user", content: "Run the tests." }]);
  const second = await next(first, start);
  server.steps.push(
    (request) => CALLS.recall({ handle: HANDLE.exec(seenIn(request))[0], search: "number 20 " }),
    { name: "harness_state", input: { query: "basket" } },
    "That is all.",
  );
  await work(second.url, [...history, { role: "user", content: "What passed?" }]);

  const { requests, refusals } = server;
  expect([refusals, rewritesIn(requests)]).toEqual([[], []]);
  expect(lastResult(requests[1])).toContain(FAILURE);
  expect(lastResult(requests[1])).not.toContain(PASSING_LINE);
  expect(lastResult(requests.at(-2))).toContain(PASSING_LINE);
  expect(lastResult(requests.at(-1))).toContain("totalled in cents");
  expect(seenIn(requests.at(-1))).not.toContain("se:unanswered");
  return second;
}

test.each(Object.keys(AGENTS))("an SDK's agent on %s recalls and keeps a lesson across a restart", async (protocol) => {
  const user = newUser();
  const second = await workOn(protocol, user, [], async (first, start) => {
    expect(await first.stop()).toMatchObject({
      code: 0,
      stderr: "",
      stdout: expect.stringContaining("4 requests, 1 receipt"),
    });
    return start();
  });
  await second.stop();
  const stored = globSync("*/archive/*.se", { cwd: user.projects });
  expect(stored.length).toBeGreaterThan(1);
  for (const path of stored) expect(path + readFileSync(join(user.projects, path))).not.toContain(KEY);

  const listing = (await user.se(["recall", "--proxy"])).stdout;
  const handles = listing.match(new RegExp(HANDLE, "g"));
  expect(handles).toHaveLength(1);
  expect((await user.se(["recall", handles[0]])).stdout).toContain(PASSING_LINE);
  expect((await user.se(["recall", "--proxy", "--search", "number 20 "])).stdout).toContain(PASSING_LINE);
  const { rows } = JSON.parse((await user.se(["stats", "--json", "--by", "model"])).stdout);
  expect(rows).toMatchObject([{ name: MODEL, requests: 7, receipts: 1 }]);
  await user.se(["gc", "--all"]);
  expect(globSync("*/archive/*.se", { cwd: user.projects })).toEqual([]);
});

test.skipIf(noRedis)("two instances with no disk in common share a conversation through Redis", async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const flags = ["--redis", `redis://127.0.0.1:${redis.port}`];
  const second = await workOn("responses", newUser(), flags, (_first, start) => start(newUser()));
  expect(await second.stop()).toMatchObject({ code: 0, stderr: "" });
});

test.each([
  [[], 2, "--upstream"],
  [["--upstream", "api.example"], 1, "must be a URL"],
  [["--upstream", "http://127.0.0.1", "--port", "70000"], 2, "0 to 65535"],
  [["--upstream", "http://127.0.0.1", "--host", ""], 1, "--host must be"],
  [["--upstream", "http://127.0.0.1", "--redis", "cache"], 1, "redis://"],
])("se proxy %j is refused", async (flags, code, message) => {
  expect(await newUser().se(["proxy", ...flags])).toMatchObject({ code, stderr: expect.stringContaining(message) });
});
