import type { Part } from "@opencode-ai/sdk/v2";
import { idOf, isMedia, partsOf, resultId, type Stored, typedIn } from "@se/clients/opencode";
import type { Changes, Edit } from "@se/harness";

function textParts({ info }: Stored, text: string): Part[] {
  return text ? [{ type: "text", id: `${info.id}-se`, messageID: info.id, sessionID: info.sessionID, text }] : [];
}

/** What OpenCode added to the prompt stays, since a reminder there may say that the model must not edit. */
function promptParts(message: Stored, { text, note, keepsImages }: Edit & { kind: "prompt" }): Part[] {
  const typed = typedIn(message);
  const isWhole = typed.length === 0 || typed.map((part) => part.text).join("\n") === text;
  const replaced = new Set<Part>(isWhole ? [] : typed);
  const staying = message.parts.filter(
    (part) => !replaced.has(part) && (keepsImages || part.type !== "file" || !isMedia(part)),
  );
  return [...textParts(message, isWhole ? "" : text), ...staying, ...textParts(message, note)];
}

function withResults(message: Stored, edits: Changes["edits"]): Part[] {
  const calls = partsOf(message, "tool");
  return message.parts.map((part) => {
    if (part.type !== "tool" || part.state.status !== "completed") return part;
    const edit = edits.get(resultId(message, calls.indexOf(part)));
    return edit?.kind === "result" ? { ...part, state: { ...part.state, output: edit.text } } : part;
  });
}

/** OpenCode's messages with the core's edits. */
export function render(messages: readonly Stored[], { edits }: Changes): Stored[] {
  return messages.flatMap((message) => {
    const edit = edits.get(idOf(message));
    if (edit?.kind === "remove") return [];
    if (edit?.kind === "prompt") return { ...message, parts: promptParts(message, edit) };
    if (edit?.kind === "reply") return { ...message, parts: textParts(message, edit.text) };
    const parts = withResults(message, edits);
    return {
      ...message,
      parts: edit?.kind === "drop-reasoning" ? parts.filter(({ type }) => type !== "reasoning") : parts,
    };
  });
}
