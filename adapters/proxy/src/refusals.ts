// A proxy cannot stop a client from running a call. So a call that must not run reaches the client as a call of the
// recall tool, and is put back as the model made it in every later request.
import type { HistoryConversation } from "@se/harness";
import { fieldsOf, inputIn } from "@se/harness/plumbing";
import type { Json } from "./client.ts";
import type { Protocol, Tool } from "./protocols/protocol.ts";

/** The one argument of such a call. It is a stored format: the client keeps it. */
const KEY = "se_refused";

type Judge = Pick<HistoryConversation<unknown>, "beforeCall">;

/** A mask, and the items whose text is sealed, so that it may hold one. */
const SIGNS_OF_A_MASK = ["[se:masked ", '"compaction"', '"agent_message"'];

/** Only a call that would write a mask is refused, and the model can copy one only from its request. */
export const mayRefuse = (body: Buffer): boolean => SIGNS_OF_A_MASK.some((sign) => body.includes(sign));

export function withoutRefused<M>(
  events: readonly Json[],
  protocol: Protocol<M>,
  judge: Judge,
  recall: Tool,
): readonly Json[] {
  return protocol
    .callsIn(events)
    .filter((call) => judge.beforeCall(call))
    .reduce((all, { id }) => protocol.divert(all, id, recall, (made) => ({ [KEY]: made })), events);
}

/** The reason is worked out again, so that a model cannot make up a result by writing such a call itself. */
export function withCallsAsMade<M>(history: readonly M[], protocol: Protocol<M>, judge: Judge): M[] {
  return protocol.restore(history, (input, read) => {
    if (typeof input === "string" && !input.includes(KEY)) return undefined;
    const made = fieldsOf(inputIn(input))[KEY];
    const call = made ? read(fieldsOf(made)) : undefined;
    const reason = call && judge.beforeCall(call);
    return reason ? { made: fieldsOf(made), reason } : undefined;
  });
}
