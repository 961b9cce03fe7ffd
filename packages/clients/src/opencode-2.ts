// Reads the messages of OpenCode 2 as the core's. A database may be old or damaged, so each field is checked.
import type { SessionMessageAssistant, SessionMessageAssistantTool, SessionMessageInfo } from "@opencode/client";
import type { Call, Notice, Reply, Result } from "@se/compact";
import type { ToolOutput } from "@se/harness";
import { OPENCODE_2 } from "@se/harness/internal";
import { allParts, type Fields, fields, imagesField, partsOfType, string, textOf } from "./fields.ts";
import { type Added, isMedia, keyAt } from "./opencode.ts";
import type { SessionRows } from "./opencode-database.ts";
import { isShellIn, splitStatus } from "./shell.ts";

/** A message as OpenCode 2 holds it, under a key that its copy in a fork has too. A reply holds its calls' results. */
export type Row = SessionMessageInfo & { key: string };
export type ReplyRow = SessionMessageAssistant & { key: string };
export type CallPart = SessionMessageAssistantTool;

/** These say what happened around the conversation. OpenCode sends `system` rows, but they are never ours to change. */
const ASIDES = ["idle", "agent-switched", "model-switched", "system"];

/** The keys are those of version 1, so that the journal of a session still fits after OpenCode has converted it. */
export function rowsOf(messages: readonly SessionMessageInfo[]): Row[] {
  const seen = new Map<string, number>();
  return messages
    .filter(({ type }) => !ASIDES.includes(type))
    .map((message) => {
      const { created } = fields(message.time);
      if (typeof created !== "number") return { ...message, key: message.id };
      const role = message.type === "assistant" ? "assistant" : "user";
      const earlier = seen.get(keyAt(role, created)) ?? 0;
      seen.set(keyAt(role, created), earlier + 1);
      return { ...message, key: keyAt(role, created, earlier) };
    });
}

/** The same from the database, where the parts of a reply have rows of their own while it is being written. */
export function rowsOfStored(messages: SessionRows["messages"]): Row[] {
  const stored = messages.map(({ id, info, parts }) => ({ ...info, id, ...(parts.length > 0 && { content: parts }) }));
  return rowsOf(stored as unknown as Row[]);
}

export const isReply = (row: Row): row is ReplyRow => row.type === "assistant";
export const isSummary = (row: Row): boolean => row.type === "compaction" && row.status === "completed";

/** The calls that OpenCode ran. The provider's own come back inside its reply. */
export const callsIn = (row: Row): CallPart[] =>
  partsOfType(fields(row).content, "tool").filter(({ executed }) => !executed) as unknown as CallPart[];

export const resultId = ({ key }: Row, index: number): string => `${key}-${index}`;

const callOf = ({ id, name, state }: CallPart): Call => ({
  id: string(id) ?? "",
  name: string(name) ?? "",
  input: fields(state).input ?? {},
});

export const isShell = (tool: string): boolean => isShellIn(OPENCODE_2, tool);

function hasFailed({ name, state }: CallPart): boolean {
  const { exit = 0, signal, timeout } = fields(fields(state).metadata);
  return isShell(name) && (exit !== 0 || !!signal || !!timeout);
}

function resultOf(part: CallPart, id: string): Result {
  const { status, content, error } = fields(part.state);
  const result = { role: "tool", id, callId: callOf(part).id } as const;
  const text = textOf(content);
  if (status !== "completed")
    return { ...result, text: [string(fields(error).message), text].filter(Boolean).join("\n"), failed: true };
  const images = partsOfType(content, "file").map(({ uri }) => string(uri) ?? "");
  return { ...result, text, failed: hasFailed(part), ...imagesField(images) };
}

/** The output of a call that completed. A shell's is split from the status that OpenCode adds to a failure. */
export function outputOf(part: CallPart): (ToolOutput & { callId: string }) | undefined {
  const { status: state, content, metadata } = fields(part.state);
  if (state !== "completed") return undefined;
  const { exit, truncated, outputPath } = fields(metadata);
  const [call, shown, failed] = [callOf(part), textOf(content), hasFailed(part)];
  const { text, status } = failed ? splitStatus(OPENCODE_2, shown) : { text: shown };
  const exitCode = isShell(call.name) && typeof exit === "number" ? exit : undefined;
  const partial = isShell(call.name) ? truncated === true : typeof outputPath === "string";
  return { call, callId: call.id, text, status, exitCode, failed, partial };
}

