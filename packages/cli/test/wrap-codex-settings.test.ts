// What `se wrap codex` makes of the user's command line and settings. A script stands in for Codex.
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { BODIES, run } from "../../../adapters/proxy/test/wire.ts";
import { directToLoopback, openAiFor, outboundEnv } from "../src/wrap/codex-network.ts";
import { newUser } from "./se.ts";

/** It sends the `REQUESTS` to the address that it was given last, or else asks for models. It prints its arguments and the last answer. */
const CODEX = `
const args = process.argv.slice(2);
const url = /base_url="(http:.*)"/.exec(args.findLast((arg) => arg.includes("base_url=")) ?? "")?.[1];
(async () => {
  let reached;
  for (const [path, init] of url ? JSON.parse(process.env.REQUESTS) : []) reached = await (await fetch(url + path, init)).text();
  console.log(JSON.stringify({ args, reached }));
  process.exit(3);
})();`;

async function wrap(files, argsFor, requests = [["/models"]], user = newUser()) {
  const provider = createServer(async (request, response) => response.end(request.url + (await text(request))));
  await once(provider.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void provider.close());
  const withUrl = (text) => text.replaceAll("URL", `http://127.0.0.1:${provider.address().port}`);
  const { se, write, cwd } = user;
  for (const [name, text] of Object.entries(files)) write(`own/${name}`, withUrl(text));
  const program = write("bin/codex", `#!${process.execPath}\n${CODEX}`);
  chmodSync(program, 0o755);
  const env = { PATH: dirname(program), CODEX_HOME: join(cwd, "own"), REQUESTS: JSON.stringify(requests) };
  const { code, stdout, stderr } = await se(["wrap", "codex", ...argsFor.map(withUrl)], { env });
  expect(code).toBe(3);
  return { ...JSON.parse(stdout), stderr };
}

const FILES = {
  "config.toml": `\ufeffopenai_base_url = "URL/file/"\r\n[model_providers.corp]\r\nbase_url = "URL/corp"`,
  "work.config.toml": `openai_base_url = "URL/profile"`,
};

test.each([
  [["a prompt"], "/file"],
  [["exec", "--profile=work", "--", "-c"], "/profile"],
  [["-pwork", "exec", "-c", "openai_base_url=URL/flag", "a prompt"], "/flag"],
  [["-m", "login", "--config", 'model_provider="corp"'], "/corp"],
])("with %j the proxy stands before %s", async (typed, path) => {
  const { args, reached, stderr } = await wrap(FILES, typed);
  expect({ reached, stderr }).toEqual({ reached: `${path}/models`, stderr: "" });
  expect(args).toHaveLength(typed.length + 2);
});

test.each([
  [FILES, ["login"], /^$/],
  [FILES, ["--cloud"], /without the harness: with --cloud/],
  [FILES, ["-c", "model_provider=ollama"], /without the harness: the address of the provider ollama/],
  [{ "config.toml": 'token = "private' }, [], /^se: .*without the harness: \S+config.toml cannot be read as TOML.\n$/],
])("where the proxy has no place, Codex starts as it was typed: %#", async (files, typed, said) => {
  expect(await wrap(files, typed)).toEqual({ args: typed, stderr: expect.stringMatching(said) });
});

/** A request of the Codex with this id and token. A turn with no result is a call of one of our tools. */
function turnsOf(installation, token, ...turns) {
  const metadata = JSON.stringify({ request_kind: "turn", installation_id: installation });
  const headers = { authorization: `Bearer ${token}`, "thread-id": "thread", "x-codex-turn-metadata": metadata };
  const answered = turns.map(([id, name, input, result = `unsupported call: ${name}`]) => [id, name, input, result]);
  return ["/responses", { method: "POST", headers, body: JSON.stringify(BODIES["/v1/responses"](answered, ["bash"])) }];
}

test("a provider's changing token keeps its conversation, and no other program gets the project's lessons", async () => {
  const files = { ...FILES, installation_id: "own" };
  const flags = ["-c", "model_provider=corp", "-c", "model_providers.corp.auth.command=token"];
  const user = newUser();
  const lastOf = async (...requests) => (await wrap(files, flags, requests, user)).reached;
  const note = ["call_2", "harness_note", { insight: "The basket is totalled in cents." }];
  const looks = [
    ["call_3", "harness_recall", { search: "order 20[5]" }],
    ["call_4", "harness_state", { query: "basket" }],
  ];
  await lastOf(turnsOf("own", "first", run("call_1", "order"), note));
  expect(await lastOf(turnsOf("own", "second", ...looks))).toMatch(/order 205.*totalled in cents/);
  const ofAnother = await lastOf(turnsOf("other", "third", ...looks));
  expect(ofAnother).toContain("Nothing found");
  expect(ofAnother).not.toContain("order 205");
  expect((await user.se(["recall", "--search", "order 20[5]"])).stdout).toContain("order 205");
});

test("with no address of the user's, the login says which of OpenAI's is meant", () => {
  expect(openAiFor({ "chatgpt-account-id": "account" })).toBe("https://chatgpt.com/backend-api/codex");
  expect(openAiFor({ authorization: "Bearer key" })).toBe("https://api.openai.com/v1");
});

test("a corporate proxy serves the way out, and the user's exemptions stay", () => {
  const env = { all_proxy: "http://corp.test", no_proxy: ".inside.test" };
  expect(outboundEnv(env)).toEqual({ http_proxy: env.all_proxy, https_proxy: env.all_proxy, no_proxy: env.no_proxy });
  expect(directToLoopback(env)).toEqual({ NO_PROXY: ".inside.test,127.0.0.1", no_proxy: ".inside.test,127.0.0.1" });
  expect(directToLoopback({})).toEqual({});
});
