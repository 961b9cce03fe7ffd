// A model's reply on its way to the app: its calls are checked, its usage is counted, and it gets its marks.
import type { HistoryConversation, Mark } from "@se/harness";
import { fieldsOf, usageOfSdkResult } from "@se/harness/plumbing";
import type { SdkMessage } from "./history/prompt.ts";
import { canCarryMark, withOutageMark, withRequestMark } from "./marks.ts";
import { unlessRefused } from "./refusals.ts";

type Conversation = HistoryConversation<SdkMessage>;
export type Prepared = Awaited<ReturnType<Conversation["prepare"]>>;

export interface Watch {
  /** Takes each part of the reply. */
  pass(part: unknown): unknown;
  /** Takes the result, or a stream's last part. */
  end(result: unknown): Promise<Mark>;
}

/** A refused call becomes one of the recall tool, so without that tool no call can be refused. */
export function watchReply(conversation: Conversation, request: Prepared | undefined, canRefuse: boolean): Watch {
  const calls: string[] = [];
  let isInflated = false;
  return {
    pass(part) {
      const { type, toolName, providerExecuted } = fieldsOf(part);
      if (type === "tool-call") calls.push(String(toolName));
      isInflated ||= !!providerExecuted;
      const checked = canRefuse ? unlessRefused(part, conversation) : part;
      return request?.marksReply ? withOutageMark(checked) : checked;
    },
    async end(result) {
      const count = () => request?.answered({ usage: usageOfSdkResult(result), calls, isInflated });
      return (await conversation.guard("count a request", count)) ?? {};
    },
  };
}

export async function watchedResult<R>(result: R, watch: Watch): Promise<R> {
  const { content } = fieldsOf(result);
  const parts = Array.isArray(content) ? content.map(watch.pass) : undefined;
  const mark = await watch.end(result);
  const last = parts?.findLastIndex(canCarryMark);
  return parts
    ? { ...result, content: parts.map((part, at) => (at === last ? withRequestMark(part, mark) : part)) }
    : result;
}

/** These say nothing of the reply's content, and so may overtake a part that is held back. */
const ASIDES: unknown[] = ["raw", "response-metadata"];

/** The usage comes last, so each part that could carry the mark waits until the next part has shown whether it is the last. */
export function watchedStream(watch: Watch): TransformStream {
  let waiting: unknown;
  /** By id, the metadata that each text has so far. A mark on its end would replace that. */
  const metadataOf = new Map<unknown, unknown>();
  return new TransformStream({
    async transform(given, controller) {
      const part = watch.pass(given);
      const { type, id, providerMetadata } = fieldsOf(part);
      if (ASIDES.includes(type)) return controller.enqueue(part);
      if ((type === "text-start" || type === "text-delta") && providerMetadata) metadataOf.set(id, providerMetadata);
      const mark = type === "finish" ? await watch.end(part) : {};
      if (waiting) controller.enqueue(withRequestMark(waiting, mark, metadataOf.get(fieldsOf(waiting).id)));
      waiting = canCarryMark(part) ? part : undefined;
      if (!waiting) controller.enqueue(part);
    },
    flush(controller) {
      if (waiting) controller.enqueue(waiting);
    },
  });
}