function fromAssistant(row: ReplyRow): Added[] {
  const [text, calls] = [textOf(row.content), callsIn(row)];
  // The reasoning of a reply that failed is not sent again.
  const thoughts = row.error ? [] : partsOfType(row.content, "reasoning");
  if (!text && calls.length === 0 && thoughts.length === 0) return [];
  const reply: Reply = { role: "assistant", id: row.key, text, calls: calls.map(callOf) };
  if (thoughts.length > 0) reply.reasoning = thoughts.map((thought) => string(thought.text) ?? "").join("\n");
  const isSigned = thoughts.some(({ native }) => fields(native).signature ?? fields(native).redactedData);
  const signing = isSigned ? "signed" : "unsigned";
  return [
    { type: "message", message: reply, reasoning: thoughts.length > 0 ? signing : undefined },
    ...calls.map((part, at): Added => ({ type: "message", message: resultOf(part, resultId(row, at)) })),
  ];
}

/** The lessons and pins that the plugin sends after a prompt. They are stored with it, out of the user's sight. */
export const offerIn = ({ metadata }: Row): string | undefined => string(fields(fields(metadata).selfEvolve).offer);

const textOfFile = ({ name, data }: Fields): string =>
  `Attached file: ${string(name) ?? ""}\n\n${Buffer.from(string(data) ?? "", "base64")}`;

/** `sentBeside` is what a request has beside the typed text, if that is known. Otherwise it is taken from the row. */
function fromUser(row: Row & { type: "user" }, sentBeside?: string[]): Added[] {
  const files = allParts(row.files);
  const beside = sentBeside ?? [
    ...allParts(row.skills).map(({ text }) => string(text)),
    ...files.filter((file) => !isMedia(file)).map(textOfFile),
  ];
  const details = [...beside, offerIn(row)].filter(Boolean).join("\n");
  const images = imagesField(files.filter(isMedia).map(({ mime, data }) => `data:${mime};base64,${data}`));
  const text = string(row.text) ?? "";
  if (!text && !details && !images.images) return [];
  return [{ type: "message", message: { role: "user", id: row.key, text, ...images, ...(details && { details }) } }];
}

/** What OpenCode itself adds. It says only once that plan mode is on, so what is of no known kind is left alone. */
function noticeOf(row: Row, text: string): Added[] {
  const { source = row.type, instruction } = fields(row.metadata);
  const kind = instruction || source === "skill" ? "instructions" : source === "subagent" ? "report" : undefined;
  const message: Notice = { role: "notice", id: row.key, text, ...(kind && { kind }) };
  return text ? [{ type: "message", message, fixed: !kind && source !== "shell" }] : [];
}

/** A row's text, in about the words in which OpenCode sends it. */
function textIn(row: Row): string {
  const { text, summary, command, output, location } = fields(row);
  if (row.type === "compaction") return isSummary(row) ? (string(summary) ?? "") : "";
  if (row.type === "location-switched") return `Working directory: ${fields(location).directory}`;
  if (row.type !== "shell") return string(text) ?? "";
  return fields(row.metadata).background ? "" : `The user ran: ${command}\n\n${string(fields(output).output) ?? ""}`;
}

/**
 * A row as the events that add it and its results. One that OpenCode does not send has none. `sent` has the texts of a
 * row that is no reply, as a request has them.
 */
export function eventsOf(row: Row, sent?: string[]): Added[] {
  if (isReply(row)) return fromAssistant(row);
  if (row.type !== "user") return noticeOf(row, sent?.join("\n") ?? textIn(row));
  if (!sent) return fromUser(row);
  const at = typedAt(row);
  return fromUser({ ...row, text: sent[at] ?? "" }, at === -1 ? sent : sent.toSpliced(at, 1));
}

/** Which of a prompt's texts in a request is the one that the user typed. The skills that it names come first. */
export const typedAt = (row: Row & { type: "user" }): number =>
  row.text ? allParts(row.skills).filter(({ text }) => text !== undefined).length : -1;
