// The time that `se proxy` adds before a reply's first byte, and its memory. Every server is on loopback. It needs Linux.
// With the path of CliffCompaction's `cliff` as an argument, that is timed too.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { estimateTokens } from "@se/compact";
import { stepOf } from "../../ai-sdk/bench/history.ts";

const HISTORY_TOKENS = 200_000;
const STEPS = 100;
const CONVERSATIONS = [1, 25, 50, 100, 150];
/** Stands for the time that a model and a tool take. */
const PAUSE_MS = 50;

/** About as long as a coding agent's. */
const INSTRUCTIONS = "Read a file before you edit it, and run the tests afterwards. ".repeat(400);

const SE = fileURLToPath(new URL("../../../packages/cli/dist/se.js", import.meta.url));
const PASS_THROUGH = `
  const [upstream, port] = process.argv.slice(1);
  http.createServer((asked, reply) => {
    const { url: path, method, headers } = asked;
    asked.pipe(http.request(upstream, { path, method, headers }, (got) => got.pipe(reply.writeHead(200, got.headers))));
  }).listen(port, "127.0.0.1");`;

/** The milliseconds for which a process's main thread has run. A busy machine sways this far less than the clock. */
const cpuOf = (pid?: number): number =>
  pid ? Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6 : 0;

let onArrival = (): void => {};
const model = createServer(async (asked, reply) => {
  const usage = { input_tokens: Math.round((await buffer(asked)).length / 3), output_tokens: 40 };
  onArrival();
  reply.writeHead(200, { "content-type": "text/event-stream" });
  reply.end(`data: ${JSON.stringify({ type: "response.completed", response: { usage } })}\n\n`);
});
await once(model.listen(0, "127.0.0.1"), "listening");
const upstream = `http://127.0.0.1:${(model.address() as AddressInfo).port}`;
const home = mkdtempSync(join(tmpdir(), "se-bench-"));
const children: ChildProcess[] = [];

function turn(conversation: number, n: number): object[] {
  const [name, input, output] = stepOf(n);
  const id = `call_${conversation}_${n}`;
  const prompt = n % 10 ? [] : [{ role: "user", content: `Now part ${n}.` }];
  const call = { type: "function_call", call_id: id, name, arguments: JSON.stringify(input) };
  return [...prompt, call, { type: "function_call_output", call_id: id, output }];
}

function bodyOf(conversation: number, turns: number): Buffer {
  const tools = ["readFile", "editFile", "bash", "harness_recall"].map((name) => ({ type: "function", name }));
  const input = Array.from({ length: turns }, (_, n) => turn(conversation, n)).flat();
  return Buffer.from(
    JSON.stringify({ model: "gpt-5.5", stream: true, store: false, instructions: INSTRUCTIONS, tools, input }),
  );
}

/** Milliseconds until the first byte of the reply's body. */
async function ask(url: string, body: Buffer): Promise<number> {
  const start = performance.now();
  const headers = { "content-type": "application/json", authorization: "Bearer none" };
  const [reply] = await once(request(`${url}/v1/responses`, { method: "POST", headers }).end(body), "response");
  if (reply.statusCode !== 200) throw new Error(`${url} answered ${reply.statusCode}`);
  await once(reply, "readable");
  const time = performance.now() - start;
  await buffer(reply);
  return time;
}

async function serve(program: string, argsFor: (port: string) => string[]): Promise<{ url: string; pid?: number }> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const child = spawn(program, argsFor(`${port}`), { cwd: home, env: { HOME: home }, stdio: "ignore" });
  children.push(child);
  const url = `http://127.0.0.1:${port}`;
  while (!(await ask(url, bodyOf(0, 1)).catch(() => 0))) {
    if (child.exitCode !== null) throw new Error(`${program} did not start`);
    await sleep(100);
  }
  return { url, pid: child.pid };
}

const seProxy = () => serve(process.execPath, (port) => [SE, "proxy", "--upstream", upstream, "--port", port]);

async function measureTime(turns: number, cliff?: string): Promise<void> {
  const toUpstream = ["--openai-upstream", upstream, "--anthropic-upstream", upstream];
  const arms = Object.entries({
    direct: { url: upstream, pid: undefined },
    "pass-through": await serve(process.execPath, (port) => ["-e", PASS_THROUGH, upstream, port]),
    "se proxy": await seProxy(),
    ...(cliff && {
      cliff: await serve(cliff, (port) => ["serve", "--host", "127.0.0.1", "--port", port, ...toUpstream]),
    }),
  }).map(([name, server]) => ({ name, ...server, times: [] as number[], cpu: [] as number[] }));
  for (let step = 0; step <= STEPS; step++) {
    const body = bodyOf(1, turns + step);
    for (const { url, pid, times, cpu } of arms) {
      await sleep(PAUSE_MS);
      const before = cpuOf(pid);
      onArrival = () => void cpu.push(cpuOf(pid) - before);
      times.push(await ask(url, body));
    }
  }
  const rows = arms.map(({ name, cpu, times }) => {
    const at = (share: number, all = times) =>
      all
        .slice(1)
        .sort((a, b) => a - b)
        [Math.floor(share * (STEPS - 1))]?.toFixed(1);
    return [
      name,
      {
        "new history": times[0]?.toFixed(0),
        median: at(0.5),
        "90th": at(0.9),
        slowest: at(1),
        "median CPU": at(0.5, cpu),
      },
    ];
  });
  console.log(`Milliseconds to the first byte, over ${STEPS} steps from ${bodyOf(1, turns).length} bytes on`);
  console.table(Object.fromEntries(rows));
  console.log(`CPU is counted until the upstream has the request. The load average was ${loadavg()[0]}.`);
  onArrival = () => {};
}

async function measureMemory(turns: number): Promise<void> {
  const { url, pid } = await seProxy();
  const resident = () => Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) / 1024);
  const sizes: Record<number, number> = { 0: resident() };
  for (let n = 1; n <= Math.max(...CONVERSATIONS); n++) {
    await ask(url, bodyOf(100 + n, turns));
    if (CONVERSATIONS.includes(n)) sizes[n] = resident();
  }
  console.log("Resident MiB after so many conversations of that size");
  console.table([sizes]);
}

try {
  let turns = 10;
  while (estimateTokens(bodyOf(1, turns).toString()) < HISTORY_TOKENS) turns++;
  await measureTime(turns, process.argv[2]);
  await measureMemory(turns);
} finally {
  for (const child of children) if (child.exitCode === null && child.kill()) await once(child, "exit");
  model.close().closeAllConnections();
  rmSync(home, { recursive: true });
}
