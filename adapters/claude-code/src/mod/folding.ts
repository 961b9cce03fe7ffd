// To the client a fold is a compaction. This brings one about when the helper finds a fold due, and answers it with the fold.
import { CLAUDE_CODE_FOLDS_APART as LEAST_REQUESTS_APART } from "@se/clients/claude-code-limits";
import type { Listed } from "../protocol.ts";
import { ASKED_FOLD, foldAtNextStart, foldSoon, takeAskedFold } from "./asked-fold.ts";
import { askConsent, consent, type Run } from "./checkpoints.ts";
import type { Client, Compaction, On } from "./client.ts";
import { align, loseTrack, sendRows } from "./following.ts";
import { ask, IS_OFF } from "./link.ts";
import { expectCopies, findCopies } from "./screen.ts";
import { lower, mayHaveMet, noteReply, restore } from "./threshold.ts";

/** Given to a compaction that we ask for, so that it is told apart from the user's and the client's. */
const FOLD = "self-evolve fold";
const NOT_NOW = { skip: "self-evolve made no fold, and no summary is needed." };
/** A lowered threshold that brings no compaction this often never will, as under some managed policies. */
const MOST_MISSES = 2;
const NOTICE_MS = 8000;

interface Loop {
  requestsSinceCompaction: number;
  misses: number;
  /** Its last request failed, perhaps for its length. */
  wasRefused?: boolean;
  /** A fold is landing. */
  hasFolded?: boolean;
  /** The rows that are appended now are those of a fold inside a turn. */
  isCopying?: boolean;
}

const loops = new Map<string | undefined, Loop>();
let run: Run = { isInteractive: false };
/** The client ends once it has answered the prompt that it was started with. */
let hasOnePrompt = false;
/** The notice of a fold, which is shown as the next request starts. */
let heldNotice: string | undefined;

function loopOf(agentId?: string): Loop {
  const loop = loops.get(agentId) ?? { requestsSinceCompaction: LEAST_REQUESTS_APART, misses: 0 };
  loops.set(agentId, loop);
  return loop;
}

const hasJustFolded = (agentId?: string): boolean => !!loops.get(agentId)?.hasFolded;
export const isCopying = (agentId?: string): boolean => !!loops.get(agentId)?.isCopying;

/** Call it when all that the next request will hold is stored. */
export async function foldBeforeRequest($: Client, agentId?: string): Promise<void> {
  const loop = loopOf(agentId);
  if (loop.requestsSinceCompaction < LEAST_REQUESTS_APART || loop.misses >= MOST_MISSES) return;
  sendRows(agentId);
  const due = await ask($, "dueFold", { agentId });
  // Checkpoints belong to the main conversation's prompts. Even the one under way would lose its own.
  if (due?.hasThreshold && (agentId || (await consent($, run)))) await lower($, agentId, due.tokens, due.window);
}

/** Whether a fold is due that has to be made before the next prompt is stored, and may be. */
async function isDueBetweenPrompts($: Client): Promise<boolean> {
  const due = (await align($)) && (await ask($, "dueFold", {}));
  if (!due) return false;
  if (!(await consent($, run))) return (await ask($, "hasCheckpoints", {})) === false;
  return !due.hasThreshold || loopOf().misses >= MOST_MISSES;
}

export async function startFolding($: Client, started: Run & { isStreamed: boolean }): Promise<void> {
  run = started;
  hasOnePrompt = !run.isInteractive && !started.isStreamed;
  // The helper has yet to learn that our tools are there.
  const isAsked = (await takeAskedFold($).catch(() => false)) && (await align($));
  if (isAsked && !hasOnePrompt) foldSoon($);
  // Without a terminal only `/compact` can fold. It goes before the prompt, whose answer is then the last one.
  if (hasOnePrompt && (isAsked || (await isDueBetweenPrompts($)))) {
    $.command.run({ command: "compact", args: isAsked ? ASKED_FOLD : FOLD }).catch(() => {});
  }
}

/** The question comes when the user has just written, since in mid-work it would hold up an agent that nobody watches. */
export async function askBeforePrompt($: Client): Promise<void> {
  if ((await consent($, run)) !== undefined) return;
  const due = await ask($, "dueFold", {});
  if (due) await askConsent($, due.gain);
}

/** Something new has happened, so the last fold is over. */
export function landed(agentId?: string): void {
  Object.assign(loopOf(agentId), { hasFolded: false, isCopying: false });
}

export async function startRequest($: Client, agentId?: string): Promise<void> {
  const loop = loopOf(agentId);
  landed(agentId);
  if (heldNotice && !agentId) $.ui.toast(heldNotice, { place: "bar", key: "fold", timeoutMs: NOTICE_MS });
  if (!agentId) heldNotice = undefined;
  loop.requestsSinceCompaction++;
  if (await restore($, agentId)) loop.misses++;
}

