import type { Message } from "@se/compact";
import type { ModelFacts } from "@se/harness";
import { sizeAfterSummary } from "@se/harness/internal";
import type { Compaction } from "../../sessions/recording.ts";
import type { Scale } from "../billing/anchor.ts";
import type { Sizes } from "../sizes/sizes.ts";

/** One token. */
const FILLER = " x";

/**
 * The summary that the host would have made of a history that outgrew the window. Nobody wrote it, so it is filler.
 * With the newest turns that fit, it brings the request to the size that the harness's own meter assumes.
 */
export function assumedSummary(
  id: string,
  history: readonly Message[],
  model: ModelFacts,
  scale: Scale,
  { blockOf }: Sizes,
): Compaction {
  const summary = model.summary && { ...model.summary, enabled: true };
  const size = sizeAfterSummary({ model: { ...model, summary }, fixedTokens: scale.fixed }) ?? 0;
  const empty: Message = { role: "notice", id, text: "" };
  const room = (size - scale.fixed) / scale.ratio - blockOf(empty).tokens;

  let first = history.length;
  let keptTokens = 0;
  let tokens = 0;
  for (const [at, message] of [...history.entries()].reverse()) {
    tokens += blockOf(message).tokens;
    if (tokens > room) break;
    // A result cannot stay without its call.
    if (message.role === "tool") continue;
    first = at;
    keptTokens = tokens;
  }
  return {
    kind: "compaction",
    summary: { ...empty, text: FILLER.repeat(Math.max(0, Math.round((room - keptTokens) / scale.tokenizer))) },
    kept: new Set(history.slice(first).map((message) => message.id)),
  };
}
