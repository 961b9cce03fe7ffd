import { randomUUID } from "node:crypto";
import { existsSync, globSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Static, Type } from "typebox";
import { hashOfFile, readJson, withScratch, writeJson } from "../../files.ts";
import type { Layout } from "../../layout.ts";
import { readLedger, usageOf } from "../../proxy/ledger.ts";
import { runAgent, SESSION_FILE } from "../../run/agent.ts";
import { type Arm, ArmRecordSchema, keyOf, type ResolvedArm, readArm, resolveArm } from "../../run/arm.ts";
import { sandboxOf } from "../../run/proofs/verify.ts";
import { endingOf } from "../../run/run.ts";
import { type Run, readRun } from "../../run/run-record.ts";
import { collectSession, parseSession } from "../../run/session.ts";
import { Amount, Exact, Hash, Version } from "../../schema.ts";
import { readTask } from "../../task/prepare.ts";
import { FindingSchema, findingsIn, promptToJudge, type Question } from "./findings.ts";

export const JudgementSchema = Exact({
  version: Version,
  runSha256: Hash,
  judge: ArmRecordSchema,
  findings: Type.Array(FindingSchema),
  /** For every attempt on this run so far. */
  chargedUsd: Amount,
});
export type Judgement = Static<typeof JudgementSchema>;

export interface Judge extends ResolvedArm {
  /** The cap for the run together with its judges, in place of the one that the run was made under. */
  runCapUsd?: number;
}

/** The judge gave no answer, which says nothing of the page. */
export class NoJudgement extends Error {
  readonly ending: Run["ending"]["kind"];

  constructor(ending: Run["ending"]["kind"], detail: string) {
    super(`The judge gave no verdict: ${detail}`);
    this.ending = ending;
  }
}

const READING_TOOLS = ["read", "grep", "find", "ls"];

/** A model of pi's catalogue, or an arm file. */
export async function resolveJudge(name: string): Promise<ResolvedArm> {
  const arm: Arm = name.endsWith(".json") || existsSync(name) ? readArm(name) : { model: name };
  if (arm.extension) throw new Error(`A judge is plain pi, so ${name} must name no extension`);
  return resolveArm(arm);
}

export const chargedByJudges = (at: Layout): number =>
  globSync("*.jsonl", { cwd: at.judgeRequests })
    .map((name) => usageOf(readLedger(join(at.judgeRequests, name))).chargedUsd)
    .reduce((sum, usd) => sum + usd, 0);

export function readJudgement(at: Layout): Judgement | undefined {
  if (!existsSync(at.judgement)) return undefined;
  const judgement = readJson(at.judgement, JudgementSchema);
  if (judgement.runSha256 !== hashOfFile(at.run)) throw new Error(`${at.judgement} is of another run`);
  return judgement;
}

/** The judge is pi with tools that only read, in the run's sandbox and behind its proxy, on what is left of its cap. */
async function replyOf(at: Layout, judge: Judge, prompt: string, signal?: AbortSignal): Promise<string> {
  const { limits, usage } = readRun(at);
  const capUsd = Math.max(0, (judge.runCapUsd ?? limits.costUsd) - usage.chargedUsd - chargedByJudges(at));
  const key = keyOf(judge);
  mkdirSync(at.judgeRequests, { recursive: true, mode: 0o700 });
  const ledger = join(at.judgeRequests, `${randomUUID()}.jsonl`);
  return withScratch(async (scratch) => {
    const exit = await runAgent(
      { ...sandboxOf(at, readTask(at)), session: scratch },
      {
        arm: judge,
        upstream: judge.upstream,
        key,
        prompts: [prompt],
        tools: READING_TOOLS,
        capUsd,
        ledger,
        seconds: limits.seconds,
        signal,
      },
    );
    const session = parseSession(collectSession(join(scratch, SESSION_FILE)));
    const { kind, detail } = endingOf(exit, session, readLedger(ledger), signal?.aborted ?? false);
    if (kind === "cost-cap")
      throw new NoJudgement(kind, `the $${capUsd.toFixed(4)} left of the run's cap was too little`);
    if (kind !== "completed") throw new NoJudgement(kind, [kind, detail].filter(Boolean).join(": "));
    const parts = session.messages.findLast((message) => message.role === "assistant")?.content ?? [];
    return parts.map((part) => (part.type === "text" ? part.text : "")).join("\n");
  });
}

/** One judge is paid once for one run. */
export async function askJudge(at: Layout, judge: Judge, question: Question, signal?: AbortSignal) {
  const earlier = readJudgement(at);
  if (earlier && isDeepStrictEqual(earlier.judge, JSON.parse(JSON.stringify(judge.record)))) return earlier;
  const reply = await replyOf(at, judge, promptToJudge(question, randomUUID().slice(0, 8)), signal);
  let findings: Judgement["findings"];
  try {
    findings = findingsIn(reply);
  } catch (error) {
    throw new NoJudgement("agent-error", (error as Error).message);
  }
  const judgement: Judgement = {
    version: 1,
    runSha256: hashOfFile(at.run),
    judge: judge.record,
    findings,
    chargedUsd: chargedByJudges(at),
  };
  writeJson(at.judgement, judgement);
  return judgement;
}
