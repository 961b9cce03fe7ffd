import { type Changes, type Edit, thenRunReport } from "@se/harness";
import { fieldsOf } from "@se/harness/plumbing";
import { inheritBreakpoints } from "../breakpoints.ts";
import { hasBytes, mediaItem } from "./media.ts";
import { readOutput } from "./outputs.ts";
import { type Params, type Part, type Provider, partsOf, type SdkMessage } from "./prompt.ts";

function withResult(part: Part, edit: Edit | undefined, provider: Provider, thenRun: boolean): Part {
  const { output, toolName = "" } = part;
  if (!output || edit?.kind !== "result") return part;
  const reading = readOutput(output, { fixedForm: provider.fixedForm.has(toolName), thenRun });
  if (edit.image) {
    const value = [{ type: "text", text: reading.text }, mediaItem(edit.image, provider.version)];
    return { ...part, output: { ...output, type: "content", value } };
  }
  // The value has a field for the command's output, and so needs no heading before it.
  const heading = reading.thenRun ? thenRunReport("", !!reading.failed) : "";
  return { ...part, output: reading.withText?.(edit.text.slice(heading.length)) ?? output };
}

const textOf = (message: SdkMessage): string =>
  partsOf(message)
    .flatMap(({ type, text }) => (type === "text" ? [text] : []))
    .join("\n");

/** `folded` are the messages for which it now stands. */
function writePrompt(prompt: SdkMessage, edit: Edit | undefined, folded: SdkMessage[]): SdkMessage {
  if (edit?.kind !== "prompt") return inheritBreakpoints(prompt, folded, []);
  const isWhole = textOf(prompt) === edit.text;
  // A document that the user attached is part of what was asked, so only pictures go.
  const isArchived = (part: Part): boolean =>
    !edit.keepsImages && !!part.mediaType?.startsWith("image") && hasBytes(part);
  const dropped = partsOf(prompt).filter((part) => isArchived(part) || (!isWhole && part.type === "text"));
  const content = [
    ...(isWhole ? [] : [{ type: "text", text: edit.text }]),
    ...partsOf(prompt).filter((part) => !dropped.includes(part)),
    ...(edit.note ? [{ type: "text", text: edit.note }] : []),
  ];
  return inheritBreakpoints({ ...prompt, content }, folded, dropped);
}

/** A reply's own provider options may name reasoning or items that are no longer sent, so it is written anew. */
function writeReply(reply: SdkMessage, edit: Edit | undefined, folded: SdkMessage[]): SdkMessage {
  const text = edit?.kind === "reply" ? edit.text : textOf(reply);
  return inheritBreakpoints({ role: reply.role, content: [{ type: "text", text }] }, [reply, ...folded], []);
}

/** The indexes of the prompts and replies that a fold has left in the folded part of the history. */
function threadOf(history: readonly SdkMessage[], { edits, keepFrom }: Changes): number[] {
  return history.slice(0, keepFrom).flatMap(({ role }, index) => {
    const stays = (role === "user" || role === "assistant") && edits.get(`${index}`)?.kind !== "remove";
    return stays ? index : [];
  });
}

/** The index, among the messages to send, of the last one that the next fold leaves as it is. Negative if there is none. */
export const settledIn = (history: readonly SdkMessage[], changes: Changes): number =>
  threadOf(history, changes).findLastIndex((index) => history[index]?.role === "user") - 1;

function writeThread(history: readonly SdkMessage[], changes: Changes): SdkMessage[] {
  const thread = threadOf(history, changes);
  return thread.map((index, at) => {
    const message = history[index] as SdkMessage;
    const span = history.slice(at === 0 ? 0 : index, thread[at + 1] ?? changes.keepFrom);
    const folded = span.filter((other) => other !== message && other.role !== "system");
    return (message.role === "user" ? writePrompt : writeReply)(message, changes.edits.get(`${index}`), folded);
  });
}

export function withoutReasoning(message: SdkMessage): SdkMessage[] {
  const content = partsOf(message).filter(({ type }) => type !== "reasoning");
  if (content.length === partsOf(message).length) return [message];
  return content.length > 0 ? [{ ...message, content }] : [];
}

/** The messages to send. They are made from this request's own, so they carry its provider options. */
export function write(history: readonly SdkMessage[], changes: Changes, provider: Provider): SdkMessage[] {
  const { edits, keepFrom } = changes;
  const rest = history.slice(keepFrom);
  const fused = rest.flatMap(partsOf).filter(({ input }) => typeof fieldsOf(input).then_run === "string");
  const fusedIds = new Set(fused.map(({ toolCallId }) => toolCallId));
  const kept = rest.flatMap((message, offset) => {
    const index = keepFrom + offset;
    if (edits.get(`${index}`)?.kind === "drop-reasoning") return withoutReasoning(message);
    const content = partsOf(message).map((part, at) =>
      withResult(part, edits.get(`${index}.${at}`), provider, fusedIds.has(part.toolCallId)),
    );
    return content.some((part, at) => part !== message.content[at]) ? { ...message, content } : message;
  });
  // Instructions given in mid-conversation still hold. Between a prompt and a reply is where every provider takes them.
  const instructions = history.slice(0, keepFrom).filter(({ role }) => role === "system");
  const firstReply = kept.findIndex(({ role }) => role !== "user");
  return [...writeThread(history, changes), ...kept.toSpliced(Math.max(0, firstReply), 0, ...instructions)];
}

/** Anthropic loads a deferred tool only while a search result refers to it, so one whose result was folded is loaded outright. */
export function withFoundTools(tools: Params["tools"], folded: SdkMessage[]): Params["tools"] {
  if (!tools?.some(({ providerOptions }) => providerOptions?.anthropic?.deferLoading)) return tools;
  const items = folded.flatMap(partsOf).flatMap((part) => [part, part.output?.value].flat() as Partial<Part>[]);
  const found = new Set(items.map((item) => item?.providerOptions?.anthropic?.toolName ?? item?.toolName));
  return tools.map((tool) => {
    const { deferLoading, ...anthropic } = tool.providerOptions?.anthropic ?? {};
    return deferLoading && found.has(tool.name)
      ? { ...tool, providerOptions: { ...tool.providerOptions, anthropic } }
      : tool;
  });
}
