import { type Call, estimateTokens, type Result } from "@se/compact";
import { SOURCE_OF } from "../../accounting/split.ts";
import { fieldsOf } from "../../calls/roles.ts";
import { thenRunReport } from "../../results/then-run.ts";
import { ownToolOf } from "../../tools/tools.ts";
import type { Applier } from "../applier.ts";
import type { Context } from "../context.ts";
import type { Incoming } from "./format.ts";
import type { Outcome } from "./steps.ts";

export interface Situation {
  applier: Applier;
  context: Context;
  /** Above this, even what the model asked to see is shortened. */
  maxChars: number;
  /** The size that a request must stay under, less what it holds besides the history. */
  room?: number;
  /** An image that this conversation has archived. */
  imageAt(handle: string): Promise<string | undefined>;
}

/** A fold never takes the newest turn, so its results together get at most this share of the room. */
const TURN_SHARE = 0.7;
const CHARS_PER_TOKEN = 4;
/** An excerpt of a result that finds no room left. */
const LEAST_CHARS = 1500;

export function callIn({ messages }: Context, callId: string): Call | undefined {
  const made = ({ id }: Call): boolean => id === callId;
  const reply = messages.findLast((message) => message.role === "assistant" && message.calls.some(made));
  return reply?.role === "assistant" ? reply.calls.find(made) : undefined;
}

function maxCharsIn({ context: { messages }, maxChars, room }: Situation): number {
  if (room === undefined) return maxChars;
  const results = messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1);
  const left = results.reduce((tokens, result) => tokens - estimateTokens(result), room * TURN_SHARE);
  return Math.min(maxChars, Math.max(LEAST_CHARS, Math.floor(left * CHARS_PER_TOKEN)));
}

async function ownResult(
  result: Result,
  call: Call,
  { applier, context, imageAt }: Situation,
): Promise<Partial<Outcome>> {
  const name = ownToolOf(call.name);
  // Belief and Progress are what the history's calls made them, whichever process ran those.
  if ((name === "harness_track" || name === "harness_commit") && !result.failed)
    await applier.runTool(name, call.input, context).catch(() => undefined);
  // The tool answers with a line of text and the image joins it here, so that the caller never stores a second copy.
  const { handle, page, search } = fieldsOf(call.input);
  const asksForImage = name === "harness_recall" && typeof handle === "string" && (!page || search) && !result.failed;
  return {
    image: asksForImage ? await imageAt(handle) : undefined,
    hiddenTokens: -estimateTokens(JSON.stringify(call.input) + result.text),
  };
}

/** Decides what the model sees of a result. */
export async function readResult(
  result: Result,
  output: Incoming["output"],
  situation: Situation,
): Promise<{ message: Result; outcome?: Outcome }> {
  if (!output) return { message: result };
  const { applier, context } = situation;
  const { id, callId, text, failed, images } = result;
  const { tool, thenRun, exitCode, fromProcess } = output;
  // When the provider keeps the history, a request can start with a result.
  const call = callIn(context, callId) ?? { id: callId, name: tool, input: {} };
  const base = { id, callId, tool: call.name };
  if (ownToolOf(call.name)) {
    const outcome: Outcome = {
      ...base,
      source: "tools",
      hiddenTokens: 0,
      ...(await ownResult(result, call, situation)),
    };
    return { outcome, message: outcome.image ? { ...result, images: [outcome.image] } : result };
  }

  const ran = thenRun
    ? { name: "then_run", role: "shell" as const, input: { command: fieldsOf(call.input).then_run } }
    : call;
  // Equal text says nothing of the images beside it, so such a result is never called a repeat.
  const history = thenRun || images ? { messages: [] } : context;
  const shaped = await applier.shape(
    { call: ran, text, failed, exitCode, fromProcess, maxChars: maxCharsIn(situation) },
    history,
  );
  const shown = shaped?.text ?? text;
  const message = { ...result, text: thenRun ? thenRunReport(shown, !!failed) : shown };
  if (!shaped) return { message };
  const hiddenTokens = estimateTokens(text) - estimateTokens(shown);
  return { message, outcome: { ...base, shaped, hiddenTokens, source: SOURCE_OF[shaped.kind] } };
}
