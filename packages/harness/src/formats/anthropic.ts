// Anthropic's Messages API, read and edited in place. What is not understood passes through, and is archived as JSON.
import type { Message } from "@se/compact";
import { fieldsOf } from "../calls/roles.ts";
import type { Edit } from "../conversation/events.ts";
import type { Changes, Format, Incoming } from "../history/format.ts";
import { flatten, unmarked } from "./fingerprint.ts";
import { readResult, resultText } from "./results.ts";

/** A content block, as the Messages API spells it. */
export interface Block {
  type: string;
  text?: string;
  thinking?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: string | readonly Block[];
  is_error?: boolean;
  source?: unknown;
  cache_control?: unknown;
}

export interface AnthropicMessage {
  role: string;
  content: string | readonly Block[];
}

const THINKING = ["thinking", "redacted_thinking"];

const blocksOf = (content: Block["content"] = []): readonly Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

const textBlocks = (text: string): Block[] => (text ? [{ type: "text", text }] : []);

const textOf = (blocks: readonly Block[]): string =>
  blocks.flatMap(({ type, text }) => (type === "text" ? [text] : [])).join("\n");

/** A picture or a document that the block holds in base64, as a `data:` URL. */
function fileOf({ source }: Block): string | undefined {
  const { type, media_type: mediaType, data } = fieldsOf(source);
  return type === "base64" && typeof data === "string" ? `data:${mediaType};base64,${data}` : undefined;
}

function fileBlock(url: string): Block {
  const [, mediaType, data] = url.split(/^data:|;base64,/);
  return {
    type: mediaType?.startsWith("image") ? "image" : "document",
    source: { type: "base64", media_type: mediaType, data },
  };
}

function bodyOf(blocks: readonly Block[]): Pick<Message, "text" | "details"> & { images?: string[] } {
  const images = blocks.flatMap((block) => fileOf(block) ?? []);
  const others = blocks.filter((block) => block.type !== "text" && !fileOf(block));
  const details = others.map((block) => JSON.stringify(unmarked(block))).join("\n");
  return { text: textOf(blocks), ...(images.length > 0 && { images }), ...(details && { details }) };
}

function readReply(blocks: readonly Block[], id: string): Incoming {
  const thoughts = blocks.filter(({ type }) => THINKING.includes(type));
  const uses = blocks.filter(({ type }) => type === "tool_use");
  return {
    message: {
      role: "assistant",
      id,
      ...bodyOf(blocks.filter((block) => !thoughts.includes(block) && !uses.includes(block))),
      reasoning: thoughts.map(({ thinking }) => thinking ?? "").join("\n"),
      calls: uses.map((use) => ({ id: use.id ?? "", name: use.name ?? "", input: use.input })),
    },
    reasoning: thoughts.length > 0 ? "signed" : undefined,
    isProviderSummary: blocks.some(({ type }) => type === "compaction"),
  };
}

/** A message's id is its index, and a result's that and its place among the blocks: `7`, or `7.2`. */
function read({ role, content }: AnthropicMessage, index: number): Incoming[] {
  const blocks = blocksOf(content);
  const id = `${index}`;
  if (role === "assistant") return [readReply(blocks, id)];
  if (role !== "user") return [{ message: { role: "notice", id, text: textOf(blocks) }, fixed: true }];
  const results = blocks.flatMap((block, at): Incoming[] => {
    if (block.type !== "tool_result") return [];
    const result = {
      role: "tool",
      id: `${id}.${at}`,
      callId: block.tool_use_id ?? "",
      failed: block.is_error,
    } as const;
    return [readResult({ ...result, ...bodyOf(blocksOf(block.content)) })];
  });
  const said = blocks.filter(({ type }) => type !== "tool_result");
  return said.length > 0 ? [...results, { message: { role: "user", id, ...bodyOf(said) } }] : results;
}

function writeResult(block: Block, edit: Edit | undefined): Block[] {
  if (edit?.kind === "remove") return [];
  if (edit?.kind !== "result") return [block];
  const others = blocksOf(block.content).filter(({ type }) => type !== "text");
  const image = edit.image ? [fileBlock(edit.image)] : [];
  const text = resultText(textOf(blocksOf(block.content)), edit.text);
  return [{ ...block, content: [...textBlocks(text), ...others, ...image] }];
}

function writeSaid(blocks: readonly Block[], edit: Edit | undefined): readonly Block[] {
  if (edit?.kind === "remove") return [];
  if (edit?.kind === "reply") return textBlocks(edit.text);
  if (edit?.kind === "drop-reasoning") return blocks.filter(({ type }) => !THINKING.includes(type));
  if (edit?.kind !== "prompt") return blocks;
  const isWhole = textOf(blocks) === edit.text;
  const staying = blocks.filter(
    (block) => (isWhole || block.type !== "text") && (edit.keepsImages || block.type !== "image" || !fileOf(block)),
  );
  return [...textBlocks(isWhole ? "" : edit.text), ...staying, ...textBlocks(edit.note)];
}

function write(history: readonly AnthropicMessage[], { edits }: Changes): AnthropicMessage[] {
  return history.flatMap((message, index) => {
    const blocks = blocksOf(message.content);
    const results = blocks.flatMap((block, at) =>
      block.type === "tool_result" ? writeResult(block, edits.get(`${index}.${at}`)) : [],
    );
    const said = blocks.filter(({ type }) => type !== "tool_result");
    const content = [...results, ...writeSaid(said, edits.get(`${index}`))];
    const isSame = content.length === blocks.length && content.every((block, at) => block === blocks[at]);
    if (isSame) return message;
    return content.length > 0 ? { ...message, content } : [];
  });
}

export const anthropicFormat: Format<AnthropicMessage> = {
  read,
  write,
  fingerprint: ({ role, content }) => [role, ...blocksOf(content).flatMap((block) => flatten(unmarked(block)))],
};
