// Sends the requests of recorded Codex sessions through the proxy, and through CliffCompaction at each of these settings,
// and scores what reaches a server on loopback.
// Usage: node packages/cli/bench/codex.ts FOLDER [PATH_OF_CLIFF "--threshold 50000" …]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { isOfReply, textsOf } from "@se/clients/codex";
import { type Fields, fields, string } from "@se/clients/fields";
import { TYPICAL_PRICES } from "@se/harness/internal";
import { codexClient, startProxy } from "@se/proxy";
import { readJsonLines } from "../src/input.ts";
import { LEAST_LINE_CHARS } from "../src/replay/answers.ts";
import { argumentsOf, countTokens } from "../src/replay/blocks.ts";
import { findSessions } from "../src/sessions/find.ts";

interface Body {
  model: string;
  instructions?: string;
  tools: Fields[];
  input: Fields[];
}

/** The fields that a model reads. */
const READ = ["text", "content", "output", "input", "arguments", "name", "description", "instructions"];
const textIn = (value: unknown): string =>
  argumentsOf(value)
    .flatMap(([name, text]) => (READ.includes(name) ? text : []))
    .join("\n");
const piecesOf = ({ instructions, tools, input }: Body): string[] => [{ instructions }, tools, ...input].map(textIn);

const counts = new Map<string, number>();
function tokensOf(pieces: readonly string[]): number {
  for (const piece of pieces) if (!counts.has(piece)) counts.set(piece, countTokens(piece));
  return pieces.reduce((sum, piece) => sum + (counts.get(piece) ?? 0), 0);
}

/** A session records no tools, so one stands for them all. */
function* requestsIn(rows: Fields[]): Generator<Body> {
  const instructions = string(fields(fields(rows[0]?.payload).base_instructions).text);
  const tools = [{ type: "function", name: "exec_command" }];
  let model = "";
  let input: Fields[] = [];
  for (const row of rows) {
    const payload = fields(row.payload);
    if (row.type === "turn_context") model = String(payload.model);
    if (row.type === "compacted") input = [payload.replacement_history].flat().map(fields);
    if (row.type !== "response_item") continue;
    if (isOfReply(payload) && !isOfReply(input.at(-1) ?? {})) yield { model, instructions, tools, input };
    input = [...input, payload];
  }
}

/** The lines of the replies after which the user spoke, if the user has just spoken. */
function answerLinesIn({ input }: Body): string[] {
  if (input.at(-1)?.role !== "user") return [];
  const isAnswer = ({ role }: Fields, at: number): boolean => role === "assistant" && !isOfReply(input[at + 1] ?? {});
  const lines = input.filter(isAnswer).flatMap(({ content }) => textsOf(content).join("\n").split("\n"));
  return lines.map((line) => line.trim()).filter(({ length }) => length >= LEAST_LINE_CHARS);
}

let sent: string[] = [];
let sentBefore: string[] = [];
let cached = 0;
const provider = createServer(async (request, response) => {
  sent = piecesOf((await json(request)) as Body);
  const differs = sent.findIndex((piece, at) => piece !== sentBefore[at]);
  cached = tokensOf(differs === -1 ? sent : sent.slice(0, differs));
  const usage = { input_tokens: tokensOf(sent), input_tokens_details: { cached_tokens: cached }, output_tokens: 0 };
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ output: [], usage }));
});
await once(provider.listen(0, "127.0.0.1"), "listening");
const upstream = `http://127.0.0.1:${(provider.address() as AddressInfo).port}`;

async function send(url: string, body: Body, thread: string): Promise<void> {
  const headers = {
    "content-type": "application/json",
    "thread-id": thread,
    "x-codex-turn-metadata": JSON.stringify({ request_kind: "turn" }),
  };
  const reply = await fetch(`${url}/v1/responses`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}`);
  await reply.text();
}

interface Server {
  url: string;
  close(): unknown;
}

async function startCliff(program: string, flags: string): Promise<Server> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const home = mkdtempSync(join(tmpdir(), "se-bench-"));
  const places = [
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "--openai-upstream",
    upstream,
    "--anthropic-upstream",
    upstream,
  ];
  const args = ["serve", ...places.map(String), ...flags.split(" ")];
  const child = spawn(program, args, { env: { HOME: home }, stdio: "ignore" });
  const url = `http://127.0.0.1:${port}`;
  while (await send(url, { model: "", tools: [], input: [] }, "").catch(() => true)) {
    if (child.exitCode !== null) throw new Error(`${program} did not start`);
    await sleep(100);
  }
  return { url, close: () => child.kill() && rmSync(home, { recursive: true }) };
}

const [folder = "", cliff = "", ...settings] = process.argv.slice(2);
const sessions = await Promise.all(
  (await findSessions([folder])).map(async ({ path }) => (await readJsonLines(path, 256)).records),
);

async function measure(start: (root?: string) => Promise<Server>) {
  const total = { context: 0, bill: 0, lines: 0, kept: 0 };
  for (const rows of sessions) {
    const { id, cwd } = fields(rows[0]?.payload);
    const server = await start(string(cwd));
    sentBefore = [];
    try {
      for (const body of requestsIn(rows)) {
        await send(server.url, body, String(id));
        const size = tokensOf(sent);
        const lines = answerLinesIn(body);
        total.context += size;
        total.bill += cached * TYPICAL_PRICES.cacheRead + (size - cached) * TYPICAL_PRICES.cacheWrite;
        total.lines += lines.length;
        total.kept += lines.filter((line) => sent.some((piece) => piece.includes(line))).length;
        sentBefore = sent;
      }
    } finally {
      await server.close();
    }
  }
  return total;
}

const plain = await measure(async () => ({ url: upstream, close() {} }));
async function report(name: string, start: Parameters<typeof measure>[0]): Promise<void> {
  const { context, bill, kept, lines } = await measure(start);
  const figures = [context / plain.context, bill / plain.bill, kept / lines].map((share) => share.toFixed(3));
  console.log(`${name}: context ${figures[0]}, bill ${figures[1]}, answers kept ${figures[2]}`);
}
for (const profile of ["balanced", "lean"] as const)
  await report(profile, (root) =>
    startProxy({ upstream, root, env: {}, settings: { profile }, clients: [codexClient()] }),
  );
for (const flags of settings) {
  const { url, close } = await startCliff(cliff, flags);
  await report(`cliff ${flags}`, async () => ({ url, close() {} })).finally(close);
}
provider.close();
