// OpenAI's Responses API, read and edited in place. An item that is not understood stays where it is through every fold.
import type { Call } from "@se/compact";
import { fieldsOf } from "../calls/roles.ts";
import type { Edit } from "../conversation/events.ts";
import type { Format, Incoming } from "../history/format.ts";
import { readValue } from "../results/values.ts";
import { flatten, unmarked } from "./fingerprint.ts";
import { bodyOf, inputIn, partsOf, promptContent, resultContent, type Spelling } from "./openai-content.ts";
import { readResult } from "./results.ts";

export type ResponsesItem = Readonly<Record<string, unknown>>;
/** All the items of one reply, or any other item alone. */
export type ResponsesMessage = readonly ResponsesItem[];

const SPELLING: Spelling = {
  text: (text) => ({ type: "input_text", text }),
  image: (url) => ({ type: "input_image", image_url: url, detail: "auto" }),
};

/** Calls that the client runs. The type of each one's result is the same with `_output`. */
const CALLS = ["function", "custom_tool", "shell", "local_shell", "apply_patch", "computer"].map((of) => `${of}_call`);
/** Calls that the provider runs, which hold their own results. */
const HOSTED = ["web_search", "file_search", "code_interpreter", "image_generation", "mcp"].map((of) => `${of}_call`);

type Kind = "prompt" | "said" | "reasoning" | "call" | "hosted" | "result" | "other";

const KINDS = new Map<unknown, Kind>([
  ["reasoning", "reasoning"],
  ...CALLS.map((type) => [type, "call"] as const),
  ...CALLS.map((type) => [`${type}_output`, "result"] as const),
  ...HOSTED.map((type) => [type, "hosted"] as const),
]);
const OF_REPLY: Kind[] = ["said", "reasoning", "call", "hosted"];

function kindOf({ type = "message", role }: ResponsesItem): Kind {
  if (type === "message" && role === "user") return "prompt";
  if (type === "message" && role === "assistant") return "said";
  return KINDS.get(type) ?? "other";
}

const isOfReply = (item: ResponsesItem | undefined): boolean => !!item && OF_REPLY.includes(kindOf(item));

/** Groups a request's `input`. `flat()` gives it back. */
export function responsesMessages(input: readonly ResponsesItem[]): ResponsesMessage[] {
  const messages: ResponsesItem[][] = [];
  for (const item of input) {
    const last = messages.at(-1) ?? [];
    if (isOfReply(item) && isOfReply(last.at(-1))) {
      last.push(item);
      continue;
    }
    // The API refuses an item without the reasoning that led to it, so an unknown one keeps that reasoning beside it.
    const isUnknown = kindOf(item) === "other" && !item.role;
    const reasoning = isUnknown ? last.splice(last.findLastIndex((one) => kindOf(one) !== "reasoning") + 1) : [];
    if (last.length === 0) messages.pop();
    messages.push([...reasoning, item]);
  }
  return messages;
}

/** The call that an item makes, if the client is to run it. One of OpenAI's own tools is named after its type. */
export function responsesCall(item: ResponsesItem): Call | undefined {
  if (kindOf(item) !== "call") return undefined;
  const { type, call_id: id, name = String(type).replace(/_call$/, ""), action, actions, operation } = item;
  const input = type === "function_call" ? inputIn(item.arguments) : (item.input ?? { action, actions, operation });
  return { id: String(id), name: String(name), input };
}

/** Encrypted content is far longer than what the provider counts for it. */
const readable = ({ encrypted_content: _opaque, ...item }: ResponsesItem): string => JSON.stringify(unmarked(item));

function readReply(items: ResponsesMessage, id: string): Incoming {
  const ofKind = (kind: Kind): ResponsesItem[] => items.filter((item) => kindOf(item) === kind);
  const thoughts = ofKind("reasoning").flatMap(({ summary, content }) => [summary ?? [], content ?? []].flat());
  const said = ofKind("said").flatMap(({ content }) => partsOf(content, SPELLING));
  return {
    message: {
      role: "assistant",
      id,
      ...bodyOf([...said, ...ofKind("hosted")]),
      reasoning: thoughts.map((thought) => fieldsOf(thought).text ?? "").join("\n"),
      calls: items.flatMap((item) => responsesCall(item) ?? []),
    },
    reasoning: ofKind("reasoning").length > 0 ? "unsigned" : undefined,
  };
}

/** The shell tool answers with a list of processes, whose form the API checks. */
const readShell = ({ output }: ResponsesItem) => readValue({ output }, { isText: false, fixedForm: true });

function readOutput(item: ResponsesItem, id: string): Incoming {
  const result = { role: "tool", id, callId: String(item.call_id ?? item.id) } as const;
  if (item.type === "shell_call_output") {
    const { text, details, failed, exitCode, fromProcess, withText } = readShell(item);
    return { message: { ...result, text, details, failed }, output: withText && { exitCode, fromProcess } };
  }
  const message = {
    ...result,
    ...bodyOf(partsOf(item.output, SPELLING)),
    failed: item.status === "failed" || undefined,
  };
  return item.type === "computer_call_output" ? { message } : readResult(message);
}

/** A message's id is its index. */
function read(items: ResponsesMessage, index: number): Incoming[] {
  const id = `${index}`;
  const item = items.at(-1) ?? {};
  if (isOfReply(item)) return [readReply(items, id)];
  if (kindOf(item) === "result") return [readOutput(item, id)];
  const body = bodyOf(partsOf(item.content, SPELLING));
  if (kindOf(item) === "prompt") return [{ message: { role: "user", id, ...body } }];
  const text = body.text || items.map(readable).join("\n");
  return [{ message: { role: "notice", id, text }, fixed: true, isProviderSummary: item.type === "compaction" }];
}

function writeOutput(item: ResponsesItem, { text, image }: Edit & { kind: "result" }): ResponsesItem {
  if (item.type === "shell_call_output") return { ...item, ...fieldsOf(readShell(item).withText?.(text)) };
  const output = resultContent(item.output, text, SPELLING);
  return { ...item, output: image ? [...partsOf(output, SPELLING), SPELLING.image(image)] : output };
}

/** It has no `id`, since the API would then ask for the reasoning that went with that id. */
function bareReply(items: ResponsesMessage, text: string): ResponsesItem {
  const { phase } = items.findLast((item) => kindOf(item) === "said") ?? {};
  return { type: "message", role: "assistant", content: [{ type: "output_text", text }], ...(!!phase && { phase }) };
}

function edited(items: ResponsesMessage, edit: Edit | undefined): ResponsesMessage {
  const [item = {}] = items;
  switch (edit?.kind) {
    case "remove":
      return [];
    case "prompt":
      return [{ ...item, content: promptContent(item.content, edit, SPELLING) }];
    case "reply":
      return edit.text ? [bareReply(items, edit.text)] : [];
    case "result":
      return [writeOutput(item, edit)];
    case "drop-reasoning":
      return items.filter((one) => kindOf(one) !== "reasoning");
    default:
      return items;
  }
}

export const responsesFormat: Format<ResponsesMessage> = {
  read,
  write: (history, { edits }) =>
    history.map((items, index) => edited(items, edits.get(`${index}`))).filter((items) => items.length > 0),
  fingerprint: (items) => items.reduce((all: unknown[], item) => flatten(unmarked(item), all), []),
};
