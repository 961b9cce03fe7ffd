// Reads Claude Code's rows as the core's messages.
import type { Message, Notice, Reply, Result } from "@se/compact";
import type { ToolOutput } from "@se/harness";
import { type Block, CLAUDE_CODE, type ReportedUsage } from "@se/harness/internal";
import { allParts, amount, type Fields, fields, imagesField, partsOfType, string, textOf } from "./fields.ts";
import { isShellIn, outputIn } from "./shell.ts";

export type { Block };

/** A row of a conversation as the client gives it to a mod. A reply has one for each block. */
export interface Row {
  uuid: string;
  door?: string;
  origin?: { kind: string };
  /** `role` is missing if no request carries the row. */
  message: { type: string; name?: string; role?: string; isMeta?: boolean; content: Block[] };
}

/** The origins of a row that the user wrote. */
const USERS = ["composer", "bridge", "sdk", "unclassified"];
/** How the client's own rows start, which it files as the user's. */
const CLIENTS_OWN = [
  "<local-command-",
  "<bash-stdout>",
  "<command-name>/compact<",
  "<command-name>/evolve<",
  "[Request interrupted",
];

export function imagesOf(content: unknown): { images?: string[] } {
  const images = partsOfType(content, "image").flatMap(({ source }) => {
    const { media_type: mediaType, data } = fields(source);
    return string(data) ? `data:${string(mediaType)};base64,${data}` : [];
  });
  return imagesField(images);
}

/** A line of the client's transcript as a row. `content` stands in for that of a line with no message. */
export function rowOfLine(line: Fields, content?: unknown): Row {
  const message = fields(line.message);
  const type = string(line.type) ?? "";
  const blocks = allParts(message.content ?? content).map(
    (part): Block => ({ ...part, type: string(part.type) ?? "" }),
  );
  return {
    uuid: string(line.uuid) ?? "",
    message: { type, role: type === "assistant" ? type : "user", isMeta: !!line.isMeta, content: blocks },
  };
}

function promptOf({ uuid: id, door, origin, message }: Row, text: string): Message {
  const notice = (kind?: Notice["kind"]): Notice => ({ role: "notice", id, text, ...(kind && { kind }) });
  if (door === "attachment" || door === "hook-context") return notice();
  const isDelivered = door === "delivery";
  if (text.startsWith("<task-notification>") || (isDelivered && !USERS.includes(origin?.kind ?? "")))
    return notice("report");
  if (CLIENTS_OWN.some((start) => text.startsWith(start))) return notice();
  if (isDelivered || !message.isMeta) return { role: "user", id, text, ...imagesOf(message.content) };
  // The text of a skill or of a slash command.
  return notice(origin?.kind === "engine" || origin?.kind === "hook" ? undefined : "instructions");
}

/** A `tool_result` block. The result has the id of its call. */
export function resultOf(block: Block | Fields): Result {
  const callId = string(block.tool_use_id) ?? "";
  const failed = typeof block.is_error === "boolean" ? block.is_error : undefined;
  return { role: "tool", id: callId, callId, text: textOf(block.content), failed, ...imagesOf(block.content) };
}

/**
 * The messages in these rows, and for each row the id of the first message that it went into. With `ofOneRequest`, no
 * request was made between them, so they hold at most one reply of the model.
 */
export function readRows(
  rows: readonly Row[],
  ofOneRequest = false,
): { messages: Message[]; ids: (string | undefined)[] } {
  const messages: Message[] = [];
  const unanswered = new Set<string>();
  let reply: Reply | undefined;

  function addToReply({ uuid, message: { content } }: Row): string {
    // A tool's result can be stored while the rest of the reply is still arriving.
    const goesOn = messages.at(-1) === reply || unanswered.size > 0 || (ofOneRequest && !!reply?.calls.length);
    if (!reply || !goesOn) {
      reply = { role: "assistant", id: uuid, text: "", calls: [] };
      messages.push(reply);
    }
    reply.text = [reply.text, textOf(content)].filter(Boolean).join("\n");
    for (const { thinking } of partsOfType(content, "thinking")) {
      reply.reasoning = (reply.reasoning ?? "") + (string(thinking) ?? "");
    }
    for (const use of partsOfType(content, "tool_use")) {
      const id = string(use.id) ?? "";
      reply.calls.push({ id, name: string(use.name) ?? "", input: use.input ?? {} });
      unanswered.add(id);
    }
    return reply.id;
  }

  function addFromUser(row: Row): string | undefined {
    const { content } = row.message;
    const first = messages.length;
    for (const result of partsOfType(content, "tool_result").map(resultOf)) {
      messages.push(result);
      unanswered.delete(result.callId);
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

/** A transcript has the hour's writes under `cache_creation`, and a mod is told of them beside the other counts. */
export function usageOf(reported: unknown): Required<Omit<ReportedUsage, "cacheWrite12h">> {
  const usage = fields(reported);
  return {
    input: amount(usage.input_tokens),
    output: amount(usage.output_tokens),
    cacheRead: amount(usage.cache_read_input_tokens),
    cacheWrite: amount(usage.cache_creation_input_tokens),
    cacheWrite1h: amount(usage.ephemeral_1h_input_tokens ?? fields(usage.cache_creation).ephemeral_1h_input_tokens),
  };
}

/** The file that a call of the client's own reader or editors is about. */
export function fileOf({ input }: { input: unknown }): string | undefined {
  const { file_path, notebook_path } = fields(input);
  return string(file_path) ?? string(notebook_path);
}

export const isShell = ({ name }: { name: string }): boolean => isShellIn(CLAUDE_CODE, name);

export const outputOf = (call: ToolOutput["call"], result: Pick<Result, "text" | "failed">): ToolOutput =>
  outputIn(CLAUDE_CODE, call, result);
