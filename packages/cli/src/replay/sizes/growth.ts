import type { Message, Reply } from "@se/compact";
import { sizeOf } from "@se/harness/internal";
import type { Request, Step, Usage } from "../../sessions/recording.ts";
import { blockOf } from "../blocks.ts";

/** What happened between two recorded requests. */
export interface Growth {
  /** The later request. */
  request: Request;
  /** The reply to the earlier request. */
  reply?: Reply;
  /** The reply's output tokens, if all of them were recorded. */
  output?: number;
  /** The results, prompts and notices that came after the reply. */
  added: Message[];
  /** How much larger the later request is. Absent if an edit, a summary or another model makes that meaningless. */
  tokens?: number;
  /** The later request read less than the cache had held, so its system prompt or tools may have changed. */
  lostCache: boolean;
}

/**
 * Some versions of Claude Code store the output count from the start of the stream. No tokenizer is this much more
 * compact than ours, so a count below this share of the reply's text is one of those.
 */
const LEAST_OUTPUT_SHARE = 0.75;

function wholeOutput({ reply, usage }: Request): number | undefined {
  return reply && usage && usage.output >= LEAST_OUTPUT_SHARE * blockOf(reply).tokens ? usage.output : undefined;
}

/** One for each request that has recorded usage. */
export function growthsIn(steps: readonly Step[]): Growth[] {
  const growths: Growth[] = [];
  let last: (Request & { usage: Usage }) | undefined;
  let added: Message[] = [];
  let rewritten = false;
  for (const step of steps) {
    if (step.kind === "message") added.push(step.message);
    else if (step.kind !== "request") rewritten = true;
    else if (!step.usage) added.push(...(step.reply ? [step.reply] : []));
    else {
      const { usage } = step;
      const before = !rewritten && last?.model === step.model ? last.usage : undefined;
      growths.push({
        request: step,
        reply: last?.reply,
        output: last && wholeOutput(last),
        added,
        tokens: before && sizeOf(usage) - sizeOf(before),
        lostCache: !!before && usage.cacheRead < before.cacheRead + before.cacheWrite,
      });
      last = { ...step, usage };
      added = [];
      rewritten = false;
    }
  }
  return growths;
}
