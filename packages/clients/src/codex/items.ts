// Converts the items of Codex's history, which are the same in a request and in a session's file.
import type { Call, Message, Notice, Reply } from "@se/compact";
import { allParts, type Fields, fields, imagesField, string } from "../fields.ts";
import { parsedObject } from "./results.ts";

export const textsOf = (content: unknown): string[] => allParts(content).flatMap(({ text }) => string(text) ?? []);

export const imagesOf = (content: unknown): { images?: string[] } =>
  imagesField(allParts(content).flatMap(({ image_url }) => string(image_url) ?? []));

/**
 * What Codex writes in the user's or the developer's role, by how it starts. Whatever is `standing` holds until it is
 * replaced, so folds leave it in place.
 */
const OPENINGS: [opening: string, kind: Notice["kind"] | "standing" | "passing"][] = [
  ["# AGENTS.md instructions", "standing"],
  ["<environment_context>", "standing"],
  ["<user_instructions>", "standing"],
  ["<recommended_plugins>", "standing"],
  ["Another language model started to solve this problem", "standing"],
  ["<skill>", "instructions"],
  ["<subagent_notification>", "report"],
  ["<user_action>", "report"],
  ["<user_shell_command>", "report"],
  ["<turn_aborted>", "passing"],
  ["<command_sessions>", "passing"],
  ["Approved command prefix saved:", "passing"],
];

export interface Said {
  message: Message;
  /** Folds leave it alone. */
  fixed?: boolean;
}

/** Whether Codex says that the user gave this. It says so only to OpenAI, and only in newer versions. */
function isTyped(item: Fields): boolean | undefined {
  const kinds = fields(item.internal_chat_message_metadata_passthrough).content_item_kinds;
  return Array.isArray(kinds) && kinds.length > 0 ? kinds.some((kind) => string(kind)?.startsWith("user.")) : undefined;
}

/** A message in any role but the assistant's. */
export function messageOf(item: Fields, id: string): Said {
  const texts = textsOf(item.content);
  const text = texts.join("\n");
  const kinds = texts.map((part) => OPENINGS.find(([opening]) => part.startsWith(opening))?.[1]);
  const [kind = "standing"] = kinds;
  if (item.role === "user" && (isTyped(item) ?? (kinds.length === 0 || kinds.includes(undefined))))
    return { message: { role: "user", id, text, ...imagesOf(item.content) } };
  if (kind === "standing" || kinds.some((other) => other !== kind))
    return { message: { role: "notice", id, text }, fixed: true };
  return { message: { role: "notice", id, text, ...(kind !== "passing" && { kind }) } };
}

/** A subagent's task is its prompt. An encrypted message cannot be quoted, so it stays. */
export function agentMessageOf({ content }: Fields, id: string): Said {
  const text = textsOf(content).join("\n");
  if (text.startsWith("Message Type: NEW_TASK")) return { message: { role: "user", id, text } };
  const isReadable = textsOf(content).length === allParts(content).length;
  return { message: { role: "notice", kind: "report", id, text }, fixed: !isReadable };
}

export function callOf(item: Fields): Call | undefined {
  const id = string(item.call_id);
  const name = string(item.name) ?? "";
  if (id && item.type === "custom_tool_call") return { id, name, input: string(item.input) ?? "" };
  if (id && item.type === "function_call") return { id, name, input: parsedObject(string(item.arguments) ?? "") };
  return undefined;
}

export const isResult = ({ type }: Fields): boolean =>
  type === "function_call_output" || type === "custom_tool_call_output";

/** What a script sends with `notify`. It has the form of a further result of the script's call. */
export const isNotification = ({ type, name }: Fields): boolean =>
  type === "custom_tool_call_output" && name === "exec";

export const isOfReply = ({ type, role }: Fields): boolean =>
  type === "reasoning" || role === "assistant" || !!string(type)?.endsWith("_call");

/** The items that one request was answered with. */
export function replyOf(items: readonly Fields[], id: string): Reply {
  const reasoning = items.filter(({ type }) => type === "reasoning");
  const said = items.filter(({ role }) => role === "assistant");
  const others = items.filter((item) => !reasoning.includes(item) && !said.includes(item) && !callOf(item));
  return {
    role: "assistant",
    id,
    text: said.flatMap(({ content }) => textsOf(content)).join("\n\n"),
    calls: items.flatMap((item) => callOf(item) ?? []),
    ...(reasoning.length > 0 && { reasoning: reasoning.flatMap(({ summary }) => textsOf(summary)).join("\n") }),
    ...(others.length > 0 && { details: others.map((item) => JSON.stringify(item)).join("\n") }),
  };
}
