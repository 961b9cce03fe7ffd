import { toolTokens } from "../replay/arms/harness-arm.ts";
import type { Block } from "../replay/blocks.ts";
import type { Measure } from "../replay/score.ts";

/** How long each message stayed in one arm's context, in one session. */
export interface Stays {
  /** `weight` turns a block's own tokens into the provider's, over all the requests that held it. */
  blocks: Map<Block, { requests: number; weight: number }>;
  /** Tokens outside the history, over all requests. */
  fixed: number;
  /** What the harness's tools would take of those. */
  tools: number;
  requests: number;
  /** For each message that a fold removed, that fold's digest. */
  digests: Map<string, string>;
}

export const noStays = (): Stays => ({ blocks: new Map(), fixed: 0, tools: 0, requests: 0, digests: new Map() });

export function addRequest(stays: Stays, { sent, size, scale, fold }: Measure): void {
  const ratio = Math.min(scale.ratio, size / (sent.tokens || 1));
  stays.requests++;
  stays.tools += toolTokens(scale);
  stays.fixed += size - ratio * sent.tokens;
  for (const block of sent.blocks) {
    const stay = stays.blocks.get(block) ?? { requests: 0, weight: 0 };
    stay.requests++;
    stay.weight += ratio;
    stays.blocks.set(block, stay);
  }
  const edits = fold?.edits ?? [];
  const digest = edits.findLast((edit) => edit.kind === "prompt")?.note ?? "";
  for (const { id, kind } of edits) if (kind === "remove" || kind === "reply") stays.digests.set(id, digest);
}
