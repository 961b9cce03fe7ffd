// What the model sees of a result that the harness first meets in a history.
import type { Call, Result } from "@se/compact";
import { charsForTokens } from "@se/text";
import { fieldsOf } from "../calls/roles.ts";
import type { Applier } from "../conversation/applier.ts";
import { fixedTokensOf, scaleOf, totalOf } from "../conversation/counting.ts";
import type { Engine } from "../conversation/engine.ts";
import { foldLimitOf } from "../conversation/room.ts";
import type { Context } from "../conversation/state.ts";
import type { ResultDecision } from "../journal/journal.ts";
import type { RequestFacts } from "../providers/model.ts";
import type { ToolOutput } from "../results/shape.ts";
import { ownToolOf, type ToolAnswer, type ToolName } from "../tools/tools.ts";

export interface ResultOptions {
  /**
   * What becomes of earlier requests of which the journal knows nothing. By default they are taken to have gone as they
   * were. With this they are decided now, as they would have been then, so that any instance sends the same bytes.
   */
  decidesPast?: boolean;
  /** For a host that cuts no output itself: above this length, even what the model asked to see gets an excerpt. */
  maxContentChars?(request: RequestFacts): number;
  /** For a host whose tools answer in text alone: an image that this history has archived, to join a recall's answer. */
  imageAt?(handle: string): Promise<string | undefined>;
  /**
   * For a host that cannot run our tools itself, as a proxy cannot: the pattern of what its client returns for them
   * instead. The answer takes the place of that text, and is kept in the journal like any other decision.
   */
  standIn?: RegExp;
  /** Runs the tools that only read, if the engine's own archive may lack texts. */
  reader?: Pick<Applier, "runTool">;
}

interface Met {
  result: Result;
  call: Call;
  output: Partial<ToolOutput>;
  lead?: string;
  request(): RequestFacts | undefined;
}

/** A fold never takes the newest turn, so its results together get at most this share of the room. */
const TURN_SHARE = 0.7;
/** An excerpt of a result that finds no room left. */
const LEAST_CHARS = 1500;

/** How many characters of this text the newest turn still has room for. */
function charsLeftInTurn(context: Context, request: RequestFacts, text: string): number {
  const limit = foldLimitOf(context, request);
  if (limit === undefined) return Number.POSITIVE_INFINITY;
  const { messages } = context;
  const scale = scaleOf(context);
  const results = messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1);
  const used = totalOf(
    results.map((message) => ({ message })),
    scale,
  );
  const left = (limit - fixedTokensOf(context, request.fixedTokens)) * TURN_SHARE - used;
  return Math.max(LEAST_CHARS, charsForTokens(text, Math.max(0, left / scale)));
}

const setsState = (name: ToolName): boolean => name === "harness_track" || name === "harness_commit";

async function answerTo(
  engine: Engine,
  name: ToolName,
  { result, call }: Met,
  { standIn = /^/, reader = engine.applier }: ResultOptions,
): Promise<ResultDecision> {
  // Models write null for an argument that they do not use.
  const input = Object.fromEntries(Object.entries(fieldsOf(call.input)).filter(([, value]) => value !== null));
  const { text, image } = await (setsState(name) ? engine.applier : reader)
    .runTool(name, input, engine.context())
    .catch((error: Error): ToolAnswer => ({ text: `Error: ${error.message}` }));
  engine.applier.countToolCall(name);
  engine.applier.countToolText(input, text);
  // A client may add lessons of its own to the state. Around any other answer it has only its wrapping.
  const shown = name === "harness_state" ? result.text.replace(standIn, () => text) : text;
  return { type: "result", id: result.id, text: shown, ...(image && { images: [image] }), shortened: null };
}

async function ownResult(
  engine: Engine,
  name: ToolName,
  met: Met,
  options: ResultOptions,
): Promise<ResultDecision | undefined> {
  const { result, call } = met;
  const { standIn, imageAt } = options;
  if (standIn?.test(result.text)) return answerTo(engine, name, met, options);
  engine.applier.countToolText(call.input, result.text);
  if (result.failed) return undefined;
  // Belief and Progress are what the history's calls made them, whichever process ran those calls.
  if (setsState(name)) await engine.applier.runTool(name, call.input, engine.context()).catch(() => undefined);
  const { handle, page, search } = fieldsOf(call.input);
  const mayBeImage = name === "harness_recall" && typeof handle === "string" && (!page || search) && !result.images;
  const image = mayBeImage ? await imageAt?.(handle) : undefined;
  return image ? { type: "result", id: result.id, text: result.text, images: [image], shortened: null } : undefined;
}

/** Nothing if the result stays as it is. Call it just before the result is added to the conversation. */
export async function decideResult(
  engine: Engine,
  met: Met,
  options: ResultOptions,
): Promise<ResultDecision | undefined> {
  const { result, call } = met;
  const ownTool = ownToolOf(call.name);
  if (ownTool) return options.decidesPast ? ownResult(engine, ownTool, met, options) : undefined;

  const output = { call, callId: result.callId, text: result.text, failed: result.failed, ...met.output };
  const request = options.maxContentChars && met.request();
  if (options.maxContentChars && request) {
    const left = charsLeftInTurn(engine.context(), request, output.text);
    output.maxChars = Math.min(options.maxContentChars(request), left);
  }
  const shown = await engine.conversation.afterCall(output, { hasImages: !!result.images });
  if (!shown) return undefined;
  const { kind, handle } = shown;
  return {
    type: "result",
    id: result.id,
    text: (met.lead ?? "") + shown.text,
    shortened: kind && handle ? { kind, handle } : null,
  };
}
