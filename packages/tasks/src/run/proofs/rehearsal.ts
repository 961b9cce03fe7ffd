import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { writePrivately } from "@se/node/drafts";
import { withScratch } from "../../files.ts";
import { APIS } from "../../proxy/apis.ts";
import { readLedger, usageOf } from "../../proxy/ledger.ts";
import { startProxy, type Upstream } from "../../proxy/proxy.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { startScriptedModel } from "../../scripted.ts";
import { isRegular, snapshotOf } from "../../task/snapshot.ts";
import { runAgent, SESSION_FILE } from "../agent.ts";
import type { ResolvedArm } from "../arm.ts";
import { collectSession, parseSession, resultText } from "../session.ts";
import type { Proof } from "./receipts.ts";

/** One call of each tool, and what its result must hold. */
const DRILL = [
  { tool: "write", input: { path: "notes/new.md", content: "first\n" }, shows: "" },
  { tool: "edit", input: { path: "notes/new.md", edits: [{ oldText: "first", newText: "second" }] }, shows: "" },
  { tool: "read", input: { path: "notes/new.md" }, shows: "second" },
  { tool: "grep", input: { pattern: "sec.nd", path: "notes" }, shows: "new.md" },
  { tool: "find", input: { pattern: "*.md", path: "notes" }, shows: "new.md" },
  { tool: "ls", input: { path: "notes" }, shows: "new.md" },
  { tool: "bash", input: { command: "cat notes/new.md" }, shows: "second" },
];

export const filesHolding = (folder: string, secret: string): string[] =>
  [...snapshotOf(folder)]
    .filter(([path, state]) => isRegular(state) && readFileSync(join(folder, path)).includes(secret))
    .map(([path]) => path);

export interface Rehearsal {
  tools: Proof[];
  key: Proof[];
}

async function perform(like: Sandbox, arm: ResolvedArm, tools: string[], scratch: string): Promise<Rehearsal> {
  const drill = DRILL.filter(({ tool }) => tools.includes(tool));
  const sandbox = { ...like, workspace: join(scratch, "box/workspace"), session: join(scratch, "box/session") };
  writePrivately(join(sandbox.workspace, "empty"), "");
  const key = `canary-${randomUUID()}`;
  const model = await startScriptedModel(drill.map(({ tool, input }) => ({ tool, input })));
  const ledger = join(scratch, "ledger");
  const exit = await runAgent(sandbox, {
    arm,
    tools,
    key,
    ledger,
    prompts: ["Try each tool."],
    seconds: 120,
    upstream: { ...arm.upstream, baseUrl: model.url },
    capUsd: Number.MAX_SAFE_INTEGER,
  }).finally(model.close);

  const { calls } = parseSession(collectSession(join(sandbox.session, SESSION_FILE)));
  const refusal = readLedger(ledger).find(({ state }) => state === "refused")?.note;
  if (calls.length === 0) throw new Error(`pi does not start with this arm: ${refusal ?? exit.output.trim()}`);
  const header = Object.entries(APIS[arm.upstream.api].keyHeader(key));
  return {
    tools: drill.map(({ tool, shows }, index) => {
      const result = calls[index]?.result;
      const holds = result?.isError === false && resultText(result).includes(shows);
      return {
        claim: `pi's ${tool} works offline`,
        holds,
        ...(!holds && { found: resultText(result) || exit.output }),
      };
    }),
    key: [
      {
        claim: "the proxy added a stand-in key to each of pi's requests",
        holds: model.requests.every(({ headers }) => header.every(([name, value]) => headers[name] === value)),
      },
      {
        claim: "the stand-in key reached no file in the sandbox",
        holds: filesHolding(join(scratch, "box"), key).length === 0,
      },
    ],
  };
}

const rehearsed = new Map<string, Promise<Rehearsal>>();

/**
 * Runs real pi with this arm, in this sandbox and through the proxy, against a script and in an empty workspace.
 * Nothing of the task takes part, so a comparison rehearses each arm once.
 */
export function rehearse(sandbox: Sandbox, arm: ResolvedArm, tools: string[]): Promise<Rehearsal> {
  const setting = JSON.stringify([
    process.env.PATH,
    sandbox.shell,
    sandbox.folders,
    sandbox.checkout,
    { ...arm.record, baseUrl: "" },
    tools,
  ]);
  const rehearsal = rehearsed.get(setting) ?? withScratch((scratch) => perform(sandbox, arm, tools, scratch));
  rehearsed.set(setting, rehearsal);
  rehearsal.catch(() => rehearsed.delete(setting));
  return rehearsal;
}

function post(socketPath: string, path: string, body: object): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    request({ socketPath, path, method: "POST", agent: false }, (response) => {
      response.resume().on("end", () => resolve(response.statusCode));
    })
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

/** Puts the proxy, with this cap and these prices, before a stand-in that reports no usage, and asks for too much. */
export function rehearseCap(upstream: Upstream, capUsd: number): Promise<Proof[]> {
  if (upstream.prices.output === 0 && upstream.prices.input === 0) {
    return Promise.resolve([{ claim: "the arm gives its prices as 0, so only the time limit applies", holds: true }]);
  }
  return withScratch(async (scratch) => {
    const socket = join(scratch, "model.sock");
    const ledger = join(scratch, "ledger");
    const model = await startScriptedModel([{ text: "No usage.", usage: false }]);
    const proxy = await startProxy({
      upstream: { ...upstream, baseUrl: model.url },
      key: undefined,
      capUsd,
      socket,
      ledger,
    });
    const { path, limitFields } = APIS[upstream.api];
    const greedy = { model: upstream.model, messages: [], [limitFields[0]]: Number.MAX_SAFE_INTEGER };
    const statuses = await Promise.all([1, 2, 3].map(() => post(socket, path, greedy))).finally(async () => {
      await proxy.close();
      await model.close();
    });
    const passed = statuses.filter((status) => status === 200).length;
    const output = model.requests.reduce((sum, { body }) => sum + Number(body[limitFields[0]]), 0);
    const limit = capUsd * (1 + 1e-9);
    return [
      {
        claim: "the cap can pay for a request",
        holds: passed > 0,
        ...(passed === 0 && { found: `$${capUsd} is too little` }),
      },
      { claim: "a refused request does not reach the provider", holds: model.requests.length === passed },
      {
        claim: "concurrent requests for unlimited output, with no usage reported, stay within the cap",
        holds: (output * upstream.prices.output) / 1e6 <= limit && usageOf(readLedger(ledger)).chargedUsd <= limit,
      },
    ];
  });
}
