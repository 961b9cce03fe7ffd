// Matches the rows that the client lists with those that it stores.
import { createHash } from "node:crypto";
import { textOf } from "@se/clients/fields";
import { maskSecrets } from "@se/store";
import type { Block, Listed, Row } from "../../protocol.ts";

/** A listed row lacks its thinking and its images. */
export function rowOf({ role, text, toolUses, toolResults = [], handle }: Listed, at: number): Row {
  const content: Block[] = [
    ...toolResults.map(({ tool_use_id, text: content, isError }) => ({
      type: "tool_result",
      tool_use_id,
      content,
      is_error: isError,
    })),
    { type: "text", text },
    ...toolUses.map(({ tool_use_id: id, tool: name, input }) => ({ type: "tool_use", id, name, input })),
  ];
  return { uuid: handle ?? `row ${at}`, message: { type: role, role, content } };
}

/**
 * What tells a row from others. Unlike its uuid, it survives a compaction. A row with only thinking has none.
 * It is stored, so it is made from the masked text: a hash of the real one would confirm a guess at a password.
 */
export function keyOf({ message: { type, content } }: Row, mask = maskSecrets): string | undefined {
  const ids = content.flatMap((block) => block.tool_use_id ?? (block.type === "tool_use" ? block.id : []));
  const said = ids.join() || mask(textOf(content)).replace(/\s+/g, "");
  return said ? createHash("sha256").update(`${type} ${said}`).digest("hex").slice(0, 16) : undefined;
}

/** Whether the client shows this row in its list. The others go where the row before them goes. */
export const isListed = ({ message }: Row): boolean =>
  (message.type === "user" || message.type === "assistant") && !message.isMeta;
