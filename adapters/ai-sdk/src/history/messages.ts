import type { Result } from "@se/compact";
import { type Format, type Incoming, thenRunReport } from "@se/harness";
import { fieldsOf } from "@se/harness/plumbing";
import { markOf } from "../marks.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { attachmentsOf } from "./media.ts";
import { type Reading, readOutput } from "./outputs.ts";
import { type Part, type Provider, partsOf, type SdkMessage } from "./prompt.ts";
import { write } from "./write.ts";

const joined = (parts: Part[], type: string): string =>
  parts.flatMap((part) => (part.type === type ? [part.text] : [])).join("\n");
const without = (parts: Part[], ...types: string[]): Part[] => parts.filter(({ type }) => !types.includes(type));

function toResult(id: string, callId: string, { text, images, details, failed }: Reading): Result {
  return { role: "tool", id, callId, text, images, details, failed };
}

/** The reply, and the results of the tools that the provider ran within it. */
function readReply(parts: Part[], index: number): Incoming[] {
  const calls = parts.filter(({ type }) => type === "tool-call");
  const thoughts = parts.filter(({ type }) => type === "reasoning");
  const isSigned = thoughts.some((part) =>
    Object.values(part.providerOptions ?? {}).some((o) => o?.signature || o?.redactedData),
  );
  const reply: Incoming = {
    message: {
      role: "assistant",
      id: `${index}`,
      text: joined(parts, "text"),
      reasoning: joined(parts, "reasoning"),
      calls: calls.map(({ toolCallId: id = "", toolName: name = "", input }) => ({ id, name, input })),
      ...attachmentsOf(without(parts, "text", "reasoning", "tool-call", "tool-result")),
    },
    reasoning: isSigned ? "signed" : thoughts[0] && "unsigned",
    providerCalls: calls.flatMap(({ providerExecuted, toolCallId = "" }) => (providerExecuted ? toolCallId : [])),
    isProviderSummary: parts.some(
      (part) => part.kind?.includes("compaction") || part.providerOptions?.anthropic?.type === "compaction",
    ),
  };
  const results = parts.flatMap(({ type, toolCallId = "", output }, at) =>
    type === "tool-result" && output
      ? { message: toResult(`${index}.${at}`, toolCallId, readOutput(output, { fixedForm: true })) }
      : [],
  );
  return [reply, ...results];
}

/** `command` is the `then_run` argument of its call. */
function readResult(part: Part, id: string, command: unknown, { fixedForm }: Provider): Incoming[] {
  const { type, toolCallId = "", toolName = "", output } = part;
  if (type !== "tool-result" || !output) return [];
  const reading = readOutput(output, { fixedForm: fixedForm.has(toolName), thenRun: typeof command === "string" });
  const { text, failed, exitCode, fromProcess, thenRun, withText } = reading;
  const lead = thenRun ? thenRunReport("", !!failed) : "";
  const message = toResult(id, toolCallId, { ...reading, text: lead + text });
  const call = thenRun && { name: "then_run", role: "shell" as const, input: { command } };
  return [{ message, toolName, lead, output: withText && { text, exitCode, fromProcess, ...(call && { call }) } }];
}

/** A message's id is its index, and a result's that and its place among the parts: `7`, or `7.2`. */
export const sdkFormat = (provider: Provider): Format<SdkMessage> => ({
  fingerprint: fingerprintOf,
  markOf: (message) => (message.role === "assistant" ? markOf(message) : undefined),
  write: (history, changes) => write(history, changes, provider),
  read(message, index, inputOf) {
    const parts = partsOf(message);
    const id = `${index}`;
    if (message.role === "assistant") return readReply(parts, index);
    if (message.role === "user")
      return [{ message: { role: "user", id, text: joined(parts, "text"), ...attachmentsOf(without(parts, "text")) } }];
    const results = parts.flatMap((part, at) =>
      readResult(part, `${index}.${at}`, fieldsOf(inputOf(part.toolCallId ?? "")).then_run, provider),
    );
    // Approvals, and whatever else a tool message holds besides results.
    const { details } = attachmentsOf(without(parts, "tool-result"));
    return details ? [...results, { message: { role: "notice", id, text: details } }] : results;
  },
});
