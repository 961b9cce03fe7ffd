// Reads the client's rows as the core's messages.
import { createHash } from "node:crypto";
import type { Message, Notice, Reply } from "@se/compact";
import { maskSecrets } from "@se/store";
import type { Block, Listed, Row } from "../../protocol.ts";

const ofType = (content: Block["content"], type: string): Block[] =>
  (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? [])).filter(
    (block) => block.type === type,
  );

export const textOf = (content: Block["content"]): string =>
  ofType(content, "text")
    .map(({ text }) => text)
    .join("\n");

export function imagesOf(content: Block["content"]): { images?: string[] } {
  const images = ofType(content, "image").flatMap(({ source }) =>
    source?.data ? `data:${source.media_type};base64,${source.data}` : [],
  );
  return images.length > 0 ? { images } : {};
}

/** A listed row lacks its thinking and its images. */
export function rowOf({ role, text, toolUses, toolResults = [], handle }: Listed, at: number): Row {
  const content: Block[] = [
    ...toolResults.map(({ tool_use_id, text: content, isError }) => ({
      ...{ type: "tool_result", tool_use_id, content, is_error: isError },
    })),
    { type: "text", text },
    ...toolUses.map(({ tool_use_id: id, tool: name, input }) => ({ type: "tool_use", id, name, input })),
  ];
  return { uuid: handle ?? `row ${at}`, message: { type: role, role, content } };
}

/**
 * What tells a row from others. Unlike its uuid, it survives a compaction. A row with only thinking has none.
 * It is stored, so it is made from the masked text: a hash of the real one would confirm a guess at a password.
 */
export function keyOf({ message: { type, content } }: Row, mask = maskSecrets): string | undefined {
  const ids = content.flatMap((block) => block.tool_use_id ?? (block.type === "tool_use" ? block.id : []));
  const said = ids.join() || mask(textOf(content)).replace(/\s+/g, "");
  return said ? createHash("sha256").update(`${type} ${said}`).digest("hex").slice(0, 16) : undefined;
}

/** Whether the client shows this row in its list. The others go where the row before them goes. */
export const isListed = ({ message }: Row): boolean =>
  (message.type === "user" || message.type === "assistant") && !message.isMeta;

const USERS = ["composer", "bridge", "sdk", "unclassified"];
/** How the client's own rows start, which it files as the user's. */
const CLIENTS_OWN = [
  "<local-command-",
  "<bash-stdout>",
  "<command-name>/compact<",
  "<command-name>/evolve<",
  "[Request interrupted",
];

function promptOf({ uuid: id, door, origin, message }: Row, text: string): Message {
  const notice = (kind?: Notice["kind"]): Notice => ({ role: "notice", id, text, ...(kind && { kind }) });
  const isDelivered = door === "delivery";
  if (text.startsWith("<task-notification>") || (isDelivered && !USERS.includes(origin?.kind ?? "")))
    return notice("report");
  if (CLIENTS_OWN.some((start) => text.startsWith(start))) return notice();
  if (isDelivered || !message.isMeta) return { role: "user", id, text, ...imagesOf(message.content) };
  // The text of a skill or of a slash command.
  return notice(origin?.kind === "engine" || origin?.kind === "hook" ? undefined : "instructions");
}

/** The messages in these rows, and for each row the id of the first message that it went into. */
export function readRows(rows: readonly Row[]): { messages: Message[]; ids: (string | undefined)[] } {
  const messages: Message[] = [];
  const unanswered = new Set<string>();
  let reply: Reply | undefined;

  function addToReply({ uuid, message: { content } }: Row): string {
    // A tool's result can be stored while the rest of the reply is still arriving.
    if (!reply || (messages.at(-1) !== reply && unanswered.size === 0)) {
      reply = { role: "assistant", id: uuid, text: "", calls: [] };
      messages.push(reply);
    }
    reply.text = [reply.text, textOf(content)].filter(Boolean).join("\n");
    for (const { thinking = "" } of ofType(content, "thinking")) reply.reasoning = (reply.reasoning ?? "") + thinking;
    for (const { id = "", name = "", input } of ofType(content, "tool_use")) {
      reply.calls.push({ id, name, input });
      unanswered.add(id);
    }
    return reply.id;
  }

  function addFromUser(row: Row): string | undefined {
    const { content } = row.message;
    const first = messages.length;
    for (const { tool_use_id: callId = "", content: body, is_error: failed } of ofType(content, "tool_result")) {
      messages.push({ role: "tool", id: callId, callId, text: textOf(body), failed, ...imagesOf(body) });
      unanswered.delete(callId);
    }
    const text = textOf(content);
    if (text.trim() || imagesOf(content).images) messages.push(promptOf(row, text));
    if (messages.at(-1)?.role === "user") unanswered.clear();
    return messages[first]?.id;
  }

  const ids = rows.map((row) => {
    if (!row.message.role) return undefined;
    return row.message.role === "assistant" ? addToReply(row) : addFromUser(row);
  });
  return { messages, ids };
}
