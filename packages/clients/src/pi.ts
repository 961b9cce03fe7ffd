// Reads pi's messages as the core's.
import type { Call, Message, Reply, Result, Shortened } from "@se/compact";
import type { ToolOutput } from "@se/harness";
import { PI } from "@se/harness/internal";
import { type Fields, fields, imagesField, partsOfType, string, textOf } from "./fields.ts";
import { isShellIn, outputIn } from "./shell.ts";

export const SHELLS = Object.keys(PI.tools).filter((name) => isShellIn(PI, name));

export function imagesOf(content: unknown): { images?: string[] } {
  const parts = partsOfType(content, "image");
  return imagesField(parts.map(({ mimeType, data }) => `data:${string(mimeType)};base64,${string(data)}`));
}

export function replyOf(id: string, { content, stopReason }: Fields): Reply {
  const calls = partsOfType(content, "toolCall").map(
    (part): Call => ({ id: string(part.id) ?? "", name: string(part.name) ?? "", input: part.arguments ?? {} }),
  );
  const reply: Reply = { role: "assistant", id, text: textOf(content), reasoning: textOf(content, "thinking"), calls };
  return stopReason === "aborted" || stopReason === "error" ? { ...reply, unsent: true } : reply;
}

/** The extension stores this in the `details` of a result that it shortened. */
function shortenedIn(details: unknown): Shortened | undefined {
  const { kind, handle } = fields(fields(details).selfEvolve);
  const isKnown = kind === "receipt" || kind === "excerpt" || kind === "pointer";
  return isKnown && typeof handle === "string" ? { kind, handle } : undefined;
}

function resultOf(id: string, { content, toolCallId, isError, details }: Fields): Result {
  const shortened = shortenedIn(details);
  return {
    role: "tool",
    id,
    text: textOf(content),
    callId: string(toolCallId) ?? "",
    failed: isError === true,
    ...imagesOf(content),
    ...(shortened && { shortened }),
  };
}

/** A prompt, a reply or a result. pi's other messages, such as the user's own shell commands, give nothing. */
export function messageOf(id: string, message: Fields): Message | undefined {
  const { role, content } = message;
  if (role === "user") return { role: "user", id, text: textOf(content), ...imagesOf(content) };
  if (role === "assistant") return replyOf(id, message);
  return role === "toolResult" ? resultOf(id, message) : undefined;
}

export const outputOf = (call: ToolOutput["call"], result: Pick<Result, "text" | "failed">): ToolOutput =>
  outputIn(PI, call, result);

/** Between runs pi refreshes the cache for up to this long, unless its setting `cacheWarming` says otherwise. */
export const KEPT_WARM_MS = 30 * 60_000;
