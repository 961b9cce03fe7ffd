import type { Part } from "@opencode-ai/sdk/v2";
import { eventsOf, idOf, isMedia, partsOf, resultId, resultOf, type Stored, typedIn } from "@se/clients/opencode";
import type { Shown } from "@se/harness";
import type { SessionLog } from "./log.ts";

function textParts({ info }: Stored, text: string | undefined): Part[] {
  return text ? [{ type: "text", id: `${info.id}-se`, messageID: info.id, sessionID: info.sessionID, text }] : [];
}

/** What OpenCode added to the prompt stays, since a reminder there may say that the model must not edit. */
function promptParts(message: Stored, own: Shown, shown: Shown & { role: "user" }): Part[] {
  const replaced = new Set<Part>(shown.text === own.text ? [] : typedIn(message));
  const staying = message.parts.filter(
    (part) => !replaced.has(part) && !(part.type === "file" && isMedia(part) && !shown.images),
  );
  const text = shown.text === own.text ? undefined : shown.text;
  return [...textParts(message, text), ...staying, ...textParts(message, shown.note)];
}

function withResults(message: Stored, shown: ReadonlyMap<string, Shown>): Part[] {
  const tools = partsOf(message, "tool");
  return message.parts.map((part) => {
    if (part.type !== "tool" || part.state.status !== "completed") return part;
    const id = resultId(message, tools.indexOf(part));
    const output = shown.get(id)?.text ?? part.state.output;
    return output === resultOf(part, id).text ? part : { ...part, state: { ...part.state, output } };
  });
}

/** OpenCode's messages as the conversation has them now. What it did not change is passed on as it came. */
export function render(messages: readonly Stored[], inView: readonly Shown[], log: SessionLog): Stored[] {
  const shown = new Map(inView.map((message) => [message.id, message]));
  const withoutReasoning = log.withoutReasoning();

  function partsFor(message: Stored, own: Shown, now: Shown): Part[] {
    if (now.role === "user") return promptParts(message, own, now);
    if (now.role !== "assistant" || own.role !== "assistant") {
      const handOver = now.text === own.text ? undefined : log.handOver(now.id)?.message.text;
      return [...message.parts, ...textParts(message, handOver)];
    }
    const isBare = now.text !== own.text || now.calls.length < own.calls.length || now.reasoning !== own.reasoning;
    if (isBare) return textParts(message, now.text);
    return withResults(message, shown).filter(({ type }) => type !== "reasoning" || !withoutReasoning.has(now.id));
  }

  return messages.flatMap((message) => {
    const [own, now] = [eventsOf(message)[0]?.message, shown.get(idOf(message))];
    if (!own) return message;
    return now ? { ...message, parts: partsFor(message, own, now) } : [];
  });
}
