// OpenAI's Chat Completions API, read and edited in place. A message of an unknown role stays through every fold.
import type { Call } from "@se/compact";
import { fieldsOf } from "../calls/roles.ts";
import type { Edit } from "../conversation/events.ts";
import type { Changes, Format, Incoming } from "../history/format.ts";
import { flatten, unmarked } from "./fingerprint.ts";
import { bodyOf, inputIn, partsOf, promptContent, resultContent, type Spelling } from "./openai-content.ts";
import { readResult } from "./results.ts";

export type ChatMessage = Readonly<Record<string, unknown>>;

const SPELLING: Spelling = {
  text: (text) => ({ type: "text", text }),
  image: (url) => ({ type: "image_url", image_url: { url } }),
};

/** Where other providers and gateways put a reply's reasoning. OpenAI sends none in this protocol. */
const REASONING = ["reasoning_content", "reasoning", "reasoning_details", "thinking_blocks"];

/** Reads an entry of `tool_calls`. */
export function chatCall(entry: unknown): Call {
  const { id, function: called, custom } = fieldsOf(entry);
  const { name, input, arguments: json } = fieldsOf(called ?? custom);
  return { id: String(id), name: String(name), input: input ?? inputIn(json) };
}

function readReply(reply: ChatMessage, id: string): Incoming {
  const { content, refusal, tool_calls: calls } = reply;
  const thoughts = REASONING.flatMap((field) => reply[field] || []);
  return {
    message: {
      role: "assistant",
      id,
      ...bodyOf([...partsOf(content, SPELLING), ...(refusal ? [{ refusal }] : [])]),
      reasoning: thoughts.find((thought): thought is string => typeof thought === "string") ?? "",
      calls: Array.isArray(calls) ? calls.map(chatCall) : [],
    },
    reasoning: thoughts.length > 0 ? "unsigned" : undefined,
  };
}

/** A message's id is its index. */
function read(message: ChatMessage, index: number): Incoming[] {
  const id = `${index}`;
  const { role } = message;
  // A call in the older form, `function_call`, has no id. It stays, as its result with the role `function` does.
  if (role === "assistant" && !message.function_call) return [readReply(message, id)];
  const body = bodyOf(partsOf(message.content, SPELLING));
  if (role === "user") return [{ message: { role, id, ...body } }];
  if (role === "tool") return [readResult({ role, id, callId: String(message.tool_call_id), ...body })];
  return [{ message: { role: "notice", id, text: body.text }, fixed: true }];
}

function edited(message: ChatMessage, edit: Edit | undefined): ChatMessage[] {
  switch (edit?.kind) {
    case "remove":
      return [];
    case "prompt":
      return [{ ...message, content: promptContent(message.content, edit, SPELLING) }];
    case "reply":
      return edit.text
        ? [{ role: "assistant", content: edit.text, ...(!!message.name && { name: message.name }) }]
        : [];
    case "result":
      return [{ ...message, content: resultContent(message.content, edit.text, SPELLING) }];
    case "drop-reasoning":
      return [Object.fromEntries(Object.entries(message).filter(([field]) => !REASONING.includes(field)))];
    default:
      return [message];
  }
}

/** A result cannot hold a picture, so one that was recalled follows the results of its turn as a user's message. */
function write(history: readonly ChatMessage[], { edits }: Changes): ChatMessage[] {
  const images: string[] = [];
  return history.flatMap((message, index) => {
    const edit = edits.get(`${index}`);
    if (edit?.kind === "result" && edit.image) images.push(edit.image);
    if (images.length === 0 || history[index + 1]?.role === "tool") return edited(message, edit);
    return [...edited(message, edit), { role: "user", content: images.splice(0).map(SPELLING.image) }];
  });
}

export const chatFormat: Format<ChatMessage> = {
  read,
  write,
  // A caller turns a string into a part to put a cache mark on it, and back once the mark has moved on.
  fingerprint: (message) => flatten(unmarked({ ...message, content: partsOf(message.content, SPELLING) })),
};
