// Reads OpenCode's messages as the core's. The types say what OpenCode stores, but a database may be old or damaged, so
// each field is checked before it goes into a message.
import type { AssistantMessage, Message, Part, TextPart, ToolPart } from "@opencode-ai/sdk/v2";
import type { Call, Reply, Result } from "@se/compact";
import type { Event, ToolOutput, Usage } from "@se/harness";
import { type Decision, OPENCODE, START_KEY } from "@se/harness/internal";
import { amount, fields, imagesField, partsOfType, string } from "./fields.ts";
import { isShellIn, splitStatus } from "./shell.ts";

/** A message as OpenCode holds it. A reply's calls and their results are among its parts. */
export interface Stored {
  info: Message;
  parts: Part[];
}

export type Added = Event & { type: "message" };

/** Messages of one millisecond, such as the reports of two subagents, get a fraction of one between them. */
const apart = (created: number, earlier: number): number => created + earlier / 64;

/** The key of a message that `earlier` others of its role and time came before. */
export const keyAt = (role: string | undefined, created: number, earlier = 0): string =>
  `${role?.[0]}${apart(created, earlier).toString(36)}`;

/** A fork gives its copies new ids but keeps their times, so the time is what names a message. */
export function idOf({ info }: Stored): string {
  const { created } = fields(info.time);
  return typeof created === "number" ? keyAt(string(info.role), created) : info.id;
}

export const resultId = (reply: Stored, index: number): string => `${idOf(reply)}-${index}`;

/** Gives each message a time of its own. */
export function distinct(messages: readonly Stored[]): Stored[] {
  const seen = new Map<string, number>();
  return messages.map((message) => {
    const earlier = seen.get(idOf(message)) ?? 0;
    seen.set(idOf(message), earlier + 1);
    const { info } = message;
    const { created } = fields(info.time);
    if (earlier === 0 || typeof created !== "number") return message;
    return { ...message, info: { ...info, time: { ...info.time, created: apart(created, earlier) } } };
  });
}

export const partsOf = <T extends Part["type"]>({ parts }: Stored, type: T): Extract<Part, { type: T }>[] =>
  parts.filter((part): part is Extract<Part, { type: T }> => part.type === type);

export const isReply = (message: Stored): message is Stored & { info: AssistantMessage } =>
  message.info.role === "assistant" && !message.info.summary;
export const isSummary = ({ info }: Stored): boolean =>
  info.role === "assistant" && !!info.summary && !!info.finish && !info.error;

export function usageOf({ tokens }: { tokens?: unknown }): Usage {
  const { input, output, reasoning, cache } = fields(tokens);
  return {
    input: amount(input),
    output: amount(output) + amount(reasoning),
    cacheRead: amount(fields(cache).read),
    cacheWrite: amount(fields(cache).write),
  };
}

export const callOf = ({ callID, tool, state }: ToolPart): Call => ({
  id: string(callID) ?? "",
  name: string(tool) ?? "",
  input: fields(state).input ?? {},
});

/** The text of a file or folder that the user attached comes in text parts of its own. */
export const isMedia = ({ mime }: { mime?: unknown }): boolean =>
  mime !== "text/plain" && mime !== "application/x-directory";

function imagesIn(parts: unknown): { images?: string[] } {
  const media = partsOfType(parts, "file").filter(isMedia);
  return imagesField(media.map(({ url }) => string(url) ?? ""));
}

const joined = (parts: readonly { text: string }[]): string => parts.map(({ text }) => string(text) ?? "").join("\n");

export const isShell = (tool: string): boolean => isShellIn(OPENCODE, tool);

/** A command that was stopped has the exit code `null`, and one that the user ran has none. */
export const hasFailed = (tool: string, metadata: unknown): boolean => {
  const { exit = 0 } = fields(metadata);
  return isShell(tool) && exit !== 0;
};

export function resultOf(part: ToolPart, id: string): Result {
  const { status, time, output, error, metadata, attachments } = fields(part.state);
  const result = { role: "tool", id, callId: callOf(part).id } as const;
  if (status === "completed") {
    if (fields(time).compacted) return { ...result, text: "[Old tool result content cleared]" };
    return { ...result, text: string(output) ?? "", failed: hasFailed(part.tool, metadata), ...imagesIn(attachments) };
  }
  if (status !== "error") return { ...result, text: "[Tool execution was interrupted]", failed: true };
  const soFar = fields(metadata).interrupted === true ? string(fields(metadata).output) : undefined;
  return { ...result, text: soFar ?? string(error) ?? "", failed: true };
}

