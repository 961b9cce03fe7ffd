import type { Edit } from "./events.ts";
import type { Fold } from "./fold.ts";
import type { Context, Entry } from "./state.ts";

function editFor(message: Fold["thread"][number], { message: now, reasoning }: Entry): Edit[] {
  const { id, text } = message;
  const hasImages = now.role !== "notice" && !!now.images;
  if ("note" in message) {
    // A picture that an earlier fold took away cannot come back.
    const keepsImages = !!message.images && hasImages;
    const isSame = now.text === text && (now.note ?? "") === message.note && hasImages === keepsImages;
    return isSame ? [] : [{ kind: "prompt", id, text, note: message.note, keepsImages }];
  }
  const isBare = now.role === "assistant" && now.calls.length === 0 && !reasoning && !hasImages && !now.details;
  return isBare && now.text === text ? [] : [{ kind: "reply", id, text }];
}

export const withoutReasoning = (entries: readonly Entry[]): Edit[] =>
  entries.flatMap(({ message: { id }, reasoning }) => (reasoning ? [{ kind: "drop-reasoning", id }] : []));

/**
 * The edits that turn what the model sees into what the fold leaves. They include whatever an earlier fold was cut
 * short of removing.
 */
export function editsFor(fold: Fold, { shown }: Context, dropReasoning: boolean): Edit[] {
  const entries = [...shown.values()];
  const cut = entries.findIndex(({ message }) => message.id === fold.checkpoint.keepFrom);
  const thread = fold.thread.flatMap((message): Edit[] => {
    const entry = shown.get(message.id);
    if (entry) return editFor(message, entry);
    // An earlier fold left this reply out.
    return message.role === "assistant" ? [{ kind: "reply", id: message.id, text: message.text }] : [];
  });
  const staying = new Set(fold.thread.map(({ id }) => id));
  const leaving = entries.slice(0, cut).filter(({ message, fixed }) => !fixed && !staying.has(message.id));
  return [
    ...thread.filter(({ kind }) => kind === "prompt"),
    ...fold.restored.map(({ id, text }): Edit => ({ kind: "result", id, text })),
    ...withoutReasoning(dropReasoning ? entries.slice(cut) : []),
    // A provider refuses a result that has no call, so results go before the calls that they answer.
    ...leaving.reverse().map(({ message: { id } }): Edit => ({ kind: "remove", id })),
    ...thread.filter(({ kind }) => kind === "reply"),
  ];
}
