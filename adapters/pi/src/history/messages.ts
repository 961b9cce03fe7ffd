import {
  convertToLlm,
  type SessionEntry,
  type SessionMessageEntry,
  sessionEntryToContextMessages,
} from "@earendil-works/pi-coding-agent";
import { textOf } from "@se/clients/fields";
import { imagesOf, messageOf } from "@se/clients/pi";
import type { Message } from "@se/compact";
import type { Event } from "@se/harness";
import { countedIn } from "@se/harness/internal";
import { NOTICE, NOTICE_PREFIX } from "./entries.ts";

type PiMessage = SessionMessageEntry["message"];
export type Part = Extract<PiMessage, { role: "toolResult" }>["content"][number];
export type ReplyPart = Extract<PiMessage, { role: "assistant" }>["content"][number];
export type Content = string | readonly (Part | ReplyPart)[];

export const partsOf = (content: Content): readonly (Part | ReplyPart)[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

export { textOf };

export function imagePart(url: string): Part {
  const [, mimeType = "", data = ""] = url.split(/^data:|;base64,/);
  return { type: "image", mimeType, data };
}

export function contentOf(entry: SessionEntry): Content | undefined {
  if (entry.type === "custom_message") return entry.content;
  return entry.type === "message" && "content" in entry.message ? (entry.message.content ?? "") : undefined;
}

/**
 * The neutral form of an entry, or nothing if folds must leave it alone. pi cannot edit a summary or the user's own
 * shell commands, and another extension's message may be an instruction that still holds.
 */
function toMessage(entry: SessionEntry, edited?: Content): Message | undefined {
  const content = edited ?? contentOf(entry);
  if (content === undefined) return undefined;
  if (entry.type === "custom_message") {
    const base = { id: entry.id, text: textOf(content) };
    // After a summary there may be no prompt left, so this message carries the next digest.
    if (entry.customType === NOTICE.handOver) return { role: "user", ...base };
    return entry.customType.startsWith(NOTICE_PREFIX) ? { role: "notice", ...base } : undefined;
  }
  if (entry.type !== "message") return undefined;
  if (edited === undefined) return messageOf(entry.id, { ...entry.message });
  // The details say how the stored text was shortened, which does not hold for the text that replaced it.
  const message = messageOf(entry.id, { ...entry.message, content, details: undefined });
  // Reasoning that a fold has dropped is still archived with its turn.
  return message?.role === "assistant" ? { ...message, reasoning: textOf(contentOf(entry), "thinking") } : message;
}

/** A prompt's own parts, and the note that a fold attached. */
export function splitNote(content: Content): { own: Content; note?: string } {
  const last = typeof content === "string" ? undefined : content.at(-1);
  return last?.type === "text" && last.text.startsWith("<folded>\n")
    ? { own: content.slice(0, -1), note: last.text }
    : { own: content };
}

function countedWith(entry: SessionEntry): ReturnType<typeof countedIn> | undefined {
  if (entry.type !== "message" || entry.message.role !== "assistant") return undefined;
  const { usage, model, stopReason } = entry.message;
  const isWhole = usage && stopReason !== "aborted" && stopReason !== "error";
  return isWhole ? countedIn(usage, model, Date.parse(entry.timestamp)) : undefined;
}

/** What an entry adds to the model's context, if anything. `edited` is its content after an edit. */
export function toEvent(entry: SessionEntry, edited?: Content): Extract<Event, { type: "message" }> | undefined {
  const { own, note } = edited ? splitNote(edited) : { own: contentOf(entry), note: undefined };
  const message = toMessage(entry, edited ? own : undefined);
  if (message) {
    const thinks = partsOf(own ?? []).some(({ type }) => type === "thinking");
    return {
      type: "message",
      message: { ...message, ...(note && { note }) },
      reasoning: thinks ? "signed" : undefined,
      counted: countedWith(entry),
    };
  }
  const [sent] = convertToLlm(sessionEntryToContextMessages(entry)).filter(({ role }) => role !== "system");
  const content = edited ?? sent?.content;
  return (
    sent && {
      type: "message",
      fixed: true,
      message: { role: "user", id: entry.id, text: textOf(content ?? ""), ...imagesOf(content ?? "") },
    }
  );
}
