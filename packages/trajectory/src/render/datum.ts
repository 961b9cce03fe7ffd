import { containsMask } from "@se/store";
import { type Decision, decisionsOf, type Message, type Reply, type Trajectory } from "../record.ts";
import type { Renderer } from "./renderer.ts";

export interface Problem {
  kind: "template" | "not-a-prefix" | "empty" | "incomplete" | "no-stop" | "control-token" | "masked" | "too-long";
  detail: string;
}

export interface Datum {
  decision: Decision;
  ids: number[];
  /** Loss falls on the tokens after these. */
  promptTokens: number;
  problems: Problem[];
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(stringsIn);
  return value && typeof value === "object" ? Object.entries(value).flat().flatMap(stringsIn) : [];
}

/** All that a message says: for a reply, its text and each call's name, keys and strings. */
function textsOf(message: Message): string[] {
  const calls = message.role === "assistant" ? message.calls : [];
  const ofCalls = calls.flatMap(({ name, arguments: input }) => [name, ...stringsIn(input)]);
  return [message.content, ofCalls].flat();
}

const excerpt = (text: string): string => JSON.stringify(text.slice(0, 40).toWellFormed());

/** A template may trim a text or write it as JSON, but not lose it. */
const lostFrom = (written: string, reply: Reply): string | undefined =>
  textsOf(reply)
    .map((text) => text.trim())
    .find((text) => !written.includes(text) && !written.includes(JSON.stringify(text).slice(1, -1)));

function* problemsOfText({ prefix, reply }: Decision, { control, marker }: Renderer): Generator<Problem> {
  const own = textsOf(reply).join("\n");
  if (!own.trim()) yield { kind: "empty", detail: "the reply has neither text nor a tool call" };
  if (containsMask(own)) yield { kind: "masked", detail: "the reply held a secret, and would teach the mask" };
  const [inReply] = marker.exec(own) ?? [];
  if (inReply) yield { kind: "control-token", detail: `the reply's text holds ${inReply}` };
  const [inPrompt] = control.exec(prefix.flatMap(textsOf).join("\n")) ?? [];
  if (inPrompt) yield { kind: "control-token", detail: `a text in the prompt holds ${inPrompt}` };
}

function* problemsOfTokens(
  { prompt, ids, written }: { prompt: number[]; ids: number[]; written: string },
  reply: Reply,
  { tokens, profile }: Renderer,
): Generator<Problem> {
  const differs = prompt.findIndex((id, index) => ids[index] !== id);
  if (differs !== -1) {
    const [seen, trained] = [prompt, ids].map((some) => excerpt(tokens.decode(some.slice(differs, differs + 8))));
    yield { kind: "not-a-prefix", detail: `at token ${differs} the prompt has ${seen} and the datum ${trained}` };
  } else {
    const lost = lostFrom(written, reply);
    if (lost) yield { kind: "incomplete", detail: `the template leaves ${excerpt(lost)} out of the reply` };
    if (!tokens.added.some(({ id, special }) => special && id === ids.at(-1))) {
      yield { kind: "no-stop", detail: "the template ends the reply with no control token, so a model would not stop" };
    }
  }
  if (ids.length > profile.maxTokens) {
    yield { kind: "too-long", detail: `${ids.length} tokens, and the limit is ${profile.maxTokens}` };
  }
}

/**
 * Renders each decision on its own. A template may write a turn differently once a later one exists, so no slice of
 * a whole conversation is sure to be what the model sees when it decides.
 */
export function* datumsOf(trajectory: Trajectory, renderer: Renderer): Generator<Datum> {
  const encode = renderer.tokens.encoder();
  for (const decision of decisionsOf(trajectory)) {
    const { prefix, reply } = decision;
    const problems = [...problemsOfText(decision, renderer)];
    let prompt: number[] = [];
    let ids: number[] = [];
    try {
      const open = renderer.chat(prefix, trajectory.tools, true);
      // The model stops at the end-of-turn token. A newline after it belongs to the next prompt.
      const whole = renderer.chat([...prefix, reply], trajectory.tools, false).trimEnd();
      prompt = encode(open);
      ids = encode(whole);
      problems.push(...problemsOfTokens({ prompt, ids, written: whole.slice(open.length) }, reply, renderer));
    } catch (error) {
      problems.push({ kind: "template", detail: (error as Error).message });
    }
    yield { decision, ids, promptTokens: Math.min(prompt.length, ids.length), problems };
  }
}

/** What PyTorch's cross entropy ignores. */
const NO_LOSS = -100;

/** Labels line up with their inputs: a Hugging Face model shifts them itself. */
export const forTrainer = ({ ids, promptTokens }: Datum): { input_ids: number[]; labels: number[] } => ({
  input_ids: ids,
  labels: ids.map((id, index) => (index < promptTokens ? NO_LOSS : id)),
});