export function endRequest(agentId: string | undefined, wasAnswered: boolean): void {
  loopOf(agentId).wasRefused = !wasAnswered;
  noteReply(agentId);
}

export async function endTurn($: Client, agentId?: string): Promise<void> {
  landed(agentId);
  await restore($, agentId);
  loopOf(agentId).wasRefused = false;
  if (agentId) loops.delete(agentId);
}

/** In a terminal the client allows no later moment before the next prompt. Nothing is drawn until that comes. */
export async function foldAfterAnswer($: Client): Promise<void> {
  if (!run.isInteractive || !(await isDueBetweenPrompts($))) return;
  // It is refused if the next turn has begun. The fold is then due again at that turn's end.
  await $.session.compact({ instructions: FOLD }).catch(() => {});
  await findCopies($);
  // A prompt that was queued meanwhile starts with no further `prompt.submit`.
  await align($);
}

/** For `/evolve fold`. Returns what to tell the user. */
export async function foldOnRequest($: Client): Promise<string> {
  const costsCheckpoints = !(await consent($, run)) && (await ask($, "hasCheckpoints", {}));
  if (costsCheckpoints && run.isInteractive && !(await askConsent($))) return "Nothing was folded.";
  if (hasOnePrompt) {
    await foldAtNextStart($);
    return "The session will be folded when it goes on.";
  }
  foldSoon($);
  return "Folding.";
}

function compacted(agentId: string | undefined, isFold: boolean): void {
  Object.assign(loopOf(agentId), { requestsSinceCompaction: 0, hasFolded: isFold });
  loseTrack(agentId);
}

async function fold($: Client, event: Compaction): Promise<{ messages?: Listed[]; skip?: string }> {
  const { agentId, messages: listed } = event;
  sendRows(agentId);
  const made = await ask($, "fold", { agentId, listed, isAsked: event.instructions === ASKED_FOLD });
  if (!made?.listed) return { skip: made?.notice ?? IS_OFF };
  compacted(agentId, true);
  loopOf(agentId).isCopying = event.trigger === "auto";
  if (!agentId && run.isInteractive) expectCopies(listed, made.listed);
  if (agentId) return { messages: made.listed };
  // The client would draw a line of the transcript again at each later fold.
  if (run.isInteractive && event.instructions !== ASKED_FOLD) heldNotice = made.notice;
  else $.ui.log(made.notice);
  return { messages: made.listed };
}

/** A summary that the threshold did not really call for is put off. If it is needed, it comes before the next request. */
const mayBeNeedless = (agentId?: string): boolean => mayHaveMet(agentId) && !loopOf(agentId).wasRefused;

function answerCompactions(on: On): void {
  // Whatever goes wrong, a fold must not turn into a summary that nobody asked for.
  on("session.compact", { instructions: [FOLD, ASKED_FOLD] }, ($, event) => fold($, event)).catch(() => NOT_NOW);

  on("session.compact", { trigger: "auto" }, async ($, event, next) => {
    const { agentId } = event;
    const loop = loopOf(agentId);
    if (await restore($, agentId)) {
      loop.misses = 0;
      const made = await fold($, event);
      return made.messages ? made : NOT_NOW;
    }
    if (mayBeNeedless(agentId)) return NOT_NOW;
    // The summary would cost the checkpoints too, and a fold keeps more.
    const made = loop.requestsSinceCompaction >= LEAST_REQUESTS_APART ? await fold($, event) : undefined;
    return made?.messages ? made : next(event);
  }).catch((_$, event, next) => (next.called || !mayBeNeedless(event.agentId) ? next(event) : NOT_NOW));

  // The client has the model write a summary ahead of time, as the threshold comes near.
  on("session.compact", { trigger: "precompute" }, async ($, event, next) => {
    const { agentId } = event;
    return mayHaveMet(agentId) || (await ask($, "dueFold", { agentId })) ? NOT_NOW : next(event);
  });

  on("session.compact", { trigger: ["manual", "auto", "plugin"] }, async ($, event, next) => {
    const { agentId } = event;
    if (agentId) sendRows(agentId);
    else await align($);
    await ask($, "beforeSummary", { agentId });
    const summary = await next(event);
    if (!summary.messages) return summary;
    compacted(agentId, false);
    const messages = await ask($, "afterSummary", { agentId, listed: summary.messages });
    return messages ? { ...summary, messages } : summary;
  });
}

export function registerFolding(on: On): void {
  answerCompactions(on);

  // These hooks of the user's make up for what a summary loses. The plain client would not have run them now.
  on("classic.SessionStart", { source: "compact" }, (_$, event, next) =>
    hasJustFolded(event.agent_id) ? {} : next(event),
  );
  on("classic.PostCompact", (_$, event, next) => (hasJustFolded(event.agent_id) ? {} : next(event)));
  on("classic.InstructionsLoaded", { load_reason: "compact" }, (_$, event, next) =>
    hasJustFolded(event.agent_id) ? {} : next(event),
  );
}
