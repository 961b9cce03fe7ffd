import type { Call, Message, Result } from "@se/compact";
import { commandOf, type NamedCall, pathOf, roleOf, stringArgument } from "../calls/roles.ts";

/** Below this a pointer saves too little to be worth the detour. */
export const LEAST_REPEAT_CHARS = 800;
/** A copy further back than this many messages is too far off for a model to use well. It also bounds the search. */
const REACH = 120;

export const pointerTo = (handle: string): string =>
  `[Same output as the last such call, above (${handle}). Repeat the call to have it printed again.]`;

/** Starts the one pointer that leads to a fold, and not to a result in view. */
export const foldedReadNotice = (handle: string): string => `[An earlier read was folded (${handle}).`;

function signatureOf(call: NamedCall): string {
  const role = roleOf(call);
  const subject = role === "shell" ? commandOf(call) : role === "reader" && pathOf(call);
  return `${call.name} ${subject || JSON.stringify(call.input)}`;
}

/** The call that the result at `index` answers. */
function callAt(messages: readonly Message[], index: number): Call | undefined {
  const result = messages[index];
  for (let at = index - 1; result?.role === "tool" && at >= 0; at--) {
    const reply = messages[at];
    if (reply?.role === "assistant") return reply.calls.find(({ id }) => id === result.callId);
  }
  return undefined;
}

/** The result of the last call like this one, among the turns before the one that holds `end`. */
export function lastResultOf(call: NamedCall, messages: readonly Message[], end: number): Result | undefined {
  const signature = signatureOf(call);
  let at = end - 1;
  // Results of the same turn do not count: they finish in any order.
  while (messages[at]?.role === "tool") at--;
  for (const floor = Math.max(0, at - REACH); at >= floor; at--) {
    const message = messages[at];
    const earlier = callAt(messages, at);
    if (message?.role === "tool" && earlier?.name === call.name && signatureOf(earlier) === signature) return message;
  }
  return undefined;
}

/** The result that `result` points to, if it is a pointer. */
export function targetOf(result: Message, messages: readonly Message[]): Result | undefined {
  if (result.role !== "tool" || result.shortened?.kind !== "pointer") return undefined;
  if (result.text.startsWith(foldedReadNotice(result.shortened.handle))) return undefined;
  const index = messages.indexOf(result);
  const call = callAt(messages, index);
  // In the result of an edit with `then_run`, only the command's output is the pointer.
  return call && !stringArgument(call.input, "then_run") ? lastResultOf(call, messages, index) : undefined;
}
