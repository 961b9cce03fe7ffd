import { estimateTokens } from "@se/compact";
import { type Entry, isSent } from "../state.ts";

/** One part of a request. `tokens` is an estimate. */
export interface ViewPart {
  kind: "system" | "tools" | "prompt" | "digest" | "reply" | "result" | "notice";
  /** Such as "Result of bash". */
  title: string;
  text: string;
  tokens: number;
}

/** What a request holds besides the history, as text. */
export interface FixedText {
  system?: string;
  tools?: string;
}

const part = (kind: ViewPart["kind"], title: string, text = ""): ViewPart[] =>
  text ? [{ kind, title, text, tokens: estimateTokens(text) }] : [];

export function viewOf(entries: Iterable<Entry>, { system, tools }: FixedText): ViewPart[] {
  const parts = [...part("system", "System prompt", system), ...part("tools", "Tools", tools)];
  const toolOf = new Map<string, string>();
  for (const { message, reasoning, fixed } of entries) {
    if (!isSent(message)) continue;
    const images = message.role === "notice" ? [] : (message.images ?? []).map(() => "[an image]");
    const lines = [message.text, message.details, ...images];
    const push = (kind: ViewPart["kind"], title: string, tokens = estimateTokens(message)): void =>
      void parts.push({ kind, title, text: lines.filter(Boolean).join("\n"), tokens });
    if (message.role === "assistant") {
      for (const { id, name, input } of message.calls) {
        toolOf.set(id, name);
        lines.push(`[call] ${name} ${JSON.stringify(input)}`);
      }
      if (reasoning) lines.unshift(`[reasoning] ${message.reasoning ?? ""}`);
      push("reply", "Reply", estimateTokens(reasoning ? message : { ...message, reasoning: undefined }));
    } else if (message.role === "tool") {
      push("result", `Result of ${toolOf.get(message.callId) ?? "a tool"}${message.failed ? " (failed)" : ""}`);
    } else if (message.role === "user" && !fixed) push("prompt", "Prompt");
    else push("notice", "Notice");
    parts.push(...part("digest", "Digest of folded turns", message.note));
  }
  return parts;
}

const GROUPS: Record<ViewPart["kind"], string> = {
  system: "system prompt",
  tools: "tools",
  prompt: "prompts",
  digest: "digests of folded turns",
  reply: "replies and calls",
  result: "tool results",
  notice: "notices and summaries",
};

/** A request as text for a user: the tokens of each kind of part, then every part under a heading. */
export function renderView(parts: readonly ViewPart[]): string {
  const number = (tokens: number): string => tokens.toLocaleString("en");
  const sum = (some: readonly ViewPart[]): number => some.reduce((total, { tokens }) => total + tokens, 0);
  const rows = Object.entries(GROUPS).flatMap(([kind, name]) => {
    const tokens = sum(parts.filter((one) => one.kind === kind));
    return tokens > 0 ? `${number(tokens).padStart(9)}  ${name}` : [];
  });
  const sections = parts.map(({ title, text, tokens }) => `── ${title}, ${number(tokens)} tokens\n${text}`);
  return [[`The next request: about ${number(sum(parts))} tokens`, ...rows].join("\n"), ...sections].join("\n\n");
}