/** The output of a call that completed. A shell's is split from the status that OpenCode adds to it. */
export function outputOf(part: ToolPart, state: unknown = part.state): ToolOutput & { callId: string } {
  const { output, metadata } = fields(state);
  const { exit, outputPath } = fields(metadata);
  const call = callOf(part);
  const shown = string(output) ?? "";
  const { text, status } = isShell(call.name) ? splitStatus(OPENCODE, shown) : { text: shown };
  return {
    call,
    callId: call.id,
    text,
    status,
    exitCode: isShell(call.name) && typeof exit === "number" ? exit : undefined,
    failed: hasFailed(call.name, metadata),
    partial: typeof outputPath === "string",
  };
}

/** The parts of a prompt that hold what the user typed. */
export const typedIn = (message: Stored): TextPart[] =>
  partsOf(message, "text").filter(({ ignored, synthetic }) => !ignored && !synthetic);

/** The text that OpenCode stored beside a prompt. It adds its reminders for one request only, so those are left out. */
function addedTo(message: Stored): string {
  const added = partsOf(message, "text").filter(({ ignored, synthetic }) => synthetic && !ignored);
  return joined(added.filter(({ text }) => !string(text)?.startsWith("<system-reminder>")));
}

function fromUser(message: Stored): Added[] {
  const id = idOf(message);
  if (partsOf(message, "compaction").length > 0)
    return [{ type: "message", message: { role: "notice", id, text: "What did we do so far?" }, fixed: true }];
  const typed = joined(typedIn(message));
  const details = addedTo(message);
  const images = imagesIn(message.parts);
  if (typed || images.images)
    return [{ type: "message", message: { role: "user", id, text: typed, ...images, ...(details && { details }) } }];
  if (details.startsWith("<task"))
    return [{ type: "message", message: { role: "notice", kind: "report", id, text: details } }];
  const text = details || joined(partsOf(message, "subtask").map(({ prompt }) => ({ text: prompt })));
  return text ? [{ type: "message", message: { role: "user", id, text: "", details: text } }] : [];
}

/** A message as the events that add it and its results. One that OpenCode does not send has none. */
export function eventsOf(message: Stored): Added[] {
  const { info } = message;
  if (info.role !== "assistant") return fromUser(message);
  const text = joined(partsOf(message, "text"));
  const tools = partsOf(message, "tool");
  const thoughts = partsOf(message, "reasoning");
  const hasContent = !!text || tools.length > 0;
  const thinks = thoughts.length > 0;
  const isSent = info.error ? hasContent && info.error.name === "MessageAbortedError" : hasContent || thinks;
  if (!isSent) return [];

  const reply: Reply = { role: "assistant", id: idOf(message), text, calls: tools.map(callOf) };
  if (thinks) reply.reasoning = joined(thoughts);
  const isSigned = thoughts.some(({ metadata }) => metadata?.anthropic ?? metadata?.bedrock);
  const signing = isSigned ? "signed" : "unsigned";
  return [
    { type: "message", message: reply, fixed: info.summary, reasoning: thinks ? signing : undefined },
    ...tools.map((part, at): Added => ({ type: "message", message: resultOf(part, resultId(message, at)) })),
  ];
}

/** Of the messages before a summary, those that OpenCode keeps beside it. */
export function keptBy(summary: Stored, all: readonly Stored[]): Stored[] {
  const at = indexOfRequest(summary, all);
  const request = all[at];
  const tailStart = request && partsOf(request, "compaction")[0]?.tail_start_id;
  const from = all.findIndex(({ info }) => info.id === tailStart);
  return from === -1 ? [] : all.slice(from, at);
}

/** The index of the message that asked for a summary. */
const indexOfRequest = ({ info: summary }: Stored, all: readonly Stored[]): number =>
  all.findIndex(({ info }) => summary.role === "assistant" && info.id === summary.parentID);

/** Of all of a session's messages, those that OpenCode sends: its last summary, the turns it kept, and the rest. */
export function sinceSummary(all: readonly Stored[]): Stored[] {
  const summary = all.findLast(isSummary);
  const at = summary ? indexOfRequest(summary, all) : -1;
  if (!summary || at === -1) return [...all];
  const end = all.indexOf(summary) + 1;
  return [...all.slice(at, end), ...keptBy(summary, all), ...all.slice(end)];
}

/** Before version 3 a shortened result was an `edit` after the message before its reply, and a hand-over a `summary`. */
export function upgradeJournal(lines: readonly unknown[]): (Decision & { after: string })[] {
  return (lines as (Event & { after: string })[]).map((line) => {
    if (line.type === "switch") return { ...line, after: START_KEY };
    if (line.type === "summary")
      return { type: "hand-over", after: line.after, text: line.message.text, handle: line.earlier };
    if (line.type !== "edit" || !line.message) return line;
    const [reply = ""] = line.id.split("-");
    return { type: "result", after: reply, id: line.id, text: line.message.text };
  });
}
