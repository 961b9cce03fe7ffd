import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { getCurrentSystemPrompt, getCurrentTools } from "@earendil-works/pi-ai/utils/transcript";
import { writePrivately } from "@se/node/drafts";
import { hashOfFile, writeJson } from "../files.ts";
import type { Layout } from "../layout.ts";
import { type Entry, readLedger, usageOf } from "../proxy/ledger.ts";
import { REFUSED } from "../proxy/proxy.ts";
import { runtime } from "../sandbox/runtime.ts";
import { applyChange } from "../task/change.ts";
import { changeFolder, promptsOf, readTask } from "../task/prepare.ts";
import { snapshotOf, storedSnapshot } from "../task/snapshot.ts";
import { type AgentExit, runAgent, SESSION_FILE } from "./agent.ts";
import { keyOf, type ResolvedArm } from "./arm.ts";
import { demandWork } from "./proofs/preflight.ts";
import { sandboxOf, verifyCap, verifyIsolation, verifyKey } from "./proofs/verify.ts";
import { BOUND_FILES, type Limits, type Run } from "./run-record.ts";
import { collectSession, digestOf, parseSession, type Session } from "./session.ts";

/** Anthropic and OpenAI can say so with a 400. */
const OUT_OF_FUNDS = /credit balance|usage limits?\b|billing[ _]hard[ _]limit|insufficient_quota/i;

/** A 400 in mid-run can be the arm's own doing. These cannot. */
const isOutage = ({ status = 0, note = "" }: Entry): boolean =>
  status >= 500 || [401, 402, 403, 404, 408, 429].includes(status) || OUT_OF_FUNDS.test(note);

export function endingOf(exit: AgentExit, { messages }: Session, ledger: Entry[], interrupted: boolean): Run["ending"] {
  const replies = messages.filter((message) => message.role === "assistant");
  if (exit.capped) {
    // A reply that broke off stays charged at its worst case, which can be all of the cap. That is not the arm's doing.
    const broken = replies.find(
      ({ stopReason, errorMessage }) => stopReason === "error" && !errorMessage?.includes(REFUSED),
    );
    return broken && ledger.some(({ state }) => state === "unreported")
      ? { kind: "provider-error", detail: `the cap went on a reply that broke off: ${broken.errorMessage}` }
      : { kind: "cost-cap" };
  }
  if (exit.timedOut) return { kind: "time-limit" };
  if (interrupted && exit.code === null) return { kind: "interrupted" };
  if (exit.problem) return { kind: "agent-error", detail: exit.problem };
  const reply = replies.at(-1);
  if (exit.code === 0 && reply?.stopReason === "stop") return { kind: "completed" };
  if (reply?.stopReason === "length") return { kind: "output-limit" };

  const last = ledger.at(-1);
  const neverAnswered = ledger.every(({ status }) => status !== 200);
  const brokeOff = last?.state === "unreported" && reply?.stopReason === "error";
  if (last && last.state !== "refused" && (isOutage(last) || neverAnswered || brokeOff)) {
    return { kind: "provider-error", detail: `${last.status} ${last.note ?? reply?.errorMessage ?? ""}`.trim() };
  }
  return {
    kind: "agent-error",
    detail: reply?.errorMessage ?? `pi exited with ${exit.code}: ${exit.output.slice(-500)}`,
  };
}

/** Proves the sandbox, key delivery and the cap, afresh and for this arm, and only then lets pi call the model. */
export async function runTask(at: Layout, arm: ResolvedArm, limits: Limits, signal?: AbortSignal): Promise<Run> {
  const task = readTask(at);
  const key = keyOf(arm);
  await verifyIsolation(at, arm);
  await verifyKey(at, task, arm, key);
  await verifyCap(at, arm, limits.costUsd);
  await demandWork(at, task, limits.seconds, signal);
  signal?.throwIfAborted();

  // Of two processes given one folder, only one gets past this.
  writeFileSync(at.requests, "", { flag: "wx", mode: 0o600 });
  const started = new Date();
  const prompts = promptsOf(task);
  const exit = await runAgent(sandboxOf(at, task), {
    arm,
    key,
    signal,
    prompts,
    instructions: task.record.instructions,
    tools: task.tools,
    upstream: arm.upstream,
    capUsd: limits.costUsd,
    seconds: limits.seconds * prompts.length,
    ledger: at.requests,
    beforePrompt: (index) => applyChange(at.workspace, task.later?.[index - 1]?.tests ?? [], changeFolder(at, index)),
  });
  const seconds = (Date.now() - started.getTime()) / 1000;

  const text = collectSession(join(at.sessionFolder, SESSION_FILE));
  const session = parseSession(text);
  const intact = !session.damaged && digestOf(session.messages) === exit.witnessed;
  const trusted = intact || exit.code === null ? session.messages : [];
  const ledger = readLedger(at.requests);
  writePrivately(at.session, text);
  writePrivately(at.log, exit.output);
  writePrivately(at.systemPrompt, getCurrentSystemPrompt(trusted));
  writeJson(at.tools, { version: 1, pi: runtime().versions.pi, tools: getCurrentTools(trusted) });
  writeJson(at.result, storedSnapshot(snapshotOf(at.workspace)));

  const run: Run = {
    version: 1,
    task: task.record.id,
    pi: runtime().versions.pi,
    arm: arm.record,
    limits,
    started: started.toISOString(),
    seconds,
    ending: endingOf(exit, session, ledger, signal?.aborted ?? false),
    prompts: prompts.length > 1 ? { sent: exit.sent, total: prompts.length } : undefined,
    sessionIntact: intact,
    usage: usageOf(ledger),
    sha256: Object.fromEntries(BOUND_FILES.map((name) => [name, hashOfFile(at[name])])) as Run["sha256"],
  };
  writeJson(at.run, run);
  return run;
}
