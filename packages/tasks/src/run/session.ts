import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Message, ToolCall, ToolResultMessage } from "@earendil-works/pi-ai";
import { type Static, Type } from "typebox";
import { Value } from "typebox/value";
import { SESSION, WORKSPACE } from "../sandbox/places.ts";

/** As much of pi's format as is read here. A session can hold anything: the agent can write to it. */
const Part = Type.Union([
  Type.Object({
    type: Type.Literal("toolCall"),
    id: Type.String(),
    name: Type.String(),
    arguments: Type.Object({}),
  }),
  Type.Object({ type: Type.String({ pattern: "^(?!toolCall$)" }) }),
]);
const MessageSchema = Type.Union([
  Type.Object({ role: Type.Enum(["assistant", "toolResult"]), content: Type.Array(Part) }),
  Type.Object({ role: Type.String({ pattern: "^(?!(assistant|toolResult)$)" }) }),
]);
const EntrySchema = Type.Object({
  type: Type.String(),
  customType: Type.Optional(Type.String()),
  message: Type.Optional(MessageSchema),
});

export interface Session {
  entries: Static<typeof EntrySchema>[];
  messages: Message[];
  /** Whether a line could not be read. */
  damaged: boolean;
  calls: { call: ToolCall; result?: ToolResultMessage }[];
}

const WITNESSED = ["role", "content", "sections", "toolsAdded", "toolCallId", "isError", "stopReason"];
const MAX_BYTES = 256 * 1024 * 1024;

function entryIn(line: string): Static<typeof EntrySchema> | undefined {
  try {
    const entry = JSON.parse(line);
    return Value.Check(EntrySchema, entry) ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** The file that pi left, or nothing if something else, such as a link out of the sandbox, stands in its place. */
export function collectSession(path: string): string {
  const about = lstatSync(path, { throwIfNoEntry: false });
  return about?.isFile() && about.size <= MAX_BYTES ? readFileSync(path, "utf8") : "";
}

export function parseSession(text: string): Session {
  const read = text.split("\n").filter(Boolean).map(entryIn);
  const entries = read.filter((entry) => entry !== undefined);
  const messages = entries.flatMap(({ type, message }) => (type === "message" && message ? [message as Message] : []));
  const calls: Session["calls"] = [];
  // Some servers number their calls anew in each reply, so an id means the newest call that has it.
  const open = new Map<string, Session["calls"][number]>();
  for (const message of messages) {
    if (message.role === "toolResult") {
      const asked = open.get(message.toolCallId);
      if (asked) asked.result = message;
    }
    // pi drops a reply that broke off, with its calls, and asks again.
    if (message.role !== "assistant" || message.stopReason === "error") continue;
    for (const call of message.content.filter((part) => part.type === "toolCall")) {
      const asked = { call };
      calls.push(asked);
      open.set(call.id, asked);
    }
  }
  return { entries, messages, damaged: entries.length < read.length, calls };
}

/** How often the history was folded by the harness or summarised by pi, and how often the model asked for it back. */
export const countsOf = ({ entries, calls }: Session) => ({
  // A fold after the last reply was sent to no model, so it tested nothing.
  folds: entries
    .slice(0, entries.findLastIndex(({ message }) => message?.role === "assistant") + 1)
    .filter(({ customType }) => customType === "self-evolve-fold").length,
  recalls: calls.filter(({ call }) => call.name === "harness_recall").length,
  summaries: entries.filter(({ type }) => type === "compaction" || type === "branch_summary").length,
});

export const resultText = (result: ToolResultMessage | undefined): string =>
  result?.content.map((part) => (part.type === "text" ? part.text : "")).join("\n") ?? "";

/** Where a call's path points in the sandbox, with pi's own shorthands. */
export function pathOf({ arguments: { path } }: ToolCall): string | undefined {
  if (typeof path !== "string") return undefined;
  const plain = path.replace(/^@/, "").replace(/^~(?=\/|$)/, `${SESSION}/home`);
  return posix.resolve(WORKSPACE, plain.startsWith("file://") ? (URL.parse(plain)?.pathname ?? "/") : plain);
}

function courseOf(message: Message): string {
  // An extension's own messages are announced as messages but stored as another kind of entry.
  if (!["system", "user", "assistant", "toolResult"].includes(message.role)) return "";
  const fields: Record<string, unknown> = { ...message };
  return JSON.stringify(WITNESSED.map((name) => fields[name]));
}

export const digestOf = (messages: Message[]): string =>
  messages.reduce((hash, message) => hash.update(courseOf(message)), createHash("sha256")).digest("hex");

/** Joins chunks into lines. Node's readline would also split at U+2028, which a JSON string may hold. */
export function byLine(onLine: (line: string) => void): (text: string) => void {
  let partial = "";
  return (text) => {
    const lines = text.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  };
}

/** Digests the messages of pi's event stream, outside the sandbox, to check the session file by. */
export function createWitness() {
  const hash = createHash("sha256");
  return {
    hear(line: string): void {
      const message = line.startsWith('{"type":"message_end"') && entryIn(line)?.message;
      if (message) hash.update(courseOf(message as Message));
    },
    digest: (): string => hash.digest("hex"),
  };
}
