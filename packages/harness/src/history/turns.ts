// Where, in a history that was handed over whole, a request can be made and a fold can cut.
import type { Call, Message } from "@se/compact";
import type { Incoming } from "./format.ts";

/** What was read of each of the host's messages. */
type Read = readonly (readonly Incoming[])[];

const callsIn = (messages: readonly Message[]): Call[] =>
  messages.flatMap((message) => (message.role === "assistant" ? message.calls : []));

const answersIn = (messages: readonly Message[]): string[] =>
  messages.flatMap((message) => (message.role === "tool" ? message.callId : []));

export const holdsReply = (some: readonly Incoming[]): boolean =>
  some.some(({ message }) => message.role === "assistant");

/** The newest call with this id, since some providers reuse ids. */
export function callIn(read: Read, callId: string): Call | undefined {
  for (let at = read.length - 1; at >= 0; at--) {
    const call = callsIn(read[at]?.map(({ message }) => message) ?? []).find(({ id }) => id === callId);
    if (call) return call;
  }
  return undefined;
}

/** Whether this is the result of a tool that the provider ran within its reply. */
function isProvidersResult(read: Read, message: Message | undefined): boolean {
  return message?.role === "tool" && read.flat().some(({ providerCalls }) => providerCalls?.includes(message.callId));
}

/** A request can follow a prompt, or the last of the results that a reply waits for. */
export function endsATurn(read: Read): boolean {
  const last = read.at(-1)?.at(-1)?.message;
  if (!last || last.role === "assistant") return false;
  if (last.role === "user") return true;
  const replyAt = read.findLastIndex(holdsReply);
  if (replyAt === -1 || (replyAt === read.length - 1 && isProvidersResult(read, last))) return false;
  const turn = read.slice(replyAt).flat();
  const messages = turn.map(({ message }) => message);
  const settled = new Set([...answersIn(messages), ...turn.flatMap(({ providerCalls = [] }) => providerCalls)]);
  return callsIn(messages).every(({ id }) => settled.has(id));
}

/** A provider's own tools may answer some replies later, and one reply may arrive as several messages. */
export function splitsATurn(read: Read, folded: readonly Message[], kept: readonly Message[]): boolean {
  const endsInReply = folded.at(-1)?.role === "assistant" || isProvidersResult(read, folded.at(-1));
  if (endsInReply && kept[0]?.role === "assistant") return true;
  const keptCalls = new Set(callsIn(kept).map(({ id }) => id));
  if (answersIn(kept).some((id) => !keptCalls.has(id))) return true;
  if (kept.some(({ role }) => role === "user")) return false;
  const answered = new Set(answersIn(folded));
  const openLoop = folded.slice(folded.findLastIndex(({ role }) => role === "user") + 1);
  return callsIn(openLoop).some(({ id }) => !answered.has(id));
}
